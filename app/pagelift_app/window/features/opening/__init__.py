"""Opening files, pasted pictures and screen captures."""
