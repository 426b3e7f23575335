"""Searchable PDF: the original pages, with the text laid invisibly over them."""
