"""One page: the scan on the left, its text and tables on the right, all in step."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QToolBar, QWidget

from pagelift._document import Cell, Page, Table
from pagelift._packed import PackedPage
from pagelift._passages import passage_quads, passage_text
from pagelift._tables import cells_of, table_around
from pagelift_app.window import look, menus, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.commands import Commands
from pagelift_app.window.sheets import Sheet, State
from pagelift_app.window.view.pictures import Pictures
from pagelift_app.window.view.scan_view import ScanView
from pagelift_app.window.view.table_pane import TablePane
from pagelift_app.window.view.text_pane import TextPane

_TABLES_TAB = 1


class PageView(QSplitter):
    read_requested = Signal()
    page_shown = Signal(object)
    """Another sheet, or the same one with another page."""
    cells_selected = Signal(object, object)
    """The index of a table, or None, and its selected cells."""
    selection_changed = Signal()

    def __init__(self, pictures: Pictures, commands: Commands) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.pictures, self._commands = pictures, commands
        self.sheet: Sheet | None = None
        self.page: Page | None = None
        self.passage = range(0)
        self._result: PackedPage | None = None
        self._state: tuple[State, int] | None = None
        self._keep_line_breaks = False
        self.scan, self.text, self.tables = ScanView(pictures), TextPane(), TablePane()
        self.note, self._tools, self._hint = Banner(), QToolBar(), look.quiet_label(wrap=True)
        self._tools.setIconSize(QSize(16, 16))
        self._hint.setContentsMargins(10, 5, 10, 5)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(self.tr("Results"))
        self.tabs.addTab(self.text, self.tr("Text"))
        self.tabs.addTab(self.tables, self.tr("Tables"))
        review = QToolBar(iconSize=QSize(16, 16))
        checking = [commands.next_doubt, commands.checked]
        menus.fill_toolbar(review, checking, checking)
        self.addWidget(look.stacked(self._tools, self.scan, footer=self._hint))
        self.addWidget(look.stacked(review, self.note, self.tabs))
        self.setSizes([5600, 4400])
        self.text.selected.connect(lambda passage: self.select(passage, self.text))
        self.tables.selected.connect(
            lambda table, cells: self.select_cells(table, cells, self.tables)
        )
        self.tables.editing_began.connect(lambda: self.tabs.setCurrentWidget(self.tables))

    def show_sheet(self, sheet: Sheet | None) -> None:
        """Show it as it is now. Cheap when nothing has changed."""
        result = sheet.result if sheet else None
        state = (sheet.state, sheet.quarter_turns) if sheet else None
        is_same = sheet is self.sheet
        if is_same and state == self._state and result is self._result:
            return
        is_changed = not is_same or result is not self._result
        self.sheet, self._state, self._result = sheet, state, result
        self.scan.show_sheet(sheet)
        self._show_note(sheet)
        if is_changed:
            self._show_page(sheet.page if sheet else None, is_same)

    def show_tools(self, entries: menus.Entries, named: menus.Entries, hint: str) -> None:
        menus.fill_toolbar(self._tools, entries, named)
        self._hint.setText(hint)
        self._hint.setVisible(bool(hint))

    def keep_line_breaks(self, keep: bool) -> None:
        self._keep_line_breaks = keep
        self.text.show_page(self.page, keep, keeps_place=True)
        self.text.select(self.passage)

    def select(self, passage: range, origin: QWidget | None = None) -> None:
        """Select it everywhere. The view in which the user selected it is left unscrolled."""
        if not self.page:
            return
        self.passage = passage
        table, cells = cells_of(self.page, passage) or (None, [])
        self.scan.highlight(passage_quads(self.page, passage), reveal=origin is not self.scan)
        self.tables.select(table, cells)
        if origin is not self.text:
            self.text.select(passage)
            if passage and not cells:
                self.tabs.setCurrentWidget(self.text)
        self.cells_selected.emit(table, cells)
        self.selection_changed.emit()

    def select_cells(
        self, table: int | None, cells: Sequence[Cell], origin: QWidget | None = None
    ) -> None:
        self.passage = range(0)
        self.text.select(self.passage)
        self.scan.highlight([cell.quad for cell in cells], reveal=origin is self.tables)
        if origin is not self.tables:
            self.tables.select(table, cells)
            if cells:
                self.tabs.setCurrentWidget(self.tables)
        self.cells_selected.emit(table, cells)
        self.selection_changed.emit()

    def select_all(self) -> None:
        if self.tables.grid.hasFocus():
            self.tables.grid.selectAll()
        elif self.page:
            self.select(range(len(self.page.words)), self.scan)

    def mark_matches(self, passages: Sequence[range]) -> None:
        if (page := self.page) and self.sheet and self.sheet.result is self._result:
            self.scan.mark_matches([quad for p in passages for quad in passage_quads(page, p)])
            self.text.mark_matches(passages)

    def selection(self) -> str | Table | None:
        """What Copy should take instead of the whole page."""
        if self.page and self.tabs.currentWidget() is self.tables:
            return self.tables.selection()
        if not self.page or not self.passage:
            return None
        index, cells = cells_of(self.page, self.passage) or (0, [])
        if len(cells) > 1:
            return table_around(self.page.tables[index], cells)
        whole_words = passage_text(self.page, self.passage, self._keep_line_breaks)
        return self.text.partial_selection() or whole_words

    def _show_page(self, page: Page | None, is_same_sheet: bool) -> None:
        self.page, self.passage = page, range(0)
        self.scan.show_page(page)
        self.text.show_page(page, self._keep_line_breaks, keeps_place=is_same_sheet)
        tables = page.tables if page else ()
        self.tables.show_tables(
            tables, marks_doubts=not (page and page.checked), keeps_place=is_same_sheet
        )
        self.tabs.setTabEnabled(_TABLES_TAB, bool(tables))
        counted = self.tr("Tables ({count})").format(count=len(tables))
        self.tabs.setTabText(_TABLES_TAB, counted if tables else self.tr("Tables"))
        doubts = self._result.doubts if self._result else 0
        counted = self.tr("{count} to check (F8)").format(count=doubts)
        self._commands.next_doubt.setIconText(counted if doubts else self.tr("Next doubt (F8)"))
        self.page_shown.emit(self.sheet)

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
        elif sheet.result and sheet.result.warnings:
            messages = (wording.describe(warning, sheet.name) for warning in sheet.result.warnings)
            self.note.say("\n".join(messages), look.WARNING, {})
