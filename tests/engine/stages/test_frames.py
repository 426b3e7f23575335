"""What the frame of a ruled table says about the phrases around it."""

import numpy as np
import pytest

from pagelift._core.document.geometry import Box
from pagelift_engine.layout.frames import find_caption_edges, grow_within_frame
from pagelift_engine.layout.sketch import CODES, Sketch

CELLS = [(x, y + 10, x + 80, y + 30) for x in (110, 310) for y in range(100, 260, 40)]
FRAMED, OPEN = (100, 300, 500), (300,)


def sketch_of(others, uprights):
    boxes = np.array([*CELLS, *others], np.float32)
    across = np.array([(y, 100, 500) for y in range(100, 261, 40)], np.float32)
    down = np.array([(x, 100, 260) for x in uprights], np.float32)
    return Sketch(boxes, np.zeros((len(boxes), CODES), np.uint8), across, down, Box(0, 0, 600, 400))


@pytest.mark.parametrize(
    ("others", "uprights", "edges"),
    [
        ([(110, 70, 400, 90)], FRAMED, [100]),
        ([(110, 270, 250, 290)], FRAMED, [260]),
        ([(310, 70, 340, 90)], FRAMED, []),
        ([(110, 270, 160, 290), (310, 270, 390, 290)], FRAMED, []),
        ([(110, 70, 400, 90)], OPEN, []),
    ],
    ids=["caption", "note", "a column's heading", "total", "no frame"],
)
def test_only_a_lone_phrase_beyond_the_frame_is_cut_off(others, uprights, edges):
    sketch = sketch_of(others, uprights)
    assert find_caption_edges(sketch.boxes, sketch) == edges


@pytest.mark.parametrize(("uprights", "bottom"), [(FRAMED, 260), (OPEN, 170)])
def test_some_rows_of_a_framed_grid_bring_the_others(uprights, bottom):
    assert grow_within_frame(Box(110, 110, 390, 170), sketch_of([], uprights)).bottom == bottom
