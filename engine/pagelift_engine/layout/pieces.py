"""Lines cut so finely that each piece belongs to one block, or to one cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.page import Line, Word
from pagelift._core.values.numerals import is_amount, is_date
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.text.placing import with_words

_GLUED = re.compile(r"[A-Za-z][a-z]{2}\.?(?=\d[\d.,/-]{3,}(?!\S))")
# In line heights.
_PHRASE_GAP, _WORD_GAP = 0.55, 0.3
_RULE_SLACK = 0.2  # a word's box may take in the rule beside it


class Piece(NamedTuple):
    """The words of a line from `start` up to `stop`."""

    line: Line
    start: int
    stop: int

    @property
    def words(self) -> Sequence[Word]:
        return self.line.words[self.start : self.stop]

    @property
    def box(self) -> Box:
        first, last = self.line.words[self.start].box, self.line.words[self.stop - 1].box
        return first if first is last else Box.union((first, last))

    @property
    def text(self) -> str:
        return "".join(" " * word.space_before + word.text for word in self.words).lstrip()


def cut_into_phrases(lines: Iterable[Line], rules: Rules) -> list[Piece]:
    """Cut at rules, and at gaps that are wider than a space."""
    return [piece for line in lines for piece in _cut(line, rules, at_spaces=False)]


def cut_into_words(lines: Iterable[Line], rules: Rules) -> list[Piece]:
    """Cut at every space too, since no more than that may part two cells."""
    return [piece for line in lines for piece in _cut(_unglue(line), rules, at_spaces=True)]


def join_into_lines(pieces: Iterable[Piece]) -> list[Line]:
    """Join the pieces that were neighbours in a line again."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and joined[-1].line is piece.line and joined[-1].stop == piece.start:
            piece = joined.pop()._replace(stop=piece.stop)
        joined.append(piece)
    return [with_words(piece.line, piece.words) for piece in joined]


def _unglue(line: Line) -> Line:
    """Split a name that fills its column from the next column's number, which it may touch."""
    if line.origin != "text-layer" or not (is_level(line.quad) and _GLUED.search(line.text)):
        return line
    words = []
    for word in line.words:
        if meeting := _GLUED.search(word.text):
            head, box = word.text[: meeting.end()], word.box
            x = box.left + box.width * len(head) / len(word.text)
            words.append(replace(word, text=head, quad=box._replace(right=x).quad))
            word = replace(
                word,
                text=word.text[len(head) :],
                quad=box._replace(left=x).quad,
                space_before=False,
            )
        words.append(word)
    return replace(line, words=tuple(words))


def _are_one_value(a: str, b: str) -> bool:
    """True for two parts of one value, as in `SEK 12.50`, `1 250,00` and `12 March`."""
    if a.isdecimal() and b.isalpha():
        return is_date(f"{a} {b} 2000")
    has_letters = any(text.isalpha() and text.isupper() and len(text) > 1 for text in (a, b))
    return (has_letters or a.isdecimal()) and is_amount(f"{a} {b}")


def _cut(line: Line, rules: Rules, *, at_spaces: bool) -> Iterator[Piece]:
    start, height = 0, line.words[0].box.height
    for index, (a, b) in enumerate(pairwise(line.words if is_level(line.quad) else ()), 1):
        left, right, slack = a.box.right, b.box.left, _RULE_SLACK * height
        gap = (right - left) / height
        is_word_end = at_spaces and (
            b.space_before or gap > _WORD_GAP or _GLUED.search(a.text + b.text)
        )
        if (
            gap > _PHRASE_GAP
            or (is_word_end and not _are_one_value(a.text, b.text))
            or (rules.down and rules.through(a.box, left - slack, right + slack))
        ):
            yield Piece(line, start, index)
            start = index
    yield Piece(line, start, len(line.words))
