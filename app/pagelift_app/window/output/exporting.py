"""Exported files, combined PDFs and copies for colleagues."""

import contextlib
import os
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Signal

from pagelift._client import Client
from pagelift._exports.formats import ExportOptions, Format, file_paths
from pagelift._files import is_same_file
from pagelift._formats import COPY_SUFFIX
from pagelift._keeping.copies import Copy, write_copy
from pagelift._problems import CancelledError, Code, Problem
from pagelift._protocol import Export, Exported
from pagelift._wording import printable
from pagelift_app.window import dialogs, look
from pagelift_app.window.background import RENDERER
from pagelift_app.window.banner import Banner
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.output.combine_dialog import CombineDialog
from pagelift_app.window.output.export_dialog import ExportDialog, local_delimiter
from pagelift_app.window.output.table_facts import TableFacts, table_facts
from pagelift_app.window.output.waiting import Waiting
from pagelift_app.window.sheets import OpenDocument

_Result = TypeVar("_Result")
_LONG_EXPORT = 10  # pages


class Exporting(Banner):
    """It shows itself during a long export."""

    became_idle = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._preferences = context, context.preferences
        self._waiting = Waiting(
            context, self.tr("Export will go on as soon as every page is read.")
        )
        self.running = 0
        do = context.commands
        connect({do.export: self.export, do.combine: self._combine, do.save_copy: self._save_copy})

    def export(self, kind: Format | None = None) -> None:
        document = self._context.sheet.document

        def survey() -> None:
            if pages := document.as_read().pages:
                self._context.courier.run(partial(table_facts, pages), choose_format)

        def choose_format(facts: TableFacts) -> None:
            dialog = ExportDialog(
                self._context.window,
                document.name,
                facts,
                kind or self._preferences.text("format", "txt"),
                self._preferences.text("delimiter", local_delimiter()),
            )
            dialog.accepted.connect(lambda: self._choose_path(document, dialog, facts))
            dialogs.open_once(dialog)

        self._waiting.once_read(document.sheets, survey)

    def _choose_path(self, document: OpenDocument, choice: ExportDialog, facts: TableFacts) -> None:
        kind = choice.kind
        options = ExportOptions(
            keep_line_breaks=self._context.commands.keep_line_breaks.isChecked(),
            delimiter=choice.delimiters.currentData(),
            join_tables=choice.join.isChecked(),
        )
        self._preferences.set("format", kind)
        if kind == "csv":
            self._preferences.set("delimiter", options.delimiter)

        def place(path: Path) -> None:
            count = facts.joined_count if options.join_tables else facts.count
            write = partial(self._write, [document], kind, options, path)
            others = [own for own in file_paths(path, kind, count, False) if own != path]
            # The file dialog has asked only about the name that was typed.
            if taken := [own.name for own in others if os.path.lexists(own)]:
                question = self.tr("Replace these files?") + "\n\n" + "\n".join(taken[:10])
                dialogs.confirm(self._context.window, question, self.tr("Replace"), write)
            else:
                write()

        target = self._beside(document, f".{kind}")
        if target == document.path or target.name == document.scan_name:
            target = target.with_stem(self.tr("{name} (searchable)").format(name=target.stem))
        dialogs.choose_target(self._context.window, self.tr("Export"), target, place)

    def _combine(self) -> None:
        dialog = CombineDialog(self._context)

        def choose_path() -> None:
            documents = dialog.documents()
            sheets = [sheet for document in documents for sheet in document.sheets]

            def write(path: Path) -> None:
                # Each has a wait of its own, since the user has named its file already.
                Waiting(self._context, self._waiting.message).once_read(
                    sheets, partial(self._write, documents, "pdf", ExportOptions(), path)
                )

            target = self._beside(documents[0], ".pdf").with_stem(self.tr("Combined"))
            dialogs.choose_target(self._context.window, dialog.windowTitle(), target, write)

        dialog.accepted.connect(choose_path)
        dialogs.open_once(dialog)

    def _write(
        self, documents: Sequence[OpenDocument], kind: Format, options: ExportOptions, path: Path
    ) -> None:
        files = tuple(document.as_read() for document in documents)
        order = Export(
            files,
            kind,
            options,
            os.fsencode(path),
            numbers_single_table=False,
            encoded_originals=self._originals(),
        )
        called_off = threading.Event()

        def write() -> Exported | None:
            for document in documents if kind == "pdf" else ():
                document.check_scan()
            # A process of its own, so that pages go on being drawn.
            with Client(RENDERER) as writer, contextlib.suppress(CancelledError):

                def report(share: float) -> None:
                    self._context.courier.post(partial(self.show_progress, share))
                    if called_off.is_set():
                        writer.cancel([job])

                job = writer.submit(order, report)
                return job.result(Exported)
            return None

        def finish(done: Exported | None) -> None:
            if done:
                self._report([Path(os.fsdecode(own)) for own in done.encoded_paths])
                for notice in done.notices:
                    self._context.warn(notice)

        self._run(write, finish, ", ".join(document.name for document in documents))
        if sum(len(file.pages) for file in files) >= _LONG_EXPORT:
            message = self.tr("Saving {name}…").format(name=printable(path.name))
            self.say(message, look.ACCENT, {self.tr("Cancel"): called_off.set})

    def _save_copy(self) -> None:
        self._context.typing_ends.emit()
        document, window = self._context.sheet.document, self._context.window
        target = self._beside(document, COPY_SUFFIX)
        if target == document.path:
            target = target.with_stem(self.tr("{name} (reviewed)").format(name=target.stem))
        choose = partial(
            dialogs.choose_target,
            window,
            self.tr("Save a Copy"),
            target,
            partial(self._write_copy, document),
        )
        if document.file.password is None:
            choose()
        else:
            caution = self.tr(
                "The scan in the copy stays protected, but its text can be read without the "
                "password."
            )
            dialogs.confirm(window, caution, self.tr("Save a Copy"), choose)

    def _write_copy(self, document: OpenDocument, path: Path) -> None:
        if is_same_file(path, self._originals()):
            self._context.warn(Problem(Code.WOULD_OVERWRITE_INPUT, {"path": printable(path)}))
            return
        records = {sheet.record for sheet in document.sheets if sheet.record}
        copy = Copy(
            document.scan_name, document.file.path, document.page_count, document.as_read().pages
        )

        def write() -> None:
            document.check_scan()
            write_copy(path, copy)

        def saved(_: None) -> None:
            document.copied = records
            self._report([path])

        self._run(write, saved, document.name)

    def _run(
        self, work: Callable[[], _Result], on_done: Callable[[_Result], None], name: str
    ) -> None:
        def end(tell: Callable[[], None]) -> None:
            tell()
            self.running -= 1
            if not self.running:
                self.hide()
                self.became_idle.emit()

        self.running += 1
        self._context.courier.run(
            work,
            lambda result: end(partial(on_done, result)),
            lambda problem: end(partial(self._context.warn, problem, name)),
        )

    def _beside(self, document: OpenDocument, ending: str) -> Path:
        folder = (
            document.path.parent if document.has_own_folder else Path(self._preferences.folder())
        )
        return folder / (Path(document.name).stem + ending)

    def _originals(self) -> tuple[bytes, ...]:
        return tuple(os.fsencode(document.path) for document in self._context.workspace.documents)

    def _report(self, paths: Sequence[Path]) -> None:
        message = (
            self.tr("Saved {path}.")
            if len(paths) == 1
            else self.tr("Saved {count} files in {folder}.")
        )
        self._context.said.emit(
            message.format(path=paths[0], count=len(paths), folder=paths[0].parent)
        )
