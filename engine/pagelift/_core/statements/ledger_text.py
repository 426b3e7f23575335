"""A page's text as a ledger takes it: without slanted print, and with well-formed values."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.folding import as_digits
from pagelift._core.document.geometry import is_level, map_quad, slice_quad, translation_matrix
from pagelift._core.document.page import Line, Page, Word
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import TextRow, make_page_rows
from pagelift._core.statements.days import day_readings
from pagelift._core.statements.terms import HEADINGS
from pagelift._core.values.characters import to_plain

_AMOUNT = re.compile(r"[-(]?\d{1,3}(?:[.,' ]?\d{3})*[.,]\d\d[-)]?")
_TWO_FIGURES = re.compile(rf"({_AMOUNT.pattern}) ([-(]?\d[\d.,]*[-)]?)")
_SLOPES = np.linspace(-0.02, 0.02, 21)
_CLEARLY, _BY_CHANCE = 1.2, 3  # times as many pairs of lines in one row, and so many more
_DATE = re.compile(r"\d\d?([-./])\d\d?(?:\1(?:\d\d){1,2}|\.)?")


def make_ledger_text(page: Page) -> list[TextRow]:
    """Return the level rows, without watermarks and notes that run up the margin.

    A heading stays, since it may be turned to fit a narrow column.
    """
    kept = (line for line in page.lines if is_level(line.quad) or HEADINGS.guess_meaning(line.text))
    lines = [replace(line, words=tuple(chain(*map(_part_figures, line.words)))) for line in kept]
    if slope := _measure_slope(lines):
        lines = [
            replace(line, quad=map_quad(line.quad, translation_matrix(0, -slope * line.box.x)))
            for line in lines
        ]
    return make_page_rows(page, lines, _spell)


def _measure_slope(lines: Sequence[Line]) -> float:
    """Return the slope along which clearly more lines stand in rows than on the level, or 0.

    Across a ledger, one that is too slight to harm reading puts an amount beside the next date.
    """
    if not lines:
        return 0
    x, y, height = np.array([(line.box.x, line.box.y, line.box.height) for line in lines]).T
    across, down, size = x[:, None] - x, y[:, None] - y, np.median(height)
    near = (across > 4 * size) & (abs(down) < _SLOPES[-1] * across + size)
    misses = (down[near] - _SLOPES[:, None] * across[near]) / (size / 5)
    scores = np.exp(-(misses**2)).sum(axis=1)
    is_clear = scores.max() > _CLEARLY * scores[len(_SLOPES) // 2] + _BY_CHANCE
    return float(_SLOPES[scores.argmax()]) if is_clear else 0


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
