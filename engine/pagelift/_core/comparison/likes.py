"""Linking words that are only alike: misread, broken by a hyphen, or a little changed."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rapidfuzz.distance import Indel

from pagelift._core.comparison.links import Link, Links, find_unlinked, link_at
from pagelift._core.comparison.tokens import Text, Token, join_letters
from pagelift._core.document.geometry import angle

_ALIKE = 0.6  # of their letters
_PIECES_ALIKE = 0.8
_LONGEST = 40  # tokens of a gap that are tried against each other
_SHAPES = (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)  # tokens on each side of a link
_ASLANT = 10  # degrees
_SKIP = 1  # unlinked tokens that do not break a chain of links
_LEAST_LETTERS = 8  # of a chain that stands alone
_NEARBY = 600  # tokens, or about a page
_MOST_TRIES = 40  # stretches in which a piece is sought


def link_likes(links: Links, old: Text, new: Text) -> None:
    """Link similar words in each gap. A gap beside a moved passage belongs to that passage."""
    for olds, news in links.gaps():
        olds, news = _find_free_part(links.of_old, olds), _find_free_part(links.of_new, news)
        if not olds or not news:
            continue
        before, after = link_at(links.of_new, news.start - 1), link_at(links.of_new, news.stop)
        follows = before is link_at(links.of_old, olds.start - 1)
        precedes = after is link_at(links.of_old, olds.stop)
        neighbours = [
            link for link, is_shared in ((before, follows), (after, precedes)) if is_shared
        ]
        is_displaced = bool(neighbours) and all(
            neighbour and neighbour.is_displaced for neighbour in neighbours
        )
        ends: list[slice[int | None, int | None, None]] = [slice(_LONGEST)] * follows + [
            slice(-_LONGEST, None)
        ] * precedes
        for end in ends:
            parts = (
                _find_free_part(links.of_old, olds[end]),
                _find_free_part(links.of_new, news[end]),
            )
            found = _match_tokens(old, parts[0], new, parts[1])
            for link in _drop_chance_links(found, olds, news, old, follows, precedes):
                link.is_displaced = is_displaced
                links.add(link)
            if max(len(olds), len(news)) <= _LONGEST:
                break


def link_stray_pieces(links: Links, old: Text, new: Text) -> None:
    """Link whole short lines that stand elsewhere in the other's order, as in a letterhead."""
    for is_old in (True, False):
        text, other = (old, new) if is_old else (new, old)
        by_token, others = (links.of_old, links.of_new) if is_old else (links.of_new, links.of_old)
        stretches = find_unlinked(others)
        starts = [stretch.start for stretch in stretches]
        for piece, near in _find_stray_pieces(text, by_token, is_old=is_old):
            middle = bisect(starts, near)
            around = stretches[max(0, middle - _MOST_TRIES // 2) : middle + _MOST_TRIES // 2]
            floats = text.tokens[piece.start].floats
            places = [
                s
                for s in around
                if floats or min(abs(s.start - near), abs(s.stop - near)) < _NEARBY
            ]
            if found := _find_best_place(
                text.tokens[piece.start : piece.stop], other, others, places, near
            ):
                olds, news = (piece, found) if is_old else (found, piece)
                for link in _match_tokens(old, olds, new, news):
                    link.is_displaced = True
                    links.add(link)


def _find_stray_pieces(
    text: Text, by_token: list[Link | None], *, is_old: bool
) -> Iterator[tuple[range, int]]:
    """Yield each whole piece that is unlinked, and about where it would be on the other side."""
    for stretch in find_unlinked(by_token):
        link = link_at(by_token, stretch.start - 1) or link_at(by_token, stretch.stop)
        near = (link.new if is_old else link.old).start if link else 0
        cuts = [index for index in stretch if text.tokens[index].starts_piece]
        cuts += [stretch.stop] * text.ends_piece(stretch.stop - 1)
        yield from ((range(a, b), near) for a, b in pairwise(cuts) if b - a <= _LONGEST)


def _find_best_place(
    piece: Sequence[Token], text: Text, links: list[Link | None], places: Sequence[range], near: int
) -> range | None:
    """Return the unlinked tokens that are most like the piece, and begin or end one."""
    letters, best, most = join_letters(piece), None, (_PIECES_ALIKE, -len(links))
    for place in places:
        for start in place[: 4 * _LONGEST]:
            for stop in range(
                start + max(1, len(piece) - 2), min(place.stop, start + len(piece) + 2) + 1
            ):
                if not (text.tokens[start].starts_piece or text.ends_piece(stop - 1)):
                    continue
                likeness = Indel.normalized_similarity(
                    letters, join_letters(text.tokens[start:stop])
                )
                if (likeness, -abs(start - near)) > most and not any(links[start:stop]):
                    best, most = range(start, stop), (likeness, -abs(start - near))
    return best


def _find_free_part(links: list[Link | None], stretch: range) -> range:
    """Return the longest part of the stretch that no other gap's links have taken meanwhile."""
    parts = (list(group) for is_free, group in groupby(stretch, lambda i: not links[i]) if is_free)
    longest = max(parts, key=len, default=None)
    return range(longest[0], longest[-1] + 1) if longest else stretch[:0]


def _match_tokens(old: Text, olds: range, new: Text, news: range) -> list[Link]:
    """Return the links, in order, that give the most letters in common."""
    ours, theirs = old.tokens[olds.start : olds.stop], new.tokens[news.start : news.stop]
    if ours and min(len(ours), len(theirs)) == 1 and join_letters(ours) == join_letters(theirs):
        return [Link(olds, news)]  # such as a title that is spaced out
    our_runs, their_runs = _join_runs(ours), _join_runs(theirs)
    best: dict[tuple[int, int], tuple[float, int, int, bool]] = {(0, 0): (0, 0, 0, False)}
    for i in range(len(ours) + 1):
        for j in range(len(theirs) + 1):
            ways = [
                (best[i - a, j - b][0], a, b, False)
                for a, b in ((1, 0), (0, 1))
                if a <= i and b <= j
            ]
            for a, b in _SHAPES:
                if (i, a) in our_runs and (j, b) in their_runs:
                    are_numbers = a == b == 1 and ours[i - 1].mark and theirs[j - 1].mark
                    gain = (
                        1 if are_numbers else _score_link(our_runs[i, a], their_runs[j, b], a + b)
                    )
                    if gain > 0:
                        ways.append((best[i - a, j - b][0] + gain, a, b, True))
            if ways:
                best[i, j] = max(ways)
    found, i, j = [], len(ours), len(theirs)
    while i or j:
        _, a, b, is_link = best[i, j]
        if is_link:
            found.append(Link(olds[i - a : i], news[j - b : j]))
        i, j = i - a, j - b
    return found[::-1]


def _join_runs(tokens: Sequence[Token]) -> dict[tuple[int, int], str]:
    """Return the letters of the one, two and three tokens before each index.

    A stamp or a watermark that was read between a word's halves lies aslant, and is no part of it.
    """
    angles = [angle(token.line.quad) for token in tokens]
    runs = (slice(end - n, end) for n in (1, 2, 3) for end in range(n, len(tokens) + 1))
    return {
        (run.stop, run.stop - run.start): join_letters(tokens[run])
        for run in runs
        if max(angles[run]) - min(angles[run]) < _ASLANT
    }


def _score_link(ours: str, theirs: str, tokens: int) -> float:
    """Count the letters in common less those that differ. Single words win a tie."""
    distance = Indel.distance(ours.lower(), theirs.lower())
    total = len(ours) + len(theirs)
    if distance > (1 - _ALIKE) * total:
        return 0
    return (total - 2 * distance) / 2 - 0.1 * (tokens - 2)


def _drop_chance_links(
    found: list[Link], olds: range, news: range, old: Text, follows: bool, precedes: bool
) -> Iterator[Link]:
    """Drop the short words that two different sentences share by chance."""
    chains: list[list[Link]] = []
    for link in found:
        last = chains[-1][-1] if chains else None
        if last and max(link.old.start - last.old.stop, link.new.start - last.new.stop) <= _SKIP:
            chains[-1].append(link)
        else:
            chains.append([link])
    for chain in chains:
        first, last = chain[0], chain[-1]
        leads = max(first.old.start - olds.start, first.new.start - news.start) <= _SKIP
        ends = max(olds.stop - last.old.stop, news.stop - last.new.stop) <= _SKIP
        letters = len(join_letters(old.tokens[first.old.start : last.old.stop]))
        if (leads and follows) or (ends and precedes) or letters >= _LEAST_LETTERS:
            yield from chain
