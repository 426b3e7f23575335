"""A page as the paragraphs, tables and pictures that Word knows. Positions are in points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import inf
from statistics import median

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import BlockKind, Line, Table, Word
from pagelift._core.document.rows import Row, box_of, ended
from pagelift._core.document.runs import SOFT_HYPHEN, Run, runs_of
from pagelift._core.document.style import Style, estimated

# In ems.
_SINGLE_SPACING, _TIGHTEST, _WIDEST = 1.17, 0.95, 3.0
_BASELINE = 0.3  # below the middle of a line's box
_TAB_GAP = 1.6
_ABOVE_BASELINE = 0.8  # of an exact line spacing, in Word and LibreOffice alike


@dataclass(frozen=True)
class Paragraph:
    rows: Sequence[Row]
    kind: BlockKind
    pitch: float | None = None
    """Of the rows in its block, if that has several."""

    @cached_property
    def words(self) -> list[Word]:
        return [word for row in self.rows for line in row for word in line.words]

    @cached_property
    def style(self) -> Style:
        """That of most of its text."""
        letters: Counter[Style] = Counter()
        for run in self.runs:
            letters[run.style] += len(run.text)
        return max(letters, key=letters.__getitem__)

    @cached_property
    def tabbed(self) -> list[Word]:
        """The words that dots or a wide gap set apart from the one before."""
        least = _TAB_GAP * self._fallback.size if len(self.rows) == 1 else inf
        pairs = pairwise(self.words)
        return [b for a, b in pairs if b.tab_before or b.box.left - a.box.right > least]

    @cached_property
    def runs(self) -> list[Run]:
        # The paragraph's indent does what a listing's spaces did.
        lines = [replace(line, indent=0) for row in self.rows for line in ended(row, "wrap")]
        return runs_of(lines, self._fallback, tabbed=self.tabbed, hyphen=SOFT_HYPHEN)

    @property
    def breaks(self) -> list[int]:
        """For each row but the first, the count of the letters before it."""
        counts = (sum(len(word.text) for line in row for word in line.words) for row in self.rows)
        return list(accumulate(counts))[:-1]

    @cached_property
    def spacing(self) -> float:
        size = max(run.style.size for run in self.runs)
        if len(self.rows) > 1:
            own = (box_of(self.rows[-1]).y - box_of(self.rows[0]).y) / (len(self.rows) - 1)
            return min(max(own, _TIGHTEST * size), _WIDEST * size)
        return max(_TIGHTEST * size, min(_SINGLE_SPACING * size, self.pitch or _WIDEST * size))

    @cached_property
    def box(self) -> Box:
        """Around its text."""
        across = Box.union(word.box for word in self.words)
        reach = self.style.size / 2
        top, bottom = box_of(self.rows[0]).y - reach, box_of(self.rows[-1]).y + reach
        return Box(across.left, top, across.right, max(bottom, top + 1))

    @property
    def top(self) -> float:
        """Of its first line, as Word lays that out."""
        baseline = box_of(self.rows[0]).y + _BASELINE * self.style.size
        return baseline - _ABOVE_BASELINE * self.spacing

    @cached_property
    def _fallback(self) -> Style:
        """For words that have none: typed in, or stored by an earlier release."""
        known = next((word.style for word in self.words if word.style), None)
        return known or estimated(self.rows[0][0].box.height)


@dataclass(frozen=True)
class PlacedTable:
    table: Table
    box: Box


@dataclass(frozen=True)
class Picture:
    content: bytes
    box: Box
    description: str


Item = Paragraph | PlacedTable | Picture


def paragraphs_of(
    lines: Sequence[Line], kind: BlockKind, obstacles: Sequence[Box], keep_line_breaks: bool
) -> Iterator[Paragraph]:
    """One that runs on in another column, or past a table or picture, is cut there."""
    rows = list(_rows(lines))
    drops = [box_of(b).y - box_of(a).y for a, b in pairwise(rows)]
    pitch = median(drops) if drops and min(drops) > 0 else None
    start = 0
    for index, (row, following) in enumerate(pairwise([*rows, None]), 1):
        assert row
        is_wrapped = following and row[-1].ending == "wrap" and not keep_line_breaks
        if following is None or not is_wrapped or not _runs_on(row, following):
            own = rows[start:index]
            whole = box_of(line for row in own for line in row)
            near = [box for box in obstacles if box.shared_area(whole)]
            for _, part in groupby(own, lambda row: _beside(row, near)):  # noqa: B023
                yield Paragraph(list(part), kind, pitch)
            start = index


def _rows(lines: Sequence[Line]) -> Iterator[Row]:
    row: Row = []
    for line in lines:
        row.append(line)
        if line.ending != "gap":
            yield row
            row = []
    if row:
        yield [*row[:-1], replace(row[-1], ending="break")]


def _runs_on(row: Row, following: Row) -> bool:
    above, below = box_of(row), box_of(following)
    return 0 <= below.y - above.y < _WIDEST * above.height and above.shared_width(below) > 0


def _beside(row: Row, obstacles: Sequence[Box]) -> list[bool]:
    y = box_of(row).y
    return [box.top < y < box.bottom for box in obstacles]
