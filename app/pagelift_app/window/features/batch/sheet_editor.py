"""Correcting a batch's rows, and keeping its sheet, its journal and the stored pages in step."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from pagelift._core.batch.documents import rows_anew, with_correction
from pagelift._core.batch.field_sheet import FileRow, rows_of, update_sheets
from pagelift._core.batch.inputs import Input
from pagelift._core.batch.journal import FileRecord, Journal
from pagelift._core.batch.options import BatchOptions
from pagelift._core.batch.results import SheetRow
from pagelift._core.document.fields import Field
from pagelift._core.document.packed import pack
from pagelift._core.errors import Problem, ProblemError
from pagelift._core.files import printable
from pagelift._core.storage.store import DocumentIdentity, Store
from pagelift_app.window.session.background import TaskRunner
from pagelift_app.window.session.history import History
from pagelift_app.window.session.open_document import OpenPage, OpenSource
from pagelift_app.window.session.workspace import Workspace

_FOLLOW_DELAY = 300  # milliseconds


class SheetEditor(QObject):
    changed = Signal()
    written = Signal(object)
    """The problem that kept a correction from the sheet, or None."""
    noticed = Signal(Problem)
    corrected = Signal(FileRow, str)
    """In this column, by a step or by undoing one."""

    def __init__(
        self,
        workspace: Workspace,
        history: History,
        store: Store,
        tasks: TaskRunner,
        batch: BatchOptions,
        journal: Journal,
    ) -> None:
        super().__init__()
        self._workspace, self._store, self._tasks = workspace, store, tasks
        self.batch, self._journal, self._history = batch, journal, history
        self.steps = QUndoStack(self)
        self.is_unwritten = False
        """The sheet lacks a correction."""
        self._is_writing = self._is_stale = self._is_putting = False
        self._edited: set[OpenSource] = set()
        self._follow_soon = QTimer(self, singleShot=True, interval=_FOLLOW_DELAY)
        self._follow_soon.timeout.connect(self._follow)
        workspace.records_changed.connect(self._note_edits)

    def rows(self) -> list[FileRow]:
        return rows_of(self.batch, self._journal.results())

    def identity_of(self, item: Input) -> DocumentIdentity:
        result = self._journal.records[item].result
        name = printable(item.path.name)
        return DocumentIdentity(result.digest, name, item.path, result.page_count)

    def correct(self, row: FileRow, column: str, field: Field) -> None:
        if field != (earlier := row.row.fields.get(column)):
            self.steps.push(_Step(partial(self._set, row, column), earlier, field))

    def write(self) -> None:
        """One at a time; corrections that are made meanwhile go into the next."""
        self.is_unwritten = self._is_stale = True
        if not self._is_writing:
            self._is_writing, self._is_stale = True, False
            work = partial(update_sheets, self.batch, self._journal, self._tell)
            self._tasks.run(work, self._finish, self._finish, owner=self, outlives_window=True)

    def _tell(self, notice: Problem) -> None:
        self._tasks.post(partial(self.noticed.emit, notice))

    def _finish(self, problem: Problem | None) -> None:
        self._is_writing = False
        if self._is_stale:
            self.write()
        else:
            self.is_unwritten = problem is not None
            self.written.emit(problem)

    def _set(self, row: FileRow, column: str, field: Field | None) -> None:
        record = self._journal.records[row.item]
        if record.result.is_forgotten:
            self.changed.emit()
            return
        rows = list(record.result.sheet_rows(self.batch.columns))
        earlier = rows[row.place].fields
        fields = {name: own for name, own in (earlier | {column: field}).items() if own}
        rows[row.place] = replace(rows[row.place], fields=fields)
        numbers = {own.page for own in (earlier.get(column), field) if own}
        self._put_on_pages(self.identity_of(row.item), numbers, column, field)
        self._take_rows(record, rows)
        self.corrected.emit(row, column)

    def _take_rows(self, record: FileRecord, rows: Sequence[SheetRow]) -> None:
        with contextlib.suppress(ProblemError):  # the sheet is what counts
            self._journal.add(replace(record, result=replace(record.result, rows=tuple(rows))))
        self.changed.emit()
        self.write()

    def _put_on_pages(
        self, identity: DocumentIdentity, numbers: set[int], column: str, field: Field | None
    ) -> None:
        """So that the Fields tab and later batches have it too."""
        with contextlib.suppress(ProblemError):
            corrected = [
                replace(
                    own, page=pack(with_correction(self.batch, own.page.unpack(), column, field))
                )
                for own in self._store.load(identity.digest)[0]
                if own.page.number in numbers
            ]
            if corrected:
                self._store.save(identity, corrected)
            shown = {
                open_page: record
                for source in self._workspace.sources
                if source.digest == identity.digest
                for record in corrected
                for open_page in source.pages_showing(record.page.number)
            }
            if shown:
                self._is_putting = True
                self._history.correct(self.tr("correcting the sheet"), shown)
                self._is_putting = False

    def _note_edits(self, open_pages: Sequence[OpenPage]) -> None:
        if not self._is_putting:
            self._edited.update(open_page.source for open_page in open_pages)
            self._follow_soon.start()

    def _follow(self) -> None:
        """What is corrected in the main window reaches the sheet as well."""
        sources, self._edited = {own.digest: own for own in self._edited}, set()
        results = [result for _, result in self._journal.results()]
        for record in self._journal.records.copy().values():
            if record.result.rows and (source := sources.get(record.result.digest)):
                pages = {own.source_number: own.record.page for own in source.pages if own.record}
                work = partial(rows_anew, self.batch, results, source.page_count, pages)
                self._tasks.run(work, partial(self._compare, record, source), owner=self)

    def _compare(self, record: FileRecord, source: OpenSource, rows: Sequence[SheetRow]) -> None:
        if self._journal.records.get(record.item) is not record:
            self._note_edits(source.pages)
        elif len(rows) == len(record.result.rows) and tuple(rows) != record.result.rows:
            self._take_rows(record, rows)


class _Step(QUndoCommand):
    def __init__(
        self, put: Callable[[Field | None], None], before: Field | None, after: Field
    ) -> None:
        super().__init__()
        self._put, self._before, self._after = put, before, after

    def redo(self) -> None:
        self._put(self._after)

    def undo(self) -> None:
        self._put(self._before)
