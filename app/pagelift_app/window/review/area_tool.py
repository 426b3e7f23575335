"""Drawing a region template on a page."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from pagelift._batch.templates import Area, Template, load_template, save_template
from pagelift._geometry import Box, Point, Quad
from pagelift._wording import printable
from pagelift_app.window import dialogs, look
from pagelift_app.window.commands import connect
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.review.gestures import GestureTool, cursor_for, handle_at, paint_handles
from pagelift_app.window.view.marks import badge, outline_in

_NONE = -1


class AreaTool(GestureTool):
    """The areas stay when another document is shown, so that they can be tried on it."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.areas: list[Area] = []
        self._chosen = _NONE
        do = bench.context.commands
        connect({do.open_template: self._open, do.save_template: self._save})

    @property
    def can_delete(self) -> bool:
        return self._chosen in self._boxes()

    def delete(self) -> None:
        del self.areas[self._chosen]
        self._choose(_NONE)

    def hover(self, point: Point) -> Qt.CursorShape:
        box = self._boxes().get(self._chosen)
        handle = handle_at(box.quad, point, self._bench.reach) if box else None
        return cursor_for(handle) if handle else Qt.CursorShape.CrossCursor

    def press(self, point: Point, is_extending: bool) -> None:
        box = self._boxes().get(self._chosen)
        if box and self._begin_resizing(box.quad, point, partial(self._resize, self._chosen)):
            return
        self.point_out(point)
        self._begin_rectangle(
            point, lambda box: self._name(Area(box=self._shares(box)), len(self.areas))
        )

    def double_click(self, point: Point) -> None:
        if self._chosen != _NONE:
            self._name(self.areas[self._chosen], self._chosen)

    def point_out(self, point: Point) -> None:
        self._choose(next((i for i, box in self._boxes().items() if box.holds(*point)), _NONE))

    def paint(self, painter: QPainter) -> None:
        for index, box in self._boxes().items():
            name = self.areas[index].name
            colour = look.TABLE if name else look.FAILURE
            outline_in(
                painter, look.polygon(box.quad), colour, width=2, fill=0.15, is_dashed=not name
            )
            above = box.left + 1.5 * self._bench.reach, box.top - 2 * self._bench.reach
            badge(painter, above, name or self.tr("Ignored"), colour)
            if index == self._chosen:
                paint_handles(painter, box.quad, self._bench.reach)
        super().paint(painter)

    def _boxes(self) -> dict[int, Box]:
        page = self._bench.view.page
        return {i: a.on(page) for i, a in enumerate(self.areas) if page and a.is_on(page.number)}

    def _shares(self, box: Box) -> tuple[float, float, float, float]:
        page = self._bench.page
        sizes = (page.width, page.height) * 2
        left, top, right, bottom = (
            round(min(1, max(0, edge / size)), 4) for edge, size in zip(box, sizes, strict=True)
        )
        return left, top, right, bottom

    def _choose(self, index: int) -> None:
        self._chosen = index
        self._bench.view.selection_changed.emit()
        self._bench.view.scan.viewport().update()

    def _resize(self, index: int, quad: Quad) -> None:
        self.areas[index] = replace(self.areas[index], box=self._shares(Box.around(quad)))

    def _name(self, area: Area, place: int) -> None:
        suggestion = area.name or self.tr("Field {number}").format(number=len(self.areas) + 1)
        dialog, number = AreaDialog(self._bench.context.window, suggestion), self._bench.page.number

        def keep() -> None:
            name = dialog.name.text().strip() or suggestion if dialog.read.isChecked() else ""
            self.areas[place : place + 1] = [
                replace(area, name=name, page=number if name else None)
            ]
            self._choose(place)

        dialog.accepted.connect(keep)
        dialogs.open_once(dialog)

    def _open(self) -> None:
        context = self._bench.context

        def take(template: Template) -> None:
            self.areas = list(template.areas)
            self._choose(_NONE)

        def load(path: Path) -> None:
            on_problem = partial(context.warn, name=printable(path.name))
            context.courier.run(partial(load_template, path), take, on_problem)

        start = context.preferences.text("template", context.preferences.folder())
        dialogs.choose_file(context.window, self.tr("Open Template"), start, "json", load)

    def _save(self) -> None:
        context = self._bench.context

        def saved(path: Path) -> None:
            context.preferences.set("template", str(path))
            message = self.tr("Saved {name}. Choose it under File ▸ Read a Batch.")
            context.said.emit(message.format(name=printable(path.name)))

        def save(path: Path) -> None:
            write = partial(save_template, path, tuple(self.areas))
            context.courier.run(write, lambda _: saved(path), context.warn, outlives_window=True)

        start = Path(context.preferences.folder(), self.tr("Template") + ".json")
        dialogs.choose_target(context.window, self.tr("Save Template"), start, save)


class AreaDialog(QDialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Area"))
        self.read = QRadioButton(self.tr("&Read it into the column"))
        self.read.setChecked(True)
        self.ignore = QRadioButton(self.tr("&Ignore it on every page"))
        self.name = QLineEdit(name)
        self.name.setAccessibleName(self.tr("Name of the column"))
        self.read.toggled.connect(self.name.setEnabled)
        form = QFormLayout(self)
        form.addRow(self.read, self.name)
        form.addRow(self.ignore)
        form.addRow(dialogs.buttons(self, self.tr("OK")))
        self.name.selectAll()
        self.name.setFocus()
