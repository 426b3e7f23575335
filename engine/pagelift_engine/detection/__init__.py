"""The second stage: where lines are, and which ink has the shape of a mark."""
