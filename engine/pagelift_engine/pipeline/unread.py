"""Ink that looks like writing but ended up in no line, for a reviewer to look at."""

from collections.abc import Sequence

import cv2
import numpy as np

from pagelift._document import Block
from pagelift._geometry import Box
from pagelift_engine.lines import usual_height
from pagelift_engine.pipeline.glyphs import Glyphs
from pagelift_engine.pipeline.pose import Pose

_CELLS_PER_LINE = 4  # the resolution at which marks are grouped
_MOST_PATCHES = 12  # more than this is a picture's texture


def unread_ink(marks: Glyphs, pose: Pose, blocks: Sequence[Block]) -> tuple[Box, ...]:
    """`marks` are in the frame of the source, the result in that of the upright page."""
    lines = [line for block in blocks for line in block.lines]
    if not lines or not len(marks):
        return ()
    unit = usual_height(lines)
    centres = cv2.perspectiveTransform(marks[None, :, :2].copy(), pose.matrix)[0]
    x, y, height = centres[:, 0], centres[:, 1], marks[:, 2]
    keep = (height > 0.3 * unit) & (height < 3 * unit)
    keep &= (x > unit) & (x < pose.width - unit) & (y > unit) & (y < pose.height - unit)
    for line in lines:
        box = line.box.grown(0.3 * unit, 0.15 * unit)
        keep &= ~((box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom))
    patches = _patches(x[keep], y[keep], height[keep], unit)
    return tuple(patches) if len(patches) <= _MOST_PATCHES else ()


def _patches(x: np.ndarray, y: np.ndarray, height: np.ndarray, unit: float) -> list[Box]:
    """Groups of marks that stand in a row."""
    if not len(x):
        return []
    columns, rows = ((v / unit * _CELLS_PER_LINE).astype(int) for v in (x - x.min(), y - y.min()))
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    grid[rows, columns] = 1
    reach = np.ones((_CELLS_PER_LINE - 1, 2 * _CELLS_PER_LINE - 1), np.uint8)
    count, labels = cv2.connectedComponents(cv2.dilate(grid, reach))
    patches = []
    for label in range(1, count):
        own = labels[rows, columns] == label
        size = float(height[own].max())
        centres = Box.around(zip(x[own].tolist(), y[own].tolist(), strict=True))
        is_row = centres.height < 0.6 * size and centres.width < 2 * size * own.sum()
        if own.sum() >= 3 and is_row and centres.width > size:
            patches.append(centres.grown(0.7 * size, 0.7 * size))
    return patches
