"""Where a table's grid may be wrong, and the other way to read it there."""

from msgspec.structs import replace

from pagelift._core.document.geometry import Quad
from pagelift._core.document.page import GridDoubt, Table
from pagelift._core.edits.grid import Grid


def position_of(doubt: GridDoubt, grid: Grid) -> float:
    """On the page, along the doubt's axis."""
    assert doubt.axis
    edges, index = grid.edges(doubt.axis), int(doubt.place)
    return edges[index] + (doubt.place - index) * (edges[index + 1] - edges[index])


def outline_of(doubt: GridDoubt, grid: Grid) -> Quad:
    """The separator's line, or the whole table."""
    return grid.line_at(doubt.axis, position_of(doubt, grid)) if doubt.axis else grid.box.quad


def other_reading(doubt: GridDoubt, grid: Grid) -> Grid:
    assert doubt.axis
    if doubt.is_drawn:
        return grid.removed(doubt.axis, int(doubt.place))
    return grid.added(doubt.axis, position_of(doubt, grid))


def with_doubts_of(old: Table, new: Table) -> Table:
    """Keep the old table's doubts about each separator, row or column that an edit left alone."""
    before, after, kept = Grid.of(old), Grid.of(new), []
    for doubt in old.doubts:
        if not doubt.axis:
            kept += [doubt] if before.box == after.box else []
            continue
        index, edges = int(doubt.place), after.edges(doubt.axis)
        own = before.edges(doubt.axis)[index : index + (1 if doubt.is_drawn else 2)]
        if own[0] in edges[doubt.is_drawn : -1]:
            start = edges.index(own[0])
            if edges[start : start + len(own)] == own:
                kept.append(replace(doubt, place=doubt.place + start - index))
    return replace(new, doubts=tuple(kept))
