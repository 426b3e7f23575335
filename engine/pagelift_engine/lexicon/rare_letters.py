"""Making up for the letters that the recognisers seldom saw in training, such as ű, Ą and İ.

They do rate such a letter higher where it is printed than where it is not, but far too low in both.
installer/dev/measure_letters.py finds by how much.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagelift._core.lexicon.letters import SYMBOLS, accented_in, bare, raised
from pagelift_resources import LEXICON

ALLOWANCES = LEXICON / "allowances.json"
"""For each recogniser and letter, the logarithm of the factor by which it is underrated."""
_ABOVE, _BELOW = "ĀĂĆČĎĒĖĚĞĪİĹŃŇŐŔŘŚŠŤŪŮŰŹŻŽĺ", "ĄĘĢĮĶĻŅŞȘȚŲąęįķļņşșțų"
_ALSO_READ_AS = {"İ": "i", "ĺ": "iíIÍ", "ľ": "I", "ı": "lI"}
_INKED = 500  # a further factor where the accent's ink is there
_MOST_FAVOUR = 3  # over the plainer letter that was read in its place


class _Allowance(NamedTuple):
    letter: str
    number: int
    factor: float
    plainer: list[int]
    """The symbols that it is mistaken for."""


@dataclass(frozen=True)
class RareLetters:
    language: str
    above: Sequence[tuple[float, float]]
    below: Sequence[tuple[float, float]]
    """The stretches of a line with ink over the capitals, and under the baseline. A letter that
    would have ink there gets its allowance nowhere else."""

    def favour(
        self, chances: NDArray[np.float64], positions: NDArray[np.float64], is_careful: bool
    ) -> None:
        """Raises their chances in these columns."""
        seen = chances.copy()
        above, below = (_INKED * _within(positions, own) for own in (self.above, self.below))
        for letter, number, factor, plainer in _allowances(self.language, is_careful):
            most = _MOST_FAVOUR * seen[:, plainer].max(axis=1)
            by_ink = above if letter in _ABOVE else below if letter in _BELOW else 1
            favoured = np.minimum(seen[:, number] * factor * by_ink, most)
            chances[:, number] = np.maximum(seen[:, number], favoured)


def _within(
    positions: NDArray[np.float64], stretches: Sequence[tuple[float, float]]
) -> NDArray[np.bool_]:
    starts, ends = np.reshape(stretches, (-1, 2)).T
    return np.asarray(((starts <= positions[:, None]) & (positions[:, None] <= ends)).any(axis=1))


@cache
def _allowances(language: str, is_careful: bool) -> list[_Allowance]:
    logarithms = json.loads(ALLOWANCES.read_bytes())["careful" if is_careful else "quick"]
    own = accented_in(language) + raised(f"{accented_in(language)}i", language)
    return [
        _Allowance(letter, SYMBOLS.index(letter), np.exp(logarithm), _plainer(letter))
        for letter, logarithm in logarithms.items()
        if letter in own
    ]


def _plainer(letter: str) -> list[int]:
    def kind(symbol: str) -> tuple[str, bool]:
        return bare(symbol.lower()[0]), symbol.isupper()

    return [
        number
        for number, symbol in enumerate(SYMBOLS)
        if symbol.isalpha() and symbol != letter
        if kind(symbol) == kind(letter) or symbol in _ALSO_READ_AS.get(letter, "")
    ]
