"""A page's text as a ledger takes it: without slanted print, and with well-formed values."""

import re

from pagelift._core.document.geometry import is_level
from pagelift._core.document.page import Page, Word
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import TextRow, make_page_rows
from pagelift._core.statements.days import day_readings
from pagelift._core.statements.terms import HEADINGS
from pagelift._core.values.characters import to_plain

_AMOUNT = re.compile(r"[-(]?\d{1,3}(?:[.,' ]?\d{3})*[.,]\d\d[-)]?")
_DATE = re.compile(r"\d\d?([-./])\d\d?(?:\1(?:\d\d){1,2}|\.)?")


def make_ledger_text(page: Page) -> list[TextRow]:
    """Return the rows without watermarks and notes that run up the margin.

    A heading stays, since it may be turned to fit a narrow column.
    """
    kept = (line for line in page.lines if is_level(line.quad) or HEADINGS.guess_meaning(line.text))
    return make_page_rows(page, kept, _spell)


def _spell(word: Word) -> str:
    """Return the next reading if only that is an amount or a date, and else the word's text."""
    readings = (to_plain(text) for text in (word.text, *list_other_readings(word)[:1]))
    return next(filter(_is_value, readings), word.text)


def _is_value(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text) or (_DATE.fullmatch(text) and day_readings(text)))
