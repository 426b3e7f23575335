"""The page detector and its training, which needs torch."""
