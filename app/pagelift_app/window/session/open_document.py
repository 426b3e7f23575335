"""An open document: a list of pages, each of which shows a page of some source."""

import os
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pagelift._core.document.geometry import Quad
from pagelift._core.document.packed import PackedPage
from pagelift._core.document.page import Page
from pagelift._core.errors import Problem, ProblemError
from pagelift._core.exports.plan import ReadFile, Redaction
from pagelift._core.sources.source_file import SourceFile
from pagelift._core.storage.store import DocumentIdentity, PageRecord, adopted_folder
from pagelift_app.window.session import error_messages
from pagelift_resources import SAMPLE

_unpack_cached = lru_cache(maxsize=8)(PackedPage.unpack)


class ReadState(Enum):
    WAITING = auto()
    READING = auto()
    READ = auto()
    FAILED = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class PageReadOptions:
    """How the user wants a page read."""

    force_ocr: bool = False
    quarter_turns: int | None = None
    outline: Quad | None = None
    end_to_end: bool = False


class PageKey(NamedTuple):
    """A page of a file. Every open page with the same key shows the same record."""

    digest: str
    number: int


class PageState(NamedTuple):
    """All that undo brings back of a page."""

    record: PageRecord | None
    awaited: PageReadOptions | None = None
    """The options of a reading that has yet to arrive."""


@dataclass(eq=False)
class OpenPage:
    """A page, read or not. It stays the same object wherever it is moved."""

    source: "OpenSource" = field(repr=False)
    source_number: int
    document: "OpenDocument" = field(init=False, repr=False)
    """The document that lists this page, or last did."""
    position: int = 0
    """The page's number in that document, from 1, or 0 while no open document lists it."""
    state: ReadState = ReadState.WAITING
    read_options: PageReadOptions = PageReadOptions()
    record: PageRecord | None = None
    problem: Problem | None = None
    first_reading: PackedPage | None = field(default=None, repr=False)
    """The page before any correction. None if it came from the store with corrections."""

    @property
    def result(self) -> PackedPage | None:
        """The page as it was read, or None.

        It is also None while the page is read in another rotation, in which its boxes would lie
        askew.
        """
        is_current = self.record and self.record.quarter_turns == self.read_options.quarter_turns
        return self.record.page if self.record and is_current else None

    @property
    def page(self) -> Page | None:
        return _unpack_cached(self.result) if self.result else None

    @property
    def key(self) -> PageKey:
        return PageKey(self.source.digest, self.source_number)

    @property
    def snapshot(self) -> PageState:
        is_awaited = self.is_pending or not self.record
        return PageState(self.record, self.read_options if is_awaited else None)

    @property
    def name(self) -> str:
        return error_messages.page_name(self.document.name, self.position, len(self.document.pages))

    @property
    def is_listed(self) -> bool:
        return self.position > 0

    @property
    def quarter_turns(self) -> int:
        """The quarter turns, clockwise from its source, in which the page is shown."""
        return self.result.quarter_turns if self.result else self.read_options.quarter_turns or 0

    @property
    def is_pending(self) -> bool:
        return self.state in (ReadState.WAITING, ReadState.READING)

    @property
    def is_blank(self) -> bool:
        return bool(self.record and self.record.page.blank)

    @property
    def unread_rotation(self) -> int | None:
        """The rotation that the user chose, until the page has been read in it."""
        return None if self.result else self.read_options.quarter_turns

    @property
    def has_work(self) -> bool:
        return bool(self.record and self.record.has_work)

    def set_record(self, record: PageRecord) -> None:
        self.record, self.state, self.problem = record, ReadState.READ, None
        self.read_options = PageReadOptions(record.force_ocr, record.quarter_turns, record.outline)
        if not record.page.corrected:
            self.first_reading = record.page

    def give_up_reading(self) -> None:
        """Drop the pending options, including a rotation: exports know only one that was read."""
        if self.record:
            self.set_record(self.record)
        else:
            self.read_options = replace(self.read_options, quarter_turns=None)


