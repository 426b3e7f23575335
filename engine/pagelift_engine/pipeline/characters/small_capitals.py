"""Names and headings in small capitals, which the recognisers give as capitals."""

import re
from collections.abc import Sequence
from statistics import median

from pagelift_engine.pipeline.characters.blobs import LineInk
from pagelift_engine.pipeline.reading import Character

_CAPITALS = re.compile(r"(?<!\w)[A-Z]{4,}(?!\w)")
_TALLER = (
    1.2,
    1.6,
)  # the first letter beside the rest; more is a dropped initial
_LEAST_HEIGHT = 10  # px
_LEVEL = 0.12  # of their height, by which the small ones' tops may differ


def with_small_capitals_lowered(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Only where a word begins with a full capital, since nothing else tells them for sure."""
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for word in _CAPITALS.finditer(text):
        letters = result[slice(*word.span())]
        first, *rest = dict.fromkeys(ink.letter_at(letter.position) for letter in letters)
        small = [blob for blob in rest if blob]
        if (
            not first
            or len(small) < 3
            or (height := median(b.height for b in small)) < _LEAST_HEIGHT
        ):
            continue
        rise = median(blob.bottom for blob in small) - first.top
        is_level = all(abs(blob.top - small[0].top) <= _LEVEL * height + 1 for blob in small)
        if is_level and _TALLER[0] < rise / height < _TALLER[1] and first.width > 0.2 * height:
            result[word.start() + 1 : word.end()] = map(_lowered, letters[1:])
    return result


def _lowered(letter: Character) -> Character:
    either = sum(chance for rival, chance in letter.rivals if rival == letter.text.lower())
    return Character(letter.text.lower(), letter.position, letter.confidence + either)
