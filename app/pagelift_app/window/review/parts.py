"""Asking the engine about a part of a page, ahead of its queue."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import QObject, Signal

from pagelift._client import Job
from pagelift._document import Block, Line
from pagelift._edits.blocks import lines_in
from pagelift._geometry import Box, Quad
from pagelift._protocol import (
    Cancelled,
    Failed,
    FindGrid,
    GridFound,
    Outcome,
    PagePart,
    PartRead,
    ReadPart,
    ReadRegion,
    RegionRead,
)
from pagelift_app.window.context import Context
from pagelift_app.window.sheets import Sheet


class Parts(QObject):
    """An answer is dropped if the page has been turned meanwhile, since it would lie askew."""

    pending_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._pending: dict[Job, tuple[Sheet, Quad]] = {}

    def pending_on(self, sheet: Sheet | None) -> list[Quad]:
        return [quad for own, quad in self._pending.values() if own is sheet]

    def read(self, sheet: Sheet, quad: Quad, on_read: Callable[[Sequence[Line]], object]) -> None:
        """If reading fails, the user is told and `on_read` gets no lines."""
        self._ask(
            sheet,
            ReadPart(self._part(sheet, quad)),
            lambda outcome: on_read(outcome.lines if isinstance(outcome, PartRead) else ()),
        )

    def find_grid(
        self, sheet: Sheet, box: Box, on_found: Callable[[Sequence[Block]], object]
    ) -> None:
        def answered(outcome: Outcome) -> None:
            if isinstance(outcome, GridFound):
                on_found([Block(kind="table", table=outcome.table)])

        assert sheet.page
        self._ask(sheet, FindGrid(self._part(sheet, box.quad), lines_in(sheet.page, box)), answered)

    def read_region(
        self,
        sheet: Sheet,
        box: Box,
        subject: Literal["table", "formula"],
        on_done: Callable[[Sequence[Block]], object],
        on_progress: Callable[[float], object],
    ) -> Job:
        """If reading fails, the user is told and `on_done` gets no blocks."""
        assert sheet.page
        return self._ask(
            sheet,
            ReadRegion(self._part(sheet, box.quad), subject, lines_in(sheet.page, box)),
            lambda outcome: on_done(outcome.blocks if isinstance(outcome, RegionRead) else ()),
            on_progress,
        )

    def cancel(self, job: Job) -> None:
        self._context.engine.cancel([job])
        self._pending.pop(job, None)
        self.pending_changed.emit()

    def _part(self, sheet: Sheet, quad: Quad) -> PagePart:
        assert sheet.page
        method = self._context.workspace.method
        return PagePart(sheet.document.file, sheet.number, sheet.page.transform, quad, method)

    def _ask(
        self,
        sheet: Sheet,
        request: ReadPart | FindGrid | ReadRegion,
        on_outcome: Callable[[Outcome], object],
        on_progress: Callable[[float], object] = lambda _: None,
    ) -> Job:
        def answered(outcome: Outcome) -> None:
            del self._pending[job]
            self.pending_changed.emit()
            if isinstance(outcome, Failed):
                self._context.warn(outcome.problem, sheet.name)
            is_askew = not sheet.page or sheet.page.transform != request.part.transform
            on_outcome(Cancelled() if is_askew else outcome)

        job = self._context.engine.ask(request, answered, on_progress)
        self._context.engine.hurry(job)
        self._pending[job] = sheet, request.part.quad
        self.pending_changed.emit()
        return job
