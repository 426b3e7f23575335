"""Exporting documents to files, and running whatever else writes one."""

import contextlib
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pagelift._core.errors import CancelledError, ProblemError
from pagelift._core.exports.formats import file_paths, find_old_tables, items_path
from pagelift._core.exports.options import TABLE_FORMATS, ExportOptions, Format
from pagelift._core.exports.plan import ExportPlan, Written
from pagelift._core.exports.redacting import gives_away, report_telling_name
from pagelift._core.files import find_file_on_disk, to_printable
from pagelift._core.ipc.protocol import Export, Exported
from pagelift._core.statements.statement import Statement
from pagelift_app.window.features.export.combine_dialog import CombineDialog
from pagelift_app.window.features.export.deferred_command import DeferredCommand
from pagelift_app.window.features.export.export_dialog import ExportDialog
from pagelift_app.window.features.export.pdf_choices import PdfChoices
from pagelift_app.window.features.export.table_summary import TableSummary, summarise_tables
from pagelift_app.window.features.export.writer_process import WriterProcess
from pagelift_app.window.session.background import TaskRunner
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.notifier import Notifier
from pagelift_app.window.session.open_document import (
    OpenDocument,
    OpenPage,
    redaction_of,
    sources_of,
    to_read_files,
)
from pagelift_app.window.session.preferences import Preferences
from pagelift_app.window.session.workspace import Workspace
from pagelift_app.window.views.statement_pane import describe_verdict
from pagelift_app.window.widgets import dialogs

_Result = TypeVar("_Result")
_OnChosen = Callable[[Format, ExportOptions], object]
LONG_EXPORT = 10  # pages


