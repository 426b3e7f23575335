"""Telling a table from a form, a chart, a receipt or columns of prose."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Cell, Table
from pagelift._core.values.numerals import is_amount, is_date, is_numeral
from pagelift_engine.imaging.rules import Rules, coverage
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.areas import Area
from pagelift_engine.layout.tables.quality import is_crowded, is_mid_sentence
from pagelift_engine.layout.tables.running_text import is_prose_with_margin, reads_downwards
from pagelift_engine.text.prose import text_length


class _Limits(NamedTuple):
    """Shares that a table stays below. The less else speaks for it, the stricter they are."""

    misfits: float
    """Of rows whose text does not keep to the columns."""
    labels: float
    """Of filled cells that hold a form's label, such as "Name:"."""


_BOXED, _VOUCHED, _UNAIDED = _Limits(0.4, 0.35), _Limits(0.2, 0.3), _Limits(0.1, 0.1)
_FEWEST_FILLED_CELLS = 4
_MOST_FIELDS = 8
_MAJORITY = 0.5
_ITEM_ROWS = 0.3  # share of the rows; the others are headings and notes
_LABELLED = 0.7  # share of the rows with numerals
_FEWEST_UNAIDED = 3  # rows, and columns
# Shares of the grid that is filled. A chart's lattice is mostly empty.
_CHART_DENSITY, _VOUCHED_DENSITY, _UNAIDED_DENSITY = 0.5, 0.4, 0.8
_BOXED_EDGES = 0.8  # share of the edges between cells that are ruled
_RULED_EDGE = 0.6  # share of one edge that its rule must cover
_EDGE_SLACK = 0.25  # share of a cell's shorter side
_PAIRED_ROWS = 0.5  # share of rows with more than one filled cell
_WRAPPED_CELLS = 0.3  # share of filled cells with several lines
_PROSE_CELLS = 0.25  # share of filled cells that begin in mid-sentence
# In letters.
_TERSE_CELL, _SHORT_HEADING = 25, 30


def is_table(table: Table, area: Area, rules: Rules, regions: Sequence[Region]) -> bool:
    filled = [cell for cell in table.cells if cell.lines]
    per_row = Counter(cell.row for cell in filled)
    if table.rows < 2 or table.columns < 2 or len(filled) < _FEWEST_FILLED_CELLS:
        return False
    misfits = _misfit_share(table)
    labels = sum(cell.text.endswith(":") or ": " in cell.text for cell in filled) / len(filled)
    paired = sum(count > 1 for count in per_row.values()) / len(per_row)
    density = sum(c.row_span * c.column_span for c in filled) / (table.rows * table.columns)

    def keeps(limits: _Limits) -> bool:
        return misfits < limits.misfits and labels < limits.labels

    if is_boxed(table, rules):
        is_chart = (
            density < _CHART_DENSITY
            and any(
                region.kind == "figure" and region.box.shared_area(area.box) for region in regions
            )
            and per_row[0] < table.columns - 1
        )
        return keeps(_BOXED) and not is_chart
    if reads_downwards(table) or (not rules.across and is_prose_with_margin(table)):
        return False
    is_in_figure = any(r.kind == "figure" and r.box.holds(area.box.x, area.box.y) for r in regions)
    if area.evidence in ("amounts", "rules") and any(is_amount(cell.text) for cell in filled):
        # The model takes many a receipt for a picture, but a chart's numerals have no labels.
        return _lists_amounts(table) and (not is_in_figure or _labelled_share(table) > _LABELLED)
    if _holds_fields(table) or _is_contents(table):
        return False
    if area.evidence == "model":
        return paired >= _PAIRED_ROWS and keeps(_VOUCHED) and density > _VOUCHED_DENSITY
    is_terse = all(
        median(len(cell.text) for cell in filled if cell.column == column) < _TERSE_CELL
        for column in sorted({cell.column for cell in filled})[1:-1]
    )
    return (
        min(table.rows, table.columns) >= _FEWEST_UNAIDED
        and is_terse
        and density > _UNAIDED_DENSITY
        and keeps(_UNAIDED)
        and not is_in_figure
        and sum(map(is_mid_sentence, filled)) <= _PROSE_CELLS * len(filled)
        and sum(len(cell.lines) > 1 for cell in filled) < _WRAPPED_CELLS * len(filled)
    )


def _lists_amounts(table: Table) -> bool:
    """Several items with their amounts, or a single one under a proper header."""
    grid = table.grid
    body = [[text for text in row if text] for row in grid[table.header_rows :]]
    items = [row for row in body if len(row) > 1 and any(map(is_numeral, row[1:]))]
    headings = sum(map(any, zip(*grid[: table.header_rows], strict=True)))
    is_headed = headings >= _FEWEST_UNAIDED and any(len(row) >= _FEWEST_UNAIDED for row in items)
    return (is_headed or len(items) >= _FEWEST_UNAIDED) and len(items) >= _ITEM_ROWS * len(body)


def _labelled_share(table: Table) -> float:
    labelled = sum(sum(map(str.isalpha, "".join(row))) > 2 for row in table.grid)
    return labelled / sum(any(map(is_numeral, row)) for row in table.grid)


def _is_contents(table: Table) -> bool:
    """A table of contents has titles and rising page numbers, and no header."""
    numbers = [row[-1] for row in table.grid if row[-1]]
    pages = [int(text) for text in numbers if text.isdecimal() and len(text) <= 3]
    return (
        table.columns == 2
        and len(pages) >= max(_MOST_FIELDS, len(numbers) - 2)
        and sum(a > b for a, b in pairwise(pages)) <= 1
        and any(map(str.isdigit, numbers[0]))
    )


def _holds_fields(table: Table) -> bool:
    """An invoice's number and date: labels with a value of another kind beside each."""
    values = [row[-1] for row in table.grid if row[-1]]
    kinds = Counter(
        re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", re.sub(r"\d+", "0", text)) for text in values
    )
    return (
        table.rows <= _MOST_FIELDS
        and table.columns <= 4
        and any(map(is_date, values))
        and not any(map(is_amount, values))
        and any(map(str.isdigit, values[0]))
        and max(kinds.values()) <= _MAJORITY * len(values) + (len(kinds) > 2)
    )


def _misfit_share(table: Table) -> float:
    """The share of rows whose text does not keep to the columns. A header and a total need not."""
    rows = {
        cell.row
        for cell in table.cells
        if cell.lines and 1 < cell.row < table.rows - 1
        if (cell.column_span > 1 and _reaches_across(cell, table)) or is_crowded(cell)
    }
    return len(rows) / len({cell.row for cell in table.cells if cell.lines})


def _reaches_across(cell: Cell, table: Table) -> bool:
    """Not a short heading that has a row to itself."""
    return cell.column_span < table.columns or text_length(cell.text) > _SHORT_HEADING


def is_boxed(table: Table, rules: Rules) -> bool:
    """Whether a rule runs along most of the edges between its cells."""
    ruled = []
    for cell in table.cells:
        box = Box.around(cell.quad)
        slack = _EDGE_SLACK * min(box.width, box.height)
        if cell.row:
            ruled.append(
                coverage(rules.across, box.top - slack, box.top + slack, box.left, box.right)
            )
        if cell.column:
            ruled.append(
                coverage(rules.down, box.left - slack, box.left + slack, box.top, box.bottom)
            )
    return sum(share > _RULED_EDGE for share in ruled) > _BOXED_EDGES * len(ruled)
