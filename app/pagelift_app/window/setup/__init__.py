"""Models, devices, settings and help."""
