"""A batch or a watched folder at work in the window, through the window's one engine."""

import contextlib
import threading
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagelift._batch.inputs import Input
from pagelift._batch.journal import Entry, Journal, Plan
from pagelift._batch.pace import Pace
from pagelift._batch.rows import write_sheets
from pagelift._batch.runner import Runner, check_destination
from pagelift._batch.watching import POLL_SECONDS, Watcher
from pagelift._client import Client
from pagelift._files import Stamp, stamp_of
from pagelift._keeping.store import Identity, Record, digest_of
from pagelift._packed import PackedPage
from pagelift._problems import CancelledError, ProblemError
from pagelift._protocol import Export, Exported, ReadOptions
from pagelift._wording import printable
from pagelift_app.window.background import RENDERER
from pagelift_app.window.context import Context


class Task(QObject):
    """One stretch of work, on a thread of its own. Going on after a pause is a new task."""

    advanced = Signal(Input, float, object)
    """The file in hand, the share of the task that is done, and the seconds left or None."""
    finished_file = Signal(Entry)
    ended = Signal(object)
    """The problem that ended it, or None."""

    def __init__(
        self, context: Context, plan: Plan, journal: Journal, items: Sequence[Input]
    ) -> None:
        super().__init__()
        self._context, self._plan, self._journal, self._items = context, plan, journal, items
        self._stopped = threading.Event()
        self._pace = Pace(len(items))
        self._identities: dict[Input, Identity] = {}
        self._writer: Client | None = None
        self._runner = Runner(context.engine.client, plan.order, self)

    def start(self) -> None:
        self._context.courier.run(
            self._work, self.ended.emit, self.ended.emit, outlives_window=True
        )

    def stop(self) -> None:
        """A file that is being written is finished or removed first."""
        self._stopped.set()
        self._runner.interrupt()

    def prepare(self, options: ReadOptions) -> ReadOptions:
        self._check()
        return replace(options, method=self._context.workspace.method)

    def recall(self, item: Input, page_count: int) -> Sequence[PackedPage]:
        """So a batch exports corrections, and goes on in the middle of a long file."""
        self._check()
        with contextlib.suppress(ProblemError):
            digest = digest_of(item.path)
            self._identities[item] = Identity(
                digest, printable(item.path.name), item.path, page_count
            )
            return [record.page for record in self._context.store.load(digest)[0]]
        return ()

    def keep(self, item: Input, page: PackedPage) -> None:
        # The batch's own outputs are what counts, and their failure is reported.
        with contextlib.suppress(ProblemError, KeyError):
            self._context.store.save(self._identities[item], [Record(page)], replace=False)
            self._context.store.flush()

    def advance(self, item: Input, pages_done: float, page_count: int) -> None:
        def show() -> None:
            self._pace.advance(item, pages_done, page_count)
            self.advanced.emit(item, self._pace.share, self._pace.seconds_left)

        self._context.courier.post(show)

    def deliver(self, order: Export) -> Exported:
        writer = self._writer = self._writer or Client(RENDERER)
        job = writer.submit(
            order, lambda _: writer.cancel([job]) if self._stopped.is_set() else None
        )
        return job.result(Exported)

    def _work(self) -> None:
        try:
            with contextlib.suppress(CancelledError):
                check_destination(self._plan.order)
                if folder := self._plan.watched:
                    self._watch(Watcher(folder, self._plan.order.destination))
                else:
                    stamps = {item: stamp_of(item.path) for item in self._items}
                    self._read(stamps, [item.path for item in self._plan.inputs])
        finally:
            if self._writer:
                self._writer.close()

    def _watch(self, watcher: Watcher) -> None:
        while not self._stopped.wait(POLL_SECONDS):
            if ready := watcher.ready(self._journal.entries, time.monotonic()):
                self._read(ready, watcher.paths)

    def _read(self, stamps: dict[Input, Stamp], originals: Sequence[Path]) -> None:
        last = next(reversed(stamps), None)
        for item, result in self._runner.run(stamps, originals):
            self._identities.pop(item, None)
            self._journal.add(entry := Entry(item, stamps[item], result))
            self._context.courier.post(partial(self._announce, entry))
            if item != last:  # after the last one, the sheets are all that is left to do
                self._check()
        try:
            write_sheets(self._plan.order, self._journal.results())
        except ProblemError as error:
            if not self._plan.watched:
                raise
            # Someone may have the sheet open in Excel; the next file brings it up to date.
            self._context.courier.post(partial(self._context.warn, error.problem))

    def _announce(self, entry: Entry) -> None:
        self._pace.finish(entry.item)
        self.finished_file.emit(entry)

    def _check(self) -> None:
        if self._stopped.is_set():
            raise CancelledError
