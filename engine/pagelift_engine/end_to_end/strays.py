"""Elements that the model reads where nothing is left to read."""

from collections.abc import Sequence

import numpy as np

from pagelift_engine.end_to_end import ink
from pagelift_engine.end_to_end.elements import Element

_STRAYS_IN_A_ROW = 4
_LEAST_NEW_INK = 0.3  # share of an element's blobs


def find_strays(elements: Sequence[Element], blobs: ink.Blobs) -> list[bool]:
    """Whether each lies on blank paper, or on ink that an earlier one has read."""
    is_read = np.zeros(len(blobs), bool)
    verdicts = []
    for element in elements:
        own = ink.inside(blobs, element.box)
        is_new = (own & ~is_read).sum() > _LEAST_NEW_INK * own.sum()
        verdicts.append(not is_new)
        if element.kind != "figure":
            is_read |= own
    return verdicts


def ends_in_strays(elements: Sequence[Element], blobs: ink.Blobs) -> bool:
    """This catches the loops that count or vary, which no search for repeats can."""
    return find_strays(elements, blobs)[-_STRAYS_IN_A_ROW:] == [True] * _STRAYS_IN_A_ROW
