"""Slips that even spacing invites, as in a filled-in form, and that the ink settles.

Each is mended only where a recogniser had the right reading as its second thought.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pagelift_engine.imaging.components import Component
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character, Reading

_BY_SHAPE = 0.99
_SPACE_IN_NUMBER = re.compile(r"(?<=\d,) (?=\d{3}(?!\d))|(?<=\d[.,]) (?=\d\d(?!\d))")
_CENTRED = 2.5  # times the gap before a comma, which the gap after it may be without a space
_SAME_SIZE = 0.1  # of a letter's height, by which its double may differ
_LEAST_HEIGHT = 13  # px of a capital; in smaller print, the pixels' steps are as large
_LEAST_CHANCE = 0.1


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


def with_doubles_restored(reading: Reading, ink: LineInk) -> Reading:
    """Two like letters in a row are easily read as one, which leaves a component over."""
    characters, omitted = list(reading.characters), list(reading.omitted)
    for extra in reading.omitted:
        if not (extra.text.isalnum() and extra.confidence > _LEAST_CHANCE and extra in omitted):
            continue
        place = sum(character.position < extra.position for character in characters)
        twins = [c for c in characters[max(0, place - 1) : place + 1] if c.text == extra.text]
        if twins and ink.capital >= _LEAST_HEIGHT and (component := ink.letter_at(extra.position)):
            taken = {ink.letter_at(c.position) for c in characters if c.text != " "}
            if component not in taken and _are_alike(
                component, ink.letter_at(twins[0].position), ink
            ):
                characters.insert(place, Character(extra.text, extra.position, _BY_SHAPE))
                omitted = [own for own in omitted if ink.letter_at(own.position) != component]
    return replace(reading, characters=tuple(characters), omitted=tuple(omitted))


def _are_alike(component: Component, other: Component | None, ink: LineInk) -> bool:
    """Side by side, and of one size."""
    if not other or not any({component, other} == set(pair) for pair in pairwise(ink.components)):
        return False
    slack = _SAME_SIZE * component.height + 1
    return (
        abs(component.width - other.width) <= slack
        and abs(component.height - other.height) <= slack
    )
