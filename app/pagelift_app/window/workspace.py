"""The open documents, and the reading of their pages."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagelift._client import Job
from pagelift._keeping.store import Record
from pagelift._method import Method
from pagelift._models import supply
from pagelift._packed import pack
from pagelift._problems import Code, Problem
from pagelift._protocol import Failed, Outcome, PageRead, Prepare, ReadOptions, ReadPage
from pagelift_app.window.background import Helper
from pagelift_app.window.sheets import OpenDocument, Sheet, State


def lacks_models(problem: Problem, method: Method) -> bool:
    """Whether a download would help."""
    is_about_models = problem.code in (Code.MODELS_MISSING, Code.END_TO_END_MISSING)
    return is_about_models and bool(supply.missing_for(method))


class Workspace(QObject):
    added = Signal(OpenDocument)
    removed = Signal(OpenDocument)
    records_changed = Signal(list)
    """These sheets of one document were read or corrected."""
    read_again = Signal(Sheet, object)
    """The sheet's earlier record has given way to a new reading."""
    changed = Signal()
    """Anything at all about any sheet, or the progress of reading."""
    noticed = Signal(Problem)
    models_needed = Signal(Method)

    def __init__(self, engine: Helper, method: Method) -> None:
        super().__init__()
        self.documents: list[OpenDocument] = []
        self.current: Sheet | None = None
        self.method = method
        self._engine = engine
        self._jobs: dict[Sheet, Job] = {}
        self._awaited: Method | None = None
        self._finished, self._share = 0, 0.0
        self._warm_up()

    def sheets(self) -> Iterator[Sheet]:
        return (sheet for document in self.documents for sheet in document.sheets)

    def progress(self) -> tuple[float, int]:
        """Pages done and pages in all, since the queue was last empty."""
        if not self._jobs:
            return 0, 0
        return self._finished + self._share, self._finished + len(self._jobs)

    def add(self, document: OpenDocument) -> None:
        self.documents.append(document)
        self.added.emit(document)

    def restore(self, document: OpenDocument, records: Iterable[Record]) -> None:
        """Show what is known of the document, and read the rest."""
        for record in (*document.copied, *records):
            if record.page.number <= document.page_count:
                document.sheets[record.page.number - 1].hold(record)
        document.is_restored = True
        self._read_waiting(document.sheets)

    def remove(self, document: OpenDocument) -> None:
        self.documents.remove(document)
        self.removed.emit(document)
        self._withdraw(document.sheets, State.STOPPED)

    def put_first(self, sheet: Sheet | None) -> None:
        self.current = sheet
        if sheet in self._jobs:
            self._engine.hurry(self._jobs[sheet])

    def put(self, records: Mapping[Sheet, Record]) -> None:
        """A reading that is under way is called off, since it would discard these."""
        self._engine.cancel([self._jobs.pop(sheet) for sheet in records if sheet in self._jobs])
        for sheet, record in records.items():
            sheet.hold(record)
        self.records_changed.emit(list(records))
        self.changed.emit()

    def use(self, method: Method) -> None:
        """For the pages that are not read yet."""
        self.method, self._awaited = method, None
        self._warm_up()
        self.read([sheet for sheet in self.sheets() if sheet.state == State.WAITING])

    def read(self, sheets: Iterable[Sheet]) -> None:
        """Read them afresh. What they hold stays until the new result arrives."""
        if not self._jobs:
            self._finished, self._share = 0, 0.0
        for sheet in sheets:
            if sheet in self._jobs:
                self._engine.cancel([self._jobs.pop(sheet)])
            sheet.state, sheet.problem = State.WAITING, None
            if sheet.document.is_restored and not self._awaited:
                self._jobs[sheet] = self._engine.ask(
                    ReadPage(sheet.document.file, sheet.number, self._options(sheet)),
                    partial(self._finish, sheet),
                    partial(self._advance, sheet),
                )
        self.put_first(self.current)
        self.changed.emit()
        if self._awaited:
            self.models_needed.emit(self._awaited)

    def stop(self) -> None:
        self._withdraw(self.sheets(), State.STOPPED)

    def resume(self) -> None:
        """Read the pages that were stopped, or that wait for the models."""
        self._awaited = None
        for sheet in self.sheets():
            if sheet.state == State.STOPPED:
                sheet.state = State.WAITING
        self._read_waiting(self.sheets())

    def _read_waiting(self, sheets: Iterable[Sheet]) -> None:
        waiting = (s for s in sheets if s.state == State.WAITING and s not in self._jobs)
        self.read(sorted(waiting, key=lambda sheet: sheet is not self.current))

    def _warm_up(self) -> None:
        self._engine.ask(Prepare(ReadOptions(method=self.method)), lambda _: None)

    def _options(self, sheet: Sheet) -> ReadOptions:
        wish = sheet.wish
        method = replace(self.method, backend="end-to-end") if wish.end_to_end else self.method
        return ReadOptions(
            method=method, force_ocr=wish.force_ocr, quarter_turns=wish.quarter_turns
        )

    def _withdraw(self, sheets: Iterable[Sheet], state: State) -> None:
        pending = [sheet for sheet in sheets if sheet.is_pending]
        # Last first, or the engine would start each job just before it is cancelled.
        self._engine.cancel([self._jobs.pop(s) for s in reversed(pending) if s in self._jobs])
        for sheet in pending:
            sheet.state = state
            if sheet.record and state == State.STOPPED:
                sheet.hold(sheet.record)
        self.changed.emit()

    def _advance(self, sheet: Sheet, share: float) -> None:
        self._share, sheet.state = share, State.READING
        self.changed.emit()

    def _finish(self, sheet: Sheet, outcome: Outcome) -> None:
        method = self._options(sheet).method
        if isinstance(outcome, Failed) and lacks_models(outcome.problem, method):
            self._awaited = method
            self._withdraw(self.sheets(), State.WAITING)
            self.models_needed.emit(self._awaited)
            return
        del self._jobs[sheet]
        self._finished, self._share = self._finished + 1, 0.0
        earlier = sheet.record
        if isinstance(outcome, PageRead):
            self.put(
                {sheet: Record(pack(outcome.page), sheet.wish.force_ocr, sheet.wish.quarter_turns)}
            )
            if earlier:
                self.read_again.emit(sheet, earlier)
            for notice in outcome.notices:
                self.noticed.emit(notice)
        elif isinstance(outcome, Failed):
            if earlier:
                sheet.hold(earlier)
            sheet.state, sheet.problem = State.FAILED, outcome.problem
            self.changed.emit()
