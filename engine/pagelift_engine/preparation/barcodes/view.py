"""A candidate's pixels, turned so that its edges run along the rows and the columns."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, Point, Quad
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import crop_to, grey, rescale
from pagelift_engine.preparation.barcodes.candidates import Candidate

_MOST_JUDGED_PIXELS = 250_000
_LEVEL = math.radians(0.3)  # a turn by less would only blur
_STRIPED, _BARRED, _SQUARED = 0.35, 0.55, 0.7
_BLURRED = 0.15
_LONGEST_REACH = 12  # windows
_THINNEST = 2  # px; the middles of a single row of cells enclose nothing


class Grain(NamedTuple):
    """How the edges in a picture run. Both shares are from 0 to 1."""

    angle: float
    """The direction across the stripes, or along one side of the squares, in radians."""
    stripes: float
    """How far the edges agree on one direction."""
    squares: float
    """How far they agree on two at right angles."""

    @property
    def is_barred(self) -> bool:
        return self.stripes > _BARRED

    @property
    def is_regular(self) -> bool:
        """True if the edges agree on a direction, as those of a photo or a drawing do not."""
        return max(self.stripes, self.squares) > _STRIPED

    @property
    def is_squared(self) -> bool:
        """True if the edges run both ways at right angles, more so than those of letters."""
        return not self.is_barred and self.squares > _SQUARED


def measure_grain(values: Pixels) -> Grain:
    values = rescale(values, min(1.0, math.sqrt(_MOST_JUDGED_PIXELS / values.size)))
    edges = np.empty(values.shape, np.complex64)
    edges.real, edges.imag = (
        cv2.Scharr(values, cv2.CV_32F, 1, 0),
        cv2.Scharr(values, cv2.CV_32F, 0, 1),
    )
    # Squaring gives opposite edges one direction, and squaring again those at right angles.
    doubled = edges * edges
    weights = np.abs(doubled) + 1e-6
    stripes = complex(doubled.sum() / weights.sum())
    squares = complex((doubled * doubled / weights).sum() / weights.sum())
    angle = cmath.phase(stripes) / 2 if abs(stripes) > _STRIPED else cmath.phase(squares) / 4
    return Grain(angle, abs(stripes), abs(squares))


class CodeView:
    """A candidate's pixels, turned so that any bars stand upright."""

    def __init__(self, pixels: Pixels, candidate: Candidate) -> None:
        self.grain = measure_grain(grey(crop_to(pixels, candidate.box)))
        angle = self.grain.angle
        if max(self.grain.stripes, self.grain.squares) < _BLURRED:  # only its outline can tell
            angle = math.radians(cv2.minAreaRect(candidate.points.astype(np.float32))[2])
        square = round(angle / (math.pi / 2)) * math.pi / 2
        angle = square if abs(angle - square) < _LEVEL else angle
        cos, sin = math.cos(angle), math.sin(angle)
        self._axes = np.array([[cos, sin], [-sin, cos]])
        turned = candidate.points @ self._axes.T
        low = turned.min(axis=0)
        high = np.maximum(turned.max(axis=0), low + _THINNEST)
        margin = 1.5 * candidate.window + 0.1 * (high - low)
        if self.grain.is_barred:  # a stretch of wide gaps may have cut the candidate short
            margin[0] = max(high[0] - low[0], _LONGEST_REACH * candidate.window)
        self._corner = np.floor(low - margin)
        self.core = Box(*(low - self._corner).tolist(), *(high - self._corner).tolist())
        """Where the ink is dense."""
        frame = Box(0, 0, *(np.ceil(high + margin) - self._corner).tolist())
        around = Box.around(self.on_scan(frame.quad))
        self._start = np.maximum(0, np.round(around[:2]))
        self._nearby = grey(crop_to(pixels, around))
        self.values = self.render(frame, 1)

    def render(self, box: Box, zoom: float) -> Pixels:
        # Quads measure from pixel corners, OpenCV from pixel centres.
        origin = (self._corner + box[:2] + 0.5 / zoom) @ self._axes - self._start - 0.5
        warped = cv2.warpAffine(
            self._nearby,
            np.column_stack([self._axes.T / zoom, origin]),
            (round(box.width * zoom), round(box.height * zoom)),
            flags=cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_LINEAR),
            borderValue=[int(self._nearby.max())],
        )
        return cast(Pixels, warped)

    def on_scan(self, corners: Iterable[Point]) -> Quad:
        points: NDArray[np.float64] = (np.array(list(corners)) + self._corner) @ self._axes
        a, b, c, d = ((x, y) for x, y in points.tolist())
        return a, b, c, d
