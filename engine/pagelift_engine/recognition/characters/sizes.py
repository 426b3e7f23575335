"""What differs only in size or in number: Turkish İ and i, _ and __, (ii) and (iii)."""

import re
from collections.abc import Sequence

from pagelift_engine.imaging.components import Component
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.text.reading import Character, searchable_text

_OVER_CAPITALS = 1.12  # in their heights; the dot of an i reaches no higher than they do
_REACH = 0.45  # likewise, since a recogniser places a letter only roughly
_ONE_UNDERSCORE, _FLAT = (0.5, 1.2), 0.2
_SPACE_IN_CODE = re.compile(r"(?<=\d) (?=\d)")
_BY_SHAPE = 0.9
_LARGEST_DOT, _LOWEST_DOT = 0.3, 0.7
_NUMERAL = re.compile(r"(?:(?<![^ (])|(?<=[ (][vx])|(?<=^[vx]))ii?(?=\)|\. )")
_LONE_UNDERSCORE = re.compile(r"(?<!_)_(?=[^\W_])|(?<=[^\W_])_(?!_)")


def restore_dotted_capitals(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Turn an i that was nearly read as İ into one, if its dot stands above the capitals."""

    def settle(seen: Character) -> Character:
        if seen.text != "i" or not (chance := dict(seen.rivals).get("İ")):
            return seen
        reach = _REACH * ink.capital / ink.width
        near = ink.between(seen.position - reach, seen.position + reach)
        is_high = any(ink.rise(component)[0] > _OVER_CAPITALS for component in near)
        return Character("İ", seen.position, seen.confidence + chance) if is_high else seen

    return list(map(settle, characters))


def recount_underscores(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Double an underscore whose ink is too long for one."""
    result, text = list(characters), searchable_text(characters)
    for found in reversed(list(_LONE_UNDERSCORE.finditer(text))):
        seen, reach = result[found.start()], ink.capital / ink.width
        near = ink.between(seen.position - reach, seen.position + reach)
        bars = [c.width / ink.capital for c in near if c.height < _FLAT * ink.capital]
        if _ONE_UNDERSCORE[1] < max(bars, default=0) < 2 * _ONE_UNDERSCORE[1]:
            result.insert(found.start(), seen)
    return result


def restore_underscores(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Turn a space between digits into an underscore, if a short bar lies under it.

    Between letters the recogniser reads them itself, and a bar is mostly a piece of the next line.
    """
    result = list(characters)
    for found in _SPACE_IN_CODE.finditer(searchable_text(characters)):
        before, space, after = result[found.start() - 1 : found.end() + 1]
        if any(_is_an_underscore(c, ink) for c in ink.between(before.position, after.position)):
            result[found.start()] = Character("_", space.position, _BY_SHAPE, ((" ", 0.1),))
    return result


def _is_an_underscore(bar: Component, ink: LineInk) -> bool:
    shortest, longest = (share * ink.capital for share in _ONE_UNDERSCORE)
    is_flat = bar.height < _FLAT * ink.capital and shortest < bar.width < longest
    return is_flat and bar.bottom < ink.height and ink.rise(bar)[0] <= 0


def recount_roman_ones(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """Count the i's of a Roman numeral by their dots, since thin letters run into one."""
    result, text = list(characters), searchable_text(characters)
    for found in reversed(list(_NUMERAL.finditer(text))):
        first, last = result[found.start()], result[found.end() - 1]
        reach = 2 * _REACH * ink.capital / ink.width
        dots = sum(
            max(c.width, c.height) < _LARGEST_DOT * ink.capital and ink.rise(c)[1] > _LOWEST_DOT
            for c in ink.between(first.position - reach, last.position + reach)
        )
        if len(found[0]) < dots <= 3:
            result[found.start() : found.start()] = [first] * (dots - len(found[0]))
    return result
