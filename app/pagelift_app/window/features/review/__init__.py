"""Finding errors and correcting them."""
