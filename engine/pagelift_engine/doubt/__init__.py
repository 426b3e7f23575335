"""The last stage, and the only one that sets `confidence` and `doubtful`."""
