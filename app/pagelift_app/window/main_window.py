"""The window: it places the parts and connects them to the commands."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QMessageBox,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from pagelift import __version__
from pagelift._client import ENGINE
from pagelift._exports.formats import Format
from pagelift_app.window.actions import Actions
from pagelift_app.window.background import Courier, Helper
from pagelift_app.window.find_bar import FindBar
from pagelift_app.window.intake import Intake, can_open
from pagelift_app.window.model_setup import ModelSetup
from pagelift_app.window.notices import Notices
from pagelift_app.window.output import Output
from pagelift_app.window.page_canvas import ZOOM_STEP
from pagelift_app.window.page_list import PageList
from pagelift_app.window.page_view import PageView
from pagelift_app.window.pictures import Pictures
from pagelift_app.window.preferences import Preferences
from pagelift_app.window.status_bar import StatusBar
from pagelift_app.window.welcome import Welcome
from pagelift_app.window.workspace import Sheet, Workspace
from pagelift_resources import SAMPLE

_RENDERER = "pagelift_app.renderer"


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._preferences, self._courier = Preferences(), Courier()
        self._engine, self._renderer = (
            Helper(ENGINE, self._courier),
            Helper(_RENDERER, self._courier),
        )
        pictures = Pictures(self._renderer)
        self.workspace = Workspace(self._engine)
        self.commands = Actions(self)
        self._intake = Intake(
            self, self.workspace, self._renderer, self._courier, self._preferences
        )
        self._output = Output(self, self.workspace, self._courier, self._preferences)
        self.pages, self.view = PageList(self.workspace, pictures), PageView(pictures)
        self.welcome, self.finder = Welcome(self.commands), FindBar(self.commands)
        self.notices, self.model_setup = Notices(), ModelSetup(self._courier)
        self.status = StatusBar(self.workspace)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._stack = QStackedWidget()
        self._place_parts()
        self._connect_parts()
        self._connect_commands()
        self._show_sheet(None)

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._intake.open_paths(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_open(event.mimeData()):
            self.welcome.light_up(True)
            # Never "move": a file manager would then delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.light_up(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.light_up(False)
        self._intake.open_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "commands"):
            self.commands.tint_icons()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._preferences.set("geometry", self.saveGeometry())
        self._preferences.set("sidebar", self._splitter.saveState())
        self._preferences.set("panes", self.view.saveState())
        for part in (self._courier, self._engine, self._renderer, self._intake):
            part.close()
        super().closeEvent(event)

    def _place_parts(self) -> None:
        self._splitter.addWidget(self.pages)
        self._splitter.addWidget(self.view)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([190, 1000])
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self._splitter)
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for strip in (self.model_setup, self.notices, self.finder):
            layout.addWidget(strip)
        layout.addWidget(self._stack, 1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(QSize(1280, 820).boundedTo(self.screen().availableSize() * 0.92))
        self.restoreGeometry(self._preferences.state("geometry"))
        self._splitter.restoreState(self._preferences.state("sidebar"))
        self.view.restoreState(self._preferences.state("panes"))

    def _connect_parts(self) -> None:
        self._intake.opened.connect(lambda document: self.pages.choose(document.sheets[0]))
        self._intake.refused.connect(self.notices.add)
        self._output.said.connect(self.status.say)
        self._output.failed.connect(self.notices.add)
        self.pages.chosen.connect(self._show_sheet)
        self.workspace.sheet_changed.connect(lambda: self._show_sheet(self.view.sheet))
        self.workspace.queue_changed.connect(lambda: self.view.show_sheet(self.view.sheet))
        self.workspace.models_needed.connect(self.model_setup.begin)
        self.model_setup.installed.connect(self.workspace.resume)
        self.view.read_requested.connect(lambda: self.workspace.read([self._sheet]))
        self.view.scan.scrolled_past.connect(self._turn_page)
        self.view.tables.copy_requested.connect(self._output.copy_selection)
        self.view.tables.export_requested.connect(lambda: self._export("xlsx"))
        self.finder.arrived.connect(self._go_to)
        self.finder.closed.connect(self.view.scan.setFocus)
        self.finder.matches_changed.connect(
            lambda: self.view.mark_matches(self.finder.matches_on(self.view.sheet))
        )

    def _connect_commands(self) -> None:
        do, scan = self.commands, self.view.scan
        handlers: dict[QAction, Callable[[], object]] = {
            do.open: self._intake.choose_files,
            do.open_folder: self._intake.choose_folder,
            do.paste: self._intake.paste,
            do.sample: lambda: self.open_paths([SAMPLE]),
            do.export: self._export,
            do.close: lambda: self.workspace.remove(self._sheet.document),
            do.quit: self.close,
            do.copy: self._copy,
            do.copy_document: lambda: self._output.copy_sheets(self._sheet.document.sheets),
            do.select_all: self.view.select_all,
            do.zoom_in: lambda: scan.zoom_by(ZOOM_STEP),
            do.zoom_out: lambda: scan.zoom_by(1 / ZOOM_STEP),
            do.fit_width: lambda: scan.fit("width"),
            do.fit_page: lambda: scan.fit("page"),
            do.previous_page: lambda: self._turn_page(-1),
            do.next_page: lambda: self._turn_page(1),
            do.rotate_left: lambda: self.workspace.rotate(self._sheet, -1),
            do.rotate_right: lambda: self.workspace.rotate(self._sheet, 1),
            do.force_ocr: lambda: self.workspace.force_ocr([self._sheet], do.force_ocr.isChecked()),
            do.force_ocr_everywhere: lambda: self.workspace.force_ocr(
                self._sheet.document.sheets, True
            ),
            do.about: self._show_about,
        }
        for action, handler in handlers.items():
            action.triggered.connect(lambda _=False, handler=handler: handler())
        do.recent.aboutToShow.connect(lambda: self._intake.list_recent(do.recent))
        self._remember(do.show_boxes, "show-boxes", True, scan.show_boxes)
        self._remember(do.keep_line_breaks, "keep-line-breaks", False, self._keep_line_breaks)
        for pane in (scan, self.view.text):
            do.give_context_menu(
                pane, do.copy, do.copy_document, do.select_all, do.keep_line_breaks
            )
        do.give_context_menu(self.view.tables.grid, do.copy, do.select_all)
        do.give_context_menu(self.pages, do.rotate_left, do.rotate_right, do.export, do.close)

    def _remember(
        self, action: QAction, key: str, default: bool, apply: Callable[[bool], None]
    ) -> None:
        action.setChecked(self._preferences.flag(key, default))
        apply(action.isChecked())
        action.toggled.connect(apply)
        action.toggled.connect(lambda checked: self._preferences.set(key, checked))

    @property
    def _sheet(self) -> Sheet:
        """For the commands that are enabled only while a page is shown."""
        assert self.view.sheet
        return self.view.sheet

    def _show_sheet(self, sheet: Sheet | None) -> None:
        was_empty = self._stack.currentWidget() is self.welcome
        self._stack.setCurrentWidget(self._splitter if sheet else self.welcome)
        self.workspace.put_first(sheet)
        self.view.show_sheet(sheet)
        self.finder.follow(sheet)
        self.status.show_origin(sheet.page if sheet else None)
        self.commands.enable_for_page(sheet is not None)
        self.commands.force_ocr.setChecked(bool(sheet and sheet.options.force_ocr))
        self.setWindowTitle(f"{sheet.document.name} — Pagelift" if sheet else "Pagelift")
        if sheet is None:
            self.finder.hide()
        elif was_empty:
            self.view.scan.setFocus()

    def _go_to(self, sheet: Sheet, passage: range) -> None:
        self.pages.choose(sheet)
        self.view.select(passage)

    def _turn_page(self, step: int) -> None:
        sheets = list(self.workspace.sheets())
        if 0 <= (index := sheets.index(self._sheet) + step) < len(sheets):
            self.pages.choose(sheets[index])

    def _copy(self) -> None:
        if (selection := self.view.selection()) is not None:
            self._output.copy_selection(selection)
        else:
            self._output.copy_sheets([self._sheet])

    def _export(self, kind: Format | None = None) -> None:
        path = self._sheet.document.file.path
        folder = (
            Path(self._preferences.folder()) if self._intake.is_temporary(path) else path.parent
        )
        self._output.export(self._sheet.document, folder, kind)

    def _keep_line_breaks(self, keep: bool) -> None:
        self._output.keep_line_breaks = keep
        self.view.keep_line_breaks(keep)

    def _show_about(self) -> None:
        text = self.tr(
            "<h3>Pagelift {version}</h3><p>Reads scans without sending them anywhere.</p>"
            "<p>Free software under the GNU Affero General Public License, version 3 or later, "
            "with no warranty. It uses PaddlePaddle’s PP-OCRv6 models, ONNX Runtime, PyMuPDF, "
            "OpenCV and Qt.</p>"
        )
        QMessageBox.about(self, self.tr("About Pagelift"), text.format(version=__version__))
