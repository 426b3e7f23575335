"""Noticing that the model has lost its way: it repeats itself, or reads where nothing is left."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pagelift_engine.end_to_end import ink
from pagelift_engine.end_to_end.model import Element

_COPIES = 4
_SHORTEST_LOOP = 160  # tokens; a dotted leader or a few equal rows are shorter
_STRAYS_IN_A_ROW = 4
_LEAST_NEW_INK = 0.3


class LoopGuard:
    """Allows, beyond its own limits, as much repetition as the draft has."""

    def __init__(self, draft: Sequence[int], limit: int) -> None:
        size = max(limit, len(draft))
        in_draft, repeats = np.zeros(size, np.int64), _Repeats(size)
        for token in draft:
            np.maximum(in_draft, repeats.advance(token), out=in_draft)
        periods = np.arange(1, size + 1)
        self._too_many = in_draft + np.maximum((_COPIES - 1) * periods, _SHORTEST_LOOP)
        self._repeats = _Repeats(size)

    def advance(self, token: int) -> int:
        """Once there is a loop, how many of the last tokens only repeat its first round; else 0."""
        lengths = self._repeats.advance(token)
        return int(lengths.max(where=lengths >= self._too_many, initial=0))


class _Repeats:
    def __init__(self, size: int) -> None:
        self._tokens, self._lengths = np.zeros((2, size), np.int64)
        self._count = 0

    def advance(self, token: int) -> NDArray[np.int64]:
        """For each period from 1, how many tokens in a row have equalled the one that far back."""
        count = self._count
        self._lengths[:count] = (self._lengths[:count] + 1) * (self._tokens[:count][::-1] == token)
        self._tokens[count] = token
        self._count += 1
        lengths: NDArray[np.int64] = self._lengths
        return lengths


def strays(elements: Sequence[Element], marks: ink.Marks) -> list[bool]:
    """Whether each lies on blank paper, or on ink that an earlier one has read."""
    is_read = np.zeros(len(marks), bool)
    verdicts = []
    for element in elements:
        own = ink.inside(marks, element.box)
        is_new = (own & ~is_read).sum() > _LEAST_NEW_INK * own.sum()
        verdicts.append(not is_new)
        if element.kind != "figure":
            is_read |= own
    return verdicts


def has_lost_its_way(elements: Sequence[Element], marks: ink.Marks) -> bool:
    """This catches the loops that count or vary, which no search for repeats can."""
    return strays(elements, marks)[-_STRAYS_IN_A_ROW:] == [True] * _STRAYS_IN_A_ROW
