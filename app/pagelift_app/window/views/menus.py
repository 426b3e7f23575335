"""Where each command stands in the menus and the toolbar."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton, QWidget

from pagelift_app.window.session.commands import Commands

_: None = None  # a separator
MenuItems = Sequence[QAction | None]


def fill(widget: QWidget, items: MenuItems) -> None:
    # Avoid `clear`, after which PySide takes a submenu's action for deleted.
    for old in widget.actions():
        widget.removeAction(old)
        if old.isSeparator():
            old.deleteLater()
    for item in items:
        action = item or QAction(widget)
        action.setSeparator(item is None)
        widget.addAction(action)


def give_context_menu(widget: QWidget, items: Callable[[], MenuItems]) -> None:
    menu = QMenu(widget)

    def show(position: QPoint) -> None:
        fill(menu, items())
        menu.popup(widget.mapToGlobal(position))

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(show)


def fill_toolbar(bar: QToolBar, items: MenuItems, named: MenuItems) -> None:
    """Fill a toolbar. The actions in `named` show their text beside their icon."""
    fill(bar, items)
    for button in bar.findChildren(QToolButton):
        if not (action := button.defaultAction()):
            button.setAccessibleName(QCoreApplication.translate("Menus", "More Tools"))
        elif action in named:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if action and action.menu():
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)


class LabelShedder(QObject):
    """Hides a narrow toolbar's labels, the last of `named` first, so that its buttons stay."""

    def __init__(self, bar: QToolBar, named: MenuItems) -> None:
        super().__init__(bar)
        self._bar, self._named = bar, named
        bar.installEventFilter(self)

    def follow(self, named: MenuItems) -> None:
        self._named = named
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        bar = self._bar
        widgets = (bar.widgetForAction(action) for action in self._named if action)
        buttons = [widget for widget in widgets if isinstance(widget, QToolButton)]
        for button in buttons:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        while buttons and self._overflows():
            buttons.pop().setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def _overflows(self) -> bool:
        if layout := self._bar.layout():
            layout.invalidate()  # a button that has overflowed does not report its new size
        return self._bar.sizeHint().width() > self._bar.width()


def add_toolbar(window: QMainWindow, name: str, items: MenuItems, named: MenuItems) -> None:
    """Give the window its toolbar, which can be neither moved nor hidden."""
    bar = window.addToolBar(name)
    bar.setMovable(False)
    bar.setIconSize(QSize(20, 20))
    bar.toggleViewAction().setVisible(False)
    fill_toolbar(bar, items, named)
    LabelShedder(bar, named)


def box_items(do: Commands) -> MenuItems:
    return [
        do.split_box, do.merge_boxes, do.delete, _,
        do.kind.menuAction(), do.separate, do.earlier, do.later,
    ]  # fmt: skip


def table_items(do: Commands) -> MenuItems:
    return [
        do.column_type.menuAction(), _,
        do.insert_above, do.insert_below, do.insert_left, do.insert_right, _,
        do.delete_rows, do.delete_columns, _,
        do.join_table, do.drop_carried, _,
        do.add_row, do.add_column, do.merge_cells, do.split_cells, _,
        do.not_a_table,
    ]  # fmt: skip


def page_items(do: Commands) -> MenuItems:
    return [
        do.checked, do.rotate_left, do.rotate_right, _,
        do.insert_files, do.delete_pages, do.drop_blank, _,
        do.split_here, do.join_previous, do.rename, _,
        do.export_selection, do.export, do.export_all, do.combine, do.close,
    ]  # fmt: skip


class Menus(QObject):
    def __init__(self, window: QMainWindow, do: Commands) -> None:
        super().__init__(window)
        self._fill_menu_bar(window, do)
        items = [
            do.open, do.scan, do.paste, do.capture, _,
            do.copy, do.copy_document, do.export, _,
            do.undo, do.redo, _,
            do.grid, do.rotate_left, do.rotate_right, _,
            do.find,
        ]  # fmt: skip
        familiar = [do.find, do.undo, do.redo, do.rotate_left, do.rotate_right]  # by their icons
        named = [item for item in items if item not in familiar]
        add_toolbar(window, self.tr("Tools"), items, [*named, *familiar])

    def _fill_menu_bar(self, window: QMainWindow, do: Commands) -> None:
        boxes, tables = QMenu(self.tr("Bo&x"), window), QMenu(self.tr("&Table"), window)
        reach = QMenu(self.tr("Bla&ck Out Options"), window)
        fill(reach, [do.only_in_exports, do.in_document_too, _, do.clear_export_boxes])
        fill(boxes, box_items(do))
        fill(tables, table_items(do))
        menus: dict[str, MenuItems] = {
            self.tr("&File"): [
                do.scan, _,
                do.open, do.open_folder, do.recent.menuAction(), do.capture, do.sample, _,
                do.export, do.export_selection, do.export_all,
                do.combine, do.save_copy, do.print, _,
                do.compare, do.batch, do.watch, _,
                do.storage, do.memory, do.settings, _,
                do.close, do.quit,
            ],
            self.tr("&Edit"): [
                do.undo, do.redo, _,
                do.cut, do.copy, do.copy_picture, do.copy_document, do.paste,
                do.select_all, do.keep_line_breaks, _,
                do.find, do.find_next, do.find_previous, do.replace, do.search_all,
            ],
            self.tr("&View"): [
                do.show_boxes, do.show_order, _,
                do.zoom_in, do.zoom_out, do.fit_width, do.fit_page, _,
                do.next_pane, do.previous_pane, do.next_tab, do.previous_tab,
            ],
            self.tr("&Page"): [
                do.previous_page, do.next_page, do.go_to_page, _,
                do.rotate_left, do.rotate_right, do.corners, _,
                do.read_again, do.force_ocr, do.force_ocr_everywhere, _,
                do.read_end_to_end, do.read_all_end_to_end, do.table_region, do.formula_region,
            ],
            self.tr("&Arrange"): [
                do.grid, _,
                do.insert_files, do.delete_pages, do.drop_blank, do.move_earlier, do.move_later, _,
                do.interleave, do.cut_double, _,
                do.split_here, do.split_at_blank, do.split_at_barcodes, do.split_every,
                do.join_previous, _,
                do.rename, do.revert_pages,
            ],
            self.tr("&Review"): [
                do.next_doubt, do.previous_doubt, do.next_amount, _,
                do.edit_text, do.edit_line, do.style.menuAction(), do.checked,
                do.word_list, do.own_company, _,
                do.select_mode, do.box_mode, do.table_mode, do.field_mode, do.area_mode, _,
                do.redact_mode, do.black_out, do.black_out_all, reach.menuAction(), _,
                boxes.menuAction(), tables.menuAction(),
            ],
            self.tr("&Help"): [do.manual, do.shortcuts, do.diagnostics, do.about],
        }  # fmt: skip
        for title, items in menus.items():
            fill(window.menuBar().addMenu(title), items)
