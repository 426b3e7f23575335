"""Ink that no line of text covers: lone blobs in a part of a page.

`unit` is the usual height of a line.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, part

# In line heights.
_TEXT_REACH = 0.1  # along; little, because a cell's neighbour may be close
_RULE_REACH = 0.14  # for a rule's blurred edges
_PAPER_WINDOW = 1.2  # most of a square this wide is paper, wherever it lies
_WORD_GAP = 0.5  # ink that is closer is one blob
_LARGEST_SPECK = 0.15
SHORTEST_HYPHEN = 0.11
LOWEST_DIGIT = 0.35

_HYPHEN_ASPECT = 2  # width to height, at least
_LARGEST_MEDIAN = 255  # pixels; OpenCV's limit
_TOUCH = 1.5  # pixels


class Blob(NamedTuple):
    box: Box
    solidity: float
    """The share of the box that is ink."""


def unread_blobs(
    pixels: Pixels,
    area: Box,
    texts: Sequence[Box],
    rules: Sequence[Box],
    unit: float,
    contrast: int,
) -> Iterator[Blob]:
    """Whatever is `contrast` grey levels from the paper and is no speck, text or rule."""
    x, y = max(0, round(area.left)), max(0, round(area.top))
    values = np.ascontiguousarray(grey(part(pixels, area)))
    if not values.size:
        return
    paper = cv2.medianBlur(values, min(_LARGEST_MEDIAN, int(_PAPER_WINDOW * unit)) | 1)
    ink = (cv2.absdiff(values, paper) > contrast).view(np.uint8)
    texts = [box.grown(_TEXT_REACH * unit, 0) for box in texts]
    rules = [box.grown(_RULE_REACH * unit + 1, _RULE_REACH * unit + 1) for box in rules]
    for box in (*texts, *rules):
        part(ink, Box(box.left - x, box.top - y, box.right - x, box.bottom - y))[:] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    across, down = stats[:, 2], stats[:, 3]
    is_hyphen = (across > SHORTEST_HYPHEN * unit) & (across >= _HYPHEN_ASPECT * down)
    is_large = np.maximum(across, down) > _LARGEST_SPECK * unit
    ink &= np.take(is_hyphen | is_large, labels.astype(np.intp))
    gap = np.ones((1, int(_WORD_GAP * unit) | 1), np.uint8)
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, gap)
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        box = Box(left + x, top + y, left + x + width, top + y + height)
        # What touches a box is the tail of a letter; what is flat and touches a rule, its stub.
        neighbours = texts if height > LOWEST_DIGIT * unit else (*texts, *rules)
        if not any(map(box.grown(_TOUCH, _TOUCH).shared_area, neighbours)):
            yield Blob(box, float(ink[top : top + height, left : left + width].mean()))
