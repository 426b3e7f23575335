"""Cutting a line out of its page for a recogniser."""

import cv2
import numpy as np

from pagelift._core.document.geometry import Quad, padded, thickness
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, ink_of, paper_colour, straightened

# In line heights. The recogniser loses spaces and confuses letters when the ink fills its input.
HEADROOM, ELBOW_ROOM = 0.12, 0.1
_ACCENT_ROOM, _ACCENT_MARGIN = 0.4, 0.08
# How far the lines above and below come into a strip, as shares of its height from the top.
_DESCENDERS_REACH, _ASCENDERS_REACH = 0.27, 0.8


def strip_of(pixels: Pixels, quad: Quad) -> Pixels:
    return straightened(pixels, padded(quad, ELBOW_ROOM, HEADROOM))


def with_all_accents(pixels: Pixels, quad: Quad) -> Pixels:
    """As `strip_of`, but higher where Vietnamese or Thai stack their marks beyond the box."""
    strip = grey(straightened(pixels, padded(quad, ELBOW_ROOM, _ACCENT_ROOM)))
    height, unit = len(strip), thickness(quad)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(strip).view(np.uint8))
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    room, usual = _ACCENT_ROOM * unit, round((_ACCENT_ROOM - HEADROOM) * unit)
    is_cut = (top == 0) | (bottom == height)
    is_theirs = is_cut & ((bottom < room + unit / 4) | (top > height - room - unit / 4))
    is_theirs |= (bottom < usual - 1) | (top > height - usual + 1)
    is_theirs[0] = False
    fringe = cv2.dilate(is_theirs[labels].view(np.uint8), np.ones((3, 3), np.uint8))
    strip[fringe > 0] = paper_colour(strip)
    is_own, margin = ~is_theirs & ~is_cut, round(_ACCENT_MARGIN * unit)
    first = max(0, (top[is_own] - margin).min(initial=usual))
    return strip[first : (bottom[is_own] + margin).max(initial=height - usual)]


def erase_neighbours(strip: Pixels) -> bool:
    """Paint out what reaches in from the lines above and below, and say if there was any."""
    height = len(strip)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(strip).view(np.uint8))
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    intrudes = (top == 0) & (bottom < _DESCENDERS_REACH * height)
    intrudes |= (bottom == height) & (top > _ASCENDERS_REACH * height)
    intrudes[0] = False
    fringe = cv2.dilate(intrudes[labels].view(np.uint8), np.ones((3, 3), np.uint8))
    strip[fringe > 0] = paper_colour(strip)
    return bool(intrudes.any())
