"""The Latin line recogniser and its training, which needs torch."""
