"""Typesetting with Typst, and reading the truth back from the PDF that it writes."""
