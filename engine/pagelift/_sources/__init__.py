"""The file's edge: PDFs and pictures become pages of pixels.

Decoders are slow to load, hold the GIL and can crash, so only child processes import this.
"""
