"""From the lines of one area to a table: phrases, columns, rows, cells."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Table
from pagelift._core.document.rows import inside, rows_of
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.tables.cells import GridFiller
from pagelift_engine.layout.tables.columns import (
    column_edges,
    cut_at_columns,
    cut_at_narrow_gutters,
    with_item_numbers_apart,
)
from pagelift_engine.layout.tables.phrases import cut_at_gaps
from pagelift_engine.layout.tables.rows import row_edges
from pagelift_engine.layout.tables.signs import with_signs_joined
from pagelift_engine.text.placing import usual_height

_EDGE = 0.25  # line heights; there lie the underlines and tails of the text around the table


def table_in(
    lines: Sequence[Line], strays: Sequence[Line], area: Box, rules: Rules
) -> Table | None:
    """The table that the area's `lines` make, with those of the page's `strays` that lie in it."""
    if not lines:
        return None
    unit = usual_height(lines)
    phrases = cut_at_gaps([*lines, *inside(area.grown(0, -_EDGE * unit), strays)], rules, unit)
    rows = with_signs_joined(rows_of(phrases), area, rules, unit)
    rows = with_item_numbers_apart(cut_at_narrow_gutters(rows, unit), unit)
    xs = column_edges(rows, area, rules, unit)
    rows = cut_at_columns(rows, xs, unit)
    ys, header_rows = row_edges(rows, xs, area, rules, unit)
    return GridFiller(xs, ys, rules, unit).table([p for row in rows for p in row], header_rows)
