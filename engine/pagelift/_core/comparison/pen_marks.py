"""Signatures, handwriting, stamps and strokes that the new side has and the old one lacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from statistics import median

from pagelift._core.comparison.furniture import is_in_margin
from pagelift._core.comparison.records import PenMark, Place, Side
from pagelift._core.comparison.second_look import StrokeSearch
from pagelift._core.document.geometry import Box, Point
from pagelift._core.document.page import Page
from pagelift._core.progress import Report, report_between

# In line heights.
_SLACK = 0.7  # between two copies of one page
_WORD_SLACK = 4  # Pagelift does not set a Word file's pictures just where Word does
_NEAR = 0.3  # marks that are no further apart are listed as one
_LETTER = 1.3
_LINES_ACROSS = 50  # in a page's width, where it has no text to tell
_MOSTLY = 0.5  # of a box's area

_Tie = tuple[Place, Place]


@dataclass
class _InkedPage:
    """A page, and its ink that is no text."""

    page: Page
    strokes: Sequence[Box] = ()

    @cached_property
    def unit(self) -> float:
        heights = [line.box.height for line in self.page.lines]
        return median(heights or [self.page.width / _LINES_ACROSS])

    @property
    def marks(self) -> list[Box]:
        unread = filterfalse(self._may_be_page_number, self.page.unread)
        return [*self.page.figures, *unread, *self.strokes]

    def touches_print(self, box: Box) -> bool:
        return any(box.shared_area(line.box) for line in self.page.lines)

    def _may_be_page_number(self, box: Box) -> bool:
        """True for a letter's worth of ink at the head or foot. Initials there are strokes too."""
        return max(box.width, box.height) < _LETTER * self.unit and is_in_margin(box, self.page)


def find_pen_marks(
    old: Side,
    new: Side,
    ties: Sequence[_Tie],
    stamps: Iterable[Place] = (),
    search: StrokeSearch | None = None,
    report: Report = lambda _: None,
) -> tuple[PenMark, ...]:
    """Return the new marks from top to bottom of each page. `stamps` are known to be new."""
    ties_on: dict[int, list[_Tie]] = defaultdict(list)
    for tie in ties:
        ties_on[tie[1].page].append(tie)
    now = _search_pages(new, range(1, len(new.pages) + 1), search, report_between(report, 0, 0.7))
    marked = {number: boxes for number, inked in now.items() if (boxes := _list_candidates(inked))}
    opposite = {number: _find_opposite_pages(number, ties_on[number], old) for number in marked}
    was = _search_pages(
        old, set().union(*opposite.values()), search, report_between(report, 0.7, 1)
    )

    found: dict[int, list[Box]] = defaultdict(list)
    for place in stamps:
        found[place.page].append(Box.around(place.quad))
    for number, boxes in marked.items():
        inked, others = now[number], {n: was[n] for n in opposite[number]}
        found[number] += (
            box
            for box in boxes
            if not any(
                _explains(other, there, box, inked, is_word_file=old.is_word_file)
                for other, there in _locate_on_old_side(box, inked, ties_on[number], others)
            )
        )
    return tuple(
        PenMark(Place(number, box.quad))
        for number, boxes in sorted(found.items())
        for box in _merge_boxes(boxes, _NEAR * now[number].unit)
    )


def _search_pages(
    side: Side, numbers: Iterable[int], search: StrokeSearch | None, report: Report
) -> dict[int, _InkedPage]:
    pages = {number: side.pages[number - 1] for number in sorted(numbers)}
    inked = {number: page for number, page in pages.items() if not page.packed.blank}
    strokes = {}
    if search and not side.is_word_file:
        strokes = dict(zip(inked, search(list(inked.values()), report), strict=True))
    return {n: _InkedPage(page.packed.unpack(), strokes.get(n, ())) for n, page in pages.items()}


def _list_candidates(inked: _InkedPage) -> list[Box]:
    """Return the page's marks, but for barcodes and what is blacked out."""
    page = inked.page
    quads = *(code.quad for code in page.barcodes), *page.unread_barcodes, *page.redactions
    others = [Box.around(quad) for quad in quads]
    return [box for box in inked.marks if sum(map(box.shared_area, others)) < _MOSTLY * box.area]


def _find_opposite_pages(number: int, ties: Sequence[_Tie], old: Side) -> set[int]:
    """Return the old pages that share words with a new one, or else the one in its place."""
    return {place.page for place, _ in ties} or {min(number, len(old.pages))} - {0}


def _locate_on_old_side(
    box: Box, inked: _InkedPage, ties: Sequence[_Tie], others: dict[int, _InkedPage]
) -> Iterator[tuple[_InkedPage, Box]]:
    """Yield the places where the box may lie on the old side.

    It may follow the nearest shared word above or below it, or stay put, as a letterhead does.
    """
    pairs = [(was.page, Box.around(was.quad), Box.around(now.quad)) for was, now in ties]
    above = [pair for pair in pairs if pair[2].y <= box.y]
    for some in filter(None, (above, [pair for pair in pairs if pair[2].y > box.y])):
        number, was, now = min(some, key=lambda pair: _distance(pair[2], box))
        other = others[number]
        scale = other.unit / inked.unit
        yield other, _move_box(box, (now.left, now.y), scale, (was.left, was.y))
        # Lines may break elsewhere, and then the word says only how far down the box is.
        scale = other.page.width / inked.page.width
        yield other, _move_box(box, (0, now.y), scale, (0, was.y))
    for other in others.values():
        yield other, _move_box(box, (0, 0), other.page.width / inked.page.width, (0, 0))


def _explains(
    other: _InkedPage, there: Box, box: Box, inked: _InkedPage, *, is_word_file: bool
) -> bool:
    """True if the old page has something `there` that accounts for the new one's `box`."""
    is_on_print = inked.touches_print(box)
    if box in inked.strokes and is_on_print:
        likes = list(other.strokes)  # or a watermark would excuse every stroke that it covers
    elif is_on_print or is_word_file:
        likes = other.marks
    else:  # it may be print that was read on one side only
        likes = [*other.marks, *(line.box for line in other.page.lines)]
    slack = other.unit * (_WORD_SLACK if is_word_file else _SLACK)
    rooms = (like.grown(slack, slack) for like in likes)
    return any(Box.union([room, there]) == room for room in rooms)


def _distance(word: Box, box: Box) -> float:
    return max(0, -word.shared_width(box)) / 4 + abs(word.y - box.y)


def _move_box(box: Box, start: Point, scale: float, end: Point) -> Box:
    return Box(
        *((edge - a) * scale + b for edge, a, b in zip(box, start * 2, end * 2, strict=True))
    )


def _merge_boxes(boxes: Iterable[Box], gap: float) -> list[Box]:
    merged: list[Box] = []
    for box in sorted(boxes, key=lambda mark: -mark.area):
        near = [other for other in merged if other.shared_area(box.grown(gap, gap))]
        merged = [*(other for other in merged if other not in near), Box.union([box, *near])]
    return sorted(merged, key=lambda mark: (mark.top, mark.left))
