"""What every step of the account works with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, cast

import cv2
import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import Mask, scaled
from pagelift_engine.ink.blobs import Blob, Ink
from pagelift_engine.layout.line_parts import usual_height

ReadPicture = Callable[[Pixels], Line | None]
"""Reads a picture that holds one upright line."""

_LEAST_LETTER, _USUAL_LETTER = 0.25, 0.6  # in line heights
_LINES_ACROSS = 50  # line heights in a page's width, where it has no text to tell
_SET_HEIGHT = 32  # px of a capital in a line that is set anew
_SET_MARGIN = 8
_LETTER_GAP = 3


@dataclass(frozen=True)
class InkedPage:
    ink: Ink
    unit: float
    """The usual height of a line, in which every size is measured."""
    letter: float
    """The usual height of a capital or a digit."""
    contrast: float
    """That of the text against its paper."""
    read_picture: ReadPicture
    spent: list[Box] = field(default_factory=list)
    """Ink that has been accounted for, and that layout must not take for text or rules."""
    _lines: list[Line] = field(default_factory=list)

    @classmethod
    def of(cls, lines: Sequence[Line], ink: Ink, read_picture: ReadPicture) -> Self:
        unit = usual_height(lines) if lines else max(1, min(ink.pixels.shape[:2]) / _LINES_ACROSS)
        in_text = ink.covered(line.box for line in lines) & (ink.height > _LEAST_LETTER * unit)
        if not in_text.any():
            return cls(ink, unit, _USUAL_LETTER * unit, 255, read_picture)
        letter, contrast = (np.percentile(v[in_text], 80) for v in (ink.height, ink.contrast))
        return cls(ink, unit, float(letter), float(contrast), read_picture)

    def read_blobs(self, blobs: Sequence[Blob]) -> Line | None:
        """As they stand, but without the ink around them."""
        return self.read_glyphs([self.ink.darkness(blobs)])

    def read_glyphs(self, glyphs: Iterable[Pixels]) -> Line | None:
        """Set side by side at one height. Each is a picture as from `Ink.darkness`."""
        pieces = [scaled(glyph, _SET_HEIGHT / len(glyph)) for glyph in glyphs]
        return self.read_pieces(pieces)

    def read_pieces(self, pieces: Sequence[Pixels]) -> Line | None:
        """Set side by side at their own sizes, standing on one baseline."""
        height = max(map(len, pieces))
        gap, margin = (round(px * height / _SET_HEIGHT) for px in (_LETTER_GAP, _SET_MARGIN))
        row = np.hstack([np.pad(p, ((height - len(p), 0), (0, gap))) for p in pieces])
        return self.read_picture(255 - np.pad(row, margin))

    def claim(self, lines: Iterable[Line]) -> None:
        self._lines[:] = lines

    def is_unread(self, blob: Blob) -> bool:
        x, y = blob.box.x, blob.box.y
        words = (w for line in self._lines if line.box.holds(x, y) for w in line.words)
        return not any(box.holds(x, y) for box in (*self.spent, *(word.box for word in words)))

    def is_clear_of_the_edges(self) -> Mask:
        """For each blob. A scan's edges are ragged."""
        size = np.array(self.ink.pixels.shape[1::-1])
        starts, ends = self.ink.extents[:, :2], self.ink.extents[:, 2:]
        return cast(Mask, ((starts > self.unit / 2) & (ends < size - self.unit / 2)).all(axis=1))

    def is_ruled_off(self, blob: Blob, other: Box) -> bool:
        """Whether an upright rule runs between the blob and something beside it."""
        left, right = min(blob.box.right, other.right), max(blob.box.left, other.left)
        reach = 0.55 * self.unit
        gap = self.ink.mask(Box(left, blob.box.y - reach, right, blob.box.y + reach), blob)
        if not gap.size:
            return False
        widened = cast(Pixels, cv2.dilate(gap.astype(np.uint8), np.ones((1, 3), np.uint8)))
        return bool(widened.all(axis=0).any())
