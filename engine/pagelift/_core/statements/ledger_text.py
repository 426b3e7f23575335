"""A page's text as a ledger takes it: without slanted print, and with well-formed values."""

import re

from pagelift._core.document.geometry import is_level
from pagelift._core.document.page import Page, Word
from pagelift._core.fields.text_rows import TextRow, make_page_rows
from pagelift._core.values.characters import to_plain

_VALUE = re.compile(
    r"[-(]?\d{1,3}(?:[.,' ]?\d{3})*[.,]\d\d[-)]?|\d\d?([-./])\d\d?(?:\1(?:\d\d){1,2}|\.)?"
)


def make_ledger_text(page: Page) -> list[TextRow]:
    """Return the rows without watermarks, stamps and notes that run up the margin."""
    level = (line for line in page.lines if is_level(line.quad))
    return make_page_rows(page, level, _spell)


def _spell(word: Word) -> str:
    """Return the likeliest reading that is an amount or a date, or else the word's own text."""
    alternatives = word.own_doubt[1] if word.own_doubt else word.alternatives
    readings = (to_plain(text) for text in (word.text, *alternatives[:1]))
    return next(filter(_VALUE.fullmatch, readings), word.text)
