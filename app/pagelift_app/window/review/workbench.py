"""Putting the tools on the scan, and keeping the reviewer's commands in step with the page."""

from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from pagelift._edits.lines import words_of
from pagelift._edits.review import mark_checked
from pagelift._edits.tables import retype_cell
from pagelift_app.window import menus
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.review.area_tool import AreaTool
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.review.box_tool import BoxTool
from pagelift_app.window.review.corrections import Corrections
from pagelift_app.window.review.parts import Parts
from pagelift_app.window.review.proofreader import Proofreader
from pagelift_app.window.review.region_tool import RegionTool
from pagelift_app.window.review.rereading import Rereading
from pagelift_app.window.review.table_tool import TableTool
from pagelift_app.window.review.text_tool import TextTool
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.view.page_view import PageView
from pagelift_app.window.view.tool import Tool


@dataclass(frozen=True)
class _Mode:
    tool: Tool
    hint: str
    buttons: menus.Entries
    menu: menus.Entries


class Workbench(QObject):
    def __init__(
        self, context: Context, view: PageView, corrections: Corrections, rereading: Rereading
    ) -> None:
        super().__init__(context)
        self._context, self._view, self._sheet = context, view, view.sheet
        parts = Parts(context)
        self.proofreader = Proofreader(context, view, corrections, parts)
        bench = self._bench = Bench(context, view, corrections, parts, self.proofreader)
        self.boxes, self.tables, self.areas = BoxTool(bench), TableTool(bench), AreaTool(bench)
        self.regions = [
            RegionTool(bench, rereading, "table"),
            RegionTool(bench, rereading, "formula"),
        ]
        self._modes = self._describe_modes()
        self._connect()
        context.commands.select_mode.trigger()

    def select_all(self) -> None:
        if self._view.scan.tool is self.boxes and self._view.scan.hasFocus() and self._view.page:
            self.boxes.choose(range(len(self._view.page.lines)))
        else:
            self._view.select_all()

    def _describe_modes(self) -> dict[QAction, _Mode]:
        do = self._context.commands
        copying = [do.copy, do.copy_document, do.select_all, do.keep_line_breaks]
        text_menu = [do.edit_text, do.edit_line, None, *copying]
        menus.give_context_menu(self._view.text, lambda: text_menu)
        menus.give_context_menu(
            self._view.tables.grid, lambda: [do.copy, do.edit_text, None, *menus.table_entries(do)]
        )
        box_hint = self.tr(
            "Drag on the paper to draw a box; with Shift, to select several. Tab goes to the next "
            "box, the arrow keys move it, and Enter edits its text."
        )
        table_hint = self.tr(
            "Drag around text to make it a table. Drag a line to move it; click in the green strip "
            "above or beside a table to add one."
        )
        area_hint = self.tr(
            "Drag around each place to read or ignore in a batch. Double-click to rename one."
        )
        template = [do.delete, do.open_template, do.save_template]
        return {
            do.select_mode: _Mode(TextTool(self._bench), "", [], text_menu),
            do.box_mode: _Mode(
                self.boxes,
                box_hint,
                [
                    do.split_box,
                    do.merge_boxes,
                    do.delete,
                    None,
                    do.show_order,
                    do.earlier,
                    do.later,
                    do.kind.menuAction(),
                ],
                [do.edit_text, None, *menus.box_entries(do)],
            ),
            do.table_mode: _Mode(
                self.tables,
                table_hint,
                [
                    do.add_row,
                    do.add_column,
                    do.delete,
                    None,
                    do.merge_cells,
                    do.split_cells,
                    do.not_a_table,
                ],
                [do.delete, *menus.table_entries(do)],
            ),
            do.area_mode: _Mode(self.areas, area_hint, template, template),
            do.table_region: _Mode(self.regions[0], self.tr("Drag around the table."), [], []),
            do.formula_region: _Mode(self.regions[1], self.tr("Drag around the formula."), [], []),
        }

    def _connect(self) -> None:
        do, view = self._context.commands, self._view
        connect(
            {
                do.edit_text: self._edit_text,
                do.edit_line: self._edit_line,
                do.delete: self._delete,
                do.checked: self._mark_checked,
                do.show_order: do.box_mode.trigger,
            }
        )
        self._context.typing_ends.connect(self.proofreader.finish)
        self._context.typing_ends.connect(view.tables.finish_editing)
        do.starting.connect(lambda: view.scan.tool.let_go())
        view.scan.composed.connect(lambda text: self.proofreader.edit(self._passage, text))
        do.modes.triggered.connect(self._enter)
        view.page_shown.connect(self._follow)
        view.cells_selected.connect(self.tables.choose_cells)
        view.selection_changed.connect(self._update_commands)
        view.text.edit_requested.connect(self.proofreader.edit)
        view.tables.typed.connect(self._retype_cell)
        self._bench.parts.pending_changed.connect(self._show_pending)
        menus.give_context_menu(view.scan, lambda: self._modes[do.modes.checkedAction()].menu)

    def _enter(self, action: QAction) -> None:
        do, mode = self._context.commands, self._modes[action]
        self._context.typing_ends.emit()
        self._view.scan.tool.let_go()
        self._view.scan.tool = mode.tool
        do.show_order.setChecked(do.show_order.isChecked() and mode.tool is self.boxes)
        modes = [do.select_mode, do.box_mode, do.table_mode]
        modes += [action] if action not in modes else []
        named = [
            *modes,
            do.show_order,
            do.merge_cells,
            do.split_cells,
            do.save_template,
        ]
        self._view.show_tools(
            [*modes, None, *mode.buttons] if mode.buttons else modes, named, mode.hint
        )
        self._view.scan.setFocus()
        self._view.scan.viewport().update()
        self._update_commands()

    def _follow(self, sheet: Sheet | None) -> None:
        is_same, self._sheet = sheet is self._sheet, sheet
        self.boxes.follow(self._view.page, is_same_sheet=is_same)
        self.tables.follow(self._view.page, is_same_sheet=is_same)
        self._show_pending()
        self._update_commands()
        self.proofreader.follow(sheet)

    def _show_pending(self) -> None:
        self._view.scan.marks.pending = self._bench.parts.pending_on(self._view.sheet)
        self._view.scan.viewport().update()

    def _update_commands(self) -> None:
        do, page, tool = self._context.commands, self._view.page, self._view.scan.tool
        do.modes.setEnabled(page is not None)
        do.checked.setEnabled(page is not None)
        do.checked.setChecked(bool(page and page.checked))
        do.checked.setIconText(
            self.tr("Checked") if page and page.checked else self.tr("Mark as checked")
        )
        self.boxes.update_commands(tool is self.boxes)
        self.tables.update_commands(tool is not self.boxes)
        do.edit_line.setEnabled(bool(self._passage))
        do.edit_text.setEnabled(bool(self._passage) or self._view.tables.has_selection)
        do.delete.setEnabled(tool.can_delete)
        do.save_template.setEnabled(bool(self.areas.areas))
        self._bench.corrections.update_commands()

    @property
    def _passage(self) -> range:
        is_boxing = self._view.scan.tool is self.boxes and self.boxes.chosen
        return self.boxes.passage if is_boxing else self._view.passage

    def _delete(self) -> None:
        self._view.scan.tool.delete()

    def _edit_text(self) -> None:
        if self._view.tables.has_selection and (
            self._view.tables.grid.hasFocus() or not self._passage
        ):
            self._view.tables.edit_current()
        else:
            self.proofreader.edit(self._passage)

    def _edit_line(self) -> None:
        page, start = self._bench.page, self._passage.start
        lines = (words_of(page, index) for index in range(len(page.lines)))
        self.proofreader.edit(next(words for words in lines if start in words))

    def _mark_checked(self) -> None:
        self._bench.edit(
            self.tr("marking the page"), lambda page: mark_checked(page, not page.checked)
        )

    def _retype_cell(self, table: int, cell: int, text: str) -> None:
        block = [i for i, block in enumerate(self._bench.page.blocks) if block.table][table]
        self._bench.edit(self.tr("typing"), lambda page: retype_cell(page, block, cell, text))
