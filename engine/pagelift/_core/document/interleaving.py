"""Putting in order a stack that went through a one-sided feeder twice."""

from collections.abc import Sequence
from typing import TypeVar

from pagelift._core.errors import Code, ProblemError

_Side = TypeVar("_Side")


def interleave_sides(sides: Sequence[_Side], page_count: int) -> list[_Side]:
    """Put in order all fronts followed by all backs from last to first. Refuse an odd count.

    `page_count` is that of the document from which the sides were chosen.
    """
    sheets, spare = divmod(len(sides), 2)
    if spare and len(sides) < page_count:
        raise ProblemError(Code.ODD_PAGES_CHOSEN, count=len(sides), total=page_count)
    if spare:
        raise ProblemError(Code.ODD_PAGE_COUNT, count=len(sides))
    return [side for sheet in range(sheets) for side in (sides[sheet], sides[-1 - sheet])]


def check_counts(fronts: int, backs: int) -> None:
    """Refuse unequal counts: after a double feed, later fronts would get the wrong backs."""
    if fronts != backs:
        raise ProblemError(Code.BACKS_MISCOUNTED, fronts=fronts, backs=backs)
