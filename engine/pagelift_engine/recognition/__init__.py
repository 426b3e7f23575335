"""The third stage: from lines and marks to words, each with its evidence."""
