"""Amounts whose decimal point or leading zero was lost or misread, on a page that has others."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from pagelift._core.values.currencies import CURRENCY
from pagelift._core.values.numerals import WITH_CENTS
from pagelift_engine.text.reading import Character, searchable_text, take_rival

_AMOUNT = re.compile(rf"(?:({CURRENCY}) ?)?{WITH_CENTS.pattern}")
_PARTED = re.compile(r"(?<![\d.,:/-])(?<!\d )\d{1,4}( )\d\d$")
_LETTER_FOR_ZERO = re.compile(rf"(?<![A-Za-z])({CURRENCY}) ?([Oo])[.,] ?\d\d(?!\d)")
_FEWEST = 3
_SURE_SPACE, _LEAST_POINT = 0.9, 0.03


class Amounts(NamedTuple):
    """How a page writes its amounts."""

    point: str
    """The decimal point, or "" if the page has too few amounts to tell."""
    currencies: frozenset[str]

    @classmethod
    def among(cls, lines: Sequence[str]) -> Self:
        found = [amount for line in lines for amount in _AMOUNT.findall(line)]
        points = [p for p, n in Counter(p for _, p in found).most_common(1) if n >= _FEWEST]
        return cls("".join(points), frozenset(currency for currency, _ in found))

    def mend(self, characters: Sequence[Character]) -> list[Character]:
        """Mend the decimal points and leading zeros. A point that replaces a space is marked."""
        result, text = list(characters), searchable_text(characters)
        if self.point and (parted := _PARTED.search(text)):
            gap = result[parted.start(1)]
            if gap.confidence < _SURE_SPACE or self.point in dict(gap.rivals):
                rivals = ((" ", gap.confidence),)
                result[parted.start(1)] = Character(self.point, gap.position, 0.5, rivals, True)
        for amount in WITH_CENTS.finditer(text) if self.point else ():
            seen = result[amount.start(1)]
            if dict(seen.rivals).get(self.point, 0) > _LEAST_POINT:
                result[amount.start(1)] = take_rival(seen, self.point)
        for amount in _LETTER_FOR_ZERO.finditer(text):
            letter = result[amount.start(2)]
            if amount[1] in self.currencies and "0" in dict(letter.rivals):
                result[amount.start(2)] = take_rival(letter, "0")
        return result
