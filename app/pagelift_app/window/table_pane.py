"""A page's tables as grids."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pagelift._document import Cell, Table
from pagelift._exports.spreadsheet import numbers_of
from pagelift._tables import table_around

_WIDEST_COLUMN = 240


class TablePane(QWidget):
    selected = Signal(object)
    """The user selected these cells."""
    copy_requested = Signal(Table)
    export_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._tables: Sequence[Table] = ()
        self._chooser = QComboBox(self)
        self._chooser.setAccessibleName(self.tr("Table shown"))
        self._chooser.currentIndexChanged.connect(self._fill)
        self.grid = QTableWidget(self)
        self.grid.setAccessibleName(self.tr("Cells of the table"))
        self.grid.setFrameShape(QFrame.Shape.NoFrame)
        self.grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.grid.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.grid.setTabKeyNavigation(False)
        self.grid.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.grid.itemSelectionChanged.connect(lambda: self.selected.emit(self._selected_cells()))
        copy, export = QPushButton(self.tr("Copy table")), QPushButton(self.tr("Export…"))
        copy.clicked.connect(lambda: self.copy_requested.emit(self._table))
        export.clicked.connect(self.export_requested)

        bar = QHBoxLayout()
        bar.setContentsMargins(8, 8, 8, 2)
        bar.addWidget(self._chooser, 1)
        bar.addWidget(copy)
        bar.addWidget(export)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(bar)
        layout.addWidget(self.grid)

    def show_tables(self, tables: Sequence[Table]) -> None:
        self._tables = tables
        self._chooser.clear()
        for number, table in enumerate(tables, 1):
            label = self.tr("Table {number}: {rows} × {columns}")
            self._chooser.addItem(
                label.format(number=number, rows=table.rows, columns=table.columns)
            )

    def select(self, table: int | None, cells: Sequence[Cell]) -> None:
        if table is not None:
            self._chooser.setCurrentIndex(table)
        with QSignalBlocker(self.grid):
            self.grid.clearSelection()
            for cell in cells:
                index = self.grid.model().index(cell.row, cell.column)
                self.grid.selectionModel().select(index, QItemSelectionModel.SelectionFlag.Select)
                self.grid.scrollTo(index)

    def selection(self) -> Table:
        """The selected cells, or all of the table."""
        return table_around(self._table, self._selected_cells() or self._table.cells)

    @property
    def _table(self) -> Table:
        return self._tables[self._chooser.currentIndex()]

    def _selected_cells(self) -> list[Cell]:
        slots = {(index.row(), index.column()) for index in self.grid.selectedIndexes()}
        return [cell for cell in self._table.cells if (cell.row, cell.column) in slots]

    def _fill(self, index: int) -> None:
        with QSignalBlocker(self.grid):
            self.grid.clear()
            self.grid.clearSpans()
            if index < 0:
                return
            table = self._table
            self.grid.setRowCount(table.rows)
            self.grid.setColumnCount(table.columns)
            self.grid.setHorizontalHeaderLabels([_letters(c) for c in range(table.columns)])
            for cell, number in zip(table.cells, numbers_of(table), strict=True):
                item = QTableWidgetItem(cell.text)
                if number:
                    item.setTextAlignment(
                        Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
                self.grid.setItem(cell.row, cell.column, item)
                if cell.row_span * cell.column_span > 1:
                    self.grid.setSpan(cell.row, cell.column, cell.row_span, cell.column_span)
            self.grid.resizeColumnsToContents()
            self.grid.resizeRowsToContents()


def _letters(column: int) -> str:
    """A spreadsheet's name for the column."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
