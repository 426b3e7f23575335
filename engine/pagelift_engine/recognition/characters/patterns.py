"""Numbers and codes that take the pattern of the page's others, where a character is in doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pagelift._core.document.folding import PLAIN_SIGNS
from pagelift_engine.text.reading import Character, searchable_text, take_rival

_NUMBER = re.compile(r"(?=\S*\d)\w\S{2,}\w")
_LEAST_ODDS = 0.05  # of a rival against the character that was read
_WEIGHT = 3  # on those odds, for each number of the other pattern


def count_patterns(lines: Iterable[str]) -> Counter[str]:
    return Counter(_pattern_of(number) for line in lines for number in _NUMBER.findall(line))


def mend_patterns(characters: Sequence[Character], patterns: Counter[str]) -> list[Character]:
    """Take a rival that gives a number a commoner pattern, as 5 for S in S886 above 4550."""
    result = list(characters)
    for number in _NUMBER.finditer(searchable_text(characters)):
        rivals = _weigh_rivals(number[0], characters[slice(*number.span())], patterns)
        odds, place, rival = max(rivals, default=(0, 0, ""))
        if odds > 1:
            result[number.start() + place] = take_rival(characters[number.start() + place], rival)
    return result


def _weigh_rivals(
    text: str, characters: Sequence[Character], patterns: Counter[str]
) -> Iterator[tuple[float, int, str]]:
    """Yield the odds, place and text of each rival that changes the pattern. Digits stay."""
    pattern = _pattern_of(text)
    for place, seen in enumerate(characters):
        for rival, chance in () if seen.text.isdigit() else seen.rivals:
            other = _pattern_of(text[:place] + rival + text[place + 1 :])
            if len(rival) == 1 and other != pattern and chance > _LEAST_ODDS * seen.confidence:
                # A pattern that the page repeats is no slip, so its count weighs twice.
                expected = _WEIGHT * patterns[other] / max(1, patterns[pattern]) ** 2
                yield expected * chance / seen.confidence, place, rival


def _pattern_of(text: str) -> str:
    return "".join(
        "9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c
        for c in text.translate(PLAIN_SIGNS)
    )
