"""A comparison from start to end."""

from collections.abc import Iterator

from pagelift._core.comparison.alignment import align
from pagelift._core.comparison.differences import describe_differences, locate_lines
from pagelift._core.comparison.furniture import find_furniture
from pagelift._core.comparison.judging import judge_spots
from pagelift._core.comparison.links import Links
from pagelift._core.comparison.moves import find_moves
from pagelift._core.comparison.pen_marks import find_pen_marks
from pagelift._core.comparison.records import Comparison, Place, Side
from pagelift._core.comparison.second_look import Look, StrokeSearch
from pagelift._core.comparison.spots import find_spots
from pagelift._core.comparison.tokens import Text, Token
from pagelift._core.progress import Report, report_between


def compare(
    old: Side,
    new: Side,
    look: Look | None = None,
    report: Report = lambda _: None,
    search: StrokeSearch | None = None,
) -> Comparison:
    """Find the differences and the new pen marks.

    `look` asks the scans, which tells a misreading from a change; if None, all are listed.
    `search` finds strokes through words and most initials, which go unseen otherwise.
    """
    was = Text(old)
    report(0.05)
    now = Text(new)
    report(0.1)
    links, stamps = _align_without_furniture(was, now)
    report(0.2)
    spots = list(judge_spots(find_spots(links, was, now), was, now, look))
    report(0.5)
    differences = describe_differences(spots, list(find_moves(links, was, now)), was, now)
    ties = tuple(_tie_lines(links, was, now))
    marks = find_pen_marks(
        old, new, ties, locate_lines(stamps), search, report_between(report, 0.5, 1)
    )
    return Comparison(old=old, new=new, differences=tuple(differences), pen_marks=marks, ties=ties)


def _align_without_furniture(old: Text, new: Text) -> tuple[Links, list[Token]]:
    """Drop heads and stamps from both texts. Return the links, and the new side's stamps."""
    links = align(old, new)
    ours, theirs = find_furniture(old, links.of_old, new), find_furniture(new, links.of_new, old)
    if not (ours.repeats or theirs.repeats or theirs.stamps):
        return links, []
    old.drop(ours.repeats)
    new.drop(theirs.repeats + theirs.stamps)
    return align(old, new), theirs.stamps  # a head may have stood between a word's halves


def _tie_lines(links: Links, old: Text, new: Text) -> Iterator[tuple[Place, Place]]:
    line = None
    for link in links:
        a, b = old.tokens[link.old.start], new.tokens[link.new.start]
        if b.line is not line and not link.is_displaced:
            line = b.line
            yield Place(a.at.page, a.word.quad), Place(b.at.page, b.word.quad)
