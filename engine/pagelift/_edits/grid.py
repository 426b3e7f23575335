"""A table as its separators and merged cells, which is how a reviewer changes it."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import median
from typing import Literal, NamedTuple, Self

from pagelift._document import Cell, Table
from pagelift._geometry import Box

Axis = Literal["row", "column"]
_LEAST_GAP = 2.0


class Span(NamedTuple):
    """Rows and columns, each from its first to the one after its last."""

    rows: range
    columns: range

    @classmethod
    def of(cls, cell: Cell) -> Self:
        return cls(
            range(cell.row, cell.row + cell.row_span),
            range(cell.column, cell.column + cell.column_span),
        )

    @classmethod
    def around(cls, spans: Iterable["Span"]) -> Self:
        rows, columns = (
            range(min(r.start for r in own), max(r.stop for r in own))
            for own in zip(*spans, strict=True)
        )
        return cls(rows, columns)

    @property
    def slots(self) -> set[tuple[int, int]]:
        return set(product(self.rows, self.columns))


@dataclass(frozen=True)
class Grid:
    """Separators count from 0, the table's top or left edge, to its opposite edge."""

    ys: tuple[float, ...]
    xs: tuple[float, ...]
    merged: tuple[Span, ...] = ()

    @classmethod
    def of(cls, table: Table) -> Self:
        cells = [(Span.of(cell), Box.around(cell.quad)) for cell in table.cells]
        ys = _edges(table.rows, [(span.rows, box.top, box.bottom) for span, box in cells])
        xs = _edges(table.columns, [(span.columns, box.left, box.right) for span, box in cells])
        return cls(ys, xs, tuple(span for span, _ in cells if len(span.slots) > 1))

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def edges(self, axis: Axis) -> tuple[float, ...]:
        return self.ys if axis == "row" else self.xs

    def box_of(self, span: Span) -> Box:
        rows, columns = span
        return Box(
            self.xs[columns.start], self.ys[rows.start], self.xs[columns.stop], self.ys[rows.stop]
        )

    def spans(self) -> Iterator[Span]:
        """Of every cell, row by row."""
        owners = {slot: span for span in self.merged for slot in span.slots}
        for row, column in product(range(len(self.ys) - 1), range(len(self.xs) - 1)):
            span = owners.get((row, column)) or Span(range(row, row + 1), range(column, column + 1))
            if (span.rows.start, span.columns.start) == (row, column):
                yield span

    def added(self, axis: Axis, position: float) -> "Grid":
        edges = self.edges(axis)
        index = bisect(edges, position)
        if not 0 < index < len(edges) or min(abs(e - position) for e in edges) < _LEAST_GAP:
            return self
        grid = self._with(axis, sorted([*edges, position]))
        return grid._respanned(axis, lambda own: _with_edge(own, index))

    def removed(self, axis: Axis, index: int) -> "Grid":
        edges = self.edges(axis)
        if not 0 < index < len(edges) - 1:
            return self
        grid = self._with(axis, [*edges[:index], *edges[index + 1 :]])
        return grid._respanned(axis, lambda own: _without_edge(own, index))

    def dragged(self, axis: Axis, index: int, position: float) -> "Grid":
        """It stops short of its neighbours."""
        edges = list(self.edges(axis))
        if index > 0:
            position = max(position, min(edges[index], edges[index - 1] + _LEAST_GAP))
        if index < len(edges) - 1:
            position = min(position, max(edges[index], edges[index + 1] - _LEAST_GAP))
        edges[index] = position
        return self._with(axis, edges)

    def merging(self, span: Span) -> "Grid":
        """It grows to take in the merged cells that it touches."""
        others = list(self.merged)
        while touched := [other for other in others if other.slots & span.slots]:
            others = [other for other in others if other not in touched]
            span = Span.around([span, *touched])
        return replace(self, merged=(*others, span) if len(span.slots) > 1 else tuple(others))

    def splitting(self, span: Span) -> "Grid":
        return replace(self, merged=tuple(m for m in self.merged if not m.slots & span.slots))

    def _with(self, axis: Axis, edges: Iterable[float]) -> "Grid":
        return replace(self, ys=tuple(edges)) if axis == "row" else replace(self, xs=tuple(edges))

    def _respanned(self, axis: Axis, change: Callable[[range], list[range]]) -> "Grid":
        grid = replace(self, merged=())
        for rows, columns in self.merged:
            for own in change(rows if axis == "row" else columns):
                grid = grid.merging(Span(own, columns) if axis == "row" else Span(rows, own))
        return grid


def _edges(count: int, extents: list[tuple[range, float, float]]) -> tuple[float, ...]:
    """A separator that merged cells hide all along is put where it divides them evenly."""
    seen: list[list[float]] = [[] for _ in range(count + 1)]
    guessed: dict[int, float] = {}
    for span, start, end in extents:
        seen[span.start].append(start)
        seen[span.stop].append(end)
        guessed |= {i: start + (end - start) * (i - span.start) / len(span) for i in span}
    edges: list[float] = []
    for index, positions in enumerate(seen):
        position = median(positions) if positions else guessed[index]
        edges.append(max(position, edges[-1] + 0.1) if edges else position)
    return tuple(edges)


def _with_edge(own: range, index: int) -> list[range]:
    """A cell that is merged only across a new separator is cut by it, like its neighbours."""
    if own == range(index - 1, index):
        return [own, range(index, index + 1)]
    return [range(own.start + (own.start >= index), own.stop + (own.stop >= index))]


def _without_edge(own: range, index: int) -> list[range]:
    return [range(own.start - (own.start >= index), own.stop - (own.stop > index))]
