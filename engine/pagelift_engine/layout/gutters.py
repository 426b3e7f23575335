"""The white between columns of running text, found on the whole page.

A region of the layout model may hold too few rows of two columns to show that they are two.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from statistics import median
from typing import NamedTuple

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import ends_sentence
from pagelift._core.document.lists import starts_item
from pagelift._core.document.page import Line
from pagelift._core.document.rows import box_of
from pagelift_engine.layout.paragraphs import EMAIL
from pagelift_engine.text.prose import is_prose

# In line heights.
_FLUSH = 0.6
_OVERHANG = 0.4  # by which the column on the left may reach beyond the other's edge
_DEEPEST_INDENT = 4
_ONE_LINE, _FOOT_GAP = 1.6, 1.5
_FARTHEST_AUTHORS = 4  # above the columns

_FEWEST_LINES = 5
_LONGEST_MARK, _CAPTION_LABEL = 5, 14  # letters
_WIDEST_QUOTATION = 0.7  # of the text's width
# As shares of a column's lines.
_MOST_MARKS, _MOST_LABELS = 0.2, 0.3
_SORTED = 0.85


class Gutter(NamedTuple):
    x: float
    """The left edge of the column on its right."""
    top: float
    bottom: float

    def side_of(self, line: Line) -> int:
        """-1 for its left, 1 for its right, and 0 above or below it."""
        box = line.box
        return (1 if box.x > self.x else -1) if self.top < box.y < self.bottom else 0

    def parts(self, some: Sequence[Line], others: Sequence[Line]) -> bool:
        return -1 in map(self.side_of, some) and 1 in map(self.side_of, others)


def gutters_of(lines: Sequence[Line], unit: float) -> list[Gutter]:
    placed = [(line.box, line) for line in lines]
    found = []
    for x in _left_edges([box for box, _ in placed], unit):
        start, end = x - _FLUSH * unit, x + _OVERHANG * unit
        crossing = sorted(box.y for box, _ in placed if box.left < start and box.right > end)
        for top, bottom in pairwise([-inf, *crossing, inf]):
            beside = [
                (box, line) for box, line in placed if top + unit / 2 < box.y < bottom - unit / 2
            ]
            right = [n for box, n in beside if start <= box.left < x + _DEEPEST_INDENT * unit]
            if len(right) < _FEWEST_LINES:
                continue
            left = _nearest([(box, n) for box, n in beside if box.left < start], right)
            if len(left) >= _FEWEST_LINES and _are_columns(left, right):
                both = box_of([*left, *right])
                found.append(Gutter(x, both.top, both.bottom))
    return found


def as_ordered(
    parts: Sequence[tuple[Box, str]], gutters: Sequence[Gutter], unit: float
) -> list[Box]:
    """The boxes by which to order a page's parts, which come with their texts.

    A headline or a caption that cuts a gutter, with nothing beside it, cuts the whole page. So does
    a page number far under all else. A quotation that is set between two columns cuts neither, and
    comes after both.
    """
    boxes = [box for box, _ in parts]
    whole, result = Box.union(boxes), []
    for box, text in parts:
        others = [other for other in boxes if other is not box]
        is_alone = not any(other.shared_height(box) > unit / 2 for other in others)
        cut = _cut_by(box, gutters, unit)
        is_foot = box.height < _ONE_LINE * unit and all(
            other.bottom < box.top - _FOOT_GAP * unit for other in others
        )
        if cut and _is_quotation(box, text, cut, whole):
            foot = max(own.bottom for own in cut)
            box = Box(cut[0].x, foot, cut[0].x + unit, foot + unit)
        elif is_foot or (cut and is_alone):
            box = box._replace(left=whole.left, right=whole.right)
        elif headed := _headed_by(box, others, gutters, unit):
            box = box._replace(right=headed.right)
        result.append(box)
    return result


def lintels(boxes: Sequence[Box], gutters: Sequence[Gutter], unit: float) -> Iterator[Box]:
    """A thin box over each two columns that begin under other blocks, such as a paper's authors."""
    for gutter in gutters:
        y = gutter.top - unit / 2
        heads = [box for box in boxes if abs(box.top - gutter.top) < _ONE_LINE * unit]
        above = [box for box in boxes if y - _FARTHEST_AUTHORS * unit < box.bottom < y]
        is_clear = not any(box.top < y < box.bottom for box in boxes)
        is_in_column = any(abs(a.left - b.left) < _FLUSH * unit for a in above for b in heads)
        if len(heads) > 1 and len(above) > 1 and is_clear and not is_in_column:
            yield Box.union([*heads, *above])._replace(top=y, bottom=y + 1)


