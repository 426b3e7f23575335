"""Putting pages in order: moving, deleting, inserting, splitting and naming."""
