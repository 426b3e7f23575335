"""Where each command stands in the menus and the toolbar."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton, QWidget

from pagelift_app.window.commands import Commands

_: None = None  # a separator
Entries = Sequence[QAction | None]


def fill(widget: QWidget, entries: Entries) -> None:
    # Not with `clear`, after which PySide takes the action of a submenu for deleted.
    for old in widget.actions():
        widget.removeAction(old)
        if old.isSeparator():
            old.deleteLater()
    for entry in entries:
        action = entry or QAction(widget)
        action.setSeparator(entry is None)
        widget.addAction(action)


def give_context_menu(widget: QWidget, entries: Callable[[], Entries]) -> None:
    menu = QMenu(widget)

    def show(position: QPoint) -> None:
        fill(menu, entries())
        menu.popup(widget.mapToGlobal(position))

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(show)


def fill_toolbar(bar: QToolBar, entries: Entries, named: Entries) -> None:
    """`named` are those that show their words beside the icon."""
    bar.setStyleSheet("QToolBar { spacing: 3px; padding: 3px; border: none; }")
    fill(bar, entries)
    for button in bar.findChildren(QToolButton):
        if not (action := button.defaultAction()):
            button.setAccessibleName(QCoreApplication.translate("Menus", "More tools"))
        elif action in named:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if action and action.menu():
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)


def box_entries(do: Commands) -> Entries:
    return [
        do.split_box, do.merge_boxes, do.delete, _,
        do.kind.menuAction(), do.separate, do.earlier, do.later,
    ]  # fmt: skip


def table_entries(do: Commands) -> Entries:
    return [do.add_row, do.add_column, _, do.merge_cells, do.split_cells, _, do.not_a_table]


class Menus(QObject):
    def __init__(self, window: QMainWindow, do: Commands) -> None:
        super().__init__(window)
        boxes, tables = QMenu(self.tr("B&ox"), window), QMenu(self.tr("Tab&le"), window)
        fill(boxes, box_entries(do))
        fill(tables, table_entries(do))
        menus: dict[str, Entries] = {
            self.tr("&File"): [
                do.open, do.open_folder, do.recent.menuAction(), do.capture, do.sample, _,
                do.export, do.combine, do.save_copy, _,
                do.batch, do.watch, _,
                do.storage, do.settings, _,
                do.close, do.quit,
            ],
            self.tr("&Edit"): [
                do.undo, do.redo, _,
                do.copy, do.copy_document, do.paste, do.select_all, do.keep_line_breaks, _,
                do.find, do.find_next, do.find_previous, do.replace,
            ],
            self.tr("&View"): [
                do.show_boxes, do.show_order, _,
                do.zoom_in, do.zoom_out, do.fit_width, do.fit_page,
            ],
            self.tr("&Page"): [
                do.previous_page, do.next_page, _,
                do.rotate_left, do.rotate_right, _,
                do.read_again, do.force_ocr, do.force_ocr_everywhere, _,
                do.read_end_to_end, do.read_all_end_to_end, do.table_region, do.formula_region,
            ],
            self.tr("&Review"): [
                do.next_doubt, do.previous_doubt, do.edit_text, do.edit_line, do.checked, _,
                do.select_mode, do.box_mode, do.table_mode, do.area_mode, _,
                boxes.menuAction(), tables.menuAction(),
            ],
            self.tr("&Help"): [do.shortcuts, do.diagnostics, do.about],
        }  # fmt: skip
        for title, entries in menus.items():
            fill(window.menuBar().addMenu(title), entries)

        bar = window.addToolBar(self.tr("Tools"))
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        named = [do.open, do.paste, do.capture, _, do.copy, do.copy_document, do.export]
        views = [do.zoom_out, do.zoom_in, do.fit_width, do.fit_page, do.show_boxes]
        turns = [do.rotate_left, do.rotate_right]
        entries = [*named, _, do.undo, do.redo, _, *views, _, *turns, _, do.find]
        fill_toolbar(bar, entries, [*named, do.find])
