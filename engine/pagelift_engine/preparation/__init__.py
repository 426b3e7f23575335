"""The first stage: from a scan to its upright, level and flat `PageImage`."""