@dataclass(eq=False, kw_only=True)
class OpenSource:
    """A file whose pages documents show. Its results are stored under its digest."""

    path: Path
    """The file that the user opened: the scan, or a project file that holds it."""
    digest: str
    """The SHA-256 of that file when it was opened."""
    file: SourceFile
    name: str
    scan_name: str
    page_count: int
    is_temporary: bool = False
    """True for a pasted or captured picture, whose file is deleted with the window."""
    may_store: bool = True
    is_restored: bool = False
    """True once the store has been asked for its pages. Nothing is read before that."""
    project_records: set[PageRecord] = field(default_factory=set)
    """The records in the project file that this was opened from or last saved to."""

    def __post_init__(self) -> None:
        self._pages: defaultdict[int, list[OpenPage]] = defaultdict(list)
        for number in range(1, self.page_count + 1):
            self._pages[number].append(OpenPage(self, number))

    @classmethod
    def from_identity(
        cls, identity: DocumentIdentity, records: Iterable[PageRecord] = ()
    ) -> "OpenSource":
        """Make a source from what the store knows, without its file, which may be gone."""
        source = cls(
            path=identity.path,
            digest=identity.digest,
            file=SourceFile(os.fsencode(identity.path), digest=identity.digest),
            name=identity.name,
            scan_name=identity.name,
            page_count=identity.page_count,
        )
        for record in records:
            for open_page in source.pages_showing(record.page.number):
                open_page.set_record(record)
        return source

    @property
    def pages(self) -> list[OpenPage]:
        """All open pages of this file, listed or not, in the file's order."""
        return [open_page for alike in self._pages.values() for open_page in alike]

    @property
    def has_own_folder(self) -> bool:
        is_adopted = self.path.is_relative_to(adopted_folder())
        return not (self.is_temporary or is_adopted or self.path == SAMPLE)

    def pages_showing(self, number: int) -> Sequence[OpenPage]:
        return self._pages.get(number, ())

    def get_free_page(self, number: int, taken: Container[OpenPage]) -> OpenPage:
        """Return an open page for this page number that is not `taken`.

        One is made if need be, since an open page can stand in only one place.
        """
        alike = self._pages[number]
        if all(open_page in taken for open_page in alike):
            alike.append(OpenPage(self, number))
            if alike[0].record:
                alike[-1].set_record(alike[0].record)
        return next(open_page for open_page in alike if open_page not in taken)

    def check_scan(self) -> None:
        """Raise if the scan has changed since its text was read. This may read the whole file."""
        try:
            self.file.check_unchanged()
        except ProblemError as error:
            raise ProblemError(error.problem.code, **error.problem.values, name=self.name) from None


@dataclass(eq=False)
class OpenDocument:
    origin: OpenSource
    """The file that the document opens and closes with. A split file has several documents."""
    pages: tuple[OpenPage, ...] = ()
    given_name: str = ""
    """The name that the user gave it, without an ending."""
    offered_name: str = ""
    """The name that is suggested for a part of a file, from what its pages say."""

    @property
    def name(self) -> str:
        return self.given_name or self.offered_name or self.origin.name

    @property
    def is_whole_file(self) -> bool:
        """True if the document has just its origin's pages, in their order."""
        pointers = [(open_page.source, open_page.source_number) for open_page in self.pages]
        return pointers == [(self.origin, n) for n in range(1, self.origin.page_count + 1)]

    @property
    def stem(self) -> str:
        """The name of the document's exports, without an ending."""
        return self.given_name or self.offered_name or Path(self.origin.name).stem


def open_stored_page(identity: DocumentIdentity, record: PageRecord) -> OpenPage:
    """Return a stored page that can be drawn without opening its file as a document."""
    open_page = OpenPage(
        OpenSource.from_identity(identity._replace(page_count=0)), record.page.number
    )
    open_page.set_record(record)
    return open_page


def sources_of(open_pages: Iterable[OpenPage]) -> list[OpenSource]:
    return list(dict.fromkeys(open_page.source for open_page in open_pages))


def redaction_of(open_pages: Sequence[OpenPage]) -> Redaction:
    """Return what is blacked out in the documents that these pages belong to.

    A file's title and notes are shared by all its pages, so a box on any of them counts, even on
    one that was deleted or split off.
    """
    documents = {page.document for page in open_pages if page.is_listed}
    related = [*open_pages, *(page for document in documents for page in document.pages)]
    in_files = (page for source in sources_of(related) for page in source.pages)
    has_boxes = any(page.record and page.record.page.has_boxes for page in in_files)
    noted = Redaction.of(page.record.page for page in related if page.record)
    return Redaction(has_boxes, noted.fingerprints, noted.name_fingerprints)


def to_read_files(open_pages: Iterable[OpenPage]) -> tuple[ReadFile, ...]:
    """Return the pages for an export: one file for each run that a source can give in one go."""
    open_pages = list(open_pages)
    redaction = redaction_of(open_pages)
    runs: list[tuple[OpenSource, dict[int, PageRecord | None]]] = []
    for open_page in open_pages:
        if (
            not runs
            or runs[-1][0] is not open_page.source
            or open_page.source_number in runs[-1][1]
        ):
            runs.append((open_page.source, {}))
        runs[-1][1][open_page.source_number] = open_page.record
    return tuple(
        ReadFile(
            source.file,
            source.scan_name,
            tuple(record.page for record in run.values() if record),
            tuple(run),
            redaction,
        )
        for source, run in runs
    )
