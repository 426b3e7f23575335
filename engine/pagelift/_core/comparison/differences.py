"""Turning judged spots into differences: joined, named, and placed on the pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise, product

from pagelift._core.comparison.records import Change, Difference, Excerpt, Part, Place
from pagelift._core.comparison.spots import Spot, group_runs, merge_spots, tokens_in
from pagelift._core.comparison.tokens import Text, Token, is_spaced, join_words
from pagelift._core.document.geometry import Box, join_quads, length, slice_quad, thickness
from pagelift._core.document.signs import CROSS, EMPTY_BOX, TICK, TICKED_BOX

_CONTEXT = 5  # words
_NEAR, _FAR = 4, 50  # words between two doubtful spots of one sentence, and of one blot
_BLOT = 4, 2.5  # line heights along and across the lines
_CLAUSE = 4  # words at the least
_MOST_OF_A_PAGE = 0.9
_CARET = 0.2  # line heights that the place of missing words is wide
_TICKS = frozenset({EMPTY_BOX, TICKED_BOX, TICK, CROSS})


def describe_differences(
    spots: Sequence[Spot], moves: Sequence[Spot], old: Text, new: Text
) -> Iterator[Difference]:
    sizes = {text: Counter(token.at.page for token in text.tokens) for text in (old, new)}
    groups = _group_doubts(_join_neighbours(spots, old, new), old, new)
    for group in sorted([*groups, *([move] for move in moves)], key=lambda n: n[0].new.start):
        spot = merge_spots(group) if len(group) > 1 else group[0]
        change: Change = "changed" if spot.old and spot.new else "added" if spot.new else "removed"
        is_page = _is_page(spot, old, new, sizes) if change != "changed" or spot.is_move else False
        yield Difference(
            change="moved" if spot.is_move else change,
            part="page" if is_page else _name_part(spot, old, new),
            old=_quote(old, [part.old for part in group], tokens_in(new, spot.new)),
            new=_quote(new, [part.new for part in group], tokens_in(old, spot.old)),
            doubtful=spot.is_doubtful,
            context=_quote_context(new, spot.new),
        )


def _join_neighbours(spots: Sequence[Spot], old: Text, new: Text) -> Iterator[Spot]:
    """Join adjacent spots, but keep each cell and each clause apart."""
    for run in group_runs(spots):
        start = 0
        for index, spot in enumerate(run):
            firsts = tokens_in(old, spot.old[:1]) + tokens_in(new, spot.new[:1])
            is_own = len(firsts) == 2 or firsts[0].cell or firsts[0].mark
            if index and is_own and all(token.starts_piece for token in firsts):
                yield merge_spots(run[start:index])
                start = index
        yield merge_spots(run[start:])


def _group_doubts(spots: Iterable[Spot], old: Text, new: Text) -> list[list[Spot]]:
    """Group doubtful spots that lie close, since a smudge or a stamp is one thing to look at."""
    groups: list[list[Spot]] = []
    for spot in spots:
        if groups and _shares_cause(groups[-1], spot, old, new):
            groups[-1].append(spot)
        else:
            groups.append([spot])
    return groups


def _shares_cause(group: list[Spot], spot: Spot, old: Text, new: Text) -> bool:
    """True if the spot follows the group in the same sentence, or touches it on the paper."""
    last = group[-1]
    between = spot.old.start - last.old.stop, spot.new.start - last.new.stop
    if not (last.is_doubtful and spot.is_doubtful and 0 <= min(between) <= max(between) <= _FAR):
        return False
    whole = merge_spots([last, spot])
    inner = tokens_in(old, whole.old[1:]) + tokens_in(new, whole.new[1:])
    if not any(token.starts_piece for token in inner) and max(between) <= _NEAR:
        return True
    return not any(token.cell for token in inner) and any(
        _are_close(_widen(old, earlier.old), _widen(old, spot.old))
        or _are_close(_widen(new, earlier.new), _widen(new, spot.new))
        for earlier in group
    )


def _widen(text: Text, stretch: range) -> list[Token]:
    """Return the stretch's tokens or, if it has none, those on both sides of it."""
    return tokens_in(text, stretch or range(max(0, stretch.start - 1), stretch.start + 1))


