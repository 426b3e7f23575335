"""Telling a table from a form, a chart, a receipt or columns of prose."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pagelift._document import Cell, Table
from pagelift._geometry import Box
from pagelift_engine.layout.prose import weight
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.areas import Area
from pagelift_engine.layout.tables.rules import Rules, coverage


def is_table(table: Table, area: Area, rules: Rules, regions: Sequence[Region]) -> bool:
    filled = [cell for cell in table.cells if cell.lines]
    per_row = Counter(cell.row for cell in filled)
    if table.rows < 2 or table.columns < 2 or len(filled) < 4:
        return False
    misfits = _misfit_share(table)
    labels = sum(cell.text.endswith(":") or ": " in cell.text for cell in filled) / len(filled)
    paired = sum(count > 1 for count in per_row.values()) / len(per_row)
    density = sum(c.row_span * c.column_span for c in filled) / (table.rows * table.columns)
    if _boxed_share(table, rules) > 0.8:
        is_chart = (
            density < 0.5
            and any(
                region.kind == "figure" and region.box.shared_area(area.box) for region in regions
            )
            and per_row[0] < table.columns - 1
        )
        return misfits < 0.4 and labels < 0.35 and not is_chart
    if area.is_vouched_for:
        return paired >= 0.5 and misfits < 0.2 and labels < 0.3 and density > 0.4
    is_terse = all(
        median(len(cell.text) for cell in filled if cell.column == column) < 25
        for column in sorted({cell.column for cell in filled})[1:-1]
    )
    is_in_figure = any(r.kind == "figure" and r.box.holds(area.box.x, area.box.y) for r in regions)
    return (
        min(table.rows, table.columns) >= 3
        and is_terse
        and density > 0.8
        and misfits < 0.1
        and labels < 0.1
        and not is_in_figure
        and not _is_running_text(filled)
        and sum(len(cell.lines) > 1 for cell in filled) < 0.3 * len(filled)
    )


def _is_running_text(cells: Sequence[Cell]) -> bool:
    """Columns of prose line up as well as a table's do, but their lines begin in mid-sentence."""
    return sum(weight(cell.text) > 18 and cell.text[0].islower() for cell in cells) > 0.25 * len(
        cells
    )


def _misfit_share(table: Table) -> float:
    """The share of rows whose text does not keep to the columns. A header and a total need not."""
    rows = {
        cell.row
        for cell in table.cells
        if cell.lines and 1 < cell.row < table.rows - 1
        if (cell.column_span > 1 and _reaches_across(cell, table)) or _is_crowded(cell)
    }
    return len(rows) / len({cell.row for cell in table.cells if cell.lines})


def _reaches_across(cell: Cell, table: Table) -> bool:
    """Not a short heading that has a row to itself."""
    return cell.column_span < table.columns or weight(cell.text) > 30


def _is_crowded(cell: Cell) -> bool:
    return any(
        a.ending == "gap" and b.box.left - a.box.right > 1.5 * a.box.height
        for a, b in pairwise(cell.lines)
    )


def _boxed_share(table: Table, rules: Rules) -> float:
    """The share of the edges between cells along which a rule runs."""
    ruled = []
    for cell in table.cells:
        box = Box.around(cell.quad)
        slack = 0.25 * min(box.width, box.height)
        if cell.row:
            ruled.append(
                coverage(rules.across, box.top - slack, box.top + slack, box.left, box.right)
            )
        if cell.column:
            ruled.append(
                coverage(rules.down, box.left - slack, box.left + slack, box.top, box.bottom)
            )
    return sum(share > 0.6 for share in ruled) / max(1, len(ruled))
