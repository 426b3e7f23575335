"""Telling a blank side of a sheet, though it has dust, holes, folds or the other side's print.

Blank pages get dropped, so whatever cannot be explained counts as content.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, Matrix, mapped
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Page
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, scaled

_Darkness = NDArray[np.float32]
"""For each pixel, the share of the paper's light that is missing."""

_JUDGED_SIDE = 1188  # px
_SHEET_LENGTH = 297  # mm; every page is measured as if it were A4
# In those millimetres.
_EDGE = 5  # where scanners leave shadows
_MARGIN = 22  # where sheets are punched, stapled and dog-eared
_SPECK, _STAPLE, _HOLE = 1.7, 4, 10
_WIDEST_MARK = 30  # anything wider is taken for paper, and must be as light

_DARKEST_PAPER = 100  # grey level
_EVEN_LIGHT = 0.78  # the paper's darkest part, of its lightest
_FAINTEST_MARK = 0.12
_DARKEST_SHOW_THROUGH = 0.5
_DARKER = 1.35  # times the darkest line that shows through
_SOLID, _STREAK_SPAN = 0.65, 0.85  # of its box; of the sheet
_SURE, _CERTAIN = 0.9, 0.99
_SHORTEST_WORD = 3
_MIRROR_LETTERS = frozenset("AEHIMOSTUVWXYZbdilmnopqstuvwxz012358")  # read as letters either way
_FEWEST_MIRRORED, _MIRROR_LEAD = 3, 15  # words; and how many it takes to outweigh a direct one


class _Mark(NamedTuple):
    box: Box
    """In millimetres."""
    area: float
    darkness: float

    @property
    def is_solid(self) -> bool:
        """As a hole or a logo is, and no writing."""
        return min(self.box.width, self.box.height) > _STAPLE and self.area > _SOLID * self.box.area


def is_blank(pixels: Pixels, page: Page, read: Callable[[Pixels], Page | None]) -> bool:
    """`page` is what was read from the pixels. Only faint marks make it `read` their mirror."""
    if page.backend == "text-layer" or _has_plain_word(page):
        return False
    if (darkness := _darkness(pixels)) is None:
        return False
    marks, legible = _marks(darkness), _legible_words(page)
    if not marks and not legible:
        return True
    darkest = max((mark.darkness for mark in marks), default=_FAINTEST_MARK)
    if darkest > _DARKEST_SHOW_THROUGH:
        return False
    back = read(_deepened(grey(pixels)[:, ::-1], darkest))
    if not back or _legible_words(back) < _FEWEST_MIRRORED + _MIRROR_LEAD * legible:
        return False
    limit = _DARKER * max([_FAINTEST_MARK, *_line_darkness(back, pixels, marks)])
    return all(mark.darkness < limit or mark.is_solid for mark in marks)


def _line_darkness(back: Page, pixels: Pixels, marks: Sequence[_Mark]) -> Iterator[float]:
    """How dark each line of the other side comes through. A note on this side is darker."""
    mm = _SHEET_LENGTH / max(pixels.shape[:2])
    to_marks: Matrix = (-mm, 0, mm * pixels.shape[1] - _EDGE), (0, mm, -_EDGE), (0, 0, 1)
    places = np.array([(mark.box.x, mark.box.y, mark.darkness) for mark in marks]).reshape(-1, 3)
    x, y, darkness = places.T
    for line in (line for line in back.lines if line.confidence > _SURE):
        box = Box.around(mapped(mapped(line.quad, back.transform), to_marks))
        if (
            own := darkness[(box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)]
        ).size:
            yield float(np.median(own))


def _has_plain_word(page: Page) -> bool:
    """Mirrored print can pass for a word by chance, but not for one beyond all doubt."""
    return any(word.confidence > _CERTAIN and _is_legible(word.text) for word in page.words)


def _legible_words(page: Page) -> int:
    sure = (word for word in page.words if word.confidence > _SURE and not word.doubtful)
    return sum(_is_legible(word.text) for word in sure)


