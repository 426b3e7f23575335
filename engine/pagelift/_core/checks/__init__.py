"""A table's own proof: its totals, balances and products, and the patterns of its columns."""
