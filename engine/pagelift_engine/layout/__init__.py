"""From loose lines to tables and blocks in reading order."""
