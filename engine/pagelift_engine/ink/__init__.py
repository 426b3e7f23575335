"""Accounting for all ink on a page: as text, a sign, a rule, a figure or dirt, or else unread."""
