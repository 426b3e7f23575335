"""Keeping what is recognised apart from what a PDF's own text says already."""

from collections.abc import Iterable, Sequence

from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.geometry import Box, Quad, angle, thickness
from pagelift._core.document.page import Line
from pagelift_engine.text.placing import rewritten

_LIKE_SIZE = 2.5  # a line this many times as high does not stand for the print that it overlaps
_COVERED_LINE, _COVERED_WORD = 0.85, 0.5  # of its length


def not_typed(quads: Iterable[Quad], typed: Sequence[Line]) -> list[Quad]:
    """The detected lines that hold more than the typed ones."""
    index = BoxIndex((line.box, line) for line in typed)
    return [quad for quad in quads if _covered_share(Box.around(quad), index) < _COVERED_LINE]


def without_typed_words(lines: Sequence[Line], typed: Sequence[Line]) -> list[Line]:
    index = BoxIndex((line.box, line) for line in typed)
    return rewritten(lines, lambda w: w if _covered_share(w.box, index) < _COVERED_WORD else None)


def _covered_share(box: Box, typed: BoxIndex[Line]) -> float:
    """How much of the box's length is taken up by typed lines of about its size."""
    covered = 0.0
    for line in typed.near(box):
        ours, theirs = box, line.box
        if abs(abs(angle(line.quad)) - 90) < 45:
            ours, theirs = (Box(b.top, b.left, b.bottom, b.right) for b in (ours, theirs))
        is_alike = min(theirs.width, theirs.height) < _LIKE_SIZE * ours.height
        is_level = ours.shared_height(theirs) > 0.5 * min(ours.height, thickness(line.quad))
        if ours.shared_area(theirs) and is_alike and is_level:
            covered += ours.shared_width(theirs) / ours.width
    return covered
