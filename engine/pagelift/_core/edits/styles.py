"""Correcting how words look."""

from collections.abc import Callable, Container, Sequence
from itertools import count

from msgspec.structs import replace

from pagelift._core.document.page import Line, Page, Word
from pagelift._core.document.style import Style, estimated, points_per_pixel
from pagelift._core.edits.lines import rewritten

_SMALLEST_SIZE, _LARGEST_SIZE = 4, 200  # points


def restyled(page: Page, chosen: Container[int], change: Callable[[Style], Style]) -> Page:
    """`chosen` are indices into the page's words."""
    scale, indices = points_per_pixel(page.width, page.height, page.dpi), count()

    def changed(_: int, line: Line) -> Sequence[Line]:
        def own(word: Word) -> Word:
            return replace(word, style=change(word.style or estimated(line.box.height * scale)))

        words = (own(word) if next(indices) in chosen else word for word in line.words)
        return [replace(line, words=tuple(words))]

    return rewritten(page, changed)


def resized(style: Style, steps: int) -> Style:
    """By whole points, as in a word processor."""
    return replace(style, size=min(max(round(style.size) + steps, _SMALLEST_SIZE), _LARGEST_SIZE))
