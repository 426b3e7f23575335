"""Matching a continuation's columns with those of the page before, by where their text stands."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from pagelift._core.document.cell_selection import Span
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Cell, Table
from pagelift._core.edits.grid import Grid

# Shares of the earlier table's width.
_FEED_SHIFT = 0.05  # by which a scanner misplaces a sheet
_OVERHANG = 0.04  # of a column's text beyond the earlier page's edges


def places_in(earlier: Table, table: Table, scale: float) -> list[int] | None:
    """For each column, the earlier one that holds its text. `scale` is of this page to that."""
    if earlier.is_leftwards or table.is_leftwards:
        return None
    edges = _edges(earlier, table, scale)
    slack = _OVERHANG * (edges[-1] - edges[0])
    places = []
    for column in range(table.columns):
        own = (cell for cell in table.cells if (cell.column, cell.column_span) == (column, 1))
        if not (boxes := [line.box for cell in own for line in cell.lines]):
            return None
        text = Box.union(boxes)
        place = bisect(edges[1:-1], text.x)
        if text.left < edges[place] - slack or text.right > edges[place + 1] + slack:
            return None
        places.append(place)
    return places if all(a < b for a, b in pairwise(places)) else None


def on_columns_of(earlier: Table, table: Table, scale: float) -> Table:
    """With an empty column wherever the earlier table has one more; unchanged if they differ."""
    if not (places := places_in(earlier, table, scale)):
        return table
    grid = Grid(Grid.of(table).ys, tuple(_edges(earlier, table, scale)))
    cells = {}
    for cell in table.cells:
        first, last = places[cell.column], places[cell.column + cell.column_span - 1]
        moved = replace(cell, column=first, column_span=last - first + 1)
        cells[cell.row, first] = replace(moved, quad=grid.box_of(Span.of(moved)).quad)
    taken = {slot for cell in cells.values() for slot in Span.of(cell).slots}
    for row, column in product(range(table.rows), range(earlier.columns)):
        if (row, column) not in taken:
            box = grid.box_of(Span(range(row, row + 1), range(column, column + 1)))
            cells[row, column] = Cell(row=row, column=column, quad=box.quad)
    ordered = tuple(cells[slot] for slot in sorted(cells))
    doubts = tuple(own for own in table.doubts if own.axis != "column")
    return replace(table, columns=earlier.columns, quad=grid.box.quad, cells=ordered, doubts=doubts)


def grid_like(earlier: Table, table: Table, scale: float) -> Grid | None:
    """Its rows on the earlier table's columns, if its words lie in those.

    The earlier page may be the wrong one, so no separator goes that layout was sure of.
    """
    doubted = sum(own.axis == "column" and own.is_drawn for own in table.doubts)
    if earlier.is_leftwards or (table.columns - doubted > earlier.columns and not table.continues):
        return None
    own, (first, *inner, last) = Grid.of(table), _edges(earlier, table, scale)
    body = (cell for cell in table.cells if cell.row >= table.header_rows and cell.column_span == 1)
    words = [word.box for cell in body for line in cell.lines for word in line.words]
    cores = [box.grown(-min(box.height, box.width) / 3, 0) for box in words]
    slack = _OVERHANG * (last - first)
    if any(
        bisect(inner, box.left) != bisect(inner, box.right)
        or not first - slack < box.x < last + slack
        for box in cores
    ):
        return None
    return Grid(own.ys, (min(first, own.xs[0]), *inner, max(last, own.xs[-1])))


def _edges(earlier: Table, table: Table, scale: float) -> Sequence[float]:
    """The earlier table's, where they would be on this page."""
    edges = [scale * x for x in Grid.of(earlier).xs]
    shift = _text_left(table) - scale * _text_left(earlier)
    is_misplaced = abs(shift) < _FEED_SHIFT * (edges[-1] - edges[0])
    return [x + shift for x in edges] if is_misplaced else edges


def _text_left(table: Table) -> float:
    return min((line.box.left for cell in table.cells for line in cell.lines), default=0)
