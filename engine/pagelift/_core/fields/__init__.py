"""The key fields of invoices and receipts, found by labels, position and arithmetic."""
