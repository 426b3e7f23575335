"""Whether a passage is as long as its ink: the only check on it when there is no other reading."""

import math
from collections.abc import Sequence
from statistics import median

from pagelift_engine.end_to_end import ink, spelling
from pagelift_engine.end_to_end.model import Element
from pagelift_engine.layout.prose import weight

TOLERANCE = 0.13
_FEWEST_LETTERS, _FEWEST_PASSAGES = 40, 3


class Gauge:
    """Letters touch or fall apart by typeface and scanner, so the page itself sets the measure."""

    def __init__(self, elements: Sequence[Element], marks: ink.Marks) -> None:
        self._marks = marks
        ratios = [ratio for ratio in map(self._ratio, elements) if ratio]
        self._usual = median(ratios) if len(ratios) >= _FEWEST_PASSAGES else None

    def misfit(self, element: Element) -> float:
        """About the share of its text that is missing or too much; 0 if there is no telling."""
        ratio = self._ratio(element)
        return abs(math.log(ratio / self._usual)) if ratio and self._usual else 0

    def _ratio(self, element: Element) -> float | None:
        if element.kind not in ("paragraph", "list"):
            return None
        printed = ink.letter_count(self._marks[ink.inside(self._marks, element.box)])
        said = sum(weight(word.text) for word in spelling.words_of(element.text))
        return (said + 1) / printed if printed >= _FEWEST_LETTERS else None
