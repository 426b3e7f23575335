"""Reading files one after another, and writing each as soon as it is read."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from pagelift._core.batch.documents import BatchDocument, DocumentMaker, report_left_out_pages
from pagelift._core.batch.filing import Filer
from pagelift._core.batch.inputs import Input
from pagelift._core.batch.options import BatchOptions
from pagelift._core.batch.outputs import Outputs
from pagelift._core.batch.results import Filed, Remark, Result, make_page_remarks
from pagelift._core.batch.unread_ink import report_unread_ink
from pagelift._core.batch.work import FileInProgress
from pagelift._core.document.packed import PackedPage, pack
from pagelift._core.document.page_ranges import with_neighbours
from pagelift._core.document.redaction import without_hidden_fields
from pagelift._core.errors import UNAVAILABLE, Code, Problem, ProblemError
from pagelift._core.exports.as_exported import as_exported
from pagelift._core.exports.doubtful_cells import doubt_notices
from pagelift._core.exports.options import TABLE_FORMATS, Format
from pagelift._core.exports.plan import ExportPlan, Redaction, Written
from pagelift._core.exports.redacting import redact_pages
from pagelift._core.fields.items.check import ITEM_NOTICES
from pagelift._core.files import check_writable, find_file_on_disk, to_printable
from pagelift._core.ipc.client import Job, JobQueue
from pagelift._core.ipc.protocol import CountPages, PageCount, PageRead, ReadPage
from pagelift._core.leftovers import clear_scratch_folders, make_scratch_folder
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.containers.documents import report_passed_over
from pagelift._core.sources.file_types import is_project_file
from pagelift._core.sources.source_file import SourceFile
from pagelift._core.storage.project_file import open_project

_OPENED_AHEAD = 3  # files


class FrontEnd(Protocol):
    """What the front ends do differently. Raising CancelledError ends the batch."""

    def prepare(self, options: ReadOptions) -> ReadOptions:
        """Provide the models, or wait while paused. It is called before each page is queued."""

    def stored_pages(self, item: Input, digest: str, page_count: int) -> Sequence[PackedPage]:
        """Return the file's pages that need no reading."""

    def store_page(self, item: Input, page: PackedPage) -> None: ...

    def advance(self, item: Input, pages_done: float, page_count: int) -> None: ...

    def write(self, plan: ExportPlan) -> Written: ...


def check_destination(batch: BatchOptions) -> None:
    """Raise now if the destination cannot be written, so that nobody waits in vain."""
    if batch.destination:
        check_writable(batch.destination)


