"""The other half of a pair of brackets, which was nearly read."""

import unicodedata
from collections.abc import Iterator, Sequence
from operator import itemgetter

from pagelift_engine.text.reading import Character, take_rival

_CLOSING = {"(": ")", "[": "]", "{": "}", "《": "》", "「": "」", "【": "】"}
_OPENING = {closing: opening for opening, closing in _CLOSING.items()}
_NEARLY_READ = 0.2  # a pair may span two lines, so a faint chance is not enough


def pair_brackets(characters: Sequence[Character], omitted: Sequence[Character]) -> list[Character]:
    """Take the likeliest reading that leaves fewer of the line's brackets without a partner."""
    if not (unpaired := _count_unpaired(characters)):
        return list(characters)
    better = (
        (chance, other)
        for chance, other in _vary_brackets(characters, omitted)
        if chance > _NEARLY_READ and _count_unpaired(other) < unpaired
    )
    return max(better, key=itemgetter(0), default=(0, list(characters)))[1]


def _vary_brackets(
    characters: Sequence[Character], omitted: Sequence[Character]
) -> Iterator[tuple[float, list[Character]]]:
    """Yield the line with each bracket that was nearly read, and that bracket's chance."""
    for place, seen in enumerate(characters):
        for rival, chance in seen.rivals:
            if _is_bracket(rival):
                other = [*characters[:place], take_rival(seen, rival), *characters[place + 1 :]]
                yield chance, other
    for extra in omitted:
        if _is_bracket(extra.text):
            yield extra.confidence, sorted([*characters, extra], key=lambda c: c.position)


def _count_unpaired(characters: Sequence[Character]) -> int:
    unpaired: list[str] = []
    for text in (_narrow(c.text) for c in characters if _is_bracket(c.text)):
        if unpaired and unpaired[-1] == _OPENING.get(text):
            unpaired.pop()
        else:
            unpaired.append(text)
    return len(unpaired)


def _is_bracket(text: str) -> bool:
    return _narrow(text) in _CLOSING or _narrow(text) in _OPENING


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
