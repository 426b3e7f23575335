"""A page's text as it will be copied, with its tables drawn in place."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from pagelift._document import Block, Page, Piece, Table, line_pieces
from pagelift_app.window import look

_LINE_SEPARATOR = "\u2028"  # breaks a line without starting a paragraph


class TextPane(QTextEdit):
    selected = Signal(object)
    """The user selected a passage, perhaps an empty one."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._starts: list[int] = []
        self._ends: list[int] = []
        self.setAccessibleName(self.tr("Text of the page"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFont(look.resized(self.font(), 1.1))
        self.selectionChanged.connect(self._announce_selection)

    def show_page(self, page: Page | None, keep_line_breaks: bool) -> None:
        self._starts, self._ends = [], []
        with QSignalBlocker(self):
            self.clear()
            self.document().setDocumentMargin(14)
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            for block in page.blocks if page else ():
                if block.table:
                    self._insert_table(cursor, block.table)
                else:
                    self._insert_text(cursor, block, keep_line_breaks)
            cursor.endEditBlock()
            self.moveCursor(QTextCursor.MoveOperation.Start)
        self.setExtraSelections([])

    def select(self, passage: range) -> None:
        cursor = self.textCursor()
        cursor.clearSelection()
        with QSignalBlocker(self):
            self.setTextCursor(self._cursor_on(passage) if passage else cursor)

    def mark_matches(self, passages: Sequence[range]) -> None:
        marks = []
        for passage in passages:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor_on(passage)
            mark.format.setBackground(look.faded(look.MATCH, 0.45))
            marks.append(mark)
        self.setExtraSelections(marks)

    def partial_selection(self) -> str | None:
        """The selected text if it begins or ends inside a word, which a passage cannot."""
        cursor = self.textCursor()
        for position in (cursor.selectionStart(), cursor.selectionEnd()):
            word = bisect_left(self._starts, position) - 1
            if cursor.hasSelection() and word >= 0 and position < self._ends[word]:
                return cursor.selection().toPlainText()
        return None

    def _cursor_on(self, passage: range) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._starts[passage[0]])
        cursor.setPosition(self._ends[passage[-1]], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _announce_selection(self) -> None:
        cursor = self.textCursor()
        first = bisect_right(self._ends, cursor.selectionStart())
        end = bisect_left(self._starts, cursor.selectionEnd())
        self.selected.emit(range(first, end) if cursor.hasSelection() else range(0))

    def _insert_text(self, cursor: QTextCursor, block: Block, keep_line_breaks: bool) -> None:
        spacing, style = QTextBlockFormat(), QTextCharFormat()
        spacing.setTopMargin(10)
        if block.kind == "heading":
            style.setFontWeight(QFont.Weight.Bold)
        style.setFontItalic(block.kind == "caption")
        if not cursor.atBlockStart():
            cursor.insertBlock()
        cursor.setBlockFormat(spacing)
        self._insert(cursor, line_pieces(block.lines, keep_line_breaks), style)

    def _insert_table(self, cursor: QTextCursor, table: Table) -> None:
        frame = QTextTableFormat()
        frame.setBorderCollapse(True)
        frame.setBorder(1)
        frame.setBorderBrush(QColor(140, 140, 140))
        frame.setCellPadding(4)
        frame.setTopMargin(10)
        frame.setBottomMargin(12)
        ruled = QTextTableCellFormat()
        ruled.setBorder(1)
        ruled.setBorderBrush(frame.borderBrush())
        ruled.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
        grid = cursor.insertTable(table.rows, table.columns, frame)
        for cell in table.cells:
            grid.cellAt(cell.row, cell.column).setFormat(ruled)
            if cell.row_span * cell.column_span > 1:
                grid.mergeCells(cell.row, cell.column, cell.row_span, cell.column_span)
        for cell in table.cells:
            inside = grid.cellAt(cell.row, cell.column).firstCursorPosition()
            self._insert(inside, line_pieces(cell.lines), QTextCharFormat())
        cursor.movePosition(QTextCursor.MoveOperation.End)

    def _insert(self, cursor: QTextCursor, pieces: Iterable[Piece], style: QTextCharFormat) -> None:
        position, parts = cursor.position(), []
        for piece in pieces:
            end = position + len(piece.text.encode("utf-16-le")) // 2  # as Qt counts
            if piece.is_word:
                self._starts.append(position)
                self._ends.append(end)
            parts.append(piece.text)
            position = end
        cursor.insertText("".join(parts).replace("\n", _LINE_SEPARATOR), style)
