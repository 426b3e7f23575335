"""A page's tables as grids."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from pagelift._document import Cell, Table
from pagelift._edits.grid import Span
from pagelift._tables import table_around
from pagelift_app.window import look

_Index = QModelIndex | QPersistentModelIndex
_DOUBT = Qt.ItemDataRole.AccessibleDescriptionRole
_WIDEST_COLUMN = 240


class TablePane(QWidget):
    selected = Signal(int, object)
    """The user selected these cells of this table."""
    editing_began = Signal()
    typed = Signal(int, int, str)
    """The indices of a table and its cell, and the cell's new text."""
    copy_requested = Signal(Table)
    export_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._tables: Sequence[Table] = ()
        self._marks_doubts, self._is_committing = True, False
        self._chooser = QComboBox(self)
        self._chooser.setAccessibleName(self.tr("Table shown"))
        self._chooser.currentIndexChanged.connect(lambda: self._fill(keeps_place=False))
        self.grid = QTableWidget(self)
        self.grid.setAccessibleName(self.tr("Cells of the table"))
        self.grid.setFrameShape(QFrame.Shape.NoFrame)
        self._delegate = _CellDelegate(self.grid)
        self._delegate.typed.connect(self._announce_typing)
        self.grid.setItemDelegate(self._delegate)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.grid.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.grid.setTabKeyNavigation(False)
        self.grid.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.grid.itemSelectionChanged.connect(
            lambda: self.selected.emit(self._chooser.currentIndex(), self._selected_cells())
        )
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

    @property
    def has_selection(self) -> bool:
        return bool(self._tables and self.grid.selectionModel().hasSelection())

    def show_tables(
        self, tables: Sequence[Table], *, marks_doubts: bool, keeps_place: bool
    ) -> None:
        shown = (
            self._chooser.currentIndex() if keeps_place and len(tables) == len(self._tables) else 0
        )
        self._tables, self._marks_doubts = tables, marks_doubts
        label = self.tr("Table {number}: {rows} × {columns}")
        with QSignalBlocker(self._chooser):
            self._chooser.clear()
            for number, table in enumerate(tables, 1):
                self._chooser.addItem(
                    label.format(number=number, rows=table.rows, columns=table.columns)
                )
            self._chooser.setCurrentIndex(shown)
        self._fill(keeps_place=keeps_place)

    def edit_current(self) -> None:
        if self.has_selection:
            self.editing_began.emit()
            self.grid.setFocus()
            self.grid.edit(self.grid.currentIndex())

    def finish_editing(self) -> None:
        """Keeps what was typed."""
        if self.grid.state() == QAbstractItemView.State.EditingState and not self._is_committing:
            editor = self.grid.indexWidget(self.grid.currentIndex())
            self._delegate.commitData.emit(editor)
            self._delegate.closeEditor.emit(editor)

    def select(self, table: int | None, cells: Sequence[Cell]) -> None:
        if table is not None:
            self._chooser.setCurrentIndex(table)
        with QSignalBlocker(self.grid):
            self.grid.clearSelection()
            for cell in cells:
                index = self.grid.model().index(cell.row, cell.column)
                self.grid.selectionModel().select(index, QItemSelectionModel.SelectionFlag.Select)
                self.grid.selectionModel().setCurrentIndex(
                    index, QItemSelectionModel.SelectionFlag.NoUpdate
                )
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

    def _announce_typing(self, row: int, column: int, text: str) -> None:
        places = [(cell.row, cell.column) for cell in self._table.cells]
        self._is_committing = True
        self.typed.emit(self._chooser.currentIndex(), places.index((row, column)), text)
        self._is_committing = False

    def _fill(self, *, keeps_place: bool) -> None:
        """Cells are overwritten rather than cleared, which keeps the cursor and the scrolling."""
        with QSignalBlocker(self.grid):
            self.grid.clearSpans()
            if not (keeps_place and self._tables):
                self.grid.clear()
            if not self._tables:
                return
            table = self._table
            self.grid.setRowCount(table.rows)
            self.grid.setColumnCount(table.columns)
            self.grid.setHorizontalHeaderLabels([_letters(c) for c in range(table.columns)])
            for cell in table.cells:
                self._show_cell(cell)
                if cell.row_span * cell.column_span > 1:
                    self.grid.setSpan(cell.row, cell.column, cell.row_span, cell.column_span)
            self.grid.resizeColumnsToContents()
            self.grid.resizeRowsToContents()

    def _show_cell(self, cell: Cell) -> None:
        for row, column in Span.of(cell).slots:
            if item := self.grid.item(row, column):
                item.setText("")
        if not (item := self.grid.item(cell.row, cell.column)):
            item = QTableWidgetItem()
            self.grid.setItem(cell.row, cell.column, item)
        is_number = any(map(str.isdigit, cell.text)) and not any(map(str.isalpha, cell.text))
        side = Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft
        is_doubtful = self._marks_doubts and any(w.doubtful for n in cell.lines for w in n.words)
        item.setText(cell.text)
        item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        item.setData(_DOUBT, self.tr("doubtful") if is_doubtful else None)


class _CellDelegate(QStyledItemDelegate):
    """The grid shows the page and never holds an edit itself."""

    typed = Signal(int, int, str)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        if index.data(_DOUBT):
            corner = option.rect.topLeft()
            painter.save()
            painter.fillRect(option.rect, look.faded(look.DOUBT, 0.14))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.DOUBT)
            painter.drawPolygon([corner, corner + QPoint(8, 0), corner + QPoint(0, 8)])
            painter.restore()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.text() != index.data() or index.data(_DOUBT):
            self.typed.emit(index.row(), index.column(), editor.text())


def _letters(column: int) -> str:
    """A spreadsheet's name for the column."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
