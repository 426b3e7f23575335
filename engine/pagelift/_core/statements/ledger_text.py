"""A page's text as a ledger takes it: without slanted print, and with well-formed values."""

import re
from itertools import chain

from msgspec.structs import replace

from pagelift._core.document.folding import as_digits
from pagelift._core.document.geometry import is_level, slice_quad
from pagelift._core.document.page import Page, Word
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import TextRow, make_page_rows
from pagelift._core.statements.days import day_readings
from pagelift._core.statements.terms import HEADINGS
from pagelift._core.values.characters import to_plain

_AMOUNT = re.compile(r"[-(]?\d{1,3}(?:[.,' ]?\d{3})*[.,]\d\d[-)]?")
_TWO_FIGURES = re.compile(rf"({_AMOUNT.pattern}) ([-(]?\d[\d.,]*[-)]?)")
_DATE = re.compile(r"\d\d?([-./])\d\d?(?:\1(?:\d\d){1,2}|\.)?")


def make_ledger_text(page: Page) -> list[TextRow]:
    """Return the rows without watermarks and notes that run up the margin.

    A heading stays, since it may be turned to fit a narrow column.
    """
    kept = (line for line in page.lines if is_level(line.quad) or HEADINGS.guess_meaning(line.text))
    lines = (replace(line, words=tuple(chain(*map(_part_figures, line.words)))) for line in kept)
    return make_page_rows(page, lines, _spell)


def _part_figures(word: Word) -> list[Word]:
    """Cut an amount from the balance that it touches, if another reading has a space there."""
    readings = (_TWO_FIGURES.fullmatch(to_plain(text)) for text in list_other_readings(word))
    if _is_value(to_plain(word.text)) or not (match := next(filter(None, readings), None)):
        return [word]
    cut = match.end(1) / match.end()
    bare = replace(word, alternatives=(), own_doubt=None)
    return [
        replace(bare, text=match[1], quad=slice_quad(word.quad, 0, cut)),
        replace(bare, text=match[2], quad=slice_quad(word.quad, cut, 1), space_before=True),
    ]


def _spell(word: Word) -> str:
    """Return the likeliest reading that is an amount or a date, and else the word's text."""
    others = [*list_other_readings(word)[:1], as_digits(word.text)] if word.doubtful else []
    readings = (to_plain(text) for text in (word.text, *others))
    return next(filter(_is_value, readings), word.text)


def _is_value(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text) or (_DATE.fullmatch(text) and day_readings(text)))
