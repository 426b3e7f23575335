"""Which words of a line seem to be in another script, by what PP-OCRv6 made of them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.sources.source import Pixels
from pagelift_engine.lexicon.vocabulary import frequency_in
from pagelift_engine.ocr.scripts import guess
from pagelift_engine.ocr.strips import with_all_accents
from pagelift_engine.text.reading import Character, LineReading, text_of

SCRIPTS = (*guess.SCRIPTS, "Vietnamese")
VIETNAMESE = SCRIPTS.index("Vietnamese")
LETTERS = ("[Ѐ-ӿ]", "[Ά-ώ]", "[가-힣]", "[ء-٩]", "[א-ת]", "[ऀ-ॿ]", "[ก-๙]", "[Ạ-ỹăơưđĂƠƯĐ]")
"""What only each of SCRIPTS has."""

_ACCENTED_OR_GREEK = re.compile("[À-ω]")
_CLEAR = 0.85
_SURE = 0.9
_KEPT = 0.75  # of the quick one's letters; the careful one leaves out those that it does not know
# As logarithms of odds.
_MOST_ODDS = 4.0  # for each letter
_LEAST_ODDS = -4.0  # so that one Latin word does not cut a foreign line in two
_CONFIRMED = -2.0
_DROPPED = 2.0
_READ_AS_OURS = -3.0
_ACCENTED_SYLLABLE, _PLAIN_SYLLABLE, _NO_SYLLABLE = 4.0, 0.0, -4.0
_COMMON = 1e-5
_NEIGHBOURS = ("en", "fr", "pt", "es", "it", "cs", "hr", "ro", "hu", "tr", "sv")
# Without accents. The recognisers leave out many vowels, and see the horn of ư and ơ as an r.
_SYLLABLE = re.compile(
    r"(?:[bcdđghklmnpqrstvx]|[cgknpt]h|ngh?|tr)?(?:u?r|[aeiouy]){0,3}(?:[cmnpt]|[cn]h|ng)?"
)


class Clue(NamedTuple):
    """One word of the quick reading. Its ends are shares of the line's length."""

    start: float
    end: float
    quick: Sequence[Character]
    revised: Sequence[Character]
    odds: NDArray[np.float64]
    """For each of SCRIPTS, as logarithms."""


@dataclass(frozen=True)
class Clues:
    line: LineReading
    pixels: Pixels
    """Of the page."""

    @cached_property
    def strip(self) -> Pixels:
        return with_all_accents(self.pixels, self.line.quad)

    @cached_property
    def words(self) -> list[Clue]:
        found = []
        for start, end, word in _words(self.line.first.characters):
            revised = [c for c in self.line.reading.between(start, end).characters if c.text != " "]
            found.append(Clue(start, end, word, revised, _odds(word, revised)))
        return found

    @cached_property
    def is_clear(self) -> bool:
        """Most lines are, and cost no more than this."""
        first, revised = self.line.first, self.line.reading
        if len(_ACCENTED_OR_GREEK.findall(first.text)) > 1:
            return False
        is_confirmed = first.text == revised.text and revised.confidence > _SURE
        return is_confirmed or all(c.confidence > _CLEAR or c.text == " " for c in first.characters)

    @cached_property
    def evidence(self) -> NDArray[np.float64]:
        """For each script, the odds of the run of words that is likeliest to be in it."""
        best = running = np.zeros(len(SCRIPTS))
        for word in () if self.is_clear else self.words:
            running = (running + word.odds).clip(0)
            best = np.maximum(best, running)
        return best

    def runs(self, script: int, least: float) -> Iterator[range]:
        """Of the words in that script, each run with odds of `least` or more."""
        odds, start = [word.odds[script] for word in self.words], 0
        while start < len(odds):
            sums = np.cumsum(odds[start:])
            reach = int(np.argmax(sums <= 0)) if (sums <= 0).any() else len(sums)
            end = start + int(sums[:reach].argmax()) + 1 if reach else start + 1
            if sums[end - start - 1] >= least:
                yield range(start, end)
            start = end


def _words(characters: Sequence[Character]) -> Iterator[tuple[float, float, list[Character]]]:
    """Each reaches halfway to its neighbours."""
    groups = [
        list(g) for is_space, g in groupby(characters, lambda c: c.text == " ") if not is_space
    ]
    middles = [(a[-1].position + b[0].position) / 2 for a, b in pairwise(groups)]
    yield from zip([0.0, *middles], [*middles, 1.0], groups, strict=False)


def _odds(quick: Sequence[Character], revised: Sequence[Character]) -> NDArray[np.float64]:
    first, second = text_of(quick), text_of(revised)
    size = sum(1 + is_unspaced(letter) for letter in first if letter.isalnum())
    odds = guess.odds_of_scripts(quick).clip(_LEAST_ODDS, _MOST_ODDS * size)
    letters = [c for c in revised if c.text.isalnum()]
    if len(letters) < _KEPT * sum(map(str.isalnum, first)):
        odds += _DROPPED
    elif letters and not any("Α" <= c.text <= "ω" for c in letters):
        is_sure = sum(c.confidence for c in letters) > _SURE * len(letters)
        odds = odds.clip(max=_CONFIRMED * (size > 2)) if is_sure else odds + _READ_AS_OURS
    if not any(map(str.isalpha, first)):
        odds = odds.clip(-1)  # numbers and marks belong to every script
    return np.append(
        odds.clip(_LEAST_ODDS), max(map(_odds_of_vietnamese, (first, second or first)))
    )


def _odds_of_vietnamese(text: str) -> float:
    """Every word is one syllable of a strict form, and most have an accent."""
    word = text.lower().strip(".,;:()“”\"'")
    if not any(map(str.isalpha, word)):
        return 0
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    if not _SYLLABLE.fullmatch(bare):
        return _NO_SYLLABLE
    if word.isascii() or len(word) < 2 or any(frequency_in(word, n) > _COMMON for n in _NEIGHBOURS):
        return _PLAIN_SYLLABLE
    return _ACCENTED_SYLLABLE
