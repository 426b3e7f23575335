"""Reading straightened lines with a CTC recogniser."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple, TypeVar

import numpy as np

from pagelift._server import Report
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import bgr_planes, ink_of, resized
from pagelift_engine.runtime import Graph, Tensor

HEIGHT = 48
_STEP = 8  # px of input for each column of output
_STRETCH = 1.05  # narrow letters need a column each
_LEAST_WIDTH = 32
_LONGEST_PIECE = 3200  # the widest input that the model's publisher allows for
_CONTEXT = 2 * HEIGHT
_BLANK = 0
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Character(NamedTuple):
    text: str
    position: float
    """Of its centre, as a share of the line's length."""
    confidence: float


@dataclass(frozen=True)
class Reading:
    characters: tuple[Character, ...]

    @property
    def text(self) -> str:
        return "".join(character.text for character in self.characters).strip()

    @property
    def confidence(self) -> float:
        inked = [c.confidence for c in self.characters if not c.text.isspace()]
        return fmean(inked) if inked else 0.0

    @property
    def evidence(self) -> float:
        """Grows with each sure letter, and shrinks with each guess."""
        return sum(
            (character.confidence - 0.75) * (1 if character.text.isalnum() else 0.3)
            for character in self.characters
            if not character.text.isspace()
        )


class Recogniser:
    def __init__(self, graph: Graph, dictionary: Sequence[str], threads: int) -> None:
        self._graph = graph
        self._classes = ["", *dictionary, " "]
        self._pool = ThreadPoolExecutor(threads)
        self.alphabet = frozenset(self._classes)

    def read(self, strip: Pixels) -> Reading:
        """Read one line at its own width: padding lines to a common one is wasted work."""
        width = round(_STRETCH * strip.shape[1] * HEIGHT / strip.shape[0] / _STEP) * _STEP
        line = resized(strip, max(width, 2 * _STEP), HEIGHT)
        characters = [c for span in pairwise(_cuts(line)) for c in self._characters(line, *span)]
        return Reading(tuple(characters))

    def _characters(self, line: Pixels, start: int, end: int) -> Iterator[Character]:
        """Those between two cuts, read with some of what lies beyond them."""
        left = max(0, start - _CONTEXT)
        planes = bgr_planes(line[:, left : end + _CONTEXT]) / np.float32(127.5) - 1
        lacking = max(0, _LEAST_WIDTH - planes.shape[3])
        planes = np.pad(planes, ((0, 0), (0, 0), (0, 0), (0, lacking)))
        for index, column, confidence in decode(self._graph(planes)[0]):
            x, text = min(left + column * _STEP, line.shape[1] - 1), self._classes[index]
            # A space on a cut may fall to either side; having it twice does no harm.
            slack = 2 * _STEP if text == " " else 0
            if start - slack <= x < end + slack:
                yield Character(text, x / line.shape[1], confidence)

    def each(
        self,
        work: Callable[[_Item], _Result],
        items: Sequence[_Item],
        report: Report = lambda _: None,
    ) -> list[_Result]:
        """Run work that calls `read` on all cores, and return the results in order."""
        futures = [self._pool.submit(work, item) for item in items]
        try:
            results = []
            for future in futures:
                results.append(future.result())
                report(len(results) / len(futures))
            return results
        finally:
            for future in futures:
                future.cancel()


def decode(probabilities: Tensor) -> list[tuple[int, float, float]]:
    """Greedy CTC: the class, central column and best probability of each run that is not blank."""
    best = probabilities.argmax(axis=1)
    certainty = probabilities[np.arange(len(best)), best]
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    return [
        (int(best[start]), (start + end) / 2, float(certainty[start:end].max()))
        for start, end in pairwise([*starts, len(best)])
        if best[start] != _BLANK
    ]


def _cuts(line: Pixels) -> list[int]:
    """Where to divide a line that is too long: in a gap, so that no letter is on a cut."""
    cuts = [0]
    if line.shape[1] > _LONGEST_PIECE:
        ink = np.convolve(ink_of(line).sum(axis=0), np.ones(2 * _STEP), "same")
        while line.shape[1] - cuts[-1] > _LONGEST_PIECE:
            start = cuts[-1] + _LONGEST_PIECE // 2
            cuts.append(start + int(ink[start : start + _LONGEST_PIECE // 4].argmin()))
    return [*cuts, line.shape[1]]
