"""Every command with its words, icon and keys, and where each stands in the menus."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton, QWidget

from pagelift_app.window import look

_SEPARATOR = None
_Entries = Sequence[QAction | None]


class Actions(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._icons: dict[QAction, str] = {}
        new = self._new
        self.open = new(self.tr("&Open…"), "open", "Ctrl+O")
        self.open_folder = new(self.tr("Open &Folder…"), "", "Ctrl+Shift+O")
        self.paste = new(self.tr("&Paste Image"), "paste", "Ctrl+V")
        self.sample = new(self.tr("Open the &Sample"), "sample")
        self.export = new(self.tr("&Export…"), "export", "Ctrl+E", "Ctrl+S")
        self.close = new(self.tr("&Close Document"), "", "Ctrl+W")
        self.quit = new(self.tr("&Quit"), "", "Ctrl+Q")
        self.copy = new(self.tr("&Copy"), "copy", "Ctrl+C")
        self.copy_document = new(self.tr("Copy &Document"), "copy-all", "Ctrl+Shift+C")
        self.select_all = new(self.tr("Select &All"), "", "Ctrl+A")
        self.keep_line_breaks = new(self.tr("&Keep Line Breaks"))
        self.find = new(self.tr("&Find…"), "find", "Ctrl+F")
        self.find_next = new(self.tr("Find &Next"), "next", "F3")
        self.find_previous = new(self.tr("Find Pre&vious"), "previous", "Shift+F3")
        self.close_find = new(self.tr("Close Find"), "close", "Esc")
        self.show_boxes = new(self.tr("Show &Boxes"), "boxes", "Ctrl+B")
        self.zoom_in = new(self.tr("Zoom &In"), "zoom-in", "Ctrl++", "Ctrl+=")
        self.zoom_out = new(self.tr("Zoom &Out"), "zoom-out", "Ctrl+-")
        self.fit_width = new(self.tr("Fit &Width"), "fit-width", "Ctrl+1")
        self.fit_page = new(self.tr("Fit &Page"), "fit-page", "Ctrl+0")
        self.previous_page = new(self.tr("&Previous Page"), "previous", "PgUp")
        self.next_page = new(self.tr("&Next Page"), "next", "PgDown")
        self.rotate_left = new(self.tr("Rotate &Left"), "rotate-left", "Ctrl+L")
        self.rotate_right = new(self.tr("Rotate &Right"), "rotate-right", "Ctrl+R")
        self.force_ocr = new(self.tr("&Ignore the PDF’s Own Text"))
        self.force_ocr_everywhere = new(self.tr("Ignore It on &All Pages"))
        self.about = new(self.tr("&About Pagelift"))
        self.recent = QMenu(self.tr("Open &Recent"), window)
        for action in (self.keep_line_breaks, self.show_boxes, self.force_ocr):
            action.setCheckable(True)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.paste.setIconText(self.tr("Paste"))
        self.copy_document.setIconText(self.tr("Copy All"))
        self.tint_icons()
        self._add_menus(window)
        self._add_toolbar(window)

    def tint_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(look.icon(name))

    def enable_for_page(self, has_page: bool) -> None:
        general = {self.open, self.open_folder, self.paste, self.sample, self.quit, self.about}
        for action in self.findChildren(QAction):
            action.setEnabled(has_page or action in general | {self.keep_line_breaks})

    def give_context_menu(self, widget: QWidget, *actions: QAction) -> None:
        menu = QMenu(widget)
        menu.addActions(actions)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(lambda at: menu.popup(widget.mapToGlobal(at)))

    def _new(self, text: str, icon: str = "", *keys: str) -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setIconText(action.iconText().removesuffix("…"))
        if keys:
            shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({shown})")
        if icon:
            self._icons[action] = icon
        return action

    def _add_menus(self, window: QMainWindow) -> None:
        menus: dict[str, _Entries] = {
            self.tr("&File"): [
                self.open, self.open_folder, self.recent.menuAction(), self.sample, _SEPARATOR,
                self.export, _SEPARATOR,
                self.close, self.quit,
            ],
            self.tr("&Edit"): [
                self.copy, self.copy_document, self.paste, self.select_all, _SEPARATOR,
                self.keep_line_breaks, _SEPARATOR,
                self.find, self.find_next, self.find_previous,
            ],
            self.tr("&View"): [
                self.show_boxes, _SEPARATOR,
                self.zoom_in, self.zoom_out, self.fit_width, self.fit_page,
            ],
            self.tr("&Page"): [
                self.previous_page, self.next_page, _SEPARATOR,
                self.rotate_left, self.rotate_right, _SEPARATOR,
                self.force_ocr, self.force_ocr_everywhere,
            ],
            self.tr("&Help"): [self.about],
        }  # fmt: skip
        for title, entries in menus.items():
            self._fill(window.menuBar().addMenu(title), entries)

    def _add_toolbar(self, window: QMainWindow) -> None:
        bar = window.addToolBar(self.tr("Tools"))
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        bar.setStyleSheet("QToolBar { spacing: 4px; padding: 3px; }")
        named = [self.open, self.paste, _SEPARATOR, self.copy, self.copy_document, self.export]
        self._fill(
            bar, [*named, _SEPARATOR, self.zoom_out, self.zoom_in, self.fit_width, self.fit_page]
        )
        self._fill(bar, [_SEPARATOR, self.rotate_left, self.rotate_right, self.show_boxes])
        self._fill(bar, [_SEPARATOR, self.find])
        for button in bar.findChildren(QToolButton):
            if not (action := button.defaultAction()):
                button.setAccessibleName(self.tr("More tools"))
            elif action in (*named, self.find):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def _fill(self, widget: QWidget, entries: _Entries) -> None:
        for entry in entries:
            action = entry or QAction(widget)
            action.setSeparator(entry is _SEPARATOR)
            widget.addAction(action)
