"""A page's ink as connected pieces, measured once and without a model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, Quad, mapped
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import Mask, grey, paper_colour, part, scaled

Numbers = NDArray[np.float64]

_BAND_PIXELS = 4_000_000  # bounds the memory of the labels
_OVERLAP = 208  # px that a band sees of the next, so that no letter is cut
_CONTRAST = 24
_LEAST_AREA = 2


class Blob(NamedTuple):
    number: int
    box: Box
    area: float
    """In inked pixels."""

    @property
    def solidity(self) -> float:
        return self.area / self.box.area


@dataclass(frozen=True)
class Ink:
    """Each array has one row for each blob."""

    pixels: Pixels
    bits: NDArray[np.uint8]
    """Which pixels are ink, eight to a byte."""
    extents: Numbers
    """Left, top, right and bottom in `pixels`."""
    area: Numbers
    contrast: Numbers
    """In grey levels away from the paper, at the strongest."""
    x: Numbers
    y: Numbers
    """The centre, on the upright page once the ink has been `moved`."""
    matrix: Numbers = field(default_factory=lambda: np.eye(3))
    """From `pixels` to that page."""

    @cached_property
    def width(self) -> Numbers:
        return self.extents[:, 2] - self.extents[:, 0]

    @cached_property
    def height(self) -> Numbers:
        return self.extents[:, 3] - self.extents[:, 1]

    def moved(self, matrix: Numbers) -> Self:
        """For a slight turn, which moves a blob but hardly changes its shape."""
        x, y, w = matrix @ np.stack([self.x, self.y, np.ones_like(self.x)])
        return replace(self, x=x / w, y=y / w, matrix=matrix)

    def only(self, chosen: Mask) -> Self:
        names = ("extents", "area", "contrast", "x", "y")
        return replace(self, **{name: getattr(self, name)[chosen] for name in names})

    def on_page(self, box: Box) -> Box:
        return Box.around(mapped(box.quad, self.matrix.tolist()))

    def in_pixels(self, quad: Quad) -> Quad:
        return mapped(quad, np.linalg.inv(self.matrix).tolist())

    def where(self, chosen: Mask) -> list[Blob]:
        return self._blobs(np.flatnonzero(chosen))

    def within(self, box: Box) -> list[Blob]:
        """Those whose centres lie in the box, from left to right."""
        return sorted(self._blobs(self.numbers_within(box)), key=lambda blob: blob.box.left)

    def numbers_within(self, box: Box) -> NDArray[np.intp]:
        order, ys = self._downwards
        row = order[ys.searchsorted(box.top) : ys.searchsorted(box.bottom)]
        xs = self.x[row]
        return row[(box.left <= xs) & (xs < box.right)]

    def covered(self, boxes: Iterable[Box]) -> Mask:
        flags = np.zeros(len(self.x), bool)
        for box in boxes:
            flags[self.numbers_within(box)] = True
        return flags

    def mask(self, box: Box, near: Blob) -> Mask:
        """All ink in a box that lies close to the blob."""
        height, width = self.pixels.shape[:2]
        edges = zip(self._edges(box, near), (width, height) * 2, strict=True)
        left, top, right, bottom = (min(max(0, edge), most) for edge, most in edges)
        row_bytes = self.bits[top:bottom, left // 8 : right // 8 + 1]
        unpacked = np.unpackbits(row_bytes, axis=1)[:, left % 8 : left % 8 + right - left]
        return cast(Mask, unpacked.view(bool))

    def values(self, box: Box, near: Blob) -> Pixels:
        """The grey levels in a box that lies close to the blob."""
        return grey(part(self.pixels, Box(*self._edges(box, near))))

    def shape(self, blob: Blob) -> Mask:
        """Its own pixels, without those of others that reach into its box."""
        mask = self.mask(blob.box, blob)
        if np.count_nonzero(mask) == blob.area:
            return mask
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        return cast(Mask, labels == 1 + np.abs(stats[1:, 4] - blob.area).argmin())

    def darkness(self, blobs: Sequence[Blob]) -> Pixels:
        """These blobs alone with a pixel of room, from 0 for paper to 255 for full ink."""
        extents = self.extents[[blob.number for blob in blobs]].astype(int)
        (left, top), (right, bottom) = extents[:, :2].min(0) - 1, extents[:, 2:].max(0) + 1
        own = np.zeros((bottom - top, right - left), np.uint8)
        for blob, (x0, y0, x1, y1) in zip(blobs, extents - (left, top, left, top), strict=True):
            own[y0:y1, x0:x1] |= self.shape(blob)
        values = grey(part(self.pixels, Box(left, top, right, bottom)))
        beyond = (int(top < 0), int(bottom > len(self.pixels)))
        beside = (int(left < 0), int(right > self.pixels.shape[1]))
        values = np.pad(values, (beyond, beside), "edge")
        difference = cv2.absdiff(values, np.full_like(values, paper_colour(values)[0]))
        difference[cv2.dilate(own, np.ones((3, 3), np.uint8)) == 0] = 0
        return cast(Pixels, cv2.convertScaleAbs(difference, alpha=255 / max(1, difference.max())))

    @cached_property
    def _downwards(self) -> tuple[NDArray[np.intp], Numbers]:
        order = np.argsort(self.y)
        return order, self.y[order]

    def _blobs(self, numbers: NDArray[np.intp]) -> list[Blob]:
        columns = (self.x, self.y, self.width, self.height, self.area)
        return [
            Blob(number, Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), area)
            for number, x, y, width, height, area in zip(
                numbers.tolist(), *(column[numbers].tolist() for column in columns), strict=True
            )
        ]

    def _edges(self, box: Box, near: Blob) -> list[int]:
        left, top = self.extents[near.number, :2].tolist()
        shift = (left - near.box.left, top - near.box.top) * 2
        return [round(edge + by) for edge, by in zip(box, shift, strict=True)]


def find_ink(pixels: Pixels) -> Ink:
    height, width = pixels.shape[:2]
    step = max(4 * _OVERLAP, _BAND_PIXELS // width)
    bits = np.zeros((height, -(-width // 8)), np.uint8)
    found = []
    for start in range(0, height, step):
        top = max(0, start - _OVERLAP)
        difference, is_ink = _separated(grey(pixels[top : start + step + _OVERLAP]))
        rows = _measured(difference, is_ink)
        rows[:, [1, 3]] += top
        middle = (rows[:, 1] + rows[:, 3]) / 2
        found.append(rows[(start <= middle) & (middle < start + step)])
        bits[start : start + step] = np.packbits(is_ink[start - top :][:step], axis=1)
    rows = np.concatenate(found)
    lefts, tops, rights, bottoms, area, contrast = rows.T
    x, y = (lefts + rights) / 2, (tops + bottoms) / 2
    return Ink(pixels, bits, rows[:, :4], area, contrast, x, y)


def box_around(blobs: Iterable[Blob]) -> Box:
    return Box.union(blob.box for blob in blobs)


def _separated(values: Pixels) -> tuple[Pixels, Mask]:
    """How far each pixel is from the paper, and whether that makes it ink."""
    # A median keeps the edges of panels sharp, so ink of either polarity stands out on its own.
    coarse = cv2.medianBlur(np.ascontiguousarray(scaled(values, 0.125)), 9)
    paper = cv2.resize(coarse, values.shape[::-1], interpolation=cv2.INTER_LINEAR)
    difference = cast(Pixels, cv2.absdiff(values, paper))
    # Half of the nearby peak, so that blurred letters do not run together.
    peak = cv2.dilate(difference, np.ones((5, 5), np.uint8))
    return difference, (difference > _CONTRAST) & (difference > peak // 2)


def _measured(difference: Pixels, is_ink: Mask) -> Numbers:
    """For each blob its extent, area and contrast.

    From the ink's runs along the rows; OpenCV's own statistics visit every pixel of paper too.
    """
    count, labels = cv2.connectedComponents(is_ink.view(np.uint8))
    places, width = np.flatnonzero(is_ink), is_ink.shape[1]
    firsts = np.flatnonzero((np.diff(places, prepend=-2) > 1) | (places % width == 0))
    owners = labels.take(places[firsts]).astype(np.intp)
    (y, x), lengths = np.divmod(places[firsts], width), np.diff(firsts, append=len(places))
    peaks = np.maximum.reduceat(difference.take(places), firsts).astype(np.intp)
    left, top, right, bottom, area, contrast = measures = np.zeros((6, count), np.intp)
    left[:] = top[:] = is_ink.size
    np.minimum.at(left, owners, x)
    np.minimum.at(top, owners, y)
    np.maximum.at(right, owners, x + lengths)
    np.maximum.at(bottom, owners, y + 1)
    np.add.at(area, owners, lengths)
    np.maximum.at(contrast, owners, peaks)
    rows: Numbers = measures.T[area >= _LEAST_AREA].astype(float)
    return rows
