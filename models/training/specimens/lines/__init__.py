"""Single damaged lines of text, made fast enough to train a recogniser on."""
