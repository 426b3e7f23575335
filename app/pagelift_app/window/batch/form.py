"""Choosing what a batch reads or which folder is watched, and what is written where."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
)

from pagelift._batch.inputs import gather
from pagelift._batch.journal import Plan
from pagelift._batch.order import Order
from pagelift._batch.runner import check_destination
from pagelift._batch.templates import load_template
from pagelift._exports.formats import ExportOptions, Format
from pagelift._problems import Code, Problem, ProblemError
from pagelift._wording import printable
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.context import Context
from pagelift_app.window.opening.intake import paths_in
from pagelift_app.window.output.export_dialog import local_delimiter


class BatchForm(QDialog):
    planned = Signal(Plan)
    opening_preferred = Signal(list)

    def __init__(self, context: Context, paths: Sequence[Path], *, is_watch: bool) -> None:
        super().__init__(context.window)
        self._context, self._preferences, self._is_watch = context, context.preferences, is_watch
        self._paths: list[Path] = []
        self.setWindowTitle(self.tr("Watch a Folder") if is_watch else self.tr("Read a Batch"))
        self.setAcceptDrops(True)
        self.source = QLineEdit(readOnly=True, placeholderText=self.tr("Drop a folder here"))
        self.destination = QLineEdit()
        self.template = QLineEdit(
            placeholderText=self.tr("None: read whole pages"), clearButtonEnabled=True
        )
        self.formats = self._format_boxes()
        self.skip_existing = QCheckBox(self.tr("S&kip files whose results are already there"))
        self.advice = Banner()
        self._buttons = dialogs.buttons(self, self.tr("Start"))
        if paths:
            instead = self._buttons.addButton(
                self.tr("Open Them Instead"), QDialogButtonBox.ButtonRole.ResetRole
            )
            instead.clicked.connect(self._open_instead)
        self._place_parts()
        self.choose(paths)

    def choose(self, paths: Sequence[Path]) -> None:
        self._paths = list(paths[:1] if self._is_watch else paths)
        if len(self._paths) > 1:
            self.source.setText(
                self.tr("{name} and {count} more").format(
                    name=printable(paths[0].name), count=len(paths) - 1
                )
            )
        elif paths:
            self.source.setText(printable(paths[0]))
        if paths and not self.destination.isModified():
            home = paths[0] if len(paths) == 1 and paths[0].is_dir() else paths[0].parent
            self.destination.setText(str(home / self.tr("Pagelift results")))

    def accept(self) -> None:
        formats = tuple(kind for kind, box in self.formats.items() if box.isChecked())
        destination = Path(self.destination.text().strip()).expanduser()
        if not (self._paths and formats and destination.is_absolute()):
            self._advise(
                self.tr("Choose the scans, at least one format, and a folder for the results.")
            )
        elif (
            self._is_watch
            and "pdf" in formats
            and destination.resolve() == self._paths[0].resolve()
        ):
            self._advise(
                self.tr("The searchable PDFs would be read again; choose another folder for them.")
            )
        else:
            self._preferences.set("batch-formats", " ".join(formats))
            self._plan(formats, destination)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dialogs.accept_as_copy(event, bool(paths_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.choose(paths_in(event.mimeData()))
        dialogs.accept_as_copy(event, True)

    def _plan(self, formats: tuple[Format, ...], destination: Path) -> None:
        paths, template = self._paths, self.template.text().strip()
        order = Order(
            formats=formats,
            encoded_destination=os.fsencode(destination),
            exporting=ExportOptions(
                keep_line_breaks=self._context.commands.keep_line_breaks.isChecked(),
                delimiter=self._preferences.text("delimiter", local_delimiter()),
            ),
            skip_existing=self.skip_existing.isChecked(),
        )

        def plan() -> Plan:
            full = replace(order, template=load_template(Path(template)) if template else None)
            inputs = () if self._is_watch else tuple(gather(paths, destination)[0])
            if not (os.path.isdir(paths[0]) if self._is_watch else inputs):  # noqa: PTH112
                raise ProblemError(Code.NO_SCANS_IN_FOLDER, name=printable(paths[0].name))
            check_destination(full)
            watched = os.fsencode(paths[0]) if self._is_watch else None
            return Plan(order=full, inputs=inputs, encoded_watched=watched)

        def refuse(problem: Problem) -> None:
            self._buttons.setEnabled(True)
            self._advise(wording.describe(problem, printable(Path(template).name)))

        self._buttons.setEnabled(False)
        self._context.courier.run(plan, self._hand_over, refuse, owner=self)

    def _hand_over(self, plan: Plan) -> None:
        super().accept()
        self.planned.emit(plan)

    def _advise(self, message: str) -> None:
        self.advice.say(message, look.WARNING, {})

    def _open_instead(self) -> None:
        self.reject()
        self.opening_preferred.emit(self._paths)

    def _format_boxes(self) -> dict[Format, QCheckBox]:
        names: dict[Format, str] = {
            "pdf": self.tr("Searchable PDF"),
            "txt": self.tr("Plain text"),
            "docx": "Word",
            "xlsx": self.tr("Excel tables"),
            "csv": self.tr("CSV tables"),
            "md": "Markdown",
            "json": "JSON",
            "hocr": "hOCR",
        }
        chosen = self._preferences.text("batch-formats", "pdf txt").split()
        boxes = {kind: QCheckBox(name) for kind, name in names.items()}
        for kind, box in boxes.items():
            box.setChecked(kind in chosen)
        return boxes

    def _place_parts(self) -> None:
        start = self._preferences.folder()
        scans = {
            self.tr("Folder…"): lambda: dialogs.choose_folder(
                self, self.windowTitle(), start, lambda path: self.choose([path])
            )
        }
        if not self._is_watch:
            scans[self.tr("Files…")] = partial(dialogs.choose_scans, self, start, self.choose)
        results = partial(
            dialogs.choose_folder,
            self,
            self.tr("Folder for the results"),
            start,
            partial(_enter, self.destination),
        )
        template = partial(
            dialogs.choose_file,
            self,
            self.tr("Template"),
            self._preferences.text("template", start),
            "json",
            partial(_enter, self.template),
        )
        grid = QGridLayout()
        for index, box in enumerate(self.formats.values()):
            grid.addWidget(box, *divmod(index, 4))
        form = QFormLayout(self)
        form.setSpacing(10)
        _add_row(form, self.tr("Scans:"), self.source, scans)
        form.addRow(self.tr("Formats:"), grid)
        _add_row(form, self.tr("Results in:"), self.destination, {self.tr("Choose…"): results})
        _add_row(form, self.tr("Template:"), self.template, {self.tr("Choose…"): template})
        form.addRow("", self.skip_existing)
        form.addRow(self.advice)
        form.addRow(self._buttons)
        self.setMinimumWidth(640)


def _enter(field: QLineEdit, path: Path) -> None:
    field.setText(str(path))
    field.setModified(True)


def _add_row(
    form: QFormLayout, label: str, field: QLineEdit, choices: Mapping[str, Callable[[], object]]
) -> None:
    row = QHBoxLayout()
    row.addWidget(field, 1)
    field.setAcceptDrops(False)  # the form takes a dropped folder, wherever it lands
    field.setAccessibleName(label)
    for text, choose in choices.items():
        row.addWidget(dialogs.button(text, choose))
    form.addRow(label, row)
