"""Reading files one after another, and writing each as soon as it is read."""

import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Protocol

from pagelift._batch.inputs import Input, Originals
from pagelift._batch.order import Order, Remark, Result
from pagelift._client import Client, Job
from pagelift._exports.formats import Format, file_paths
from pagelift._files import writing
from pagelift._formats import is_copy
from pagelift._keeping.copies import open_copy
from pagelift._packed import PackedPage, pack
from pagelift._problems import UNAVAILABLE, Code, Problem, ProblemError
from pagelift._protocol import (
    CountPages,
    Export,
    Exported,
    PageCount,
    PageRead,
    ReadFile,
    ReadOptions,
    ReadPage,
    SourceFile,
)
from pagelift._wording import printable

_AHEAD = 3  # pages in the engine's queue, so that it never waits for an export


class Host(Protocol):
    """What the front ends do differently. Raising CancelledError ends the batch."""

    def prepare(self, options: ReadOptions) -> ReadOptions:
        """Called before a page is queued: provide the models, or wait while paused."""

    def recall(self, item: Input, page_count: int) -> Sequence[PackedPage]:
        """The file's pages that need no reading."""

    def keep(self, item: Input, page: PackedPage) -> None: ...

    def advance(self, item: Input, pages_done: float, page_count: int) -> None: ...

    def deliver(self, order: Export) -> Exported: ...


@dataclass(eq=False)
class _Work:
    """One file on its way."""

    item: Input
    file: SourceFile
    name: str
    page_count: int = 0
    wanted: int = 0
    pages: list[PackedPage] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    is_skipped: bool = False
    scratch: tempfile.TemporaryDirectory[str] | None = None

    def fail(self, problem: Problem, page: int | None = None) -> None:
        self.remarks.append(Remark(problem, page=page, is_failure=True))


def check_destination(order: Order) -> None:
    """Tried first, so that nobody waits for results that cannot be kept."""
    if destination := order.destination:
        with writing(destination):
            destination.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=destination).close()


