"""A page's text as it will be copied, with its tables drawn in place."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from pagelift._document import Block, Page, Piece, Table, line_pieces
from pagelift._edits.review import doubts
from pagelift_app.window import look

_LINE_SEPARATOR = "\u2028"  # breaks a line without starting a paragraph


def typed_text(event: QKeyEvent) -> str | None:
    """What a key types over the selection. Enter types nothing, but opens the editor too."""
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return ""
    text = event.text()
    return text if text.strip() and text.isprintable() and not _is_command(event) else None


def _is_command(event: QKeyEvent) -> bool:
    """Windows reports AltGr, which types, as Ctrl and Alt together."""
    keys = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)
    return sum(bool(event.modifiers() & key) for key in keys) == 1


class TextPane(QTextEdit):
    selected = Signal(object)
    """The user selected a passage, perhaps an empty one."""
    edit_requested = Signal(object, str)
    """The passage to type over, and what was typed already."""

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
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setFont(look.resized(self.font(), 1.1))
        self.selectionChanged.connect(lambda: self.selected.emit(self._selected()))

    def show_page(self, page: Page | None, keep_line_breaks: bool, *, keeps_place: bool) -> None:
        self._starts, self._ends = [], []
        place = self.verticalScrollBar().value() if keeps_place else 0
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
            for spot in doubts(page) if page else ():
                if spot.passage:
                    self._cursor_on(spot.passage).mergeCharFormat(_doubt_format())
            cursor.endEditBlock()
            self.moveCursor(QTextCursor.MoveOperation.Start)
        self.setExtraSelections([])
        if place:
            self.document().size()  # lays it out, so that the scroll bar has its range
            self.verticalScrollBar().setValue(place)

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

    def rect_of(self, passage: range) -> QRect:
        cursor = self._cursor_on(passage)
        end = self.cursorRect(cursor)
        cursor.setPosition(cursor.anchor())
        return self.cursorRect(cursor).united(end)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.edit_requested.emit(
            self._word_at(self.cursorForPosition(event.position().toPoint())), ""
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (typed := typed_text(event)) is None:
            super().keyPressEvent(event)
        else:
            self._request_edit(typed)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._request_edit(event.commitString())

    def inputMethodQuery(self, query: Qt.InputMethodQuery, *rest: object) -> object:
        """Though read-only, it takes what is typed over its selection."""
        if query in (Qt.InputMethodQuery.ImEnabled, Qt.InputMethodQuery.ImReadOnly):
            return query == Qt.InputMethodQuery.ImEnabled
        return super().inputMethodQuery(query, *rest)

    def _request_edit(self, typed: str) -> None:
        # Part of a word opens all of it, which what was typed must not replace.
        is_whole = self.textCursor().hasSelection() and not self.partial_selection()
        passage = self._selected() or self._word_at(self.textCursor())
        self.edit_requested.emit(passage, typed if is_whole else "")

    def _word_at(self, cursor: QTextCursor) -> range:
        word = bisect_right(self._starts, cursor.position()) - 1
        is_on_it = word >= 0 and cursor.position() <= self._ends[word]
        return range(word, word + 1) if is_on_it else range(0)

    def _cursor_on(self, passage: range) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._starts[passage[0]])
        cursor.setPosition(self._ends[passage[-1]], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selected(self) -> range:
        cursor = self.textCursor()
        first = bisect_right(self._ends, cursor.selectionStart())
        end = bisect_left(self._starts, cursor.selectionEnd())
        return range(first, end) if cursor.hasSelection() else range(0)

    def _insert_text(self, cursor: QTextCursor, block: Block, keep_line_breaks: bool) -> None:
        spacing, style = QTextBlockFormat(), QTextCharFormat()
        spacing.setTopMargin(10)
        if block.kind == "heading":
            style.setFontWeight(QFont.Weight.Bold)
        style.setFontItalic(block.kind == "caption")
        if block.kind == "formula":
            style.setFontFamilies(
                QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()
            )
            style.setFontFixedPitch(True)
            spacing.setLeftMargin(24)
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


def _doubt_format() -> QTextCharFormat:
    mark = QTextCharFormat()
    mark.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    mark.setUnderlineColor(look.DOUBT)
    mark.setBackground(look.faded(look.DOUBT, 0.16))
    return mark
