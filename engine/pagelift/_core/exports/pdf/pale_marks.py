"""Finding pencil and highlighter, which are too pale to be told from paper by brightness alone.

The page must be evenly lit, with white paper. Each mask has its size.
"""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.sources.chroma import measure_chroma
from pagelift._core.sources.source import Pixels

Mask = NDArray[np.bool_]

_STROKE_SIDE = 1750  # px; A4 at 150 dpi
# In those pixels.
_WIDEST_STROKE, _SHORTEST_STROKE = 5, 12
# In grey levels under the paper beside it. Show-through is blurred, and so stands out less.
_STROKE_EDGE, _STROKE_CORE = 6, 13
_LEAST_CORE = 0.2  # of a stroke's area
_PRINT = 150  # grey level; what is darker needs no help

_AROUND = 15  # px of that picture, whose median is the paper beside a faint mark
# In deviations of the paper's grain: at a mark's edge, and summed over its pixels.
_FAINT_EDGE, _FAINT_MASS = 1.5, 60
_GRAINS = 0.5, 1.5  # grey levels; coarser grain partly stays, since pencil may hide in it

_TINT_SIDE = 875  # px
_NARROWEST_TINT = 5  # of those pixels
_TINTED = 12  # levels between a pixel's channels


def find_pale_strokes(grey: Pixels) -> Mask:
    """Return a mask of the thin, pale lines that are longer than the paper's grain."""
    smooth = cv2.GaussianBlur(reduce_picture(grey, _STROKE_SIDE), (3, 3), 0.6)
    square = np.ones((_WIDEST_STROKE,) * 2, np.uint8)
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, square)
    grain = np.median(depth[::4, ::4])
    is_stroke = (depth > grain + _STROKE_EDGE) & (cv2.erode(smooth, square) > _PRINT)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(is_stroke.view(np.uint8))
    cores = np.bincount(labels[depth > grain + _STROKE_CORE], minlength=count)
    lengths, areas = stats[:, 2:4].max(axis=1), stats[:, 4]
    is_kept = (lengths >= _SHORTEST_STROKE) & (cores > _LEAST_CORE * areas)
    is_kept[0] = False  # the paper
    is_deep = depth > cv2.dilate(depth, square) // 2  # or the blur would widen each stroke
    return enlarge_mask(is_kept[labels] & is_deep, grey.shape)


def find_faint_marks(grey: Pixels) -> Mask:
    """Return a mask of all pale marks that stand out from the paper's grain, whatever their shape.

    It includes creases and show-through, which cannot be told from the faintest pencil.
    """
    small = reduce_picture(grey, _STROKE_SIDE)
    smooth = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1)
    depth = cv2.blur(cv2.medianBlur(small, _AROUND).astype(np.float32), (_AROUND,) * 2) - smooth
    is_bare = cv2.erode(small, np.ones((_WIDEST_STROKE,) * 2, np.uint8)) > _PRINT
    depth /= np.clip(_measure_deviation(depth[is_bare][::7]), *_GRAINS)
    is_marked = is_bare & (depth > _FAINT_EDGE)
    count, labels = cv2.connectedComponents(is_marked.view(np.uint8))
    is_kept = np.bincount(labels[is_marked], depth[is_marked], count) > _FAINT_MASS
    return enlarge_mask(is_kept[np.asarray(labels, np.int32)], grey.shape)


def _measure_deviation(values: NDArray[np.floating]) -> float:
    """Estimate the standard deviation of values around zero, regardless of outliers."""
    return 1.48 * float(np.median(abs(values))) if len(values) else 0


def find_tints(pixels: Pixels) -> Mask:
    """Return a mask of coloured ground that is wider than a stroke, with the print on it."""
    square = np.ones((_NARROWEST_TINT,) * 2, np.uint8)
    ground = cv2.morphologyEx(reduce_picture(pixels, _TINT_SIDE), cv2.MORPH_CLOSE, square)
    is_tinted = (measure_chroma(cast(Pixels, ground)) > _TINTED).view(np.uint8)
    return enlarge_mask(cv2.morphologyEx(is_tinted, cv2.MORPH_OPEN, square) > 0, pixels.shape)


def enlarge_mask(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """Enlarge the mask to the size of an array of that shape, with smooth outlines."""
    return cv2.resize(mask.view(np.uint8) * np.uint8(255), shape[1::-1]) > 127


def reduce_picture(pixels: Pixels, side: int) -> Pixels:
    height, width = pixels.shape[:2]
    zoom = min(1.0, side / max(width, height))
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    return cast(Pixels, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