def _are_close(some: Sequence[Token], others: Sequence[Token]) -> bool:
    return any(
        a.is_print
        and a.at.page == b.at.page
        and a.word.box.grown(*(n * a.line.box.height for n in _BLOT)).shared_area(b.word.box)
        for a, b in product(some, others)
    )


def _is_page(spot: Spot, old: Text, new: Text, sizes: dict[Text, Counter[int]]) -> bool:
    for text, stretch, other, place in (
        (old, spot.old, new, spot.new),
        (new, spot.new, old, spot.old),
    ):
        if not text.side.is_word_file:
            counts = Counter(token.at.page for token in tokens_in(text, stretch))
            if any(count > _MOST_OF_A_PAGE * sizes[text][page] for page, count in counts.items()):
                return True
        elif not place and not other.side.is_word_file and other.tokens:
            # A Word file has no true pages, so ask if the scan lacks a page's worth at a break.
            around = {
                token.at.page for token in other.tokens[max(0, place.start - 1) : place.start + 1]
            }
            is_between = len(around) == 2 or place.start in (0, len(other.tokens))
            return is_between and 2 * len(stretch) > max(sizes[other].values())
    return False


def _name_part(spot: Spot, old: Text, new: Text) -> Part:
    tokens = tokens_in(old, spot.old) + tokens_in(new, spot.new)
    if all(token.plain in _TICKS for token in tokens):
        return "tick"
    if all(token.cell for token in tokens):
        return "cell"
    is_whole = (
        len(stretch) >= _CLAUSE
        and text.tokens[stretch.start].starts_piece
        and text.ends_piece(stretch[-1])
        for text, stretch in ((old, spot.old), (new, spot.new))
    )
    return "clause" if any(is_whole) else "words"


def locate_lines(tokens: Sequence[Token]) -> tuple[Place, ...]:
    """Return a place for each line that the tokens lie in."""
    lines = (list(group) for _, group in groupby(tokens, lambda token: id(token.line)))
    return tuple(Place(n[0].at.page, join_quads(*(t.word.quad for t in n))) for n in lines)


def _quote(text: Text, stretches: Sequence[range], opposite: Sequence[Token]) -> Excerpt:
    """Quote the stretches as one. Many words between two of them are neither shown nor marked."""
    start, stop = stretches[0].start, stretches[-1].stop
    gaps = ((a.stop, b.start) for a, b in pairwise(stretches) if b.start - a.stop > _NEAR)
    cuts = [start, *chain.from_iterable((a + 1, b - 1) for a, b in gaps), stop]
    parts = [text.tokens[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
    places = tuple(chain.from_iterable(map(locate_lines, parts)))
    return Excerpt(
        " … ".join(map(join_words, parts)),
        tuple(token.at for token in text.tokens[start:stop]),
        places or (_place_caret(text, start, opposite[0].starts_piece),),
        text.tokens[start - 1].at if start else None,
    )


def _place_caret(text: Text, index: int, starts_piece: bool) -> Place:
    if not text.tokens:
        return Place(1, Box(0, 0, 1, 1).quad)
    is_before = not index or (starts_piece and index < len(text.tokens))
    token = text.tokens[index if is_before else index - 1]
    quad = token.word.quad
    width = _CARET * thickness(quad) / max(1, length(quad))
    return Place(
        token.at.page, slice_quad(quad, -width, 0) if is_before else slice_quad(quad, 1, 1 + width)
    )


def _quote_context(text: Text, stretch: range) -> tuple[str, str]:
    before = text.tokens[max(0, stretch.start - _CONTEXT) : stretch.start]
    after = text.tokens[stretch.stop : stretch.stop + _CONTEXT]
    inner = tokens_in(text, stretch)
    first, last = (inner or after)[:1], (inner or before)[-1:]
    left = " " * bool(before and (not first or is_spaced(before[-1], first[0])))
    right = " " * bool(after and (not last or is_spaced(last[0], after[0])))
    return join_words(before) + left, right + join_words(after)
