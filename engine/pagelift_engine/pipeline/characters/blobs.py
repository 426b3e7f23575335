"""The blobs of a straightened line, measured against its letters."""

from collections.abc import Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import Mask, ink_of

Span = tuple[float, float]

# In capitals.
UNDER_LINE, _OVER_CAPITALS = -0.1, 1.1
_SLACK = 0.45  # a recogniser places a letter only roughly
_LEAST_AREA = 3  # px
_LEAST_LETTER = 0.25  # of the strip's height
_NEIGHBOURS = 8  # letters that show where the baseline runs


class Blob(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    area: int
    label: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def x(self) -> float:
        return self.left + self.width / 2


class LineInk:
    """Nothing is computed before it is asked for. Positions are shares of the line's length."""

    def __init__(self, strip: Pixels) -> None:
        self._strip, self.width = strip, int(strip.shape[1])

    @cached_property
    def _found(self) -> tuple[np.ndarray, list[Blob]]:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(self._strip).view(np.uint8))
        blobs = [Blob._make([*row, label]) for label, row in enumerate(stats.tolist()) if label]
        return labels, sorted(blob for blob in blobs if blob.area >= _LEAST_AREA)

    @property
    def blobs(self) -> list[Blob]:
        """From left to right."""
        return self._found[1]

    @cached_property
    def letters(self) -> list[Blob]:
        return [blob for blob in self.blobs if blob.height > _LEAST_LETTER * len(self._strip)]

    @cached_property
    def capital(self) -> float:
        """The height of a capital or an ascender, in px."""
        baseline = median([blob.bottom for blob in self.letters] or [0])
        rises = [baseline - blob.top for blob in self.letters] or [len(self._strip)]
        return max(1.0, float(np.quantile(rises, 0.85)))

    def rise(self, blob: Blob) -> tuple[float, float]:
        """How far its top and its bottom lie above the baseline, in capitals."""
        near = sorted(self.letters, key=lambda other: abs(other.x - blob.x))[:_NEIGHBOURS]
        baseline = sorted(other.bottom for other in near or [blob])[len(near) // 3]
        return (baseline - blob.top) / self.capital, (baseline - blob.bottom) / self.capital

    def overhangs(self) -> tuple[list[Span], list[Span]]:
        """Around the ink that reaches over the capitals, and that which hangs under the line."""
        above, below = [], []
        for blob in self.blobs:
            top, bottom = self.rise(blob)
            slack = _SLACK * self.capital
            span = (blob.left - slack) / self.width, (blob.right + slack) / self.width
            above += [span] * (top > _OVER_CAPITALS)
            below += [span] * (bottom < UNDER_LINE)
        return above, below

    def between(self, start: float, end: float) -> list[Blob]:
        return [blob for blob in self.blobs if start * self.width <= blob.x <= end * self.width]

    def letter_at(self, position: float) -> Blob | None:
        x = position * self.width
        return min(self.letters, key=lambda blob: abs(blob.x - x), default=None)

    def position(self, blob: Blob) -> float:
        return blob.x / self.width

    def mask(self, blobs: Sequence[Blob]) -> Mask:
        """Their own ink, in the box around them."""
        rows = slice(min(blob.top for blob in blobs), max(blob.bottom for blob in blobs))
        columns = slice(min(blob.left for blob in blobs), max(blob.right for blob in blobs))
        return np.isin(self._found[0][rows, columns], [blob.label for blob in blobs])
