"""The file's edge: PDFs and pictures become pages of pixels.

Decoders are slow to load, hold the GIL and can crash, so the window imports only `file_types` and
`source_file`.
"""