def under_authors(parts: Sequence[tuple[Box, str]]) -> Iterator[Box]:
    """A thin box under each row of people with their e-mail addresses, so that rows come first."""
    people = [box for box, text in parts if "@" in text and EMAIL.fullmatch(text.split()[-1])]
    rows = {Box.union(b for b in people if b.shared_height(box) > 0) for box in people}
    return (row._replace(top=row.bottom, bottom=row.bottom + 1) for row in rows - set(people))


def _cut_by(box: Box, gutters: Sequence[Gutter], unit: float) -> list[Gutter]:
    return [own for own in gutters if box.left + _DEEPEST_INDENT * unit < own.x < box.right]


def _headed_by(
    box: Box, others: Sequence[Box], gutters: Sequence[Gutter], unit: float
) -> Box | None:
    """The text of several columns' width that this short heading belongs to."""
    for other in others if box.height < _ONE_LINE * unit else ():
        is_under = 0 < other.top - box.y < _ONE_LINE * unit
        is_wide = other.right > box.right and _cut_by(other, gutters, unit)
        if is_under and is_wide and abs(other.left - box.left) < _FLUSH * unit:
            return other
    return None


def _is_quotation(box: Box, text: str, cut: Sequence[Gutter], whole: Box) -> bool:
    """A headline is no sentence, and a caption has a number."""
    is_amid = any(own.bottom < box.y for own in cut) and any(own.top > box.y for own in cut)
    is_sentence = ends_sentence(text) and not any(map(str.isdigit, text[:_CAPTION_LABEL]))
    return is_amid and is_sentence and box.width < _WIDEST_QUOTATION * whole.width


def _left_edges(boxes: Sequence[Box], unit: float) -> Iterator[float]:
    lefts = np.sort([box.left for box in boxes])
    while len(lefts):
        ends = lefts.searchsorted(lefts + _FLUSH * unit)
        first = int((ends - np.arange(len(lefts))).argmax())
        if ends[first] - first < _FEWEST_LINES:
            return
        yield (x := median(lefts[first : ends[first]].tolist()))
        lefts = lefts[abs(lefts - x) > 2 * _FLUSH * unit]


def _nearest(candidates: Sequence[tuple[Box, Line]], column: Sequence[Line]) -> list[Line]:
    """For each line of the column, the one next to it."""
    found = {}
    for box in (line.box for line in column):
        level = [own for own in candidates if abs(own[0].y - box.y) < 0.6 * box.height]
        if level:
            _, line = max(level, key=lambda own: own[0].right)
            found[id(line)] = line
    return list(found.values())


def _are_columns(left: Sequence[Line], right: Sequence[Line]) -> bool:
    """And not the marks and items of a list, or a form's labels and values."""
    marks = sum(map(_is_mark, left))
    labels = sum(line.text.endswith((":", "：")) for line in left)
    if marks > _MOST_MARKS * len(left) or labels > _MOST_LABELS * len(left):
        return False
    sides = [[line for line in side if not _is_mark(line)] for side in (left, right)]
    return all(map(is_prose, sides)) or all(map(_is_index, sides))


def _is_mark(line: Line) -> bool:
    return len(line.text) <= _LONGEST_MARK and starts_item(f"{line.text} ")


def _is_index(lines: Sequence[Line]) -> bool:
    initials = [line.text[0].casefold() for line in sorted(lines, key=lambda own: own.box.y)]
    in_order = sum(a.isalpha() and a <= b for a, b in pairwise(initials))
    return len(lines) > 2 * _FEWEST_LINES and in_order > _SORTED * len(lines)
