"""The fourth stage: from loose lines to tables and blocks in reading order."""
