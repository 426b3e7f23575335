"""Drawing tables, and changing their separators and cells on the scan."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from pagelift._document import Block, Cell, Page
from pagelift._edits import tables
from pagelift._edits.blocks import lines_in, replace_region
from pagelift._edits.grid import Axis, Grid, Span
from pagelift._geometry import Box, Point, Quad
from pagelift_app.window import look
from pagelift_app.window.commands import connect
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.review.gestures import Gesture, GestureTool
from pagelift_app.window.view.marks import badge, outline_in

_AXES: tuple[Axis, ...] = ("row", "column")
_RULER = 3.5  # times the reach: the strips beside a table, in which a click adds a separator


class _Separator(NamedTuple):
    block: int
    axis: Axis
    number: int


class _Addition(NamedTuple):
    block: int
    axis: Axis
    position: float


class TableTool(GestureTool):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._grids: dict[int, Grid] = {}
        self._cells: tuple[int, Span] | None = None
        self._separator: _Separator | None = None
        self._addition: _Addition | None = None
        self._pointed: Point = (-1, -1)
        do = bench.context.commands
        connect(
            {
                do.add_row: partial(self._add_in_cells, "row"),
                do.add_column: partial(self._add_in_cells, "column"),
                do.merge_cells: lambda: self._change_cells(self.tr("merging cells"), Grid.merging),
                do.split_cells: lambda: self._change_cells(
                    self.tr("splitting cells"), Grid.splitting
                ),
                do.not_a_table: self._turn_into_text,
            }
        )

    @property
    def can_delete(self) -> bool:
        return self._separator is not None

    def follow(self, page: Page | None, *, is_same_sheet: bool) -> None:
        earlier, blocks = self._grids, page.blocks if page else ()
        self._grids = {i: Grid.of(block.table) for i, block in enumerate(blocks) if block.table}
        self._gesture = self._addition = None
        if chosen := self._cells or self._separator:
            old, new = earlier[chosen[0]], self._grids.get(chosen[0])
            if not (
                is_same_sheet and new and (len(old.xs), len(old.ys)) == (len(new.xs), len(new.ys))
            ):
                self._cells = self._separator = None

    def choose_cells(self, table: int | None, cells: Sequence[Cell]) -> None:
        """As they were selected in the grid or in the text."""
        self._separator = self._cells = None
        if table is not None and cells:
            self._cells = list(self._grids)[table], Span.around(map(Span.of, cells))

    def delete(self) -> None:
        assert self._separator
        block, axis, number = self._separator
        self._regrid(
            self.tr("removing a separator"), block, self._grids[block].removed(axis, number)
        )

    def update_commands(self, is_allowed: bool) -> None:
        do, chosen = self._bench.context.commands, self._cells if is_allowed else None
        grid, span = (self._grids[chosen[0]], chosen[1]) if chosen else (None, None)
        for action in (do.add_row, do.add_column, do.not_a_table):
            action.setEnabled(chosen is not None)
        do.merge_cells.setEnabled(
            bool(grid and span and len(span.slots) > 1 and span not in grid.merged)
        )
        do.split_cells.setEnabled(bool(grid and span and grid.splitting(span) != grid))

    def hover(self, point: Point) -> Qt.CursorShape:
        separator = self._separator_at(point)
        addition = None if separator else self._addition_at(point)
        if addition != self._addition:
            self._addition = addition
            self._bench.view.scan.viewport().update()
        if separator:
            is_row = separator.axis == "row"
            return Qt.CursorShape.SplitVCursor if is_row else Qt.CursorShape.SplitHCursor
        if addition:
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor if self._cell_at(point) else Qt.CursorShape.CrossCursor

    def press(self, point: Point, is_extending: bool) -> None:
        earlier = self._cells if is_extending else None
        self._pointed = point
        if separator := self._separator_at(point):
            self._select_separator(separator)
            self._begin_dragging(separator)
        elif addition := self._addition_at(point):
            self._add(addition)
        elif cell := self._cell_at(point):
            block, span = cell
            anchor = earlier[1] if earlier and earlier[0] == block else span
            self._select((block, Span.around([anchor, span])))
            self._begin_selecting(block, anchor)
        else:
            self._select(None)
            self._begin_rectangle(point, self._draw)

    def double_click(self, point: Point) -> None:
        if self._cell_at(point) and not self._separator_at(point):
            self._bench.view.tables.edit_current()

    def point_out(self, point: Point) -> None:
        self._pointed, cell, chosen = point, self._cell_at(point), self._cells
        if separator := self._separator_at(point):
            self._select_separator(separator)
        elif not (cell and chosen and cell[0] == chosen[0] and cell[1].slots <= chosen[1].slots):
            self._select(cell)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and (self._cells or self._separator):
            self._select(None)
            return True
        return False

    def paint(self, painter: QPainter) -> None:
        for grid in self._grids.values():
            for span in grid.spans():
                outline_in(painter, look.polygon(grid.box_of(span).quad), look.TABLE)
            for axis in _AXES:
                outline_in(
                    painter,
                    look.polygon(self._ruler(grid, axis).quad),
                    look.faded(look.TABLE, 0),
                    fill=0.16,
                )
        if self._separator:
            block, axis, number = self._separator
            line = _across(self._grids[block], axis, self._grids[block].edges(axis)[number])
            outline_in(painter, look.polygon(line), look.ACCENT, width=4)
        if self._addition:
            block, axis, position = self._addition
            line, ruler = (
                _across(self._grids[block], axis, position),
                self._ruler(self._grids[block], axis),
            )
            outline_in(painter, look.polygon(line), look.ACCENT, is_dashed=True)
            badge(
                painter,
                (ruler.x, position) if axis == "row" else (position, ruler.y),
                "+",
                look.ACCENT,
            )
        super().paint(painter)

    def _ruler(self, grid: Grid, axis: Axis) -> Box:
        box, gap, size = grid.box, self._bench.reach / 2, _RULER * self._bench.reach
        if axis == "row":
            return Box(box.left - size, box.top, box.left - gap, box.bottom)
        return Box(box.left, box.top - size, box.right, box.top - gap)

    def _addition_at(self, point: Point) -> _Addition | None:
        for block, grid in self._grids.items():
            for axis in _AXES:
                if self._ruler(grid, axis).holds(*point):
                    return _Addition(block, axis, _along(axis, point))
        return None

    def _separator_at(self, point: Point) -> _Separator | None:
        reach = self._bench.reach
        for block, grid in self._grids.items():
            for axis in (
                reversed(_AXES) if grid.box.grown(reach / 2, reach / 2).holds(*point) else ()
            ):
                edges, position = grid.edges(axis), _along(axis, point)
                (distance, number), (further, _) = sorted(
                    (abs(edge - position), i) for i, edge in enumerate(edges)
                )[:2]
                # The middle of a low row belongs to its cells.
                if distance < min(reach, further / 3):
                    return _Separator(block, axis, number)
        return None

    def _cell_at(self, point: Point) -> tuple[int, Span] | None:
        cells = ((block, span) for block, grid in self._grids.items() for span in grid.spans())
        return next((c for c in cells if self._grids[c[0]].box_of(c[1]).holds(*point)), None)

    def _select(self, cells: tuple[int, Span] | None) -> None:
        if cells is None:
            self._bench.view.select_cells(None, [])
            return
        block, span = cells
        own = [
            c
            for c in tables.table_of(self._bench.page, block).cells
            if Span.of(c).slots & span.slots
        ]
        self._bench.view.select_cells(list(self._grids).index(block), own)

    def _select_separator(self, separator: _Separator) -> None:
        self._select(None)
        self._separator = separator
        self._bench.view.selection_changed.emit()

    def _begin_selecting(self, block: int, anchor: Span) -> None:
        def reached(end: Point) -> Span:
            cell = self._cell_at(end)
            return Span.around([anchor, cell[1]]) if cell and cell[0] == block else anchor

        self._gesture = Gesture(
            lambda end: [self._grids[block].box_of(reached(end)).quad],
            lambda end: self._select((block, reached(end))),
        )

    def _begin_dragging(self, separator: _Separator) -> None:
        block, axis, number = separator

        def dragged(end: Point) -> Grid:
            return self._grids[block].dragged(axis, number, _along(axis, end))

        self._gesture = Gesture(
            lambda end: [_across(dragged(end), axis, dragged(end).edges(axis)[number])],
            lambda end: self._regrid(self.tr("moving a separator"), block, dragged(end)),
        )

    def _add(self, addition: _Addition) -> None:
        block, axis, position = addition
        self._regrid(self.tr("adding a separator"), block, self._grids[block].added(axis, position))

    def _add_in_cells(self, axis: Axis) -> None:
        """Where the user pointed, or else through the middle of the selection."""
        assert self._cells
        block, span = self._cells
        box = self._grids[block].box_of(span)
        point = self._pointed if box.holds(*self._pointed) else (box.x, box.y)
        self._add(_Addition(block, axis, _along(axis, point)))

    def _change_cells(self, label: str, change: Callable[[Grid, Span], Grid]) -> None:
        assert self._cells
        block, span = self._cells
        self._regrid(label, block, change(self._grids[block], span))

    def _regrid(self, label: str, block: int, grid: Grid) -> None:
        self._bench.edit(label, lambda page: tables.regrid(page, block, grid))

    def _turn_into_text(self) -> None:
        assert self._cells
        block = self._cells[0]
        self._bench.edit(self.tr("turning a table into text"), lambda p: tables.to_text(p, block))

    def _draw(self, box: Box) -> None:
        sheet = self._bench.context.sheet
        asked_about = lines_in(self._bench.page, box)

        def place(found: Sequence[Block]) -> None:
            if sheet.page and lines_in(sheet.page, box) != asked_about:
                self._bench.context.said.emit(
                    self.tr("The text there has changed; draw the table again.")
                )
                return
            edit = partial(replace_region, region=box, blocks=found)
            self._bench.corrections.apply(sheet, self.tr("drawing a table"), edit)

        self._bench.parts.find_grid(sheet, box, place)


def _along(axis: Axis, point: Point) -> float:
    return point[1] if axis == "row" else point[0]


def _across(grid: Grid, axis: Axis, position: float) -> Quad:
    """A separator's line."""
    box = grid.box
    if axis == "row":
        return box._replace(top=position, bottom=position).quad
    return box._replace(left=position, right=position).quad
