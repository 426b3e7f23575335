"""What to ask of a scan about a spot: would the other side's words fit there too?"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from rapidfuzz.distance import Levenshtein

from pagelift._core.comparison.second_look import Question
from pagelift._core.comparison.tokens import Text, Token, join_words
from pagelift._core.document.geometry import (
    join_quads,
    length,
    measure_overlap,
    slice_quad,
)

Asked = tuple[int, Question]
"""A page, and a question whose texts are what was read and the other side's."""

_WIDEST_SPACE = 3  # letters, in a justified line


def pose_questions(text: Text, stretch: range, other: str) -> list[list[Asked]]:
    """List, for each row of the stretch, the ways in which its part of `other` might be there."""
    tokens = text.tokens[stretch.start : stretch.stop]
    before, after = (text.tokens[max(0, i) : i + 1] for i in (stretch.start - 1, stretch.stop))
    if not tokens:
        if before and after and _is_next(before[-1], after[0], other):
            return [list(_pose(before, [], after, other))]
        return [[*_pose(before, [], [], other), *_pose([], [], after, other)]]
    rows = [list(group) for _, group in groupby(tokens, lambda token: id(token.line))]
    if all(_is_next(a[-1], b[0], other) for a, b in pairwise(rows)):
        rows = [tokens]
    asked = []
    for row, theirs in zip(rows, _cut_like_lines(other, rows), strict=True):
        left = before if before and _is_next(before[-1], row[0], theirs) else []
        right = after if after and _is_next(row[-1], after[0], theirs) else []
        asked.append(list(_pose(left, row, right, theirs)))
    return asked


def _is_next(first: Token, second: Token, missing: str) -> bool:
    """True if `second` follows `first` in one row, with no more room between than `missing` takes.

    A stamp or a blot often breaks a row into several lines.
    """
    if first.line is second.line:
        return True
    gap = second.word.box.left - first.word.box.right
    return (
        first.at.page == second.at.page
        and first.word.box.left <= second.word.box.right
        and gap < (len(missing) + _WIDEST_SPACE) * _measure_letter(first)
        and measure_overlap(first.word.quad, second.word.quad)[1] > 0.5
    )


def _pose(
    left: Sequence[Token], part: Sequence[Token], right: Sequence[Token], other: str
) -> Iterator[Asked]:
    """Ask about a row's words, and again with room for more at each end that has no neighbour."""
    shown = [*left, *part, *right]
    if not any(token.is_print for token in part or shown):
        return
    quad = join_quads(*(token.word.quad for token in shown))
    texts = join_words(shown), " ".join(filter(None, (join_words(left), other, join_words(right))))
    spans = [(0.0, 1.0)] if part or (left and right) else []
    if (missing := len(other) - len(join_words(part))) > 0:
        for room in (1, _WIDEST_SPACE):
            reach = (missing + room) * _measure_letter(shown[0]) / max(1, length(quad))
            spans += [(-reach, 1)] * (not left) + [(0, 1 + reach)] * (not right)
    for span in spans:
        yield shown[0].at.page, Question(slice_quad(quad, *span), texts)


def _measure_letter(token: Token) -> float:
    """Return the mean width of a letter in the token's line."""
    return length(token.line.quad) / len(token.line.text)


def _cut_like_lines(other: str, lines: Sequence[Sequence[Token]]) -> list[str]:
    """Cut the other side's text where these lines end, and give it their hyphens."""
    if len(lines) == 1:
        return [other]
    texts = [join_words(line)[:-1] if line[-1].is_broken else join_words(line) for line in lines]
    steps = Levenshtein.opcodes("".join(texts), other)

    def opposite(place: int) -> int:
        step = next((found for found in steps if found.src_end >= place), None)
        return min(step.dest_end, step.dest_start + place - step.src_start) if step else len(other)

    cuts = [0, *map(opposite, accumulate(map(len, texts[:-1]))), len(other)]
    parts = [other[a:b].strip() for a, b in pairwise(cuts)]
    hyphens = ("-" * line[-1].is_broken for line in lines)
    return [
        part.strip("-") + end if end else part.lstrip("-")
        for part, end in zip(parts, hyphens, strict=True)
    ]
