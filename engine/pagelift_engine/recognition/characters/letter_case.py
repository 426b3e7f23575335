"""Capitals that differ from their small letters only in size, as in "South" and "USt"."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from statistics import median

from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character, searchable_text

_ALIKE, _SHORT = "cosuvwxz", "acemnorsuvwxz"
# At a word's start, or in an abbreviation of up to three letters.
_MAY_BE_CAPITAL = re.compile(
    rf"(?<![\w'’])[{_ALIKE}](?=[^\W\d_])"
    rf"|(?<=\b[A-Z])[{_ALIKE}](?=[A-Za-z]?\b)|(?<=\b[A-Z][A-Za-z])[{_ALIKE}]\b"
)
_LEAST_HEIGHT = 10  # px; in smaller print, the pixels' steps are as large as the difference
# In cap heights.
_OVER_SHORT_LETTERS, _OFF_THE_CAPITALS, _OFF_THE_LINE = 0.14, 0.12, 0.1


def capitalise_by_height(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Capitalise each letter that is as high as a capital, if a recogniser thought of that too."""
    result, text = list(characters), searchable_text(characters)
    for place in (found.start() for found in _MAY_BE_CAPITAL.finditer(text)):
        letter, capital = result[place], text[place].upper()
        chance = dict(letter.rivals).get(capital, 0)
        if chance and _is_tall(place, characters, ink):
            result[place] = Character(capital, letter.position, letter.confidence + chance)
    return result


def _is_tall(place: int, characters: Sequence[Character], ink: LineInk) -> bool:
    glyph = ink.letter_at(characters[place].position)
    if not glyph or glyph.height < _LEAST_HEIGHT:
        return False
    top, bottom = ink.rise(glyph)
    if abs(top - 1) > _OFF_THE_CAPITALS or abs(bottom) > _OFF_THE_LINE:
        return False
    others = [
        (other.text, ink.letter_at(other.position))
        for index, other in enumerate(characters)
        if index != place and other.text.isalnum()
    ]
    if any(shape == glyph for _, shape in others):
        return False  # letters that touch have no height of their own
    # A dictionary's headword is larger than its line, so the word's own letters count too.
    word = takewhile(lambda other: other.text.isalpha(), characters[place + 1 :])
    rest = *characters[:place], *characters[place + 1 :]
    heights = [_measure_short_letters(part, ink) for part in (rest, word)]
    if any(heights):
        return top > max(heights) + _OVER_SHORT_LETTERS
    return any(text.isupper() for text, _ in others)


def _measure_short_letters(characters: Iterable[Character], ink: LineInk) -> float:
    """Return the usual height of the letters like x, in capitals, or 0 if there are none."""
    shapes = (ink.letter_at(seen.position) for seen in characters if seen.text in _SHORT)
    return median([ink.rise(shape)[0] for shape in shapes if shape] or [0])
