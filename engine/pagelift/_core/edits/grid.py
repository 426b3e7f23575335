"""A table as its separators and merged cells, which is how a reviewer changes it."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import median
from typing import Self

from msgspec import structs

from pagelift._core.document.cell_selection import Span
from pagelift._core.document.geometry import Box, Point, Quad
from pagelift._core.document.page import Axis, Cell, Table

_LEAST_GAP = 2.0


@dataclass(frozen=True)
class Grid:
    """Separators count from 0, the edge of the first row or column; so `xs` may fall."""

    ys: tuple[float, ...]
    xs: tuple[float, ...]
    merged: tuple[Span, ...] = ()

    @classmethod
    def of(cls, table: Table) -> Self:
        cells = [(Span.of(cell), Box.around(cell.quad)) for cell in table.cells]
        ys = _edges(table.rows, [(span.rows, box.top, box.bottom) for span, box in cells])
        if table.is_leftwards:
            mirrored = [(span.columns, -box.right, -box.left) for span, box in cells]
            xs = tuple(-x for x in _edges(table.columns, mirrored))
        else:
            xs = _edges(table.columns, [(span.columns, box.left, box.right) for span, box in cells])
        return cls(ys, xs, tuple(span for span, _ in cells if len(span.slots) > 1))

    @property
    def box(self) -> Box:
        return self.box_of(Span(range(len(self.ys) - 1), range(len(self.xs) - 1)))

    def edges(self, axis: Axis) -> tuple[float, ...]:
        return self.ys if axis == "row" else self.xs

    def box_of(self, span: Span) -> Box:
        rows, columns = span
        left, right = sorted((self.xs[columns.start], self.xs[columns.stop]))
        return Box(left, self.ys[rows.start], right, self.ys[rows.stop])

    def line_at(self, axis: Axis, position: float) -> Quad:
        """Where a separator would run."""
        if axis == "row":
            return self.box._replace(top=position, bottom=position).quad
        return self.box._replace(left=position, right=position).quad

    def index_at(self, axis: Axis, position: float) -> int:
        """Of the row or column there; -1 before the first."""
        sign = self._sign(axis)
        return bisect(self.edges(axis), sign * position, key=lambda edge: sign * edge) - 1

    def span_at(self, point: Point) -> Span | None:
        """Of the cell there."""
        row, column = self.index_at("row", point[1]), self.index_at("column", point[0])
        if not (0 <= row < len(self.ys) - 1 and 0 <= column < len(self.xs) - 1):
            return None
        merged = (span for span in self.merged if row in span.rows and column in span.columns)
        return next(merged, Span.at(row, column))

    def placed(self, cell: Cell, span: Span) -> Cell:
        return structs.replace(
            cell,
            row=span.rows.start,
            column=span.columns.start,
            row_span=len(span.rows),
            column_span=len(span.columns),
            quad=self.box_of(span).quad,
        )

    def spans(self) -> Iterator[Span]:
        """Of every cell, row by row."""
        owners = {slot: span for span in self.merged for slot in span.slots}
        for row, column in product(range(len(self.ys) - 1), range(len(self.xs) - 1)):
            span = owners.get((row, column)) or Span.at(row, column)
            if (span.rows.start, span.columns.start) == (row, column):
                yield span

    def added(self, axis: Axis, position: float) -> "Grid":
        edges = self.edges(axis)
        index = self.index_at(axis, position) + 1
        if not 0 < index < len(edges) or min(abs(e - position) for e in edges) < _LEAST_GAP:
            return self
        grid = self.with_edges(axis, [*edges[:index], position, *edges[index:]])
        return grid._respanned(axis, lambda own: _with_edge(own, index))

    def removed(self, axis: Axis, index: int) -> "Grid":
        edges = self.edges(axis)
        if not 0 < index < len(edges) - 1:
            return self
        grid = self.with_edges(axis, [*edges[:index], *edges[index + 1 :]])
        return grid._respanned(axis, lambda own: _without_edge(own, index))

    def dragged(self, axis: Axis, index: int, position: float) -> "Grid":
        """It stops short of its neighbours."""
        sign = self._sign(axis)
        edges, position = [sign * edge for edge in self.edges(axis)], sign * position
        if index > 0:
            position = max(position, min(edges[index], edges[index - 1] + _LEAST_GAP))
        if index < len(edges) - 1:
            position = min(position, max(edges[index], edges[index + 1] - _LEAST_GAP))
        edges[index] = position
        return self.with_edges(axis, (sign * edge for edge in edges))

    def merging(self, span: Span) -> "Grid":
        """It grows to take in the merged cells that it touches."""
        others = list(self.merged)
        while touched := [other for other in others if other.slots & span.slots]:
            others = [other for other in others if other not in touched]
            span = Span.around([span, *touched])
        return replace(self, merged=(*others, span) if len(span.slots) > 1 else tuple(others))

    def splitting(self, span: Span) -> "Grid":
        return replace(self, merged=tuple(m for m in self.merged if not m.slots & span.slots))

    def with_edges(self, axis: Axis, edges: Iterable[float]) -> "Grid":
        return replace(self, ys=tuple(edges)) if axis == "row" else replace(self, xs=tuple(edges))

    def _sign(self, axis: Axis) -> int:
        return -1 if self.edges(axis)[0] > self.edges(axis)[-1] else 1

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
