"""Saving results and corrections by themselves, and forgetting them."""
