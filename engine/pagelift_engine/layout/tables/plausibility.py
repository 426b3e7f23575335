"""Telling a table from a form, a chart, a receipt or columns of prose."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from pagelift._document import Table
from pagelift._geometry import Box
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.areas import Area
from pagelift_engine.layout.tables.rules import Rules, coverage


def is_table(table: Table, area: Area, rules: Rules, regions: Sequence[Region]) -> bool:
    filled = [cell for cell in table.cells if cell.lines]
    per_row = Counter(cell.row for cell in filled)
    if table.rows < 2 or table.columns < 2 or len(filled) < 4:
        return False
    spanning = sum(cell.column_span > 1 for cell in filled) / len(filled)
    labels = sum(cell.text.endswith(":") or ": " in cell.text for cell in filled) / len(filled)
    paired = sum(count > 1 for count in per_row.values()) / len(per_row)
    density = sum(c.row_span * c.column_span for c in filled) / (table.rows * table.columns)
    if _boxed_share(table, rules) > 0.8:
        is_chart = density < 0.5 and any(
            region.kind == "figure" and region.box.shared_area(area.box) for region in regions
        ) and per_row[0] < table.columns - 1
        return spanning < 0.35 and labels < 0.35 and not is_chart
    if area.is_vouched_for:
        return paired >= 0.5 and spanning < 0.25 and labels < 0.3 and density > 0.4
    is_terse = all(
        median(len(cell.text) for cell in filled if cell.column == column) < 25
        for column in sorted({cell.column for cell in filled})[1:-1]
    )
    is_in_figure = any(r.kind == "figure" and r.box.holds(area.box.x, area.box.y) for r in regions)
    return (
        min(table.rows, table.columns) >= 3
        and is_terse
        and density > 0.8
        and spanning < 0.1
        and labels < 0.1
        and not is_in_figure
    )


def _boxed_share(table: Table, rules: Rules) -> float:
    """The share of the edges between cells along which a rule runs."""
    ruled = []
    for cell in table.cells:
        box = Box.around(cell.quad)
        slack = 0.25 * min(box.width, box.height)
        if cell.row:
            ruled.append(coverage(rules.across, box.top - slack, box.top + slack, box.left, box.right))
        if cell.column:
            ruled.append(coverage(rules.down, box.left - slack, box.left + slack, box.top, box.bottom))
    return sum(share > 0.6 for share in ruled) / max(1, len(ruled))
