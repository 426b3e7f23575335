"""Cutting and moving lines."""

from collections.abc import Callable, Sequence
from statistics import median

from msgspec.structs import replace

from pagelift._core.document.geometry import Quad, spanning, thickness
from pagelift._core.document.page import Line, Word

ReadQuads = Callable[[Sequence[Quad]], list[Line | None]]
"""Reads each quad as one upright line."""


def with_words(line: Line, words: Sequence[Word]) -> Line:
    """The part of the line that holds these words."""
    if tuple(words) == line.words:
        return line
    return replace(line, words=tuple(words), quad=spanning(*(word.quad for word in words)))


def usual_height(lines: Sequence[Line]) -> float:
    """The unit in which layout measures everything, so that resolution does not matter."""
    return max(1.0, median(thickness(line.quad) for line in lines))
