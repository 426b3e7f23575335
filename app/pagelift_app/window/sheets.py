"""An open document and its pages."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from pagelift._document import Page
from pagelift._files import Stamp, stamp_of
from pagelift._keeping.store import Record, adopted_folder, digest_of
from pagelift._packed import PackedPage
from pagelift._problems import Code, Problem, ProblemError
from pagelift._protocol import ReadFile, SourceFile
from pagelift_app.window import wording
from pagelift_resources import SAMPLE

_unpacked = lru_cache(maxsize=8)(PackedPage.unpack)


class State(Enum):
    WAITING = auto()
    READING = auto()
    READ = auto()
    FAILED = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class Wish:
    """How the user wants a page read."""

    force_ocr: bool = False
    quarter_turns: int | None = None
    end_to_end: bool = False


@dataclass(eq=False)
class Sheet:
    """A page of an open document, read or not."""

    document: "OpenDocument" = field(repr=False)
    number: int
    state: State = State.WAITING
    wish: Wish = Wish()
    record: Record | None = None
    problem: Problem | None = None

    @property
    def result(self) -> PackedPage | None:
        """None also while it is read in another rotation, when its boxes would lie askew."""
        is_current = self.record and self.record.quarter_turns == self.wish.quarter_turns
        return self.record.page if self.record and is_current else None

    @property
    def page(self) -> Page | None:
        return _unpacked(self.result) if self.result else None

    @property
    def name(self) -> str:
        return wording.page_name(self.document.name, self.number, len(self.document.sheets))

    @property
    def quarter_turns(self) -> int:
        """How far it is shown turned clockwise from its source."""
        return self.result.quarter_turns if self.result else self.wish.quarter_turns or 0

    @property
    def is_pending(self) -> bool:
        return self.state in (State.WAITING, State.READING)

    @property
    def has_work(self) -> bool:
        return bool(self.record and self.record.has_work)

    def hold(self, record: Record) -> None:
        self.record, self.state, self.problem = record, State.READ, None
        self.wish = Wish(record.force_ocr, record.quarter_turns)


@dataclass(eq=False, kw_only=True)
class OpenDocument:
    path: Path
    """What the user opened: the scan, or a copy that holds it."""
    file: SourceFile
    name: str
    scan_name: str
    page_count: int
    is_temporary: bool = False
    """Pasted or captured: its file goes with the window."""
    may_keep: bool = True
    is_restored: bool = False
    """Nothing is read before the store has been asked."""
    stamp: Stamp = (-1, -1)
    digest: str = ""
    copied: set[Record] = field(default_factory=set)
    """What the copy holds that it was opened from or last saved to."""

    def __post_init__(self) -> None:
        self.sheets = [Sheet(self, number) for number in range(1, self.page_count + 1)]

    @property
    def has_own_folder(self) -> bool:
        is_adopted = self.path.is_relative_to(adopted_folder())
        return not (self.is_temporary or is_adopted or self.path == SAMPLE)

    def was_touched(self) -> bool:
        """Whether the scan may have been replaced since it was opened. A copy's never is."""
        return self.path == self.file.path and stamp_of(self.path) not in (self.stamp, (-1, -1))

    def check_scan(self) -> None:
        """Before its text is joined to it. It may read the whole file."""
        if self.was_touched() and digest_of(self.path) != self.digest:
            raise ProblemError(Code.REPLACED, name=self.name)

    def as_read(self) -> ReadFile:
        pages = tuple(sheet.record.page for sheet in self.sheets if sheet.record)
        return ReadFile(self.file, self.scan_name, pages)
