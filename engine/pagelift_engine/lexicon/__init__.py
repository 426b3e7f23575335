"""What words there are, and choosing among them by what the recognisers saw."""
