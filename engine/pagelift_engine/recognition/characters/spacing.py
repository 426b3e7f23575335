"""Spaces that even spacing seems to hold: in a typed number, or in a letter-spaced word."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character, searchable_text

_SPACE_IN_NUMBER = re.compile(r"(?<=\d,) (?=\d{3}[.,]\d)|(?<=\d[.,]) (?=\d\d(?!\d))")
_CENTRED = 2.5  # times the gap before a comma, which the gap after it may be without a space
_LAST_LETTER = re.compile(r"(?<=[^\W\d]{3}) (?=[^\W\d](?!\S))")
_SPACED = 0.3  # capitals' heights between the letters of a spaced word
_WORD_GAP = 1.4  # times as much


def close_up_numbers(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Remove the space after a comma or point that stands midway between two digits."""
    result, text = list(characters), searchable_text(characters)
    for space in reversed(list(_SPACE_IN_NUMBER.finditer(text))):
        digit, _, gap, following = result[space.start() - 2 : space.end() + 1]
        before, after = ink.letter_at(digit.position), ink.letter_at(following.position)
        if before and after and "" in dict(gap.rivals):
            marks = [c for c in ink.components if before.right <= c.left < c.right <= after.left]
            if len(marks) == 1 and (
                after.left - marks[0].right <= _CENTRED * (marks[0].left - before.right)
            ):
                del result[space.start()]
    return result


def attach_spaced_letters(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Attach a lone letter to the word before it, if that word is as widely spaced within."""
    result, text = list(characters), searchable_text(characters)
    for space in reversed(list(_LAST_LETTER.finditer(text))) if text.isupper() else ():
        around = [*result[space.start() - 3 : space.start()], result[space.end()]]
        letters = [letter for c in around if (letter := ink.letter_at(c.position))]
        *inner, gap = [b.left - a.right for a, b in pairwise(letters)] or [0]
        if inner and min(inner) > _SPACED * ink.capital and gap < _WORD_GAP * median(inner):
            del result[space.start()]
    return result
