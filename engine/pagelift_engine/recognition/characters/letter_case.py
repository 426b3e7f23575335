"""Letters whose case shows only in their size: "South", "USt", and names in small capitals."""

import re
from collections.abc import Sequence
from statistics import median

from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character

_ALIKE, _SHORT = "cosuvwxz", "acemnorsuvwxz"
# At a word's start, or in an abbreviation of up to three letters.
_MAY_BE_CAPITAL = re.compile(
    rf"(?<![\w'’])[{_ALIKE}](?=[^\W\d_])"
    rf"|(?<=\b[A-Z])[{_ALIKE}](?=[A-Za-z]?\b)|(?<=\b[A-Z][A-Za-z])[{_ALIKE}]\b"
)
_CAPITALS = re.compile(r"\b[A-Z]{4,}\b")
_SENTENCE_START = re.compile(r"^|(?<=[.!?] )")
_LEAST_HEIGHT = 10  # px; in smaller print, the pixels' steps are as large as the difference
_INITIAL = 1.2, 1.6  # its height over that of the small capitals; more is a dropped initial
# In cap heights.
_OVER_SHORT_LETTERS, _OFF_THE_CAPITALS, _OFF_THE_LINE = 0.14, 0.12, 0.1


def with_case_by_height(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    return _with_small_capitals_lowered(_with_capitals_raised(characters, ink), ink)


def _with_small_capitals_lowered(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Only where a word begins with a full capital, since nothing else tells them for sure."""
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for start, end in (found.span() for found in _CAPITALS.finditer(text)):
        if _has_an_initial(characters[start:end], ink):
            result[start + 1 : end] = (
                Character(c.text.lower(), c.position, c.confidence + _chance_of(c.text.lower(), c))
                for c in characters[start + 1 : end]
            )
    return result


def _has_an_initial(word: Sequence[Character], ink: LineInk) -> bool:
    first, *rest = dict.fromkeys(ink.letter_at(letter.position) for letter in word)
    small = [glyph for glyph in rest if glyph]
    if not first or len(small) < 3 or (height := median(g.height for g in small)) < _LEAST_HEIGHT:
        return False
    rise = median(glyph.bottom for glyph in small) - first.top
    is_level = all(abs(g.top - small[0].top) <= _OFF_THE_CAPITALS * height + 1 for g in small)
    return is_level and _INITIAL[0] < rise / height < _INITIAL[1] and first.width > 0.2 * height


def _chance_of(rival: str, letter: Character) -> float:
    return dict(letter.rivals).get(rival, 0)


def _with_capitals_raised(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Raise a letter that is as high as a capital.

    A recogniser must have thought of the capital too, unless the letter begins a sentence, where
    it has no context to go by.
    """
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for place in (found.start() for found in _MAY_BE_CAPITAL.finditer(text)):
        letter, capital = result[place], text[place].upper()
        chance = _chance_of(capital, letter)
        if (chance or _SENTENCE_START.match(text, place)) and _is_tall(place, characters, ink):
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
    if short := [ink.rise(shape)[0] for text, shape in others if shape and text in _SHORT]:
        return top > median(short) + _OVER_SHORT_LETTERS
    return any(text.isupper() for text, _ in others)
