"""The space that even spacing seems to put after the comma or the point of a number."""

import re
from collections.abc import Sequence

from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character

_SPACE_IN_NUMBER = re.compile(r"(?<=\d,) (?=\d{3}(?!\d))|(?<=\d[.,]) (?=\d\d(?!\d))")
_CENTRED = 2.5  # times the gap before a comma, which the gap after it may be without a space


def with_numbers_closed(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """A comma that stands midway between two digits has no space after it."""
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for space in reversed(list(_SPACE_IN_NUMBER.finditer(text))):
        digit, _, gap, following = result[space.start() - 2 : space.end() + 1]
        before, after = ink.letter_at(digit.position), ink.letter_at(following.position)
        if before and after and "" in dict(gap.rivals):
            marks = [
                own for own in ink.components if before.right <= own.left < own.right <= after.left
            ]
            if len(marks) == 1 and (
                after.left - marks[0].right <= _CENTRED * (marks[0].left - before.right)
            ):
                del result[space.start()]
    return result
