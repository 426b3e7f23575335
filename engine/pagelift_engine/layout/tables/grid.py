"""From the lines of one area to a table: phrases, columns, rows, cells."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Table
from pagelift._core.document.rows import rows_of
from pagelift._core.sources.source import Pixels
from pagelift_engine.layout.line_parts import ReadQuads, usual_height
from pagelift_engine.layout.tables.cells import GridFiller
from pagelift_engine.layout.tables.columns import (
    column_edges,
    cut_at_columns,
    cut_at_narrow_gutters,
    with_item_numbers_apart,
)
from pagelift_engine.layout.tables.lost_minus import with_lost_minuses
from pagelift_engine.layout.tables.phrases import phrases_of
from pagelift_engine.layout.tables.rows import row_edges
from pagelift_engine.layout.tables.rules import Rules
from pagelift_engine.layout.tables.signs import with_signs_joined


def table_in(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads
) -> Table | None:
    unit = usual_height(lines)
    if not (phrases := phrases_of(lines, area, pixels, rules, read, unit)):
        return None
    rows = with_signs_joined(rows_of(phrases), area, rules, unit)
    rows = [with_lost_minuses(row, pixels, rules) for row in rows]
    rows = with_item_numbers_apart(cut_at_narrow_gutters(rows, unit), unit)
    xs = column_edges(rows, area, rules, unit)
    rows = cut_at_columns(rows, xs, unit)
    ys, header_rows = row_edges(rows, xs, area, rules, unit)
    return GridFiller(xs, ys, rules, unit).table([p for row in rows for p in row], header_rows)
