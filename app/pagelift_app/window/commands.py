"""Every command, with its words, icon and keys."""

import sys
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from pagelift._document import BlockKind
from pagelift_app.window import look

_IS_MAC = sys.platform == "darwin"  # where Command+H hides the application


def connect(handlers: Mapping[QAction, Callable[[], object]]) -> None:
    """Whatever is half typed reaches its page first, which may leave a command nothing to do."""

    def run(action: QAction) -> None:
        commands = action.parent()
        assert isinstance(commands, Commands)
        commands.starting.emit()
        if action.isEnabled():
            handlers[action]()

    for action in handlers:
        action.triggered.connect(lambda _=False, action=action: run(action))


class Commands(QObject):
    starting = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._icons: dict[QAction, str] = {}
        self.recent = QMenu(self.tr("Open &Recent"), window)
        self.kind = QMenu(self.tr("&Kind of Block"), window)
        self._add_general()
        known = set(self.findChildren(QAction))
        self._add_for_documents()
        self._add_for_viewing()
        self._need_a_page = set(self.findChildren(QAction)) - known
        self._add_for_reviewing()
        self._add_for_tools()
        for action in (
            self.keep_line_breaks, self.show_boxes, self.show_order, self.force_ocr, self.checked
        ):  # fmt: skip
            action.setCheckable(True)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.kind.menuAction().setIconText(self.tr("Kind"))
        self.tint_icons()

    def tint_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(look.icon(name))

    def enable_for_page(self, has_page: bool) -> None:
        for action in self._need_a_page:
            action.setEnabled(has_page)

    def _add_general(self) -> None:
        new = self._new
        self.open = new(self.tr("&Open…"), "open", "Ctrl+O")
        self.open_folder = new(self.tr("Open &Folder…"), "", "Ctrl+Shift+O")
        self.paste = new(self.tr("&Paste Image"), "paste", "Ctrl+V", short=self.tr("Paste"))
        self.capture = new(
            self.tr("Capture Screen Re&gion"), "capture", "Ctrl+Shift+X", short=self.tr("Capture")
        )
        self.sample = new(self.tr("Open the &Sample"), "sample")
        self.batch = new(self.tr("Read a &Batch…"), "batch", "Ctrl+Shift+B", short=self.tr("Batch"))
        self.watch = new(self.tr("&Watch a Folder…"))
        self.storage = new(self.tr("S&tored Documents…"))
        self.settings = new(self.tr("Sett&ings…"), "", "Ctrl+,")
        self.quit = new(self.tr("&Quit"), "", "Ctrl+Q")
        self.keep_line_breaks = new(self.tr("&Keep Line Breaks"))
        self.shortcuts = new(self.tr("&Keyboard Shortcuts"), "", "F1")
        self.diagnostics = new(self.tr("Copy &Diagnostics"))
        self.about = new(self.tr("&About Pagelift"))

    def _add_for_documents(self) -> None:
        new = self._new
        self.export = new(self.tr("&Export…"), "export", "Ctrl+E", "Ctrl+S")
        self.combine = new(self.tr("Co&mbine into One PDF…"))
        self.save_copy = new(self.tr("Save a Cop&y…"), "", "Ctrl+Shift+S")
        self.close = new(self.tr("&Close Document"), "", "Ctrl+W")
        self.copy = new(self.tr("&Copy"), "copy", "Ctrl+C")
        self.copy_document = new(
            self.tr("Copy &Document"), "copy-all", "Ctrl+Shift+C", short=self.tr("Copy All")
        )
        self.select_all = new(self.tr("Select &All"), "", "Ctrl+A")
        self.find = new(self.tr("&Find…"), "find", "Ctrl+F")
        self.replace = new(self.tr("Rep&lace…"), "", "Ctrl+Alt+F" if _IS_MAC else "Ctrl+H")
        self.find_next = new(self.tr("Find &Next"), "next", "F3")
        self.find_previous = new(self.tr("Find Pre&vious"), "previous", "Shift+F3")
        self.close_find = new(self.tr("Close Find"), "close")
        self.rotate_left = new(self.tr("Rotate &Left"), "rotate-left", "Ctrl+L")
        self.rotate_right = new(self.tr("Rotate &Right"), "rotate-right", "Ctrl+R")
        self.read_again = new(self.tr("Read A&gain"), "", "F5")
        self.force_ocr = new(self.tr("&Ignore the PDF’s Own Text"))
        self.force_ocr_everywhere = new(self.tr("Ignore It on &All Pages"))
        self.read_end_to_end = new(self.tr("Read Page with the &End-to-End Model…"))
        self.read_all_end_to_end = new(self.tr("Read &Document with the End-to-End Model…"))
        self.next_doubt = new(self.tr("&Next Doubtful Word"), "doubt", "F8")
        self.previous_doubt = new(self.tr("&Previous Doubtful Word"), "", "Shift+F8")

    def _add_for_viewing(self) -> None:
        new = self._new
        self.show_boxes = new(self.tr("Show &Boxes"), "boxes", "Ctrl+B")
        self.show_order = new(
            self.tr("Show Reading Or&der"), "order", "Ctrl+D", short=self.tr("Order")
        )
        self.zoom_in = new(self.tr("Zoom &In"), "zoom-in", "Ctrl++", "Ctrl+=")
        self.zoom_out = new(self.tr("Zoom &Out"), "zoom-out", "Ctrl+-")
        self.fit_width = new(self.tr("Fit &Width"), "fit-width", "Ctrl+1")
        self.fit_page = new(self.tr("Fit &Page"), "fit-page", "Ctrl+0")
        self.previous_page = new(self.tr("&Previous Page"), "previous", "PgUp")
        self.next_page = new(self.tr("&Next Page"), "next", "PgDown")

    def _add_for_reviewing(self) -> None:
        new = self._new
        self.undo = new(self.tr("&Undo"), "undo", "Ctrl+Z")
        self.redo = new(self.tr("&Redo"), "redo", "Ctrl+Shift+Z", "Ctrl+Y")
        self.edit_text = new(self.tr("&Edit Text"), "", "F2")
        self.edit_line = new(self.tr("Edit &Line"), "", "Shift+F2")
        self.checked = new(self.tr("Page Is &Checked"), "check", "Ctrl+K")
        self.select_mode = new(self.tr("&Select Text"), "select", "F4", short=self.tr("Select"))
        self.box_mode = new(self.tr("Edit &Boxes"), "edit-boxes", "F6", short=self.tr("Boxes"))
        self.table_mode = new(self.tr("Edit &Tables"), "table", "F7", short=self.tr("Tables"))
        self.area_mode = new(self.tr("Draw a Te&mplate"), "area", short=self.tr("Template"))
        self.table_region = new(self.tr("Read as T&able…"))
        self.formula_region = new(self.tr("Read as &Formula…"))
        self.modes = QActionGroup(self)
        for mode in (
            self.select_mode, self.box_mode, self.table_mode, self.area_mode,
            self.table_region, self.formula_region,
        ):  # fmt: skip
            self.modes.addAction(mode).setCheckable(True)

    def _add_for_tools(self) -> None:
        new = self._new
        self.split_box = new(self.tr("&Split Box"), "split", "Ctrl+Shift+J", short=self.tr("Split"))
        self.merge_boxes = new(self.tr("&Merge Boxes"), "merge", "Ctrl+J", short=self.tr("Merge"))
        self.delete = new(self.tr("&Delete"), "delete", "Del", "Backspace")
        self.separate = new(self.tr("Make a Block of Its &Own"))
        self.earlier = new(self.tr("Read Block &Earlier"), "previous", "Alt+Up")
        self.later = new(self.tr("Read Block &Later"), "next", "Alt+Down")
        self.add_row = new(self.tr("Add &Row Separator"), "add-row", "Ctrl+Return")
        self.add_column = new(self.tr("Add &Column Separator"), "add-column", "Ctrl+Shift+Return")
        self.merge_cells = new(self.tr("&Merge Cells"), "merge", "Ctrl+J", short=self.tr("Merge"))
        self.split_cells = new(
            self.tr("&Split Cells"), "split", "Ctrl+Shift+J", short=self.tr("Split")
        )
        self.not_a_table = new(self.tr("Turn Table into &Text"), short=self.tr("Not a Table"))
        self.open_template = new(self.tr("&Open Template…"), "open")
        self.save_template = new(self.tr("&Save Template…"), "export", short=self.tr("Save…"))
        names: dict[BlockKind, str] = {
            "paragraph": self.tr("Paragraph"),
            "heading": self.tr("Heading"),
            "list": self.tr("List"),
            "caption": self.tr("Caption"),
            "figure": self.tr("Figure"),
            "formula": self.tr("Formula"),
            "header": self.tr("Header"),
            "footer": self.tr("Footer"),
        }
        self.kinds = {kind: new(name) for kind, name in names.items()}
        for action in self.kinds.values():
            action.setCheckable(True)
            self.kind.addAction(action)

    def _new(self, text: str, icon: str = "", *keys: str, short: str = "") -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        plain = look.without_mnemonic(text)
        action.setIconText(short or plain)
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{plain} ({shown})" if keys else plain)
        if icon:
            self._icons[action] = icon
        return action
