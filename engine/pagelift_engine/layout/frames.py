"""The frame of a fully ruled table, which says where it begins and ends better than votes do."""

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift_engine.layout.sketch import Floats, Sketch


def grow_within_frame(text: Box, sketch: Sketch) -> Box:
    """Grow a framed table up and down, as far as its frame holds rules between its columns."""
    if not (frame := _find_frame(text, sketch)):
        return text
    (x, top, bottom), slack = sketch.down.T, sketch.unit / 2
    goes_on = (abs(x[:, None] - _find_dividers(text, sketch)) < slack).any(axis=1)
    goes_on &= (frame[0] - slack < top) & (bottom < frame[1] + slack)
    return text._replace(
        top=top[goes_on].min(initial=text.top), bottom=bottom[goes_on].max(initial=text.bottom)
    )


def find_caption_edges(boxes: Floats, sketch: Sketch) -> list[float]:
    """Return the frame's top and bottom, each if only a caption or a note lies beyond it.

    `boxes` are those of a table's phrases. A lone one over a later column is that column's heading.
    """
    text = Box.union(Box(*box) for box in boxes.tolist())
    if not (frame := _find_frame(text, sketch)):
        return []
    y, first_divider = boxes[:, 1::2].mean(axis=1), _find_dividers(text, sketch).min()
    return [
        edge
        for edge, beyond in zip(frame, (boxes[y < frame[0]], boxes[y > frame[1]]), strict=True)
        if len(beyond) == 1 and beyond[0, 0] < first_divider
    ]


def _find_frame(text: Box, sketch: Sketch) -> tuple[float, float] | None:
    """Return the top and bottom of the rules at a table's sides, if it has rules within too."""
    (x, top, bottom), (y, start, end), slack = sketch.down.T, sketch.across.T, sketch.unit / 2
    is_row_rule = (text.top < y) & (y < text.bottom)
    if not (is_row_rule.any() and _find_dividers(text, sketch).size):
        return None
    is_beside = (top < text.y) & (text.y < bottom)
    sides = [is_beside & (abs(x - np.median(ends[is_row_rule])) < slack) for ends in (start, end)]
    if not all(side.any() for side in sides):
        return None
    return max(top[side].min() for side in sides), min(bottom[side].max() for side in sides)


def _find_dividers(text: Box, sketch: Sketch) -> Floats:
    (x, top, bottom), slack = sketch.down.T, sketch.unit / 2
    is_inner = (text.left + slack < x) & (x < text.right - slack)
    return np.asarray(x[is_inner & (top < text.bottom) & (bottom > text.top)])
