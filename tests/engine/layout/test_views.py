import numpy as np
import pytest
from pagelift_engine.layout.tables.views import View

from pagelift._core.document.geometry import Box, is_level, turned
from pagelift._core.document.page import Line, Word
from pagelift_engine.imaging.pixels import part


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    "box", [Box(5, 10, 15, 70), Box(90, 100, 100, 160), Box(185, 230, 195, 290)]
)
def test_a_sideways_line_is_level_on_its_ink_and_is_read_where_it_was(box, way):
    pixels, quad = np.full((300, 200), 255, np.uint8), turned(box.quad, way)
    part(pixels, box)[:] = 0
    line = Line(words=(Word(text="Total", quad=quad, confidence=1),), quad=quad, confidence=1)
    view = View([line], pixels, lambda quads: [line if q == quad else None for q in quads], way)
    (level,) = view.lines
    assert is_level(level.quad)
    assert (part(view.pixels, level.box) == 0).sum() == box.area
    assert view.read([level.quad]) == [level]
