"""The way from a clean PDF to the file that a user would drop on Pagelift."""
