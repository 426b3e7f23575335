"""How likely a word is to be wrong, what else it might say, and whether it deserves a look."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._document import Line, Word
from pagelift._geometry import angle, thickness
from pagelift_engine.lines import usual_height
from pagelift_engine.pipeline.reading import Reading

DOUBTFUL_ALONE = 0.85
"""The confidence below which a word is doubtful when there is no page to compare it with."""
_MOST_ALTERNATIVES = 4
BEYOND_DOUBT = 0.995


class Signs(NamedTuple):
    """What speaks for a word being wrong."""

    slip: float
    """The logarithm of the chance that the recognisers give it."""
    usual_slip: float
    """The page's median. On a poor page they are unsure of right words too."""
    is_repeated: float
    has_digit: float
    is_mark: float
    is_sideways: float
    odd_size: float


# A logistic regression; tests/benchmarks/doubt.py fits and cross-validates it.
WEIGHTS = Signs(
    slip=0.76,
    usual_slip=-0.59,
    is_repeated=-1.78,
    has_digit=1.0,
    is_mark=-2.89,
    is_sideways=2.14,
    odd_size=1.96,
)
THRESHOLD = 1.4


def confidence_of(word: Reading) -> float:
    """The chance that all of it is right, leaving aside the exact marks around it."""
    head, last = word.characters[0], word.characters[-1].position
    # What stands before a number may be its sign or its decimal point.
    is_number = any(c.text.isdigit() for c in word.characters[:2])
    first = -1 if is_number else head.position
    chances = [
        c.confidence
        for c in word.characters
        if first < c.position < last or c.text.isalnum() or any(t.isalnum() for t, _ in c.rivals)
    ] or [c.confidence for c in word.characters]
    for c in word.omitted:
        start = head.position if c.text == " " else first
        if c.text.isalnum() or start < c.position < last:
            chances.append(1 - c.confidence)
    return math.prod(chances)


def alternatives_of(word: Reading, confidence: float) -> tuple[str, ...]:
    if confidence >= BEYOND_DOUBT:
        return ()
    texts = dict.fromkeys(text.strip() for _, text in sorted(_other_readings(word), reverse=True))
    return tuple(text for text in texts if text and text != word.text)[:_MOST_ALTERNATIVES]


def with_doubts_marked(lines: Sequence[Line]) -> list[Line]:
    """Judge each recognised word against its page. Only doubtful words keep their alternatives."""
    signs = iter(signs_of(lines))

    def judged(word: Word) -> Word:
        odds = sum(weight * sign for weight, sign in zip(WEIGHTS, next(signs), strict=True))
        if odds > THRESHOLD and word.confidence < BEYOND_DOUBT:
            return replace(word, doubtful=True)
        return replace(word, doubtful=False, alternatives=())

    return [replace(line, words=tuple(map(judged, line.words))) for line in lines]


def signs_of(lines: Sequence[Line]) -> Iterator[Signs]:
    """For each word, in order."""
    if not (words := [word for line in lines for word in line.words]):
        return
    counts = Counter(map(_stem, words))
    usual_slip, unit = median(map(_slip, words)), usual_height(lines)
    for line in lines:
        is_sideways = abs(angle(line.quad)) > 20
        odd_size = abs(math.log(max(1.0, thickness(line.quad)) / unit))
        for word in line.words:
            is_repeated = len(word.text) > 2 and counts[_stem(word)] > 1
            has_digit = any(map(str.isdigit, word.text))
            is_mark = not any(map(str.isalnum, word.text))
            yield Signs(
                _slip(word), usual_slip, is_repeated, has_digit, is_mark, is_sideways, odd_size
            )


def _slip(word: Word) -> float:
    return math.log(1.0001 - word.confidence)


def _stem(word: Word) -> str:
    return word.text.casefold().strip(".,:;")


def _other_readings(word: Reading) -> Iterator[tuple[float, str]]:
    """Each with its odds against the one that was taken."""
    texts = [character.text for character in word.characters]
    if word.overruled:
        first = "".join(character.text for character in word.overruled)
        yield math.prod(character.confidence for character in word.overruled), first
    for index, character in enumerate(word.characters):
        for rival, chance in character.rivals:
            yield (
                chance / character.confidence,
                "".join([*texts[:index], rival, *texts[index + 1 :]]),
            )
    for extra in word.omitted:
        index = sum(character.position < extra.position for character in word.characters)
        odds = extra.confidence / (1 - extra.confidence)
        yield odds, "".join([*texts[:index], extra.text, *texts[index:]])
