"""One page: the scan on the left, its text and tables on the right, all in step."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from pagelift._document import Cell, Page, Table
from pagelift._passages import passage_quads, passage_text
from pagelift._tables import cells_of, table_around
from pagelift_app.window import look, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.pictures import Pictures
from pagelift_app.window.scan_view import ScanView
from pagelift_app.window.table_pane import TablePane
from pagelift_app.window.text_pane import TextPane
from pagelift_app.window.workspace import Sheet, State

_TABLES_TAB = 1


class PageView(QSplitter):
    read_requested = Signal()

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.sheet: Sheet | None = None
        self._shown: tuple[Sheet, State, int] | tuple[()] | None = None
        self._page: Page | None = None
        self._passage = range(0)
        self._keep_line_breaks = False
        self.scan, self.text, self.tables = ScanView(pictures), TextPane(), TablePane()
        self.note = Banner()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(self.tr("Results"))
        self.tabs.addTab(self.text, self.tr("Text"))
        self.tabs.addTab(self.tables, self.tr("Tables"))
        results = QWidget()
        layout = QVBoxLayout(results)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.note)
        layout.addWidget(self.tabs, 1)
        self.addWidget(self.scan)
        self.addWidget(results)
        self.setSizes([5600, 4400])
        self.scan.selected.connect(lambda passage: self.select(passage, self.scan))
        self.text.selected.connect(lambda passage: self.select(passage, self.text))
        self.tables.selected.connect(self._select_cells)

    def show_sheet(self, sheet: Sheet | None) -> None:
        """Show it as it is now. Cheap when nothing has changed."""
        page = sheet.page if sheet else None
        shown = (sheet, sheet.state, sheet.quarter_turns) if sheet else ()
        if shown == self._shown and page is self._page:
            return
        self.sheet, self._shown = sheet, shown
        self.scan.show_sheet(sheet)
        self._show_note(sheet)
        if page is self._page and page is not None:
            return
        self._page, self._passage = page, range(0)
        self.scan.show_page(page)
        self.text.show_page(page, self._keep_line_breaks)
        tables = page.tables if page else ()
        self.tables.show_tables(tables)
        self.tabs.setTabEnabled(_TABLES_TAB, bool(tables))
        counted = self.tr("Tables ({count})").format(count=len(tables))
        self.tabs.setTabText(_TABLES_TAB, counted if tables else self.tr("Tables"))

    def keep_line_breaks(self, keep: bool) -> None:
        self._keep_line_breaks = keep
        self.text.show_page(self._page, keep)
        self.text.select(self._passage)

    def select(self, passage: range, origin: QWidget | None = None) -> None:
        """Select it everywhere. The view in which the user selected it is left unscrolled."""
        if not self._page:
            return
        self._passage = passage
        self.scan.highlight(passage_quads(self._page, passage), reveal=origin is not self.scan)
        self.tables.select(*(cells_of(self._page, passage) or (None, [])))
        if origin is not self.text:
            self.text.select(passage)
            if passage and not cells_of(self._page, passage):
                self.tabs.setCurrentWidget(self.text)

    def select_all(self) -> None:
        if self.tables.grid.hasFocus():
            self.tables.grid.selectAll()
        elif self._page:
            self.select(range(len(self._page.words)), self.scan)

    def mark_matches(self, passages: Sequence[range]) -> None:
        if page := self._page:
            self.scan.mark_matches([quad for p in passages for quad in passage_quads(page, p)])
            self.text.mark_matches(passages)

    def selection(self) -> str | Table | None:
        """What Copy should take instead of the whole page."""
        if self._page and self.tabs.currentWidget() is self.tables:
            return self.tables.selection()
        if not self._page or not self._passage:
            return None
        index, cells = cells_of(self._page, self._passage) or (0, [])
        if len(cells) > 1:
            return table_around(self._page.tables[index], cells)
        whole_words = passage_text(self._page, self._passage, self._keep_line_breaks)
        return self.text.partial_selection() or whole_words

    def _select_cells(self, cells: Sequence[Cell]) -> None:
        self._passage = range(0)
        self.text.select(self._passage)
        self.scan.highlight([cell.quad for cell in cells], reveal=True)

    def _show_note(self, sheet: Sheet | None) -> None:
        read = self.read_requested.emit
        self.note.hide()
        self.text.setPlaceholderText(
            self.tr("Reading…") if sheet and sheet.state == State.READING else ""
        )
        if sheet is None:
            return
        if sheet.problem:
            message = wording.describe(sheet.problem, sheet.name)
            self.note.say(message, look.FAILURE, {self.tr("Try again"): read})
        elif sheet.state == State.STOPPED:
            message = self.tr("Reading was stopped before this page.")
            self.note.say(message, look.ACCENT, {self.tr("Read it"): read})
        elif sheet.state == State.WAITING:
            self.text.setPlaceholderText(self.tr("Waiting to be read…"))
        elif sheet.page and sheet.page.warnings:
            messages = (wording.describe(warning, sheet.name) for warning in sheet.page.warnings)
            self.note.say("\n".join(messages), look.WARNING, {})
