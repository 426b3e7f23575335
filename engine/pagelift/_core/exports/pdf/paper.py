"""Making the paper white, whatever its tint and the light, while pictures keep their tones."""

from typing import cast

import cv2
import numpy as np

from pagelift._core.exports.pdf.pale_marks import (
    find_faint_marks,
    find_pale_strokes,
    find_tints,
    reduce_picture,
)
from pagelift._core.sources.chroma import measure_chroma
from pagelift._core.sources.source import Pixels

_SMALL_SIDE = 320  # px; the light changes slowly
_STROKE = 5  # px of the small picture: thinner ink is wiped off to see the paper
_EDGE = 14  # levels between neighbours: more than in a shadow, less than at a picture's border
_HUE_EDGE = 5  # levels by which one channel steps more than another, as at a highlighter's border
_LEAST_PAPER = 0.2  # of the page; with less, the page is a photograph
_DARKEST_PAPER = 90
_WHITE_POINT = 0.95  # of the paper's brightness; above it lies only its grain


def whiten(pixels: Pixels) -> Pixels:
    small = reduce_picture(pixels, _SMALL_SIDE)
    bare = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((_STROKE, _STROKE), np.uint8))
    is_paper = _find_paper(cast(Pixels, bare))
    if is_paper.mean() < _LEAST_PAPER or np.median(bare[is_paper]) < _DARKEST_PAPER:
        return pixels
    light = cv2.inpaint(bare, (~is_paper).astype(np.uint8), 3, cv2.INPAINT_NS)
    return even_out_light(pixels, cast(Pixels, cv2.blur(light, (_STROKE, _STROKE))))


def even_out_light(pixels: Pixels, light: Pixels) -> Pixels:
    """Divide out `light`, a small picture of how bare paper would look at each place."""
    light = cast(Pixels, cv2.resize(light, pixels.shape[1::-1]))
    even = cast(Pixels, cv2.divide(pixels, light, dst=light, scale=255))
    white = cast(Pixels, cv2.convertScaleAbs(even, alpha=1 / _WHITE_POINT))
    # Lifting the grain to white would take most of a pale mark's depth with it.
    grey = cast(Pixels, cv2.cvtColor(even, cv2.COLOR_RGB2GRAY))
    is_pale = find_pale_strokes(grey) | find_faint_marks(grey) | find_tints(even)
    white[is_pale] = even[is_pale]
    return white


def _find_paper(bare: Pixels) -> np.typing.NDArray[np.bool_]:
    """Return a mask of the largest bright area that no edge crosses."""
    square = np.ones((3, 3), np.uint8)
    steps = cv2.morphologyEx(bare, cv2.MORPH_GRADIENT, square)
    is_smooth = (steps.max(axis=2) < _EDGE) & (measure_chroma(cast(Pixels, steps)) < _HUE_EDGE)
    count, areas = cv2.connectedComponents(is_smooth.astype(np.uint8), connectivity=4)
    brightness = np.bincount(areas.ravel(), (bare.min(axis=2) / 255).ravel() ** 2, count + 1)
    return np.asarray(areas == 1 + brightness[1:].argmax())