def _is_legible(text: str) -> bool:
    letters = [letter for letter in text if letter.isalnum()]
    is_long = len(letters) >= _SHORTEST_WORD or any(map(is_unspaced, letters))
    return is_long and not _MIRROR_LETTERS.issuperset(letters)


def _darkness(pixels: Pixels) -> _Darkness | None:
    """Without the edges. None if it does not look like paper, as a photo does not."""
    small = scaled(pixels, min(1.0, _JUDGED_SIDE / max(pixels.shape[:2])))
    per_mm = max(small.shape[:2]) / _SHEET_LENGTH
    edge, reach = round(_EDGE * per_mm), max(1, round(_WIDEST_MARK * per_mm))
    # The darkest channel, so that yellow counts too.
    values = small.min(axis=2) if small.ndim == 3 else small
    if not (values := values[edge : len(values) - edge, edge : values.shape[1] - edge]).size:
        return None
    smooth = cv2.GaussianBlur(values, (0, 0), 0.6)
    without_grain = cv2.medianBlur(smooth, 5)
    paper = cv2.morphologyEx(without_grain, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    if paper.min() < max(_DARKEST_PAPER, _EVEN_LIGHT * paper.max()):
        return None
    return cast(_Darkness, 1 - smooth.astype(np.float32) / paper)


def _marks(darkness: _Darkness) -> list[_Mark]:
    """Those that somebody may have made on purpose."""
    is_marked = darkness > _FAINTEST_MARK
    count, labels, stats, _ = cv2.connectedComponentsWithStats(is_marked.view(np.uint8))
    strongest = np.zeros(count, np.float32)
    np.maximum.at(strongest, labels[is_marked].astype(np.intp), darkness[is_marked])
    mm = (_SHEET_LENGTH - 2 * _EDGE) / max(darkness.shape)
    sheet = Box(0, 0, mm * darkness.shape[1], mm * darkness.shape[0])
    marks = (
        _Mark(Box(mm * x, mm * y, mm * (x + width), mm * (y + height)), mm * mm * area, strength)
        for (x, y, width, height, area), strength in zip(
            stats[1:].tolist(), strongest[1:].tolist(), strict=True
        )
    )
    return [mark for mark in marks if not _is_wear(mark, sheet)]


def _is_wear(mark: _Mark, sheet: Box) -> bool:
    box, inner = mark.box, sheet.grown(_EDGE - _MARGIN, _EDGE - _MARGIN)
    short, long = sorted((box.width, box.height))
    is_beside, is_beyond = box.shared_width(inner) <= 0, box.shared_height(inner) <= 0
    is_at_edge = min(box.left, box.top, sheet.right - box.right, sheet.bottom - box.bottom) <= 0
    least, most = sorted((box.width / sheet.width, box.height / sheet.height))
    # A fold or a dirty sensor's streak, or one of each that cross.
    is_across = most > _STREAK_SPAN and (short < _HOLE or (least > _STREAK_SPAN and is_at_edge))
    is_streak = is_across and mark.area < _SPECK * (long + short)
    is_hole = mark.is_solid and long < _HOLE
    is_staple = is_beside and is_beyond and short < _STAPLE
    return (
        long < _SPECK
        or is_streak
        or is_staple
        or ((is_beside or is_beyond) and (is_hole or (is_at_edge and long > _STAPLE)))
    )


def _deepened(values: Pixels, darkest: float) -> Pixels:
    """So that faint print reads like ordinary print."""
    paper = float(np.median(values[::8, ::8]))
    levels = np.interp(np.arange(256), (paper * (1 - darkest), paper * (1 - darkest / 5)), (0, 255))
    smooth = cv2.GaussianBlur(np.ascontiguousarray(values), (0, 0), 0.8)
    return cast(Pixels, cv2.LUT(smooth, levels.astype(np.uint8)))
