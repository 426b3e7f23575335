"""Offline OCR: `pagelift.read("scan.pdf").text`.

The names in `__all__` are the whole public interface.
"""

from pagelift._document import Block, Cell, Document, Line, Page, Table, Word
from pagelift._problems import PageliftError
from pagelift._read import read

__all__ = ["Block", "Cell", "Document", "Line", "Page", "PageliftError", "Table", "Word", "read"]
__version__ = "0.1.0"
