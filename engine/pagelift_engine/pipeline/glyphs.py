"""Marks that look like letters, found without a model.

They say how large the text is before detection, and whether any is left to detect.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._sources.source import Pixels, Scan
from pagelift_engine.imaging import grey, scaled

Glyphs = NDArray[np.float64]
"""One row for each mark: the x and y of its centre, and its height."""

_BAND_PIXELS = 4_000_000
_MAX_PIXELS = 100e6
_SMALLEST, _LARGEST = 4, 200
_CONTRAST = 24
_NEIGHBOURS = 3


@dataclass(frozen=True, kw_only=True)
class MeasuredScan(Scan):
    glyphs: Glyphs


def measured(scan: Scan) -> MeasuredScan:
    """Free if it was done ahead of time."""
    if isinstance(scan, MeasuredScan):
        return scan
    return MeasuredScan(**vars(scan), glyphs=find_glyphs(scan.pixels))


def find_glyphs(pixels: Pixels) -> Glyphs:
    height, width = pixels.shape[:2]
    scale = min(1.0, math.sqrt(_MAX_PIXELS / (width * height)))
    step = max(256, _BAND_PIXELS // width)
    found = []
    for top in range(0, height, step):
        marks = _marks(scaled(grey(pixels[top : top + step]), scale)) / scale
        marks[:, 1] += top
        found.append(marks)
    return np.concatenate(found)


def in_rows(glyphs: Glyphs) -> Glyphs:
    """Those that stand in a row or column of their like, as letters do and specks do not."""
    x, y, height = glyphs.T
    size_class = np.floor(np.log2(height))
    unit = 2 ** (size_class + 0.5)
    in_company = np.zeros(len(glyphs), bool)
    for along, across in ((x, y), (y, x)):
        cells = (size_class * 2**20 + across // unit) * 2**20 + along // (5 * unit)
        _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
        in_company |= counts[cell] >= _NEIGHBOURS
    return glyphs[in_company]


def small_text_height(glyphs: Glyphs) -> float | None:
    """The letter height of the page's smaller print, or None if there is too little to tell."""
    heights = np.sort(in_rows(glyphs)[:, 2])
    if len(heights) < 8:
        return None
    # Weighted by size, so that dots, accents and halftone grain count for little.
    weights = np.cumsum(heights)
    return float(heights[np.searchsorted(weights, 0.3 * weights[-1])])


def _marks(values: Pixels) -> Glyphs:
    # A median keeps the edges of panels sharp, so ink of either polarity stands out on its own.
    coarse = cv2.medianBlur(np.ascontiguousarray(scaled(values, 0.125)), 9)
    paper = cv2.resize(coarse, values.shape[::-1], interpolation=cv2.INTER_LINEAR)
    difference = cv2.absdiff(values, paper)
    # Half of the nearby peak, so that blurred letters do not run together.
    peak = cv2.dilate(difference, np.ones((5, 5), np.uint8))
    ink = (difference > _CONTRAST) & (difference > peak // 2)
    _, _, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8), connectivity=8)
    left, top, width, height, area = stats[1:].astype(float).T
    is_letter = (height >= _SMALLEST) & (height <= _LARGEST) & (area >= 6)
    is_letter &= (width < 6 * height) & (height < 12 * width)
    return np.stack([left + width / 2, top + height / 2, height], axis=1).compress(is_letter, 0)
