"""A page's text as it will be copied, with its tables in place. It is edited like any text."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QRect, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
    QTextTable,
)
from PySide6.QtWidgets import QTextEdit

from pagelift._core.document.cell_selection import CellSelection, CellSpan
from pagelift._core.document.page import Page
from pagelift._core.document.passages import find_paragraph
from pagelift._core.edits.doubts import find_doubts
from pagelift._core.edits.free_text import PARAGRAPH, set_page_texts
from pagelift._core.edits.tokens import strip_controls
from pagelift_app.window.views.text_formats import doubt_format, match_format
from pagelift_app.window.views.text_layout import (
    CELL_MARKS,
    LINE_SEPARATOR,
    WordPlaces,
    extract_text,
    write_page,
)
from pagelift_app.window.widgets import theme
from pagelift_app.window.widgets.copying_drag import restrict_drags_to_copying
from pagelift_app.window.widgets.third_click import ThirdClick

_WRITING_DELAY = 80  # milliseconds, in which the scan and its neighbours are painted
_CELL_MARK = re.compile(f"[{CELL_MARKS}]")


def typed_text(event: QKeyEvent) -> str | None:
    """Return what a key types over the selection, or None.

    Enter gives an empty string: it types nothing, but opens the editor too.
    """
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return ""
    text = event.text()
    return text if text.strip() and text.isprintable() and not _is_command(event) else None


def _is_command(event: QKeyEvent) -> bool:
    """True if either Ctrl or Alt is held. Windows reports AltGr, which types, as both together."""
    keys = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)
    return sum(bool(event.modifiers() & key) for key in keys) == 1


class TextPane(QTextEdit):
    """The editor of a page's text.

    While the user types it keeps its own text, which may hold whitespace that a page cannot.
    """

    selected = Signal(object)
    """The user selected a passage, perhaps an empty one."""
    cells_selected = Signal(object)
    caret_moved = Signal(object)
    """The caret has moved; the value is the passage of the word that it is in, or an empty one."""
    typed = Signal(object, bool)
    """An edit of the page as it was when this typing began, and True if it begins now."""
    typing_ended = Signal()

    def __init__(self) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=True)
        self._page: Page | None = None
        self._places = WordPlaces([], [])
        self._keep_line_breaks = False
        self._typed_up_to: int | None = None
        self._length = 0
        self._doubts: list[QTextEdit.ExtraSelection] = []
        self._write_soon = QTimer(self, singleShot=True, interval=_WRITING_DELAY)
        self._write_soon.timeout.connect(partial(self._write, keeps_place=False))
        self.setAccessibleName(self.tr("Page text"))
        theme.style_as_pane(self)
        self.setAcceptDrops(False)
        # A wide table scrolls sideways, since an amount that is broken in two cannot be checked.
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.setFont(theme.scale_font(self.font(), 1.1))
        self._third_click = ThirdClick(self)
        self._third_click.clicked.connect(self._select_paragraph)
        self.textChanged.connect(self._announce_typing)
        self.cursorPositionChanged.connect(self._announce_caret)
        self.selectionChanged.connect(self._announce_selection)

    def show_page(self, page: Page | None, keep_line_breaks: bool, *, keeps_place: bool) -> None:
        is_new = page is not None and not (self._page and keeps_place)
        self._page, self._keep_line_breaks = page, keep_line_breaks
        if is_new and self._typed_up_to is None:
            self._write_soon.start()  # writing it while the scan is painted would stall the window
        else:
            self._write(keeps_place and not self.is_behind)

    @property
    def is_behind(self) -> bool:
        """True while the previous page is still shown. `_catch_up` writes the new one at once."""
        return self._write_soon.isActive()

    def finish_typing(self) -> None:
        if self._typed_up_to is not None:
            self._typed_up_to = self.textCursor().position()
            self.typing_ended.emit()
            self._typed_up_to = None

    def select(self, passage: range) -> None:
        if passage:
            self._catch_up()
        cursor = self.textCursor()
        cursor.clearSelection()
        with QSignalBlocker(self):
            self.setTextCursor(self._cursor_on(passage) if passage else cursor)

    def select_cells(self, cells: CellSelection | None) -> None:
        if not cells:
            self.select(range(0))
            return
        self._catch_up()
        table, (rows, columns) = self._tables()[cells.table], cells.span
        cursor = table.cellAt(rows[0], columns[0]).firstCursorPosition()
        end = table.cellAt(rows[-1], columns[-1]).lastPosition()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        with QSignalBlocker(self):
            self.setTextCursor(cursor)

    def mark_matches(self, passages: Sequence[range]) -> None:
        if passages:
            self._catch_up()
        self.setExtraSelections([*self._doubts, *self._mark_passages(passages, match_format())])

    def partial_selection(self) -> str | None:
        """Return the selected text if it begins or ends inside a word, which a passage cannot."""
        self._catch_up()
        cursor = self.textCursor()
        ends = cursor.selectionStart(), cursor.selectionEnd()
        is_partial = cursor.hasSelection() and any(map(self._places.is_inside_word, ends))
        return cursor.selection().toPlainText() if is_partial else None

    def word_at_caret(self) -> range:
        self._catch_up()
        return self._places.word_at(self.textCursor().position())

    def rect_of(self, passage: range) -> QRect:
        self._catch_up()
        cursor = self._cursor_on(passage)
        end = self.cursorRect(cursor)
        cursor.setPosition(cursor.anchor())
        return self.cursorRect(cursor).united(end)

    def erase_selection(self) -> None:
        """Delete the selected text. A table in it is emptied, but keeps its grid."""
        self._catch_up()
        cursor = self.textCursor()
        if not cursor.hasComplexSelection() and _CELL_MARK.search(cursor.selectedText()):
            start, parts = cursor.selectionStart(), _CELL_MARK.split(cursor.selectedText())
            eraser = QTextCursor(self.document())
            eraser.beginEditBlock()
            for place, part in enumerate(parts, start):
                eraser.setPosition(place)
                eraser.setPosition(
                    place + len(part.encode("utf-16-le")) // 2, eraser.MoveMode.KeepAnchor
                )
                eraser.removeSelectedText()
            cursor.setPosition(start)
            with QSignalBlocker(self):
                self.setTextCursor(cursor)
            eraser.endEditBlock()
        else:
            cursor.removeSelectedText()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.isInputEvent():
            self._catch_up()
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.isInputEvent() or event.type() == QEvent.Type.InputMethod:
            self._catch_up()
        # Qt would keep keys such as Ctrl+Z and Ctrl+K from the window's commands.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            if is_letter and _is_command(event):
                return False
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        with restrict_drags_to_copying(self):
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        self._third_click.expect(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        has_selection = self.textCursor().hasSelection()
        if has_selection and event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self.erase_selection()
            return
        if has_selection and (event.key() == Qt.Key.Key_Space or typed_text(event) is not None):
            self._erase_across_cells()
        super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self._erase_across_cells()
        super().inputMethodEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() and not source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Paste plain text, in which an empty line separates paragraphs."""
        self._erase_across_cells()
        text = "\n".join(strip_controls(source.text()).splitlines())
        self.insertPlainText(text.replace("\n\n", PARAGRAPH).replace("\n", LINE_SEPARATOR))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_typing()
        super().focusOutEvent(event)

    def _select_paragraph(self) -> None:
        """Select the paragraph at the caret.

        Qt would take all of a list whose items have no marks.
        """
        if self._page and (word := self.word_at_caret()):
            self.setTextCursor(self._cursor_on(find_paragraph(self._page, word.start)))

    def _erase_across_cells(self) -> None:
        """Erase a selection that crosses a table's cells.

        Qt replaces any other selection itself.
        """
        self._catch_up()
        if _CELL_MARK.search(self.textCursor().selectedText()):
            self.erase_selection()

    def _catch_up(self) -> None:
        if self.is_behind:
            self._write(keeps_place=False)

    def _write(self, keeps_place: bool) -> None:
        self._write_soon.stop()
        page = self._page
        is_typing = self._typed_up_to is not None and keeps_place
        if not (is_typing and self._find_words()):
            self._rewrite(keeps_place)
        marked = (doubt.passage for doubt in find_doubts(page) if doubt.passage) if page else ()
        self._doubts = self._mark_passages(marked, doubt_format())
        self.setExtraSelections(self._doubts)
        if is_typing:
            self._announce_caret()

    def _rewrite(self, keeps_place: bool) -> None:
        scrolled, caret = self.verticalScrollBar().value(), self.textCursor().position()
        self._typed_up_to = None
        # Qt lays a new document out bit by bit, and changes to the one on show all at once.
        document = QTextDocument(self, undoRedoEnabled=False, defaultFont=self.font())
        document.setDocumentMargin(18)
        if self._page:
            write_page(document, self._page, self._keep_line_breaks)
        with QSignalBlocker(self):
            self.setExtraSelections([])
            self.document().deleteLater()
            self.setDocument(document)
            self.setReadOnly(self._page is None)
            cursor = QTextCursor(self.document())
            cursor.setPosition(min(caret * keeps_place, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
        self._find_words()
        if scrolled and keeps_place:
            self.document().size()  # lays it out, so that the scroll bar has its range
        self.verticalScrollBar().setValue(scrolled * keeps_place)

    def _find_words(self) -> bool:
        text = self.document().toRawText()
        places = self._page and WordPlaces.find(self._page, text, self._keep_line_breaks)
        self._places = places or WordPlaces([], [])
        return places is not None

    def _tables(self) -> list[QTextTable]:
        frames = self.document().rootFrame().childFrames()
        return [frame for frame in frames if isinstance(frame, QTextTable)]

    def _mark_passages(
        self, passages: Iterable[range], look: QTextCharFormat
    ) -> list[QTextEdit.ExtraSelection]:
        marks = []
        for passage in passages:
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = self._cursor_on(passage), look
            marks.append(mark)
        return marks

    def _cursor_on(self, passage: range) -> QTextCursor:
        cursor, (start, end) = QTextCursor(self.document()), self._places.span_of(passage)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _announce_typing(self) -> None:
        if not self._page:
            return
        is_first, self._typed_up_to = self._typed_up_to is None, self.textCursor().position()
        self._length = self.document().characterCount()
        texts = _CELL_MARK.split(extract_text(self.document()))
        if len(texts) == 1 + sum(len(table.cells) + 1 for table in self._page.tables):
            edit = partial(set_page_texts, texts=texts, keep_line_breaks=self._keep_line_breaks)
            self.typed.emit(edit, is_first)
        else:  # some key of the system's has removed a table
            self.finish_typing()
            self._rewrite(keeps_place=True)

    def _end_typing_if_left(self) -> None:
        cursor = self.textCursor()
        # Qt tells of the caret's move before it tells of the letter that moved it.
        is_typed = self.document().characterCount() != self._length
        if not is_typed and (cursor.position() != self._typed_up_to or cursor.hasSelection()):
            self.finish_typing()

    def _announce_caret(self) -> None:
        self._end_typing_if_left()
        if not self.textCursor().hasSelection():
            self.caret_moved.emit(self.word_at_caret())

    def _announce_selection(self) -> None:
        self._end_typing_if_left()
        cursor = self.textCursor()
        if cursor.hasComplexSelection():
            table = cursor.currentTable()
            corners = (table.cellAt(place) for place in (cursor.anchor(), cursor.position()))
            span = CellSpan.around(CellSpan.at(cell.row(), cell.column()) for cell in corners)
            self.cells_selected.emit(CellSelection(self._tables().index(table), span))
        elif cursor.hasSelection():
            self.selected.emit(
                self._places.words_between(cursor.selectionStart(), cursor.selectionEnd())
            )
        else:
            self.selected.emit(range(0))
            self.caret_moved.emit(self.word_at_caret())