class Exporter(QObject):
    long_export_began = Signal(str, object)
    """The message to show, and a function that cancels the export."""
    progressed = Signal(float)
    saved = Signal(list)
    became_idle = Signal()
    entries_to_check = Signal()

    def __init__(
        self,
        window: QWidget,
        commands: Commands,
        workspace: Workspace,
        preferences: Preferences,
        tasks: TaskRunner,
        notifier: Notifier,
    ) -> None:
        super().__init__(window)
        self._window, self._commands, self._workspace = window, commands, workspace
        self._preferences, self._tasks, self._notifier = preferences, tasks, notifier
        self._deferred = DeferredCommand(
            self,
            workspace,
            notifier,
            self.tr("The export will continue as soon as every page is read."),
        )
        self.running = 0
        commands.bind({commands.export: self.export, commands.combine: self._combine})

    def export(self, kind: Format | None = None) -> None:
        self.offer(self._workspace.shown_page.document, kind)

    def export_entries(self) -> None:
        """Export a statement's entries, offering the format that they were last exported in."""
        document, kind = (
            self._workspace.shown_page.document,
            self._preferences.text("entry-format", "ofx"),
        )
        self._deferred.run_once_read(
            document.pages, partial(self.offer_formats, document, kind, wants_entries=True)
        )

    def offer(
        self, document: OpenDocument, kind: Format | None = None, then: _OnChosen | None = None
    ) -> None:
        """Ask for a format once the pages are read.

        `then` replaces asking for a file and writing it.
        """
        self._deferred.run_once_read(
            document.pages, partial(self.offer_formats, document, kind, then)
        )

    def offer_formats(
        self,
        document: OpenDocument,
        kind: str | None = None,
        then: _OnChosen | None = None,
        *,
        wants_entries: bool = False,
    ) -> None:
        def choose_format(summary: TableSummary) -> None:
            dialog = ExportDialog(
                self._window,
                document.name,
                summary,
                kind or self._preferences.text("format", "txt"),
                self._preferences,
                PdfChoices(self._preferences, self._tasks, to_read_files(document.pages)),
                wants_entries=wants_entries,
            )
            dialog.accepted.connect(lambda: self._ask_about_doubts(document, dialog, summary, then))
            dialogs.open_once(dialog)

        if pages := [page for file in to_read_files(document.pages) for page in file.pages]:
            self._tasks.run(partial(summarise_tables, pages), choose_format)

    def _ask_about_doubts(
        self,
        document: OpenDocument,
        choice: ExportDialog,
        summary: TableSummary,
        then: _OnChosen | None,
    ) -> None:
        options = choice.options(self._commands.keep_line_breaks.isChecked())
        go_on = partial(then or partial(self._choose_path, document, summary), choice.kind, options)
        statement = summary.statement if options.holds_entries(choice.kind) else None
        self._preferences.set("entry-format" if statement else "format", choice.kind)
        if choice.kind == "csv":
            self._preferences.set("delimiter", options.delimiter)
        # The dialog itself has told of doubtful words. Money and grids are worth asking again.
        check: Callable[[], object]
        if statement and _needs_checking(statement):
            question, check = describe_verdict(statement), self.entries_to_check.emit
        elif (
            not (statement or options.fields)
            and choice.kind in TABLE_FORMATS
            and (summary.doubtful.amounts or summary.doubtful.grids)
        ):
            question, check = choice.describe_doubts(), self._commands.next_amount.trigger
        else:
            go_on()
            return
        answers = {self.tr("Check First"): check} if document.pages[0].is_listed else {}
        dialogs.ask(self._window, question, answers | {self.tr("Export Anyway"): go_on})

    def _choose_path(
        self, document: OpenDocument, summary: TableSummary, kind: Format, options: ExportOptions
    ) -> None:
        def place(path: Path) -> None:
            count = summary.joined_count if options.join_tables else summary.count
            count = count if options.numbers_tables(kind) else 1
            write = partial(self._write, [document], kind, options, path)
            others = [other for other in file_paths(path, kind, count, False) if other != path]
            others += find_old_tables(path, count) if others else []
            others += [items_path(path)] * (options.lists_items and kind == "csv")
            # The file dialog has asked only about the name that was typed.
            if taken := [other.name for other in others if os.path.lexists(other)]:
                question = self.tr("Replace these files?") + "\n\n" + "\n".join(taken[:10])
                dialogs.confirm(self._window, question, self.tr("Replace"), write)
            else:
                write()

        target = self.suggest_target(document, kind)
        target = target.with_name(options.file_name(target.stem, kind))
        dialogs.choose_target(self._window, self.tr("Export"), target, place)

    def suggest_target(self, document: OpenDocument, kind: Format) -> Path:
        """Return the path to suggest for a document's export."""
        target = self.path_beside(document, f".{kind}")
        if (redaction := redaction_of(document.pages)).has_boxes:
            name = self.tr("Document") if gives_away(target.stem, redaction) else target.stem
            target = target.with_stem(self.tr("{name} (redacted)").format(name=name))
        elif (
            target == find_file_on_disk(document.origin.path)
            or target.name == document.origin.scan_name
        ):
            target = target.with_stem(self.tr("{name} (searchable)").format(name=target.stem))
        return target

    def _combine(self) -> None:
        dialog = CombineDialog(self._window, self._workspace, self._preferences, self._tasks)

        def choose_path() -> None:
            documents, options = dialog.documents(), dialog.pdf.apply_to(ExportOptions())
            open_pages = [open_page for document in documents for open_page in document.pages]

            def write(path: Path) -> None:
                # This export waits apart from any other, since the user has named its file already.
                DeferredCommand(
                    self, self._workspace, self._notifier, self._deferred.message
                ).run_once_read(open_pages, partial(self._write, documents, "pdf", options, path))

            target = self.path_beside(documents[0], ".pdf").with_stem(self.tr("Combined"))
            dialogs.choose_target(self._window, dialog.windowTitle(), target, write)

        dialog.accepted.connect(choose_path)
        dialogs.open_once(dialog)

    def _write(
        self, documents: Sequence[OpenDocument], kind: Format, options: ExportOptions, path: Path
    ) -> None:
        open_pages = [open_page for document in documents for open_page in document.pages]
        write = self.prepare_write(open_pages, kind, options, path)
        is_long = len(open_pages) >= LONG_EXPORT or options.tidy or options.compact
        message = self.tr("Saving {name}…").format(name=to_printable(path.name)) if is_long else ""
        self.run_writer(
            write, self._finish, ", ".join(document.name for document in documents), message
        )

    def write_each(
        self, paths: Mapping[OpenDocument, Path], kind: Format, options: ExportOptions
    ) -> None:
        """Write each document to its path.

        A failure does not keep the others from being written.
        """
        jobs = [
            (document.name, self.prepare_write(document.pages, kind, options, paths[document]))
            for document in paths
        ]

        def write(writer: WriterProcess) -> Written:
            done = []
            for index, (name, job) in enumerate(jobs):
                try:
                    done.append(job(writer, index / len(jobs), (index + 1) / len(jobs)))
                except ProblemError as error:
                    self._tasks.post(partial(self._notifier.report, error.problem, name))
            notices = (notice for written in done for notice in written.notices)
            return Written(
                tuple(path for written in done for path in written.encoded_paths), tuple(notices)
            )

        message = self.tr("Saving {count} documents…").format(count=len(jobs))
        self.run_writer(write, self._finish, jobs[0][0], message)

    def prepare_write(
        self, open_pages: Sequence[OpenPage], kind: Format, options: ExportOptions, path: Path
    ) -> Callable[..., Written]:
        """Return a function that writes the pages as they are now, to run on another thread."""
        plan = ExportPlan(
            to_read_files(open_pages),
            kind,
            options,
            os.fsencode(path),
            numbers_single_table=False,
            encoded_originals=self.original_paths(),
            replaces="all",  # the user has been asked
            renumbers=True,
        )

        def write(writer: WriterProcess, start: float = 0, end: float = 1) -> Written:
            for source in sources_of(open_pages) if kind == "pdf" else ():
                source.check_scan()
            written = writer.ask(Export(plan), Exported, start, end).written
            redactions = (file.redaction for file in plan.files)
            telling = report_telling_name(to_printable(path.stem), redactions)
            return Written(written.encoded_paths, (*written.notices, *telling))

        return write

    def _finish(self, done: Written) -> None:
        if done.encoded_paths:
            self.saved.emit([Path(os.fsdecode(path)) for path in done.encoded_paths])
        for notice in done.notices:
            self._notifier.report(notice)

    def run_writer(
        self,
        work: Callable[[WriterProcess], _Result],
        on_done: Callable[[_Result], None],
        name: str,
        message: str,
    ) -> None:
        """Run `work` on a thread, with a writer process.

        `name` names the documents in any error. With a `message`, the user can watch and cancel.
        """
        cancelled = threading.Event()

        def report(share: float) -> None:
            self._tasks.post(partial(self.progressed.emit, share))

        def attempt() -> Callable[[], None]:
            with WriterProcess(report, cancelled) as writer, contextlib.suppress(CancelledError):
                return partial(on_done, work(writer))
            return lambda: None

        self.run_task(attempt, lambda finish: finish(), name)
        if message:
            self.long_export_began.emit(message, cancelled.set)

    def run_task(
        self, work: Callable[[], _Result], on_done: Callable[[_Result], None], name: str
    ) -> None:
        """Run `work` on a thread. The window does not close before it has ended."""

        def end(tell: Callable[[], None]) -> None:
            tell()
            self.running -= 1
            if not self.running:
                self.became_idle.emit()

        about = self._workspace.current_path
        self.running += 1
        self._tasks.run(
            work,
            lambda result: end(partial(on_done, result)),
            lambda problem: end(partial(self._notifier.report, problem, name, about)),
        )

    def path_beside(self, document: OpenDocument, ending: str) -> Path:
        """Return a path named after the document: beside its file, or in the last folder used."""
        origin = document.origin
        origin_folder = find_file_on_disk(origin.path).parent
        folder = origin_folder if origin.has_own_folder else Path(self._preferences.folder())
        return folder / (document.stem + ending)

    def original_paths(self) -> tuple[bytes, ...]:
        """Return the paths of the open files, which no export may overwrite."""
        return tuple(os.fsencode(source.path) for source in self._workspace.sources)


def _needs_checking(statement: Statement) -> bool:
    has_doubts = any(entry.doubts - {"description"} for entry in statement.entries)
    return has_doubts or bool(statement.faults)
