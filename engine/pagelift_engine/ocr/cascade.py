"""Two recognisers as one: the quick one reads everything, the careful one what it is unsure of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.lexicon.letters import has_rare_letters
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import ink_of, inked_columns
from pagelift_engine.lexicon.candidates import may_lack_an_accent
from pagelift_engine.lexicon.languages import WORD
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.ocr.fusion import fused
from pagelift_engine.ocr.recogniser import Recogniser, Span
from pagelift_engine.text.confidence import confidence_of
from pagelift_engine.text.reading import Character, Reading

# The quick one lacks Romanian's ș and ț, and is sure of the look-alikes that it gives for them.
_STAND_INS = re.compile("[ŞşŢţ]")
# It lacks these altogether, and the Japanese forms of many ideographs.
KANA = re.compile("[ぁ-ヺ]")
# With more in doubt, the whole line is read again. An ideograph needs its neighbours to be told.
_MOST_OF_LINE, _MOST_OF_IDEOGRAPHS = 0.9, 0.25
_SKIPPED_INK = 0.3  # the share of a gap's columns that a lost letter would ink
_NUMBERS_MATTER = 2  # times as much as words, since nobody can guess them
_COMMON, _COMMON_MATTERS = 3e-6, 0.25  # a slip seldom makes a word of this frequency
_COMMON_SHORT = 1e-3  # lists have nearly every pair of letters
_SURE_SPACE = 0.6  # spaces are seldom invented
_SURE_KANA = 0.8
_SURE_IDEOGRAPH = 0.6  # at any quality, because a less sure one may be a misread kana
# In line heights.
_WORTH_SKIPPING = 0.6  # less than this between two doubtful words is read with them
_WIDEST_PITCH = 1.3
_SAME_PLACE = 0.33


@dataclass(frozen=True)
class Cascade:
    quick: Recogniser
    careful: Recogniser
    sure: float
    """The confidence from which the quick one's word stands. At 0 the careful one reads only what
    the quick one has no letters for, at 1 everything."""
    vocabulary: Vocabulary | None = None
    """With it, a common word stands at less confidence."""

    def revise(self, strip: Pixels, first: Reading) -> Reading:
        """`first` is the quick one's reading of the strip."""
        unit = strip.shape[0] / strip.shape[1]
        spans = _merged(self._unsure(strip, first), _WORTH_SKIPPING * unit)
        is_ideographic = sum(map(is_unspaced, first.text)) > len(first.text) / 2
        most = _MOST_OF_IDEOGRAPHS if is_ideographic else _MOST_OF_LINE
        if self.sure == 1 or sum(end - start for start, end in spans) > most:
            spans = [(0, 1)]
        elif not spans:
            return first
        reading, done = Reading(()), 0.0
        for (start, end), second in zip(spans, self.careful.read_spans(strip, spans), strict=True):
            if KANA.search(second.text) and second.confidence > _SURE_KANA:
                return second if (start, end) == (0, 1) else self.careful.read(strip)
            reading += first.between(done, start)
            reading += fused(
                second, first.between(start, end), self.quick.alphabet, _SAME_PLACE * unit
            )
            done = end
        return reading + first.between(done, 1)

    def _unsure(self, strip: Pixels, reading: Reading) -> Iterator[Span]:
        skipped = list(_skipped_ink(strip, reading.characters))
        for start, end, characters in _words(reading.characters, 1 / strip.shape[1]):
            omitted = tuple(c for c in reading.omitted if start <= c.position < end)
            word = Reading(tuple(characters), omitted)
            if not self._stands(word) or any(start <= place < end for place in skipped):
                yield start, end

    def _stands(self, word: Reading) -> bool:
        text = "".join(character.text for character in word.characters)
        if _STAND_INS.search(text):
            return False
        least = max(self.sure, _SURE_IDEOGRAPH * is_unspaced(text))
        if not least or not text:
            return True
        if self._may_have_rare_letters(text):
            return False
        error = 1 - confidence_of(word)
        if any(map(str.isdigit, text)):
            error *= _NUMBERS_MATTER
        elif error > 1 - least and self._is_common(text):
            error *= _COMMON_MATTERS
        # Even the marks at its ends, which its confidence leaves aside.
        if not text[-1].isalpha():
            error = max(error, (1 - word.characters[-1].confidence) / 2)
        return error <= 1 - least

    def _may_have_rare_letters(self, text: str) -> bool:
        """The quick one is sure of the plainer letters that it gives for them."""
        if not self.vocabulary or not has_rare_letters(self.vocabulary.language):
            return False
        return any(may_lack_an_accent(word, self.vocabulary) for word in WORD.findall(text))

    def _is_common(self, text: str) -> bool:
        words = text.strip("().,:;").split() or [""]
        return self.vocabulary is not None and all(
            (word.isupper() or word[1:].islower())
            and self.vocabulary.frequency(word) > (_COMMON if len(word) > 2 else _COMMON_SHORT)
            for word in words
        )


def _words(
    characters: Sequence[Character], pixel: float
) -> Iterator[tuple[float, float, list[Character]]]:
    """Stretches that can be read on their own. A sure space belongs to neither neighbour."""
    start, word = 0.0, list[Character]()
    for character in characters:
        if character.text == " " and character.confidence > _SURE_SPACE:
            yield start, character.position - pixel, word
            start, word = character.position + pixel, []
            continue
        if word and is_unspaced(character.text) and is_unspaced(word[-1].text):
            middle = (word[-1].position + character.position) / 2
            yield start, middle, word
            start, word = middle, []
        word.append(character)
    yield start, 1.0, word


def _skipped_ink(strip: Pixels, characters: Sequence[Character]) -> Iterator[float]:
    """The ends of each stretch that has room for a letter, and ink, but where nothing was read."""
    height, width = strip.shape[:2]
    centres = [c.position * width for c in characters if c.text != " "]
    for before, after in pairwise([-height / 4, *centres, width + height / 4]):
        if after - before > _WIDEST_PITCH * height + 1:
            start, end = int(before + height / 2), int(after - height / 2)
            # The middle of the line, away from underlines and dotted leaders.
            middle = ink_of(strip[:, start:end])[height // 4 : -height // 3]
            if inked_columns(middle).sum() > _SKIPPED_INK * (end - start):
                yield from (start / width, end / width)


def _merged(spans: Iterable[Span], reach: float) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start - merged[-1][1] < reach:
            start, _ = merged.pop()
        merged.append((start, end))
    return merged
