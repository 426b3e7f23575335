"""Entries whose cells are centred on their row, with lines above and below the numerals."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pagelift._core.document.page import Line
from pagelift._core.values.numerals import is_numeral
from pagelift_engine.layout.tables.entries import TextRow

# In line heights.
_CENTRED = 0.22
_WIDEST_LEADING = 1.6

_CLEARLY_NEARER = 0.88  # a cell's lines to each other, than to those of the next cell
_MOST_TEXT_ROWS = 20

_Columns = dict[int, list[Line]]


def with_centred_entries(starts: Sequence[int], texts: Sequence[TextRow], unit: float) -> list[int]:
    """`starts` are the indices of the rows of text that begin an entry, the first aside."""
    entries = list(_centred(texts, unit))
    # Where lines merely follow their records, a record also stands amid the lines around it.
    if not any(_is_midway(_columns(texts[own.start : own.stop])) for own in entries):
        entries = [own for own in entries if _is_set_off(texts, own)]
    inner = {index for own in entries for index in own[1:]}
    outer = {index for own in entries for index in (own.start, own.stop)}
    return sorted({*starts, *outer} - inner - {0, len(texts)})


def _centred(texts: Sequence[TextRow], unit: float) -> Iterator[range]:
    start = 0
    while start < len(texts):
        stops = range(start + 1, min(len(texts), start + _MOST_TEXT_ROWS) + 1)
        # The shortest run that fills the most columns: its first lines alone may be centred too.
        stop, most = start + 1, 0
        for end in stops:
            columns = _columns(texts[start:end])
            if not _are_cells(columns, unit):
                break
            if len(columns) > max(1, most) and _are_centred(columns, unit):
                stop, most = end, len(columns)
        if stop > start + 1:
            yield range(start, stop)
        start = stop


def _columns(texts: Sequence[TextRow]) -> _Columns:
    columns = defaultdict(list)
    for text in texts:
        for column, phrase in text.cells.items():
            if phrase is not text.cells.get(column - 1):
                columns[column].append(phrase)
    return columns


def _are_cells(columns: _Columns, unit: float) -> bool:
    return all(
        b.box.y - a.box.y < _WIDEST_LEADING * unit
        and not (is_numeral(a.text) and is_numeral(b.text))
        for own in columns.values()
        for a, b in pairwise(own)
    )


def _are_centred(columns: _Columns, unit: float) -> bool:
    centres = sorted((own[0].box.y + own[-1].box.y) / 2 for own in columns.values())
    return all(b - a < _CENTRED * unit for a, b in pairwise(centres))


def _is_midway(columns: _Columns) -> bool:
    """Whether some cell's lines stand between those of another."""
    return len({len(own) % 2 for own in columns.values()}) > 1


def _is_set_off(texts: Sequence[TextRow], entry: range) -> bool:
    drops = {
        index: texts[index].drop_from(texts[index - 1])
        for index in range(max(1, entry.start), min(len(texts), entry.stop + 1))
    }
    outer = min(drops.pop(entry.start, math.inf), drops.pop(entry.stop, math.inf))
    return max(drops.values()) < _CLEARLY_NEARER * outer
