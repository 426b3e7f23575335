"""What was read, and the ways to look at it that change nothing."""