class Runner:
    def __init__(
        self, engine: Client, order: Order, host: Host, password: str | None = None
    ) -> None:
        self._engine, self._order, self._host, self._password = engine, order, host, password
        self._queued: deque[tuple[_Work, int, Job | None]] = deque()
        self._originals = Originals(())

    def run(
        self, items: Iterable[Input], originals: Iterable[Path]
    ) -> Iterator[tuple[Input, Result]]:
        """Raises ProblemError if the backend or the destination is unusable."""
        self._originals = Originals(originals)
        check_destination(self._order)
        try:
            for step in chain.from_iterable(map(self._steps, items)):
                self._queued.append(step)
                while len(self._queued) > _AHEAD or self._is_next_ready():
                    yield from self._take_next()
            while self._queued:
                yield from self._take_next()
        finally:
            self.interrupt()
            self._queued.clear()

    def interrupt(self) -> None:
        """From any thread. `run` then raises CancelledError, at the latest through its host."""
        self._engine.cancel([job for _, _, job in reversed(self._queued.copy()) if job])

    def _steps(self, item: Input) -> Iterator[tuple[_Work, int, Job | None]]:
        """A job for each page to read, and then the file's end, which has none."""
        work = _Work(item, SourceFile.at(item.path, self._password), printable(item.path.name))
        try:
            numbers = self._begin(work)
        except ProblemError as error:
            work.fail(error.problem)
            numbers = []
        for number in numbers:
            request = ReadPage(work.file, number, self._host.prepare(self._order.reading))
            yield work, number, self._engine.submit(request, partial(self._advance, work))
        yield work, 0, None

    def _begin(self, work: _Work) -> list[int]:
        """Returns the numbers of the pages to read."""
        if self._order.skip_existing and self._has_outputs(work.item):
            work.is_skipped = True
            return []
        known: dict[int, PackedPage] = {}
        if is_copy(work.item.path):
            work.scratch = tempfile.TemporaryDirectory(
                prefix="pagelift-", ignore_cleanup_errors=True
            )
            copy = open_copy(work.item.path, Path(work.scratch.name))
            work.file, work.name = SourceFile.at(copy.scan, self._password), copy.name
            work.page_count, known = copy.page_count, {page.number: page for page in copy.pages}
        else:
            counting = self._engine.submit(CountPages(work.file))
            self._engine.hurry(counting)
            work.page_count = counting.result(PageCount).count
        known |= {page.number: page for page in self._host.recall(work.item, work.page_count)}
        numbers = self._chosen_pages(work.page_count)
        work.wanted, work.pages = len(numbers), [known[n] for n in numbers if n in known]
        return [number for number in numbers if number not in known]

    def _has_outputs(self, item: Input) -> bool:
        # A template's rows need every file, since their sheet is written whole.
        return not self._order.row_formats and all(
            file_paths(self._path(item, kind), kind, 1)[0].exists() for kind in self._order.formats
        )

    def _chosen_pages(self, count: int) -> list[int]:
        """A range may run past the end, so that one option suits files of different lengths."""
        ranges, template = self._order.pages or ((1, count),), self._order.template
        numbers = [n for n in range(1, count + 1) if any(a <= n <= b for a, b in ranges)]
        if not numbers:
            raise ProblemError(Code.NO_SUCH_PAGE, page=ranges[0][0], last=count)
        if template and template.fields and "pdf" not in self._order.formats:
            named = [area for area in template.areas if area.name]
            return [n for n in numbers if any(area.is_on(n) for area in named)] or numbers[:1]
        return numbers

    def _advance(self, work: _Work, share: float) -> None:
        self._host.advance(work.item, len(work.pages) + share, work.wanted)

    def _is_next_ready(self) -> bool:
        return bool(self._queued) and ((job := self._queued[0][2]) is None or job.outcome.done())

    def _take_next(self) -> Iterator[tuple[Input, Result]]:
        work, number, job = self._queued[0]
        if job:
            self._take_page(work, number, job)
        else:
            yield work.item, self._finish(work)
        self._queued.popleft()

    def _take_page(self, work: _Work, number: int, job: Job) -> None:
        try:
            answer = job.result(PageRead)
        except ProblemError as error:
            if error.problem.code in UNAVAILABLE:
                raise
            work.fail(error.problem, number)
            return
        work.remarks += map(Remark, answer.notices)
        work.pages.append(pack(answer.page))
        self._host.keep(work.item, work.pages[-1])
        self._advance(work, 0.0)

    def _finish(self, work: _Work) -> Result:
        if work.is_skipped:
            return Result(state="skipped")
        work.pages.sort(key=lambda page: page.number)
        work.remarks += [
            Remark(warning=warning, page=page.number, is_failure=warning == "partly-damaged")
            for page in work.pages
            for warning in page.warnings
        ]
        pages, values = work.pages, None
        if pages and (template := self._order.template):
            pages = [pack(template.without_ignored(page.unpack())) for page in pages]
            values = template.values([page.unpack() for page in pages])
        for kind in self._order.file_formats if pages else ():
            self._write(work, kind, pages)
        if work.scratch:
            work.scratch.cleanup()
        return Result(
            state="failed" if any(remark.is_failure for remark in work.remarks) else "done",
            page_count=work.page_count,
            pages_read=len(work.pages),
            remarks=tuple(work.remarks),
            values=values,
        )

    def _write(self, work: _Work, kind: Format, pages: Sequence[PackedPage]) -> None:
        template, path = self._order.template, self._path(work.item, kind)
        if template and template.fields and kind != "pdf":
            pages = [pack(template.within_named(page.unpack())) for page in pages]
        # The scan that a copy was made of may well lie beside it.
        scan = [os.fsencode(work.item.path.parent / Path(work.name).name)] if work.scratch else []
        file = ReadFile(work.file, work.name, tuple(pages))
        export = Export(
            (file,),
            kind,
            self._order.exporting,
            os.fsencode(path),
            encoded_originals=(*self._originals.near(path), *scan),
        )
        try:
            work.remarks += map(Remark, self._host.deliver(export).notices)
        except ProblemError as error:
            remark = Remark(error.problem, is_failure=error.problem.code != Code.NO_TABLES)
            work.remarks += [remark] if remark not in work.remarks else []

    def _path(self, item: Input, kind: Format) -> Path:
        return (self._order.destination or Path()) / item.base.with_name(f"{item.base.name}.{kind}")