class BatchRunner:
    def __init__(
        self,
        engine: JobQueue,
        batch: BatchOptions,
        front_end: FrontEnd,
        password: str | None = None,
    ) -> None:
        self._engine, self.batch = engine, batch
        self._front_end, self._password = front_end, password
        self._queued: deque[tuple[FileInProgress, int, Job | None]] = deque()
        self._outputs = Outputs(batch, (), front_end.write)
        self._filer: Filer | None = None
        self._filed_before: set[str] = set()
        """The digests of files that this batch has filed. One that comes again is filed anew."""
        self._maker = DocumentMaker(batch, ())

    def go_on_from(self, earlier: Sequence[Result]) -> None:
        """Take over earlier results, so that forms are aligned as they were before a pause."""
        self._maker = DocumentMaker(self.batch, earlier)
        self._filed_before = {result.digest for result in earlier if result.filed}

    def run(
        self, items: Iterable[Input], originals: Iterable[Path]
    ) -> Iterator[tuple[Input, Result]]:
        """Yield each file's result. Raises ProblemError if the backend or destination fails."""
        self._outputs = Outputs(self.batch, originals, self._front_end.write)
        self._filer = Filer(self.batch, self._outputs) if self.batch.name else None
        clear_scratch_folders()
        check_destination(self.batch)
        try:
            for step in chain.from_iterable(map(self._queue_pages, self._open_ahead(items))):
                self._queued.append(step)
                while self._is_queue_full() or self._is_next_ready():
                    yield from self._take_next()
            while self._queued:
                yield from self._take_next()
        finally:
            self.interrupt()
            self._queued.clear()

    def interrupt(self) -> None:
        """Cancel the queued pages, from any thread. `run` then raises CancelledError."""
        self._engine.cancel([job for _, _, job in reversed(self._queued.copy()) if job])

    def _open_ahead(self, items: Iterable[Input]) -> Iterator[FileInProgress]:
        """Open files a little ahead, since a count of pages must wait for the page in hand."""
        works = map(self._open, items)
        ahead = deque(islice(works, 1))
        while ahead:
            yield ahead.popleft()
            ahead += islice(works, _OPENED_AHEAD - len(ahead))

    def _open(self, item: Input) -> FileInProgress:
        work = FileInProgress(
            item, SourceFile.at(item.path, self._password), to_printable(item.path.name)
        )
        if item.passed_over:
            work.note(Remark(report_passed_over(find_file_on_disk(item.path), item.passed_over)))
        with work.note_problems():
            may_skip, filer = self.batch.skip_existing, self._filer
            # A file's first document is written last, so its being there says that all are.
            first = Path(f"{item.base}-1") if self.batch.split else item.base
            work.is_skipped = may_skip and not filer and self._outputs.are_complete(first)
            if not work.is_skipped:
                work.file = work.file.pinned()
                work.digest = work.file.digest
            if may_skip and filer and work.digest not in self._filed_before:
                work.is_skipped = filer.has_filed(item, work.digest)
            if not (work.is_skipped or is_project_file(item.path)):
                work.counting = self._engine.submit(CountPages(work.file))
                self._engine.prioritise(work.counting)
        return work

    def _queue_pages(
        self, work: FileInProgress
    ) -> Iterator[tuple[FileInProgress, int, Job | None]]:
        """Yield a job for each page to read, and then the file's end, which has no job."""
        numbers = []
        with work.note_problems():
            numbers = [] if work.is_skipped or work.has_failed else self._begin(work)
        for number in takewhile(lambda _: not work.is_replaced, numbers):
            options = self._front_end.prepare(self.batch.reading)
            if corrected := work.corrected.get(number):
                options = replace(options, quarter_turns=corrected.quarter_turns)
            request = ReadPage(work.file, number, options)
            yield work, number, self._engine.submit(request, partial(self._advance, work))
        yield work, 0, None

    def _begin(self, work: FileInProgress) -> list[int]:
        """Count the file's pages, take those already known, and return the numbers to read."""
        known: dict[int, PackedPage] = {}
        if work.counting:
            work.page_count = work.counting.result(PageCount).count
        else:
            work.scratch = make_scratch_folder()
            project = open_project(work.item.path, Path(work.scratch.name))
            work.file.check_unchanged()
            work.file, work.name = SourceFile.at(project.scan, self._password), project.name
            work.page_count = project.page_count
            known = {page.number: page for page in project.pages}
        stored = self._front_end.stored_pages(work.item, work.digest, work.page_count)
        known |= {page.number: page for page in stored}
        known = {number: as_exported(page) for number, page in known.items()}
        work.redaction = Redaction.of(known.values())
        if self.batch.needs_barcodes:
            known = {n: p for n, p in known.items() if p.has_barcode is not None or p.corrected}
        if self.batch.exporting.redact:
            work.corrected = {n: known.pop(n) for n in list(known) if known[n].corrected}
        work.wanted = self.batch.pages_to_read(work.page_count)
        work.probe = self.batch.page_of_second_form(work.page_count)
        is_redacting = bool(self.batch.exporting.redact)
        near = with_neighbours(work.wanted, work.page_count) if is_redacting else work.wanted
        numbers = sorted({*near, *filter(None, [work.probe])})
        work.page_total, work.pages = len(numbers), [known[n] for n in numbers if n in known]
        return [number for number in numbers if number not in known]

    def _advance(self, work: FileInProgress, share: float) -> None:
        self._front_end.advance(work.item, len(work.pages) + share, work.page_total)

    def _is_queue_full(self) -> bool:
        return sum(job is not None for _, _, job in self._queued) > self._engine.depth

    def _is_next_ready(self) -> bool:
        return bool(self._queued) and ((job := self._queued[0][2]) is None or job.outcome.done())

    def _take_next(self) -> Iterator[tuple[Input, Result]]:
        work, number, job = self._queued[0]
        if job:
            self._take_page(work, number, job)
        else:
            yield work.item, self._finish(work)
        self._queued.popleft()

    def _take_page(self, work: FileInProgress, number: int, job: Job) -> None:
        try:
            answer = job.result(PageRead)
        except ProblemError as error:
            if error.problem.code in UNAVAILABLE:
                raise
            work.is_replaced |= error.problem.code == Code.REPLACED
            if not work.is_replaced and number in work.wanted:
                work.fail(error.problem, number)
            return
        work.remarks += map(Remark, answer.notices)
        work.pages.append(pack(answer.page))
        self._front_end.store_page(work.item, work.pages[-1])
        self._advance(work, 0.0)

    def _finish(self, work: FileInProgress) -> Result:
        if work.is_skipped:
            return Result(state="skipped")
        if work.is_replaced:  # its first pages belong to a file that is no longer there
            work.pages, work.remarks = [], []
            work.fail(Problem(Code.REPLACED))
        # A text to black out may run from a front onto its back.
        places = {n: place for place, n in enumerate(work.wanted) if self.batch.interleave}
        work.pages.sort(key=lambda page: (places.get(page.number, len(places)), page.number))
        read, wanted = work.pages, set(work.wanted)
        probed = [page for page in read if page.number == work.probe]
        work.pages = [page for page in read if page.number in wanted]
        samples_before = len(self._maker.samples)
        work.remarks += [remark for page in work.pages for remark in make_page_remarks(page)]
        if work.pages:
            with work.note_problems():
                self._write_all(work, self._redact_pages(work, read))
                if any(map(self._maker.begins_form, probed)):
                    work.remarks.append(Remark(Problem(Code.MORE_FORMS)))
        if work.scratch:
            work.scratch.cleanup()
        return Result(
            state="failed" if work.has_failed else "done",
            page_count=work.page_count,
            pages_read=len(work.pages),
            remarks=tuple(work.remarks),
            rows=tuple(work.rows),
            filed=tuple(work.filed),
            samples=self._maker.samples[samples_before:],
            digest=work.digest,
            has_boxes=work.redaction.has_boxes,
        )

    def _write_all(self, work: FileInProgress, pages: Sequence[PackedPage]) -> None:
        documents = list(self._maker.make_documents(work.wanted, pages))
        if not documents:
            raise ProblemError(Code.ONLY_BLANK_PAGES)
        separators = {p.number for p in pages} - {p.number for d in documents for p in d.pages}
        work.remarks = [remark for remark in work.remarks if remark.page not in separators]
        work.remarks += map(
            Remark, report_left_out_pages(p for p in pages if p.number in separators)
        )
        is_whole = not work.has_failed
        work.remarks += (remark for document in documents for remark in document.remarks)
        work.rows = [document.row for document in documents if self.batch.row_formats]
        if self._filer:
            work.filed = [
                self._file(work, self._filer, document, len(documents)) for document in documents
            ]
        else:
            for document in reversed(documents) if self.batch.destination else documents:
                base = Path(f"{work.item.base}{document.suffix}")
                self._write(work, document, base, is_whole=is_whole)
            telling = self._outputs.report_telling_name(work.item.base, work.redaction)
            work.remarks += map(Remark, telling)
        kept = [page for document in documents for page in document.pages]
        work.remarks += map(Remark, report_unread_ink(kept))
        has_tables = set(self.batch.file_formats) & set(TABLE_FORMATS)
        if has_tables and not self.batch.exporting.transactions:
            work.remarks += map(Remark, doubt_notices(kept))

    def _redact_pages(self, work: FileInProgress, read: Sequence[PackedPage]) -> list[PackedPage]:
        """Black the batch's texts out of the pages that were `read`, and return the wanted ones."""
        pages = [work.corrected.get(page.number, page) for page in read]
        readings = {index: page for index, page in enumerate(read) if page.number in work.corrected}
        pages, notices = redact_pages(
            pages, self.batch.exporting.redact, readings, set(work.wanted)
        )
        work.remarks += map(Remark, notices)
        if work.redaction.has_boxes:  # for the sheet, whose rows are made from these
            return [pack(without_hidden_fields(page.unpack())) for page in pages]
        return pages

    def _file(
        self, work: FileInProgress, filer: Filer, document: BatchDocument, count: int
    ) -> Filed:
        """File a document under its name. `count` is the number of documents in its file."""
        if document.pages:
            with work.note_problems():
                numbers = document.excerpt or work.wanted
                claim = filer.claim(work.item, work.digest, numbers, count)
                write = partial(self._write, work, document)
                is_whole = set(numbers) <= {p.number for p in work.pages}
                file = work.to_read_file(document.pages, document.excerpt)
                file = replace(file, separator=document.separator)
                filed, notices = filer.file(claim, file, write, is_whole=is_whole)
                work.remarks += (Remark(notice, page=document.first_page) for notice in notices)
                return filed
        return Filed()

    def _write(
        self, work: FileInProgress, document: BatchDocument, base: Path, *, is_whole: bool
    ) -> list[Format]:
        """Write a document's results, and return the formats that succeeded."""
        # The scan that a project file was made of may well lie beside it.
        scan = [work.item.path.parent / Path(work.name).name] if work.scratch else []
        written: list[Format] = []
        for kind in self.batch.file_formats if document.pages else ():
            pages = document.pages if kind == "pdf" else document.named_pages
            file = work.to_read_file(pages, document.excerpt)
            with work.note_problems():
                for notice in self._outputs.write(base, kind, file, is_whole=is_whole, spared=scan):
                    # The sheet's rows tell of their items themselves, also after a correction.
                    if not (document.row.items and notice.code in ITEM_NOTICES):
                        work.note(Remark(notice, page=document.first_page))
                written.append(kind)
        if self.batch.holds_one_document and not written:
            work.lacks_named_result = True
        return written
