"""The workbench: finding errors and correcting them."""
