"""Typing over words. Those that stay keep their boxes; new ones share the room of the old."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._document import Line, Page, Word
from pagelift._edits.lines import rewritten
from pagelift._geometry import Quad, section, spanning
from pagelift._joining import is_unspaced


class _Token(NamedTuple):
    text: str
    space_before: bool


class _Placed(NamedTuple):
    line: int
    word: Word


def as_typed(page: Page, passage: range) -> str:
    """The words as they are printed, on one line: what an editor starts with."""
    placed = _placed(page)[passage.start : passage.stop]
    text = placed[0].word.text
    for before, after in pairwise(placed):
        is_run_on = is_unspaced(before.word.text[-1]) or is_unspaced(after.word.text[0])
        is_spaced = after.word.space_before if before.line == after.line else not is_run_on
        text += " " * is_spaced + after.word.text
    return text


def retype(page: Page, passage: range, text: str) -> Page:
    """The passage's words become those of `text`, none of them doubtful any more."""
    placed, tokens = _placed(page), list(_tokens(text))
    old = placed[passage.start : passage.stop]
    if tokens:
        tokens[0] = tokens[0]._replace(space_before=old[0].word.space_before)
    words: dict[int, list[Word]] = defaultdict(list)
    for line, word in [*placed[: passage.start], *_aligned(old, tokens), *placed[passage.stop :]]:
        words[line].append(word)
    return rewritten(
        page, lambda index, line: [replace(line, words=tuple(words[index]))] if words[index] else []
    )


def typed_line(text: str, quad: Quad) -> Line | None:
    words = tuple(_spread(list(_tokens(text)), quad))
    return Line(words=words, quad=quad, confidence=1.0) if words else None


def _placed(page: Page) -> list[_Placed]:
    return [_Placed(index, word) for index, line in enumerate(page.lines) for word in line.words]


def _tokens(text: str) -> Iterator[_Token]:
    for run in text.split():
        # Control characters arrive by pasting, and no export could hold them.
        legible = [c for c in run if unicodedata.category(c) not in ("Cc", "Cs")]
        parts: list[str] = []
        for unspaced, letters in groupby(legible, is_unspaced):
            part = "".join(letters)
            parts += part if unspaced else [part]
        yield from (_Token(part, index == 0) for index, part in enumerate(parts))


def _aligned(old: Sequence[_Placed], tokens: Sequence[_Token]) -> Iterator[_Placed]:
    matcher = SequenceMatcher(None, [p.word.text for p in old], [t.text for t in tokens], False)
    # For each group of old words, the tokens that take their room.
    shares: list[tuple[Sequence[_Placed], list[_Token]]] = []
    leading: list[_Token] = []
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "insert":
            (shares[-1][1] if shares else leading).extend(tokens[first:last])
        elif end - start == last - first:
            pairs = zip(old[start:end], tokens[first:last], strict=True)
            shares += [([word], [token]) for word, token in pairs]
        else:
            shares.append((old[start:end], list(tokens[first:last])))
    shares[0][1][:0] = leading
    for words, own in shares:
        yield from _over_lines(words, own)


def _over_lines(old: Sequence[_Placed], tokens: Sequence[_Token]) -> Iterator[_Placed]:
    """Each line takes about the share of the letters that it had."""
    owners = [placed.line for placed in old for _ in placed.word.text]
    starts = list(accumulate((len(token.text) for token in tokens), initial=0))
    lines = [owners[len(owners) * start // starts[-1]] for start in starts[:-1]]
    for line in dict.fromkeys(lines):
        quads = [placed.word.quad for placed in old if placed.line == line]
        own = [token for token, owner in zip(tokens, lines, strict=True) if owner == line]
        yield from (_Placed(line, word) for word in _spread(own, spanning(quads[0], quads[-1])))


def _spread(tokens: Sequence[_Token], quad: Quad) -> Iterator[Word]:
    gaps = [0.6 * (token.space_before and index > 0) for index, token in enumerate(tokens)]
    widths = [2 if is_unspaced(token.text[0]) else len(token.text) for token in tokens]
    total, end = sum(gaps) + sum(widths), 0.0
    for token, gap, width in zip(tokens, gaps, widths, strict=True):
        start, end = end + gap, end + gap + width
        yield Word(
            text=token.text,
            quad=quad if len(tokens) == 1 else section(quad, start / total, end / total),
            confidence=1.0,
            space_before=token.space_before,
            corrected=True,
        )
