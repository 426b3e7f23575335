"""Tables found by their amounts, which line up in a column as nothing else on a page does."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.document.rows import Row, box_of, rows_of
from pagelift._core.values.numerals import is_amount, is_date, is_numeral
from pagelift_engine.imaging.pixels import runs
from pagelift_engine.text.prose import is_prose

# In line heights.
_ALIGNED = 0.7
_WIDEST_GAP = 10  # an item's notes, and the white above the total
_WIDEST_CROSSED_GAP = 3.5  # a long name may run over the column, but no paragraph
_WIDEST_HEADER_GAP = 3
_LEADING = 0.9  # white between the lines of one heading or one entry
_LEVEL = 0.4
_BOX_PADDING = 0.1
_LONGEST_HEADING = 12  # wider is a sentence

_LEVEL_SHARE = 0.6  # of a column's lines stand level with the table's others
_MOST_ROWS_UNDER_HEADER = 5
_MOST_HEADER_ROWS = 4


def amount_columns(phrases: Sequence[Line], unit: float) -> list[list[Line]]:
    """Numerals under one another, of which most, or the first, are amounts."""
    columns: list[list[Line]] = []
    current: list[tuple[list[Line], bool]] = []
    """Those that may yet go on, and whether words have crossed each since its last numeral."""
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.y):
        box, is_placed = phrase.box, not is_numeral(phrase.text) or is_date(phrase.text)
        is_words, kept = is_placed, []
        for column, is_crossed in current:
            last = column[-1].box
            gap = box.top - last.bottom
            if gap > (_WIDEST_CROSSED_GAP if is_crossed else _WIDEST_GAP) * unit:
                continue
            if box.shared_width(last) > 0 and is_words:
                if _is_heading_over(phrase, last, unit):
                    continue
                is_crossed = True
            elif box.shared_width(last) > 0 and not is_placed and _line_up(box, last, unit):
                column.append(phrase)
                is_placed, is_crossed = True, False
            kept.append((column, is_crossed))
        if not is_placed:
            columns.append([phrase])
            kept.append((columns[-1], False))
        current = kept
    return [column for column in columns if _holds_amounts(column)]


def tables_around_amounts(phrases: Sequence[Line], unit: float) -> Iterator[Box]:
    columns = sorted(amount_columns(phrases, unit), key=lambda column: -box_of(column).height)
    boxes = [box_of(column) for column in columns]
    while boxes:
        own = [boxes.pop(0)]
        body = _widened(own[0], phrases, unit)
        # Debits, credits and balances each cover only some of the rows.
        while beside := [box for box in boxes if box.shared_area(body)]:
            own += beside
            boxes = [box for box in boxes if box not in beside]
            body = _widened(Box.union(own), phrases, unit)
        yield _with_ends(body, own, phrases, unit)


def _line_up(a: Box, b: Box, unit: float) -> bool:
    return min(abs(a.right - b.right), abs(a.left - b.left), abs(a.x - b.x)) < _ALIGNED * unit


def _is_heading_over(phrase: Line, column: Box, unit: float) -> bool:
    """Words that begin near the column head another table. A misread numeral has digits."""
    is_near = column.right - phrase.box.left < max(column.width + 2 * unit, 5 * unit)
    return is_near and len(phrase.text) > 2 and not any(map(str.isdigit, phrase.text))


def _holds_amounts(column: Sequence[Line]) -> bool:
    amounts = [is_amount(phrase.text) for phrase in column if any(map(str.isdigit, phrase.text))]
    return any(amounts[:2]) or sum(amounts) > len(amounts) / 2


def _widened(numerals: Box, phrases: Sequence[Line], unit: float) -> Box:
    """With the columns on both sides, as far as a column of prose or of other rows."""
    level = [phrase for phrase in phrases if numerals.top <= phrase.box.y <= numerals.bottom]
    blocks = _blocks(level, unit)
    own = [i for i, block in enumerate(blocks) if box_of(block).shared_width(numerals) > 0]
    taken = [phrase for index in own for phrase in blocks[index]]
    for side in (blocks[: own[0]][::-1], blocks[own[-1] + 1 :]):
        for block in side:
            has_labels = not all(is_numeral(phrase.text) for phrase in taken)
            is_left = block[0].box.x < numerals.x
            if (has_labels or not is_left) and not _is_column_of(block, taken, unit):
                break
            taken += block
    return box_of(taken)


def _blocks(phrases: Sequence[Line], unit: float) -> list[list[Line]]:
    """Parted at the gutters that nothing crosses, from left to right."""
    left = min(phrase.box.left for phrase in phrases)
    covered = np.zeros(round(box_of(phrases).width + unit) + 1, bool)
    for phrase in phrases:
        inset = min(_BOX_PADDING * unit, phrase.box.width / 2)
        start, end = phrase.box.left + inset - left, phrase.box.right - inset - left
        covered[round(start) : round(end) + 1] = True
    starts = [left + start for start, _ in runs(covered)]
    blocks: list[list[Line]] = [[] for _ in starts]
    for phrase in phrases:
        blocks[max(0, bisect(starts, phrase.box.x) - 1)].append(phrase)
    return list(filter(None, blocks))


def _is_column_of(block: Sequence[Line], table: Sequence[Line], unit: float) -> bool:
    ys = sorted(phrase.box.y for phrase in table)

    def is_level(phrase: Line) -> bool:
        return bisect(ys, phrase.box.y - _LEVEL * unit) < bisect(ys, phrase.box.y + _LEVEL * unit)

    is_wide = box_of(block).width > _LONGEST_HEADING * unit
    has_labels = not all(is_numeral(phrase.text) for phrase in table)
    if has_labels and is_wide and (len(block) == 1 or is_prose(block)):
        return False
    return sum(map(is_level, block)) >= _LEVEL_SHARE * len(block)


def _with_ends(body: Box, columns: Sequence[Box], phrases: Sequence[Line], unit: float) -> Box:
    """With the header, the first entry's first lines and the last entry's last."""
    reach = body.grown(2 * unit, 0)
    near = [
        p for p in phrases if p.box.shared_width(body) > unit or reach.left < p.box.x < reach.right
    ]
    within = [phrase for phrase in near if body.top <= phrase.box.y <= body.bottom]
    above = rows_of(p for p in near if body.top - _WIDEST_GAP * 2 * unit < p.box.y < body.top)
    below = rows_of(p for p in near if body.bottom < p.box.y < body.bottom + _WIDEST_GAP * unit)
    rows = rows_of(within)
    further = [row[0] for row in rows if not any(is_numeral(phrase.text) for phrase in row[1:])]
    pitch = median([box_of(b).y - box_of(a).y for a, b in pairwise(rows)] or [unit])

    def entry_lines(others: Sequence[Row], start: Row) -> Iterator[Row]:
        for nearer, row in pairwise([start, *others]):
            drop = abs(box_of(row).y - box_of(nearer).y)
            if (
                drop > min(1.1 * pitch, (1 + _LEADING) * unit)
                or any(p.box.shared_width(column) > 0 for p in row for column in columns)
                or not any(abs(row[0].box.left - p.box.left) < _LEVEL * unit for p in further)
            ):
                return
            yield row

    top = _header(above[::-1], body, columns, unit) or list(entry_lines(above[::-1], rows[0]))
    return box_of(p for row in [within, *top, *entry_lines(below, rows[-1])] for p in row)


def _header(above: Sequence[Row], body: Box, columns: Sequence[Box], unit: float) -> list[Row]:
    """The rows up to the top of the header, if there is one. `above` runs upwards."""
    span = Box.union(columns)
    edge, headings = body.top, 0
    for index, row in enumerate(above):
        over = [p for p in row if p.box.right > span.left - _ALIGNED * unit]
        is_heading = bool(over) and all(
            (len(row) > 1 or p.box.left > body.left + 2 * unit)
            and p.box.width < max(_LONGEST_HEADING * unit, span.width)
            and ":" not in p.text
            and not is_date(p.text)
            for p in over
        )
        gap = (edge - box_of(row).bottom) / unit
        if headings and (not is_heading or gap > _LEADING or headings == _MOST_HEADER_ROWS):
            return list(above[:index])
        if gap > _WIDEST_HEADER_GAP or index > _MOST_ROWS_UNDER_HEADER + headings:
            return []
        if over and not is_heading:
            return []
        edge, headings = box_of(row).top, headings + is_heading
        if headings and len(row) > len(over) and len(over) >= len(columns):
            following = above[index + 1 : index + 2]
            if following and following[0][0].box.left < body.left + unit:
                return list(above[: index + 1])
    return list(above) if headings else []
