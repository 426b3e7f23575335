"""Every way out: the clipboard and exported files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from pagelift._document import Document, Table, document_text
from pagelift._exports.csv import delimited
from pagelift._exports.formats import ExportOptions, Format, export, file_paths
from pagelift._exports.html_table import to_html_table
from pagelift._files import write_atomically
from pagelift._problems import Code, Problem
from pagelift._wording import printable
from pagelift_app.window import dialogs, wording
from pagelift_app.window.background import Courier
from pagelift_app.window.export_dialog import ExportDialog, local_delimiter
from pagelift_app.window.preferences import Preferences
from pagelift_app.window.workspace import OpenDocument, Sheet, Workspace

_Wish = tuple[Sequence[Sheet], Callable[[], None]]


class Output(QObject):
    said = Signal(str)
    failed = Signal(str)

    def __init__(
        self, window: QWidget, workspace: Workspace, courier: Courier, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.keep_line_breaks = False
        self._window, self._workspace = window, workspace
        self._courier, self._preferences = courier, preferences
        self._wishes: dict[str, _Wish] = {}
        workspace.queue_changed.connect(self._grant_wishes)

    def copy_selection(self, selection: str | Table) -> None:
        self._wishes.pop("copy", None)
        data = QMimeData()
        if isinstance(selection, str):
            data.setText(selection)
        else:
            data.setText(delimited(selection, "\t", "\n").removesuffix("\n"))
            data.setHtml(to_html_table(selection))
        QApplication.clipboard().setMimeData(data)
        is_text = isinstance(selection, str)
        self.said.emit(
            self.tr("Copied the selection.") if is_text else self.tr("Copied the cells.")
        )

    def copy_sheets(self, sheets: Sequence[Sheet]) -> None:
        def copy() -> None:
            if not (text := document_text(_as_read(sheets), self.keep_line_breaks)):
                self.said.emit(self.tr("There is no text to copy."))
                return
            QApplication.clipboard().setText(text)
            is_page = len(sheets) == 1
            self.said.emit(
                self.tr("Copied the page.") if is_page else self.tr("Copied the document.")
            )

        self._once_read(
            "copy", sheets, copy, self.tr("The text will be copied as soon as it is read.")
        )

    def export(self, document: OpenDocument, folder: Path, kind: Format | None = None) -> None:
        def choose_format() -> None:
            if not (result := _as_read(document.sheets)).pages:
                return
            dialog = ExportDialog(
                self._window,
                result,
                kind or self._preferences.text("format", "txt"),
                self._preferences.text("delimiter", local_delimiter()),
            )
            dialog.accepted.connect(lambda: self._choose_path(result, dialog, folder))
            dialogs.open_once(dialog)

        waiting = self.tr("Export will go on as soon as every page is read.")
        self._once_read("export", document.sheets, choose_format, waiting)

    def _once_read(
        self, name: str, sheets: Sequence[Sheet], act: Callable[[], None], waiting: str
    ) -> None:
        self._wishes[name] = sheets, act
        self._grant_wishes()
        if name in self._wishes:
            self.said.emit(waiting)

    def _grant_wishes(self) -> None:
        for name, (sheets, act) in list(self._wishes.items()):
            if any(sheet.is_pending for sheet in reversed(sheets)):
                continue
            del self._wishes[name]
            if sheets[0].document in self._workspace.documents:
                act()
                self._mention_gaps(sheets)

    def _mention_gaps(self, sheets: Sequence[Sheet]) -> None:
        if gaps := [sheet for sheet in sheets if sheet.page is None]:
            message = self.tr("{name}: {count} of {total} pages were not read and are left out.")
            name = sheets[0].document.name
            self.failed.emit(message.format(name=name, count=len(gaps), total=len(sheets)))

    def _choose_path(self, document: Document, choice: ExportDialog, folder: Path) -> None:
        kind = choice.kind
        options = ExportOptions(
            keep_line_breaks=self.keep_line_breaks,
            delimiter=choice.delimiters.currentData(),
            join_tables=choice.join.isChecked(),
        )
        self._preferences.set("format", kind)
        if kind == "csv":
            self._preferences.set("delimiter", options.delimiter)
        dialog = QFileDialog(self._window, self.tr("Export"), str(folder), f"*.{kind}")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(kind)
        dialog.selectFile(f"{Path(document.source).stem}.{kind}")
        dialog.accepted.connect(
            lambda: self._courier.run(
                partial(export, document, kind, options),
                partial(self._place, Path(dialog.selectedFiles()[0]), kind),
                partial(self._fail, document.source),
            )
        )
        dialogs.open_once(dialog)

    def _place(self, path: Path, kind: Format, contents: Sequence[bytes]) -> None:
        paths = (
            [path] if len(contents) == 1 else file_paths(path.with_suffix(""), kind, len(contents))
        )
        originals = {os.path.realpath(d.file.path) for d in self._workspace.documents}
        write = partial(self._write, dict(zip(paths, contents, strict=True)))
        if clash := next((p for p in paths if os.path.realpath(p) in originals), None):
            self._fail("", Problem(Code.WOULD_OVERWRITE_INPUT, {"path": printable(clash)}))
        # The file dialog has asked only about the name that was typed.
        elif taken := [p.name for p in paths if p != path and os.path.lexists(p)]:
            question = self.tr("Replace these files?") + "\n\n" + "\n".join(taken[:10])
            dialogs.confirm(self._window, question, self.tr("Replace"), write)
        else:
            write()

    def _write(self, files: dict[Path, bytes]) -> None:
        def write() -> None:
            for path, content in files.items():
                write_atomically(path, content)

        first = next(iter(files))
        message = (
            self.tr("Saved {path}.")
            if len(files) == 1
            else self.tr("Saved {count} files in {folder}.")
        )
        message = message.format(path=first, count=len(files), folder=first.parent)
        self._courier.run(
            write,
            lambda _: self.said.emit(message),
            partial(self._fail, first.name),
            outlives_window=True,
        )

    def _fail(self, name: str, problem: Problem) -> None:
        self.failed.emit(wording.describe(problem, name))


def _as_read(sheets: Sequence[Sheet]) -> Document:
    return Document(source=sheets[0].document.name, pages=tuple(s.page for s in sheets if s.page))
