"""Components that look like letters, found without a model.

They say how large the text is before detection, and whether any is left to detect.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pagelift_engine.imaging.ink import Ink

Glyphs = NDArray[np.float64]
"""One row for each glyph: the x and y of its centre, and its height."""

_SMALLEST, _LARGEST = 4, 200
_NEIGHBOURS = 3
_SIDEWAYS = 3  # times as high as wide, which even narrow letters are not


def find_glyphs(ink: Ink) -> Glyphs:
    width, height = ink.width, ink.height
    is_letter = (height >= _SMALLEST) & (height <= _LARGEST) & (ink.area >= 6)
    is_letter &= (width < 6 * height) & (height < 12 * width)
    return np.stack([ink.x, ink.y, height], axis=1).compress(is_letter, 0)


def keep_in_rows(glyphs: Glyphs) -> Glyphs:
    """Keep the glyphs that stand in a row or column of their like, as specks do not."""
    x, y, height = glyphs.T
    size_class = np.floor(np.log2(height))
    unit = 2 ** (size_class + 0.5)
    in_company = np.zeros(len(glyphs), bool)
    for along, across in ((x, y), (y, x)):
        cells = (size_class * 2**20 + across // unit) * 2**20 + along // (5 * unit)
        _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
        in_company |= counts[cell] >= _NEIGHBOURS
    return glyphs[in_company]


def measure_letters(ink: Ink) -> float | None:
    """Return the height of the small print, even if the page lies on its side.

    There, letters that blur together look like one glyph that is as high as their word is long.
    """
    turned = replace(ink, extents=ink.extents[:, [1, 0, 3, 2]])
    upright, lying = (small_text_height(find_glyphs(way)) for way in (ink, turned))
    return lying if upright and lying and upright > _SIDEWAYS * lying else upright


def small_text_height(glyphs: Glyphs) -> float | None:
    """Return the letter height of the page's smaller print, or None if it has too little."""
    heights = np.sort(keep_in_rows(glyphs)[:, 2])
    if len(heights) < 8:
        return None
    # Weighted by size, so that dots, accents and halftone grain count for little.
    weights = np.cumsum(heights)
    return float(heights[np.searchsorted(weights, 0.3 * weights[-1])])
