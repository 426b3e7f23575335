"""Shading that was printed or scanned as dots, among which letters are hard to find and to read."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.components import label
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.pixels import MID_GREY, Mask, grey, rgb

_CELL = 4, 8  # px down and across
_RUN, _PATCH, _GAP, _RIM = (1, 6), (7, 9), (7, 41), (3, 5)  # cells down and across
_DENSE, _SPARSE = 6, 3  # dots in each run of a patch: in an area's heart, and anywhere in it
_WINDOW, _FAINTEST = 7, 25  # px around a dot; grey levels by which it differs from those
_STRIPE_LENGTH, _STRIPE_PITCH = 96, 20  # px
_STRIPED = 0.45  # the contrast between stripes, as a share of that between dots
_BLUR = 0.06  # of the letters' height
_USUAL_LETTER = 18  # px
_GROUND = 0.2  # the quantile of an area's greys from which they are taken for its ground
_EXTREME = 0.002  # the quantile that print reaches, even where there is little


@dataclass(frozen=True)
class Halftones:
    """A page's dotted areas."""

    cells: NDArray[np.uint8]
    """One for each cell that lies in such an area."""

    @property
    def boxes(self) -> list[Box]:
        sizes = _CELL[::-1] * 2
        areas = label(self.cells > 0)[1]
        return [Box(*np.multiply(area.box, sizes).tolist()) for area in areas]

    def outside(self, ink: Ink) -> Ink:
        rows, columns = (ink.y // _CELL[0]).astype(int), (ink.x // _CELL[1]).astype(int)
        return ink.only(self.cells[rows, columns] == 0)

    def smooth(self, pixels: Pixels, letter: float | None) -> Pixels:
        """Run the dots together. `letter` is the height of the print."""
        blurred = cv2.GaussianBlur(pixels, (0, 0), _BLUR * (letter or _USUAL_LETTER))
        return cast(Pixels, cv2.copyTo(blurred, _spread(self.cells, pixels), pixels.copy()))

    def whiten(self, pixels: Pixels) -> Pixels:
        """Take smoothed shading away for the detector. This thins strokes too much for reading."""
        count, areas = cv2.connectedComponents(self.cells)
        samples = grey(pixels)[:: _CELL[0], :: _CELL[1]]
        inner = areas * cv2.erode(self.cells, np.ones(_PATCH, np.uint8))
        grounds = np.full(count, 255, np.uint8)
        for area in np.unique(inner[inner > 0]):
            shares = _EXTREME, _GROUND, 0.5, 1 - _EXTREME
            darkest, ground, usual, lightest = np.quantile(samples[inner == area], shares)
            if usual - darkest > lightest - usual:  # white print would go with the shading
                grounds[area] = ground
        divisor = _spread(grounds[areas.astype(np.intp)], pixels)
        return cast(
            Pixels, cv2.divide(pixels, rgb(divisor) if pixels.ndim == 3 else divisor, scale=255)
        )


def find_halftones(pixels: Pixels) -> Halftones | None:
    patch = np.ones(_PATCH, np.uint8)
    least = cv2.morphologyEx(_count_dots(pixels), cv2.MORPH_OPEN, patch, borderValue=(0,))
    is_dense = least >= _DENSE
    if not is_dense.any() or not (is_shading := is_dense & _is_even(grey(pixels))).any():
        return None
    _, areas = cv2.connectedComponents((least >= _SPARSE).view(np.uint8))
    cells = np.isin(areas, np.unique(areas[is_shading])).view(np.uint8)
    # There are fewer dots around the letters on the shading, and at its edge.
    closed = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones(_GAP, np.uint8))
    return Halftones(cast(NDArray[np.uint8], cv2.dilate(closed, np.ones(_RIM, np.uint8))))


def _count_dots(pixels: Pixels) -> NDArray[np.uint8]:
    """Return for each cell how many shapes have a top left corner in the run around it."""
    values = grey(pixels)
    around = cv2.blur(values, (_WINDOW, _WINDOW))
    inverse = cv2.inRange(around, (0,), (MID_GREY,))  # dark shading has light dots
    depth = cv2.subtract(cv2.bitwise_xor(around, inverse), cv2.bitwise_xor(values, inverse))
    bits = np.pad(np.packbits(depth > _FAINTEST, axis=1), ((1, -len(values) % _CELL[0]), (1, 0)))
    here, above, left = bits[1:, 1:], bits[:-1, 1:], bits[1:, 1:] >> 1 | bits[1:, :-1] << 7
    corners = np.bitwise_count(here & ~above & ~left)
    counts = corners.reshape(-1, _CELL[0], corners.shape[1]).sum(axis=1, dtype=np.uint8)
    return cast(NDArray[np.uint8], cv2.boxFilter(counts, -1, _RUN[::-1], normalize=False))


def _is_even(values: Pixels) -> Mask:
    """Flag the cells without stripes either way. Tiny print is dense too, but comes in lines."""
    cells = np.s_[:: _CELL[0], :: _CELL[1]]
    grain = cv2.absdiff(values, cv2.blur(values, (_WINDOW, _WINDOW)))
    limit = _STRIPED * cv2.blur(grain, (_STRIPE_LENGTH, _STRIPE_PITCH))[cells]
    along, across = np.array([_STRIPE_LENGTH, _CELL[0]]), np.ones((_STRIPE_PITCH, 1), np.uint8)
    swings = (
        cv2.morphologyEx(cv2.blur(values, size.tolist()), cv2.MORPH_GRADIENT, kernel)[cells]
        for size, kernel in ((along, across), (along[::-1], across.T))
    )
    return np.asarray(np.maximum(*swings) < limit)


def _spread(cells: NDArray[np.uint8], pixels: Pixels) -> NDArray[np.uint8]:
    """Give each pixel the value of its cell."""
    return cells.repeat(_CELL[0], 0).repeat(_CELL[1], 1)[: pixels.shape[0], : pixels.shape[1]]
