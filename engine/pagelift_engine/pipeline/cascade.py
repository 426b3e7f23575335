"""Two recognisers as one: the quick one reads everything, the careful one what it is unsure of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import ink_of, inked_columns
from pagelift_engine.pipeline.doubt import confidence_of
from pagelift_engine.pipeline.fusion import fused
from pagelift_engine.pipeline.reading import Character, Reading
from pagelift_engine.pipeline.recognition import Recogniser, Span

# The quick one lacks Romanian's ș and ț, and is sure of the look-alikes that it gives for them.
_STAND_INS = re.compile("[ŞşŢţ]")
# It lacks these altogether, and the Japanese forms of many ideographs.
KANA = re.compile("[ぁ-ヺ]")
_MOST_OF_LINE = 0.9
_NUMBERS_MATTER = 2  # times as much as words, since no reader can guess them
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

    def revise(self, strip: Pixels, first: Reading) -> Reading:
        """`first` is the quick one's reading of the strip."""
        unit = strip.shape[0] / strip.shape[1]
        spans = _merged(self._unsure(strip, first), _WORTH_SKIPPING * unit)
        if self.sure == 1 or sum(end - start for start, end in spans) > _MOST_OF_LINE:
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
        slip = 1 - confidence_of(word)
        if any(map(str.isdigit, text)):
            slip *= _NUMBERS_MATTER
        # Even the marks at its ends, which its confidence leaves aside.
        slip = max(slip, (1 - word.characters[-1].confidence) / 2)
        return slip <= 1 - least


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
            if inked_columns(middle).sum() > 0.3 * (end - start):
                yield from (start / width, end / width)


def _merged(spans: Iterable[Span], reach: float) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start - merged[-1][1] < reach:
            start, _ = merged.pop()
        merged.append((start, end))
    return merged
