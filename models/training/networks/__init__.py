"""What the training of every network shares. It needs torch."""
