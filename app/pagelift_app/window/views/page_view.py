"""One page: the scan on the left, its text and tables on the right, all in step."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from pagelift._core.document.barcode import Barcode
from pagelift._core.document.barcode_words import barcode_at, with_barcode_words
from pagelift._core.document.cell_selection import CellSelection, cells_in, find_touched_cells
from pagelift._core.document.geometry import Box, Point
from pagelift._core.document.packed import PackedPage
from pagelift._core.document.page import Page, Table
from pagelift._core.document.passages import (
    Excerpt,
    cut_blocks_to_passage,
    passage_quads,
    passage_text,
)
from pagelift._core.edits.grid import Grid
from pagelift._core.edits.rectangle import join_in_rows, lines_within
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.open_document import OpenPage, ReadState
from pagelift_app.window.views import menus
from pagelift_app.window.views.barcode_list import BarcodeList
from pagelift_app.window.views.fields_pane import FieldsPane
from pagelift_app.window.views.long_selection import LongSelection, WordPlace
from pagelift_app.window.views.page_bar import PageBar
from pagelift_app.window.views.page_images import PageImages
from pagelift_app.window.views.page_note import PageNote
from pagelift_app.window.views.scan_view import ScanView
from pagelift_app.window.views.statement_pane import StatementPane
from pagelift_app.window.views.table_pane import TablePane
from pagelift_app.window.views.text_pane import TextPane
from pagelift_app.window.widgets import theme
from pagelift_app.window.widgets.focus_ring import FocusRing

_TABLES_TAB = 1
_MARGIN = 6  # pixels of paper around selected words


class PageView(QSplitter):
    page_requested = Signal(OpenPage)
    page_shown = Signal(object)
    """Another open page is shown, or the same one with another result."""
    cells_selected = Signal(object)
    """The cells that are selected or that hold the passage, or None."""
    selection_changed = Signal()

    def __init__(self, images: PageImages, commands: Commands) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.images, self._commands = images, commands
        self.open_page: OpenPage | None = None
        self.page: Page | None = None
        self.passage = range(0)
        self.cells: CellSelection | None = None
        """The cells that are selected instead of a passage."""
        self.long_selection: LongSelection | None = None
        """A selection that reaches beyond this page. `passage` is then this page's part of it."""
        self._loose_text = ""
        """The text of a rectangle or a barcode that is selected instead of a passage."""
        self._drawn_box: Box | None = None
        self.grids: list[Grid] = []
        self._pages: Sequence[OpenPage] = ()
        self._result: PackedPage | None = None
        self._state: tuple[ReadState, int] | None = None
        self._keep_line_breaks = False
        self.scan, self.text, self.tables = ScanView(images), TextPane(), TablePane(commands)
        self.note, self._hint = PageNote(), theme.quiet_label(wrap=True)
        self._tools = theme.make_pane_toolbar("bottom", self.tr("Tools"))
        self._mode_labels = menus.LabelShedder(self._tools, ())
        self._tool_buttons = theme.make_pane_toolbar("bottom", self.tr("Commands of the tool"))
        self.bar = PageBar(commands)
        self.tabs, self.fields, self.statement = QTabWidget(), FieldsPane(), StatementPane()
        self.barcodes = BarcodeList()
        self._build_layout(commands)
        self._connect_panes()

    def show_open_page(self, open_page: OpenPage | None) -> None:
        """Show the page as it is now. This is cheap if nothing has changed."""
        result = open_page.result if open_page else None
        state = (open_page.state, open_page.quarter_turns) if open_page else None
        is_same = open_page is self.open_page
        pages = open_page.document.pages if open_page else ()
        if pages is not self._pages:
            self._pages = pages
            self._set_long_selection(None)
        self.scan.show_open_page(open_page, pages)
        self.bar.show_place(open_page)
        if is_same and state == self._state and result is self._result:
            return
        is_changed = not is_same or result is not self._result
        self.open_page, self._state, self._result = open_page, state, result
        self._show_note(open_page)
        if is_changed:
            self._show_page(open_page.page if open_page else None, is_same)

    def changeEvent(self, event: QEvent) -> None:
        """Colour the texts again when the palette changes, so that they stay legible."""
        if event.type() == QEvent.Type.PaletteChange and self.page:
            self.keep_line_breaks(self._keep_line_breaks)
            self.barcodes.show_page(self.page)
            self.fields.show_fields(self.fields.fields)
        super().changeEvent(event)

    def show_tools(self, modes: menus.MenuItems, buttons: menus.MenuItems, hint: str) -> None:
        menus.fill_toolbar(self._tools, modes, modes)
        self._mode_labels.follow(modes)
        menus.fill_toolbar(self._tool_buttons, buttons, buttons)
        self._tool_buttons.setVisible(bool(buttons))
        self._hint.setText(hint)
        self._hint.setVisible(bool(hint))

    def keep_line_breaks(self, keep: bool) -> None:
        self.text.finish_typing()
        self._keep_line_breaks = keep
        self.text.show_page(self.page, keep, keeps_place=True)
        self.text.select(self.passage)

    def select(self, passage: range, origin: QWidget | None = None) -> None:
        """Select the passage in every view.

        `origin`, where the user selected it, does not scroll.
        """
        if not self.page:
            return
        if passage and not origin and self.tabs.currentWidget() is self.fields:
            self.tabs.setCurrentWidget(self.text)  # or the chosen field would take the highlight
        if code := barcode_at(self.page, passage):
            self.select_barcode(code)
            return
        cells = find_touched_cells(self.page, passage)
        if cells and len(cells_in(self.page.tables[cells.table], cells.span)) > 1:
            self.select_cells(cells, origin)
            return
        self.passage, self.cells = passage, None
        self._set_long_selection(None)
        self.scan.highlight(passage_quads(self.page, passage), reveal=origin is not self.scan)
        self.tables.select(cells)
        if origin is not self.text:
            self.text.select(passage)
            if passage and not cells:
                self.tabs.setCurrentWidget(self.text)
        self.cells_selected.emit(cells)
        self.selection_changed.emit()

    def select_cells(self, cells: CellSelection | None, origin: QWidget | None = None) -> None:
        """Select these cells on the scan, in the text, in the grid and for the clipboard."""
        self.passage, self.cells = range(0), cells
        self._set_long_selection(None)
        selected = (
            cells_in(self.page.tables[cells.table], cells.span) if self.page and cells else []
        )
        self.scan.highlight([cell.quad for cell in selected], reveal=origin is not self.scan)
        if origin is not self.text:
            self.text.select_cells(cells)
        if origin is not self.tables:
            self.tables.select(cells)
        if cells and origin is self.scan:
            self.tabs.setCurrentWidget(self.tables)
        self.cells_selected.emit(cells)
        self.selection_changed.emit()

    def select_long(self, selection: LongSelection) -> None:
        assert self.open_page
        count = len(self.page.words) if self.page else 0
        self.select(selection.passage_on(self.open_page, count), self.scan)
        if list(selection.pages) != [self.open_page]:
            self._set_long_selection(selection)
            self.selection_changed.emit()

    def select_rectangle(self, box: Box) -> None:
        assert self.page
        self.select(range(0), self.scan)
        lines = lines_within(self.page, box)
        self._loose_text, self._drawn_box = join_in_rows(lines), box
        self.scan.highlight([line.quad for line in lines], reveal=False)

    def select_barcode(self, code: Barcode) -> None:
        self.select(range(0))
        self._loose_text = code.text
        self.scan.highlight([code.quad], reveal=True)
        self.barcodes.select(code)

    def cell_at(self, point: Point) -> CellSelection | None:
        spans = enumerate(grid.span_at(point) for grid in self.grids)
        return next((CellSelection(table, span) for table, span in spans if span), None)

    def select_all(self) -> None:
        if self.tables.grid.hasFocus():
            self.tables.grid.selectAll()
        elif self.page:
            self.select(range(len(self.page.words)), self.scan)

    def mark_matches(self, passages: Sequence[range]) -> None:
        if (page := self.page) and self.open_page and self.open_page.result is self._result:
            self.scan.mark_matches(passage_quads(with_barcode_words(page), *passages))
            self.text.mark_matches(
                [passage for passage in passages if not barcode_at(page, passage)]
            )

    def selection(self) -> Excerpt | Table | None:
        """Return what Copy should take instead of the whole page, barring a long selection."""
        if self._loose_text:
            return Excerpt(self._loose_text)
        if self.page and (self.cells or self.tabs.currentWidget() is self.tables):
            return self.tables.selection()
        if not self.page or not self.passage:
            return None
        if partial := self.text.partial_selection():
            return Excerpt(partial)
        text = passage_text(self.page, self.passage, self._keep_line_breaks)
        return Excerpt(text, tuple(cut_blocks_to_passage(self.page, self.passage)))

    def selected_box(self) -> Box | None:
        """Return the box around what is selected on this page."""
        if self._drawn_box or not (self.passage or self.cells):
            return self._drawn_box
        rects = (highlight.boundingRect() for highlight in self.scan.overlay.highlights)
        around = reduce(QRectF.united, rects, QRectF()).adjusted(
            -_MARGIN, -_MARGIN, _MARGIN, _MARGIN
        )
        return Box(around.left(), around.top(), around.right(), around.bottom())

    def _build_layout(self, commands: Commands) -> None:
        self.note.setContentsMargins(8, 8, 8, 8)
        self._hint.setContentsMargins(10, 5, 10, 5)
        self.tabs.setObjectName("results")
        self.tabs.setAccessibleName(self.tr("Results"))
        self.tabs.addTab(self.text, self.tr("Text"))
        self.tabs.addTab(self.tables, self.tr("Tables"))
        self.tabs.addTab(self.fields, self.tr("Fields"))
        self.tabs.addTab(self.statement, self.tr("Transactions"))
        footer = theme.stack(self._hint, self.bar)
        review = theme.make_pane_toolbar("top", self.tr("Checking"))
        checking = [commands.next_doubt, commands.checked]
        menus.fill_toolbar(review, checking, checking)
        menus.LabelShedder(review, checking)
        self.addWidget(theme.stack(self._tools, self._tool_buttons, self.scan, footer=footer))
        beneath = theme.stack(self.note, self.barcodes, review)
        self.addWidget(theme.use_pane_background(theme.stack(self.tabs, footer=beneath)))
        self.setSizes([5600, 4400])
        for pane in (self.scan, self.text, self.tables.grid, self.fields.list, self.statement.list):
            FocusRing(pane)

    def _connect_panes(self) -> None:
        self.scan.page_reached.connect(self._scroll_on_to)
        self.scan.zoomed.connect(self._show_zoom)
        self.bar.position_chosen.connect(self._turn_to)
        self.text.selected.connect(lambda passage: self.select(passage, self.text))
        self.text.caret_moved.connect(self._show_caret)
        self.text.cells_selected.connect(lambda cells: self.select_cells(cells, self.text))
        self.tables.selected.connect(lambda cells: self.select_cells(cells, self.tables))
        self.tables.editing_began.connect(lambda: self.tabs.setCurrentWidget(self.tables))
        self.barcodes.pointed_at.connect(lambda quad: self.scan.highlight([quad], reveal=True))

    def _set_long_selection(self, selection: LongSelection | None) -> None:
        self.long_selection, self._loose_text, self._drawn_box = selection, "", None
        self.scan.highlight_elsewhere(selection)
        self.barcodes.select(None)

    def _scroll_on_to(self, open_page: OpenPage) -> None:
        """Turn to a page that the user has scrolled to, and keep the selection."""
        kept, left = self.long_selection, self.open_page
        if left and self.passage and not kept:
            kept = LongSelection(
                WordPlace(left, self.passage[0]), WordPlace(left, self.passage[-1])
            )
        self.page_requested.emit(open_page)
        if kept:
            self.select_long(kept)

    def _turn_to(self, position: int) -> None:
        self.page_requested.emit(self._pages[position - 1])

    def _show_zoom(self) -> None:
        self.bar.show_zoom(self.scan.zoom, self.page)

    def _show_caret(self, word: range) -> None:
        if self.page and not self.passage and not self.cells:
            self.scan.highlight(passage_quads(self.page, word), reveal=True)

    def _show_page(self, page: Page | None, is_same_page: bool) -> None:
        had_cells = is_same_page and self.cells
        self.page, self.passage, self.cells = page, range(0), None
        self._set_long_selection(None)
        self._show_zoom()
        self.scan.show_page(page)
        self.barcodes.show_page(page)
        self.text.show_page(page, self._keep_line_breaks, keeps_place=is_same_page)
        tables = page.tables if page else ()
        self.grids = list(map(Grid.of, tables))
        self.tables.show_page(page, keeps_place=is_same_page)
        if not tables and self.tabs.currentWidget() is self.tables:
            self.tabs.setCurrentWidget(self.text)  # Qt would turn to the next tab
        self.tabs.setTabEnabled(_TABLES_TAB, bool(tables))
        counted = self.tr("Tables ({count})").format(count=len(tables))
        self.tabs.setTabText(_TABLES_TAB, counted if tables else self.tr("Tables"))
        doubts = self._result.doubts if self._result else 0
        counted = self.tr("Next Doubtful Word ({count})").format(count=doubts)
        self._commands.next_doubt.setIconText(counted if doubts else self.tr("Next Doubtful Word"))
        self.page_shown.emit(self.open_page)
        if had_cells and not self.passage:
            self.select_cells(self.tables.selected_cells(), self.tables)

    def _show_note(self, open_page: OpenPage | None) -> None:
        texts = {
            ReadState.READING: self.tr("Reading…"),
            ReadState.WAITING: self.tr("Waiting to be read…"),
        }
        self.text.setPlaceholderText(texts.get(open_page.state, "") if open_page else "")
        self.note.show_open_page(open_page)
