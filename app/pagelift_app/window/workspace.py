"""The open documents, and the reading of their pages."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagelift._client import Job
from pagelift._document import Page
from pagelift._problems import Code, Problem
from pagelift._protocol import Failed, Outcome, PageRead, ReadOptions, ReadPage, SourceFile
from pagelift_app.window import wording
from pagelift_app.window.background import Helper


class State(Enum):
    WAITING = auto()
    READING = auto()
    READ = auto()
    FAILED = auto()
    STOPPED = auto()


@dataclass(eq=False)
class Sheet:
    """A page of an open document, read or not."""

    document: "OpenDocument" = field(repr=False)
    number: int
    state: State = State.WAITING
    options: ReadOptions = field(default_factory=ReadOptions)
    page: Page | None = None
    problem: Problem | None = None

    @property
    def name(self) -> str:
        return wording.page_name(self.document.name, self.number, len(self.document.sheets))

    @property
    def quarter_turns(self) -> int:
        """How far it is shown turned clockwise from its source."""
        if self.page is None:
            return self.options.quarter_turns or 0
        (a, _, _), (d, _, _), _ = self.page.transform
        return round(-math.atan2(d, a) / (math.pi / 2)) % 4

    @property
    def is_pending(self) -> bool:
        return self.state in (State.WAITING, State.READING)


class OpenDocument:
    def __init__(self, file: SourceFile, name: str, page_count: int) -> None:
        self.file, self.name = file, name
        self.sheets = [Sheet(self, number) for number in range(1, page_count + 1)]


class Workspace(QObject):
    added = Signal(OpenDocument)
    removed = Signal(OpenDocument)
    sheet_changed = Signal(Sheet)
    queue_changed = Signal()
    """Reading has advanced, or many sheets have changed their state at once."""
    models_needed = Signal()

    def __init__(self, engine: Helper) -> None:
        super().__init__()
        self.documents: list[OpenDocument] = []
        self._engine = engine
        self._jobs: dict[Sheet, Job] = {}
        self._on_screen: Sheet | None = None
        self._awaits_models = False
        self._finished, self._share = 0, 0.0

    def sheets(self) -> Iterator[Sheet]:
        return (sheet for document in self.documents for sheet in document.sheets)

    def progress(self) -> tuple[float, int]:
        """Pages done and pages in all, since the queue was last empty."""
        return (
            (self._finished + self._share, self._finished + len(self._jobs))
            if self._jobs
            else (0, 0)
        )

    def add(self, document: OpenDocument) -> None:
        self.documents.append(document)
        self.read(document.sheets)
        self.added.emit(document)

    def remove(self, document: OpenDocument) -> None:
        self.documents.remove(document)
        self.removed.emit(document)
        self._withdraw(document.sheets, State.STOPPED)

    def put_first(self, sheet: Sheet | None) -> None:
        self._on_screen = sheet
        if sheet in self._jobs:
            self._engine.hurry(self._jobs[sheet])

    def read(self, sheets: Iterable[Sheet]) -> None:
        """Read them afresh. What they hold stays until the new result arrives."""
        if not self._jobs:
            self._finished, self._share = 0, 0.0
        for sheet in sheets:
            if sheet in self._jobs:
                self._engine.cancel([self._jobs.pop(sheet)])
            sheet.state, sheet.problem = State.WAITING, None
            if not self._awaits_models:
                self._jobs[sheet] = self._engine.ask(
                    ReadPage(sheet.document.file, sheet.number, sheet.options),
                    partial(self._finish, sheet),
                    partial(self._advance, sheet),
                )
        self.put_first(self._on_screen)
        self.queue_changed.emit()
        if self._awaits_models:
            self.models_needed.emit()

    def rotate(self, sheet: Sheet, quarters: int) -> None:
        sheet.options = replace(sheet.options, quarter_turns=(sheet.quarter_turns + quarters) % 4)
        sheet.page = None  # its boxes would no longer lie on the picture
        self.read([sheet])
        self.sheet_changed.emit(sheet)

    def force_ocr(self, sheets: Iterable[Sheet], force: bool) -> None:
        changed = [sheet for sheet in sheets if sheet.options.force_ocr != force]
        for sheet in changed:
            sheet.options = replace(sheet.options, force_ocr=force)
        self.read(changed)

    def stop(self) -> None:
        self._withdraw(self.sheets(), State.STOPPED)

    def resume(self) -> None:
        """Read the pages that were stopped, or that wait for the models."""
        self._awaits_models = False
        idle = (sheet for sheet in self.sheets() if sheet not in self._jobs)
        unread = [sheet for sheet in idle if sheet.state in (State.STOPPED, State.WAITING)]
        self.read(sorted(unread, key=lambda sheet: sheet is not self._on_screen))

    def _withdraw(self, sheets: Iterable[Sheet], state: State) -> None:
        pending = [sheet for sheet in sheets if sheet.is_pending]
        # Last first, or the engine would start each job just before it is cancelled.
        self._engine.cancel([self._jobs.pop(s) for s in reversed(pending) if s in self._jobs])
        for sheet in pending:
            sheet.state = state
        self.queue_changed.emit()

    def _advance(self, sheet: Sheet, share: float) -> None:
        self._share = share
        if sheet.state != State.READING:
            sheet.state = State.READING
            self.sheet_changed.emit(sheet)
        self.queue_changed.emit()

    def _finish(self, sheet: Sheet, outcome: Outcome) -> None:
        if isinstance(outcome, Failed) and outcome.problem.code == Code.MODELS_MISSING:
            self._awaits_models = True
            self._withdraw(self.sheets(), State.WAITING)
            self.models_needed.emit()
            return
        del self._jobs[sheet]
        self._finished, self._share = self._finished + 1, 0.0
        if isinstance(outcome, PageRead):
            sheet.state, sheet.page = State.READ, outcome.page
        elif isinstance(outcome, Failed):
            sheet.state, sheet.problem = State.FAILED, outcome.problem
        self.sheet_changed.emit(sheet)
        self.queue_changed.emit()
