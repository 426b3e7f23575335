"""Finding a text that is to be blacked out, also where it was misread.

Case, accents, spaces and punctuation never count, so neither does the end of a line.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pagelift._core.document.page import Word
from pagelift._core.document.redaction import bare

_RUN = re.compile(r"\d+|[^\W\d_]+")
_LOOK_ALIKES = str.maketrans("0i158", "ollsb")
# In letters. A shorter text is part of too many words, or one letter away from too many.
_DISTINCTIVE, _SHORTEST_NEAR = 5, 4
_LETTERS_PER_ERROR, _MOST_ERRORS = 5, 3


class Likeness(IntEnum):
    EXACT = 0
    MISREAD = 1
    """Probably what was asked for."""
    SIMILAR = 2
    """Probably something else, but worth a look."""


class Match(NamedTuple):
    passage: range
    likeness: Likeness


def text_matches(words: Sequence[Word], wanted: str) -> list[Match]:
    texts = [word.text for word in words]
    stream, target = _Stream(texts, bare), bare(wanted)
    shapes = _Stream(texts, _shape)
    parts = [bare(part) for part in wanted.split() if len(bare(part)) >= _SHORTEST_NEAR]
    is_number = sum(map(str.isdigit, target)) > len(target) / 2

    def near(passage: range, errors: int) -> Match:
        # Numbers that differ in one digit are everywhere, and so are short words.
        is_telling = len(target) >= _DISTINCTIVE and not is_number
        is_doubted = any(words[index].doubtful for index in passage)
        is_likely = is_telling or is_doubted or not errors
        return Match(passage, Likeness.MISREAD if is_likely else Likeness.SIMILAR)

    return best_of(
        [
            *(Match(passage, Likeness.EXACT) for passage in stream.find(target)),
            *(near(*found) for found in shapes.near(_shape(wanted))),
            *(Match(passage, Likeness.MISREAD) for passage in _in_alternatives(words, target)),
            *(Match(passage, Likeness.SIMILAR) for part in parts for passage in stream.find(part)),
        ]
    )


def texts_to_redact(typed: str) -> tuple[str, ...]:
    """Semicolons stand between them."""
    return tuple(" ".join(text.split()) for text in re.split("[;；]", typed) if bare(text))


def holds_text(text: str, wanted: str) -> bool:
    """Whether it has an exact match."""
    return any(_Stream(text.split(), bare).find(bare(wanted)))


def best_of(matches: Iterable[Match]) -> list[Match]:
    """In reading order. Of those that overlap, the more alike stays, or else the first given."""
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: match.likeness):
        is_exact = match.likeness == Likeness.EXACT  # two of them may share a word
        if taken.isdisjoint(match.passage) or (is_exact and not taken.issuperset(match.passage)):
            taken.update(match.passage)
            kept.append(match)
    return sorted(kept, key=lambda match: match.passage.start)


def _tokens(text: str) -> Iterator[str]:
    """A word's parts, as in “ref:AnnLee12”."""
    for run in _RUN.findall(unicodedata.normalize("NFKC", text)):
        cuts = [n for n in range(1, len(run)) if run[n].isupper() and run[n - 1].islower()]
        yield from (run[start:end] for start, end in pairwise([0, *cuts, len(run)]))


def _shape(text: str) -> str:
    return bare(text).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")


def _in_alternatives(words: Sequence[Word], target: str) -> Iterator[range]:
    for index, word in enumerate(words):
        first = max(0, index - len(target))
        for other in (*word.alternatives, *(word.own_doubt[1] if word.own_doubt else ())):
            texts = [own.text for own in words[first : index + len(target)]]
            texts[index - first] = other
            for found in _Stream(texts, bare).find(target):
                yield range(first + found.start, first + found.stop)


class _Stream:
    """The words as one run of letters."""

    def __init__(self, texts: Sequence[str], fold: Callable[[str], str]) -> None:
        tokens = [[fold(token) for token in _tokens(text)] for text in texts]
        self._text = "".join(token for own in tokens for token in own)
        self._words = list(accumulate((sum(map(len, own)) for own in tokens), initial=0))
        self._edges = {*accumulate((len(token) for own in tokens for token in own), initial=0)}

    def find(self, target: str) -> Iterator[range]:
        for found in re.finditer(f"(?={re.escape(target)})", self._text) if target else ():
            start, end = found.start(), found.start() + len(target)
            passage = self._passage(start, end)
            begins, ends = start in self._edges, end in self._edges
            is_inside = len(passage) == 1 or begins or ends
            if (begins and ends) or (is_inside and len(target) >= _DISTINCTIVE):
                yield passage

    def near(self, target: str) -> list[tuple[range, int]]:
        """Passages and their counts of wrong letters, the nearest first."""
        size, edges = len(target), sorted(self._edges)
        allowed = min(_MOST_ERRORS, max(size // _LETTERS_PER_ERROR, size >= _SHORTEST_NEAR))
        found = [(passage, 0) for passage in self.find(target)]
        for start in edges if allowed else ():
            shortest, longest = start + size - allowed, start + size + allowed
            for end in edges[bisect_left(edges, shortest) : bisect_right(edges, longest)]:
                if (errors := Levenshtein.distance(self._text[start:end], target)) <= allowed:
                    found.append((self._passage(start, end), errors))
        return sorted(found, key=lambda own: (own[1], -len(own[0])))

    def _passage(self, start: int, end: int) -> range:
        return range(bisect_right(self._words, start) - 1, bisect_left(self._words, end))
