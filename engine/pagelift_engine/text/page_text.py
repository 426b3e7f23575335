"""All that was read on a page, before and after layout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, Line, PageWarning
from pagelift_engine.imaging.marks import Mark


@dataclass(frozen=True)
class PageText:
    lines: Sequence[Line]
    """In no order. Their words run from left to right, whatever the script."""
    marks: Sequence[Mark] = ()
    """Those whose meaning is settled, so that their ink is neither a word nor a rule."""
    strays: Sequence[Line] = ()
    """Lone dashes and digits that the detector missed. They count only in a table's cell."""
    apart: Sequence[Block] = ()
    """Stamps, watermarks and line numbers, which belong in no sentence."""
    figures: Sequence[Box] = ()
    unexplained: Sequence[Box] = ()
    """Ink that looks like writing but lies in none of `lines`."""
    scraps: Sequence[Box] = ()
    """All leftover ink of a letter's size. It counts as writing only in an empty cell."""
    languages: tuple[str, ...] = ()
    missing_languages: tuple[str, ...] = ()
    warnings: tuple[PageWarning, ...] = ()
    is_typed: bool = False
    """No line had to be recognised, since a PDF's own text has them all."""

    def with_lines(self, lines: Sequence[Line], *settled: Mark) -> Self:
        return replace(self, lines=lines, marks=(*self.marks, *settled))

    def explains(self, x: float, y: float) -> bool:
        """True if the point lies in a word or a mark."""
        words = (word for line in self.lines if line.box.holds(x, y) for word in line.words)
        return any(w.box.holds(x, y) for w in words) or any(m.box.holds(x, y) for m in self.marks)


class Layout(NamedTuple):
    """A page's text in reading order. Its words still carry their evidence."""

    blocks: Sequence[Block]
    figures: Sequence[Box]
    is_analysed: bool
    """If not, one block holds all the lines from top to bottom."""
    has_stray_amounts: bool
    rules: Sequence[Box] = ()
