"""What the training of the recogniser and of the detector share. It needs torch."""
