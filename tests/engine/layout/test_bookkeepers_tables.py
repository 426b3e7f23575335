"""The grids of statements, invoices and ledgers, read from pictures of them."""

import pytest

from tests.engine.layout.drawn_tables import KINDS, Drawing
from tests.pages import picture_of


def squeezed(grid):
    return [["".join(text.split()).replace("–", "-") for text in row] for row in grid]


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_every_value_is_in_its_cell(read, seed, kind):
    drawing = Drawing(seed)
    grids = KINDS[kind](drawing)
    page = read(picture_of(drawing.page))
    assert [squeezed(table.grid) for table in page.tables] == list(map(squeezed, grids))
    assert (page.warnings, page.bend) == ((), None)
