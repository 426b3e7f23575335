"""The window: it places the parts and connects them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from pagelift._wording import printable
from pagelift_app.window import dialogs, look, menus
from pagelift_app.window.batch.slot import BatchSlot
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.keeping.keeper import Keeper
from pagelift_app.window.keeping.storage_dialog import StorageDialog
from pagelift_app.window.notices import Notices
from pagelift_app.window.opening.capture import Capture
from pagelift_app.window.opening.intake import Intake, can_open
from pagelift_app.window.output.copying import Copying
from pagelift_app.window.output.exporting import Exporting
from pagelift_app.window.preferences import Preferences
from pagelift_app.window.review.corrections import Corrections
from pagelift_app.window.review.replacer import Replacer
from pagelift_app.window.review.rereading import Rereading
from pagelift_app.window.review.workbench import Workbench
from pagelift_app.window.setup.hardware import Hardware
from pagelift_app.window.setup.help import Help
from pagelift_app.window.setup.model_setup import ModelSetup
from pagelift_app.window.setup.settings_dialog import SettingsDialog
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.status_bar import StatusBar
from pagelift_app.window.view.find_bar import FindBar
from pagelift_app.window.view.page_canvas import ZOOM_STEP
from pagelift_app.window.view.page_list import PageList
from pagelift_app.window.view.page_view import PageView
from pagelift_app.window.view.pictures import Pictures
from pagelift_app.window.welcome import Welcome


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        context = self.context = Context(self, preferences)
        self.workspace, self.commands, self._preferences = (
            context.workspace,
            context.commands,
            preferences,
        )
        self._is_closing = False
        pictures = Pictures(context.renderer)
        corrections = self.corrections = Corrections(context)
        self.pages, self.view = (
            PageList(self.workspace, pictures),
            PageView(pictures, self.commands),
        )
        self.welcome, self.finder = Welcome(self.commands), FindBar(self.commands)
        self.notices, self.model_setup = Notices(), ModelSetup(context)
        self.keeper, self._hardware = Keeper(context), Hardware(context)
        self._intake, self.capture = Intake(context, self.keeper), Capture(context)
        self._copying, self.exporting = Copying(context), Exporting(context)
        self._rereading, self._replacer = (
            Rereading(context, self.model_setup),
            Replacer(context, corrections),
        )
        self.workbench = Workbench(context, self.view, corrections, self._rereading)
        self.batch = BatchSlot(context, self.model_setup, self._intake, is_watch=False)
        self.watch = BatchSlot(context, self.model_setup, self._intake, is_watch=True)
        self.status = StatusBar(self.workspace, self._hardware, [self.batch, self.watch])
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._stack = QStackedWidget()
        Help(context)  # these two live on as children of the window
        menus.Menus(self, self.commands)
        self._place_parts()
        self._connect_parts()
        self._connect_commands()
        self._show_sheet(None)
        self.batch.take_up()
        self.watch.take_up()
        if preferences.damaged_file:
            message = self.tr(
                "The settings were damaged and have been reset; the old file is kept as {path}."
            )
            self.notices.add(message.format(path=printable(preferences.damaged_file)))

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._intake.open_paths(paths)

    def come_forward(self, paths: Sequence[Path]) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.open_paths(paths)

    def close_regardless(self) -> None:
        self._is_closing = True
        self.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.welcome.light_up(can_open(event.mimeData()))
        dialogs.accept_as_copy(event, can_open(event.mimeData()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.light_up(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.light_up(False)
        self._intake.open_data(event.mimeData())
        dialogs.accept_as_copy(event, True)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "commands"):
            self.commands.tint_icons()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.context.typing_ends.emit()
        if not (
            self._is_closing or self.keeper.guard(self.workspace.documents, self.close_regardless)
        ):
            event.ignore()
            return
        self._is_closing = True
        if self.exporting.running:
            self.status.say(self.tr("Pagelift closes as soon as the file is saved."))
            event.ignore()
            return
        self._preferences.set("geometry", self.saveGeometry())
        self._preferences.set("sidebar", self._splitter.saveState())
        self._preferences.set("panes", self.view.saveState())
        self.batch.suspend()
        self.watch.suspend()
        self.context.close()
        self._intake.close()
        self.closed.emit()

    def _place_parts(self) -> None:
        self._splitter.addWidget(self.pages)
        self._splitter.addWidget(self.view)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([190, 1000])
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self._splitter)
        regions = (tool.progress for tool in self.workbench.regions)
        strips = self.model_setup, self.keeper, self.exporting, *regions, self.notices, self.finder
        self.setCentralWidget(look.stacked(*strips, self._stack))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(QSize(1280, 820).boundedTo(self.screen().availableSize() * 0.92))
        self.restoreGeometry(self._preferences.state("geometry"))
        self._splitter.restoreState(self._preferences.state("sidebar"))
        self.view.restoreState(self._preferences.state("panes"))

    def _connect_parts(self) -> None:
        context, view, finder = self.context, self.view, self.finder
        context.said.connect(self.status.say)
        context.warned.connect(self.notices.add)
        context.wanted.connect(self.pages.choose)
        self.pages.chosen.connect(self._show_sheet)
        self.workspace.changed.connect(lambda: view.show_sheet(self.workspace.current))
        self.workspace.changed.connect(
            lambda: None if finder.isHidden() else finder.follow(view.sheet)
        )
        self._intake.flooded.connect(self.batch.offer)
        self._intake.captured.connect(lambda document: self._copying.copy_sheets(document.sheets))
        self.capture.taken.connect(self._intake.open_capture)
        self.exporting.became_idle.connect(lambda: self._is_closing and self.close())
        view.page_shown.connect(self._follow_page)
        view.read_requested.connect(self._rereading.read_again)
        view.scan.scrolled_past.connect(self._turn_page)
        view.tables.copy_requested.connect(self._copying.copy_selection)
        view.tables.export_requested.connect(lambda: self.exporting.export("xlsx"))
        finder.arrived.connect(self._go_to)
        finder.closed.connect(view.scan.setFocus)
        finder.replace_requested.connect(self._replacer.replace)
        finder.matches_changed.connect(
            lambda: view.mark_matches(finder.search.matches_on(view.sheet))
        )

    def _connect_commands(self) -> None:
        context, do, scan = self.context, self.commands, self.view.scan
        connect(
            {
                do.quit: self.close,
                do.batch: lambda: self.batch.offer([]),
                do.watch: lambda: self.watch.offer([]),
                do.storage: lambda: dialogs.open_once(
                    StorageDialog(context, self.keeper, self.open_paths)
                ),
                do.settings: lambda: dialogs.open_once(
                    SettingsDialog(context, self._hardware, self.model_setup)
                ),
                do.copy: self._copy,
                do.copy_document: lambda: self._copying.copy_sheets(context.sheet.document.sheets),
                do.select_all: self.workbench.select_all,
                do.zoom_in: lambda: scan.zoom_by(ZOOM_STEP),
                do.zoom_out: lambda: scan.zoom_by(1 / ZOOM_STEP),
                do.fit_width: lambda: scan.fit("width"),
                do.fit_page: lambda: scan.fit("page"),
                do.previous_page: lambda: self._turn_page(-1),
                do.next_page: lambda: self._turn_page(1),
            }
        )
        self._remember(do.show_boxes, "show-boxes", True, scan.show_boxes)
        self._remember(do.keep_line_breaks, "keep-line-breaks", False, self.view.keep_line_breaks)
        on_pages = [
            do.checked,
            do.rotate_left,
            do.rotate_right,
            None,
            do.export,
            do.combine,
            do.close,
        ]
        menus.give_context_menu(self.pages, lambda: on_pages)

    def _remember(
        self, action: QAction, key: str, default: bool, apply: Callable[[bool], None]
    ) -> None:
        action.setChecked(self._preferences.flag(key, default))
        apply(action.isChecked())
        action.toggled.connect(apply)
        action.toggled.connect(lambda checked: self._preferences.set(key, checked))

    def _show_sheet(self, sheet: Sheet | None) -> None:
        self.context.typing_ends.emit()
        was_empty = self._stack.currentWidget() is self.welcome
        self._stack.setCurrentWidget(self._splitter if sheet else self.welcome)
        self.workspace.put_first(sheet)
        self.view.show_sheet(sheet)
        self.commands.enable_for_page(sheet is not None)
        self.setWindowTitle(f"{sheet.document.name} — Pagelift" if sheet else "Pagelift")
        if sheet is None:
            self.finder.hide()
        elif was_empty:
            self.view.scan.setFocus()

    def _follow_page(self, sheet: Sheet | None) -> None:
        self.finder.follow(sheet)
        self.status.show_origin(self.view.page)
        self.commands.force_ocr.setChecked(bool(sheet and sheet.wish.force_ocr))

    def _go_to(self, sheet: Sheet, passage: range) -> None:
        self.pages.choose(sheet)
        self.view.select(passage)

    def _turn_page(self, step: int) -> None:
        sheets = list(self.workspace.sheets())
        if 0 <= (index := sheets.index(self.context.sheet) + step) < len(sheets):
            self.pages.choose(sheets[index])

    def _copy(self) -> None:
        if (selection := self.view.selection()) is not None:
            self._copying.copy_selection(selection)
        else:
            self._copying.copy_sheets([self.context.sheet])
