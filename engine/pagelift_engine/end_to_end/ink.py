"""The marks on a picture that may be letters: how large its print is, and how much there is."""

from collections.abc import Iterable
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._geometry import Box
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, scaled

_LONGEST_SIDE = 2400  # the model sees no more
_CONTRAST = 28  # grey levels from the surroundings
_SMALLEST_LETTER = 3  # pixels

Marks = NDArray[np.float64]
"""A row of left, top, right and bottom for each mark."""


def find_marks(pixels: Pixels, frame: Box) -> Marks:
    """Letters, dots and dashes, but no ruling lines. `frame` is where the pixels lie."""
    values = scaled(grey(pixels), min(1.0, _LONGEST_SIDE / max(pixels.shape[:2])))
    if np.median(values) < min(128, values.mean() - 1):
        values = 255 - values  # light print on a dark ground
    ink = cv2.adaptiveThreshold(
        values, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 51, _CONTRAST
    )
    left, top, width, height, area = cv2.connectedComponentsWithStats(ink)[2][1:].T
    marks = np.stack([left, top, left + width, top + height], axis=1).astype(np.float64)
    if not (height > _SMALLEST_LETTER).any():
        return marks[:0]
    unit = letter_height(marks[area > 2])
    marks = marks[(area > 2) & (width < 12 * unit) & (height < 6 * unit)]
    scale = frame.width / values.shape[1], frame.height / values.shape[0]
    return cast(Marks, marks * (scale * 2) + (frame.left, frame.top) * 2)


def letter_height(marks: Marks) -> float:
    """Taller marks count for more, so that specks and halftone dots do not decide."""
    heights = np.sort(marks[:, 3] - marks[:, 1])
    weights = np.cumsum(np.minimum(heights, 4 * np.median(heights)))
    return float(heights[np.searchsorted(weights, weights[-1] / 2)])


def letters(marks: Marks) -> Marks:
    """Without the specks and dots."""
    if not len(marks):
        return marks
    return marks[marks[:, 3] - marks[:, 1] > 0.5 * letter_height(marks)]


def letter_count(marks: Marks) -> int:
    """By width, because letters run together on a fax."""
    found = letters(marks)
    widths, heights = (found[:, 2:] - found[:, :2]).T
    return round(float(np.maximum(1, 1.3 * widths / heights).sum()))


def inside(marks: Marks, box: Box) -> NDArray[np.bool_]:
    x, y = (marks[:, :2] + marks[:, 2:]).T / 2
    return cast(
        NDArray[np.bool_], (box.left <= x) & (x < box.right) & (box.top <= y) & (y < box.bottom)
    )


def inside_any(marks: Marks, boxes: Iterable[Box]) -> NDArray[np.bool_]:
    found = np.zeros(len(marks), bool)
    for box in boxes:
        found |= inside(marks, box)
    return found


def box_around(marks: Marks) -> Box:
    return Box(*marks[:, :2].min(axis=0).tolist(), *marks[:, 2:].max(axis=0).tolist())


def writing_among(marks: Marks, unit: float) -> list[Box]:
    """Boxes around the marks that stand in rows as letters do. `unit` is a letter's height."""
    heights = marks[:, 3] - marks[:, 1]
    chains: list[list[Box]] = []
    open_chains: list[list[Box]] = []
    for mark in sorted(Box(*row) for row in marks[heights > 0.6 * unit].tolist()):
        open_chains = [chain for chain in open_chains if mark.left - chain[-1].right < 2 * unit]
        for chain in open_chains:
            if chain[-1].shared_height(mark) > 0.5 * max(chain[-1].height, mark.height):
                chain.append(mark)
                break
        else:
            chains.append([mark])
            open_chains.append(chains[-1])
    boxes = ((Box.union(chain), chain) for chain in chains if len(chain) > 2)
    return [
        box
        for box, chain in boxes
        if box.height < min(box.width / 3, 2 * np.median([mark.height for mark in chain]))
    ]
