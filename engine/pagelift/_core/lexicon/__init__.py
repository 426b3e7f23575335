"""The words of each language, and the user's own."""
