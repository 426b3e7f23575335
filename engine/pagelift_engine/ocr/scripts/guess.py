"""Guessing a word's script from what the quick recogniser made of it.

It has no Cyrillic, but reliably gives `3aKoH` for закон, and ideographs that it is unsure of for
Hangul. So the guess costs no look at the pixels, and works before any language is installed.
installer/dev/fit_scripts.py fits this logistic regression.
"""

import json
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.line_wrap import is_unspaced
from pagelift_engine.text.reading import Character
from pagelift_resources import SCRIPT_WEIGHTS

SCRIPTS = ("Cyrillic", "Greek", "Hangul", "Arabic", "Hebrew", "Devanagari", "Thai")
WEIGHT_STEP = 0.02
_CONFIDENCE_STEPS = (0.4, 0.6, 0.8, 0.93, 0.99)


def odds_of_scripts(word: Sequence[Character]) -> NDArray[np.float64]:
    """For each of SCRIPTS, the logarithm of its odds against a script that the recogniser has."""
    rows, weights = _weights()
    known = [rows[name] for name in features_of(word) if name in rows]
    return np.asarray(weights[known].sum(axis=0))


def features_of(word: Sequence[Character]) -> Iterator[str]:
    yield "word"
    kinds = [_kind(character.text) for character in word]
    for character, kind in zip(word, kinds, strict=True):
        yield character.text
        yield f"{kind} sure {bisect(_CONFIDENCE_STEPS, character.confidence)}"
    yield from map(" then ".join, pairwise(["start", *kinds, "end"]))
    yield from map("".join, pairwise([" ", *(character.text for character in word), " "]))


def _kind(letter: str) -> str:
    if letter.isdigit() or not letter.isalpha():
        return "digit" if letter.isdigit() else "mark"
    if is_unspaced(letter):
        return "ideograph"
    if "Α" <= letter <= "ω":
        return "Greek"
    return "capital" if letter.isupper() else "small" if letter.isascii() else "accented"


@cache
def _weights() -> tuple[dict[str, int], NDArray[np.float64]]:
    table = json.loads(SCRIPT_WEIGHTS.read_text("utf-8"))
    return {name: row for row, name in enumerate(table)}, WEIGHT_STEP * np.array([*table.values()])
