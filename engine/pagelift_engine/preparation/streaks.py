"""The lines that dirt on a scanner's sensor draws down a whole page. They look like rules."""

from collections.abc import Sequence

import cv2
import numpy as np

from pagelift._core.document.geometry import Box, Quad
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.page_image import measure_line_height
from pagelift_engine.imaging.pixels import find_runs

_SAMPLED_ROWS, _STRETCHES = 400, 20
_INKED = 0.5  # the share of a column: of its whole length, and of the stretches at its ends
_WIDEST, _MARGIN = 0.3, 2  # line heights


def find_streaks(ink: Ink, lines: Sequence[Quad]) -> list[Box]:
    """Find the thin columns of ink that run from edge to edge of a scan as it lies.

    In a table that was cut out closely the rules do so too, so the page must have a margin.
    """
    if not lines:
        return []
    (height, width), unit = ink.pixels.shape[:2], measure_line_height(lines)
    text = Box.around(corner for quad in lines for corner in quad)
    if max(text.top, height - text.bottom) < _MARGIN * unit:
        return []
    rows = np.linspace(0, height - 1, _SAMPLED_ROWS).astype(int)
    inked = cv2.dilate(
        np.unpackbits(ink.bits[rows], axis=1, count=width), np.ones((1, 3), np.uint8)
    )
    shares = inked.reshape(_STRETCHES, -1, width).mean(axis=1)
    is_streak = np.min([shares[0], shares[-1], shares.mean(axis=0)], axis=0) > _INKED
    return [Box(a, 0, b, height) for a, b in find_runs(is_streak) if b - a - 2 < _WIDEST * unit]
