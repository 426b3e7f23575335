"""Numbers, amounts and dates as people print them, and the types of a table's columns."""
