"""Models, settings and help."""
