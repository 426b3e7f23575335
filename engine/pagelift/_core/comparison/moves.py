"""Telling what was moved from what was only read in another order."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pagelift._core.comparison.links import Link, Links
from pagelift._core.comparison.spots import Spot, tokens_in
from pagelift._core.comparison.tokens import Text, Token, join_words
from pagelift._core.document.bidi import is_right_to_left
from pagelift._core.document.geometry import Box

_SKIP = 8  # unlinked tokens within one moved passage
_SENTENCE = 12  # words; a passage that long is no part of a letterhead or a signature block
_NEIGHBOURS = 20  # moved passages on each side, which may have changed places with one
_FARTHEST = 400  # tokens that are looked at among those that a passage has jumped


def find_moves(links: Links, old: Text, new: Text) -> Iterator[Spot]:
    steady = [link for link in links if not link.is_displaced]
    old_starts, new_starts = [n.old.start for n in steady], [n.new.start for n in steady]
    passages = _find_displaced(links)
    for index, spot in enumerate(passages):
        start, stop = sorted(
            (bisect(old_starts, spot.old.start), bisect(new_starts, spot.new.start))
        )
        jumped = [(n.old.start, n.new.start) for n in steady[start : min(stop, start + _FARTHEST)]]
        jumped = jumped or [
            (other.old.start, other.new.start)
            for other in passages[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
            if (other.old.start < spot.old.start) != (other.new.start < spot.new.start)
        ]
        pairs = ((old.tokens[i], new.tokens[j]) for i, j in jumped)
        if judged := _judge_move(
            spot, [(a, b) for a, b in pairs if not (a.floats or b.floats)], old, new
        ):
            yield judged
    yield from _find_moved_cells(steady, old, new)


def _judge_move(
    spot: Spot, jumped: Sequence[tuple[Token, Token]], old: Text, new: Text
) -> Spot | None:
    """Return the move, or None if the paper shows the passage where it stood."""
    ours, theirs = tokens_in(old, spot.old), tokens_in(new, spot.new)
    floating = sum(all(token.floats for token in tokens) for tokens in (ours, theirs))
    # Small print at the foot of a photo passes for a footnote, so one side's word is not enough.
    if not jumped or floating == 2 or (floating and len(ours) < _SENTENCE):
        return None
    was, now = (
        _take_bearing(ours, [a for a, _ in jumped]),
        _take_bearing(theirs, [b for _, b in jumped]),
    )
    if {was, now} in ({"above", "below"}, {"left", "right"}):
        return replace(spot, is_doubtful=bool(floating))
    is_leftwards = is_right_to_left(join_words(theirs))
    earlier, later = ("right", "left") if is_leftwards else ("left", "right")
    if (was, now) in (("above", earlier), ("below", later)):
        return None  # it keeps its place in columns that were read in the wrong order
    is_apart = _stands_apart(old, spot.old) and _stands_apart(new, spot.new)
    # A scan's clause may have lost its number.
    follows_number = spot.old.start and old.tokens[spot.old.start - 1].mark
    is_clause = follows_number or (ours[0].mark and theirs[0].mark)
    is_prose = len(ours) >= _SENTENCE or is_clause or not is_apart
    if not is_prose or was == now != "among":
        return None
    return replace(spot, is_doubtful=ours[0].is_print or theirs[0].is_print)


def _stands_apart(text: Text, stretch: range) -> bool:
    """True if no sentence runs into it or on from it."""

    def is_parted(index: int) -> bool:
        if index == len(text.tokens) or text.tokens[index].starts_piece:
            return True
        before, after = text.tokens[index - 1].word.box, text.tokens[index].word.box
        return after.left - before.right > after.height

    return is_parted(stretch.start) and is_parted(stretch.stop)


def _find_displaced(links: Links) -> list[Spot]:
    spots: list[Spot] = []
    for is_displaced, group in groupby(links, lambda link: link.is_displaced):
        last = None
        for link in group if is_displaced else ():
            if (
                last
                and 0 <= link.old.start - last.old.stop <= _SKIP
                and link.new.start - last.new.stop <= _SKIP
                and not any(links.of_old[last.old.stop : link.old.start])
            ):
                last.old = range(last.old.start, link.old.stop)
                last.new = range(last.new.start, link.new.stop)
            else:
                spots.append(last := Spot(link.old, link.new, is_move=True))
    return spots


def _take_bearing(passage: Sequence[Token], others: Sequence[Token]) -> str:
    """Tell where the passage stands on the paper, seen from the other tokens."""
    if not others:
        return "among"
    if passage[-1].at.page < others[0].at.page or passage[0].at.page > others[-1].at.page:
        return "above" if passage[0].at.page < others[0].at.page else "below"
    page = passage[-1 if passage[0].at < others[0].at else 0].at.page
    boxes, rest = (
        [token.word.box for token in tokens if token.at.page == page]
        for tokens in (passage, others)
    )
    if not rest:
        return "among"
    box, around = Box.union(boxes), Box.union(rest)
    sides = {
        "left": box.right <= around.left and box.shared_height(around) > 0,
        "right": box.left >= around.right and box.shared_height(around) > 0,
        "above": box.y < around.top,
        "below": box.y > around.bottom,
    }
    return next((name for name, holds in sides.items() if holds), "among")


def _find_moved_cells(steady: Sequence[Link], old: Text, new: Text) -> Iterator[Spot]:
    """Find values that went into an empty cell beside theirs, which the order does not show."""
    pairs = ((link, old.tokens[link.old.start], new.tokens[link.new.start]) for link in steady)
    for _, group in groupby(pairs, lambda pair: (id(pair[1].cell), id(pair[2].cell))):
        (first, a, b), *rest = group
        if not (a.cell and b.cell and a.block.table and b.block.table):
            continue
        is_whole = a.starts_piece and b.starts_piece and a.cell.column_span == b.cell.column_span
        if (
            is_whole
            and a.block.table.columns == b.block.table.columns
            and a.cell.column != b.cell.column
        ):
            last = rest[-1][0] if rest else first
            olds, news = (
                range(first.old.start, last.old.stop),
                range(first.new.start, last.new.stop),
            )
            yield Spot(olds, news, a.block.table.doubtful or b.block.table.doubtful, is_move=True)
