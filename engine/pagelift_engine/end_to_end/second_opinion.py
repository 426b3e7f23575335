"""Asking the model about the draft's doubtful words.

A tile costs the same however little is on it. So the words are cut out with their neighbours and
pasted together as one paragraph, and the answer is held to that paragraph.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.page import Line, Page, Word, text_of
from pagelift._core.edits.lines import rewritten
from pagelift._core.progress import Report, step
from pagelift._core.sources.source import Pixels
from pagelift_engine.end_to_end.inference.generate import TextGenerator
from pagelift_engine.end_to_end.reconciling.generated_words import split_words
from pagelift_engine.end_to_end.reconciling.opinions import judged
from pagelift_engine.end_to_end.upright_scan import UprightScan
from pagelift_engine.imaging.pixels import grey, paper_colour, scaled

_NEIGHBOURS = 1  # words on either side
_ROOM_ACROSS, _ROOM_DOWN = 0.1, 0.05  # line heights around them
_MOST_ROWS = 20  # in a picture, which is then square

# In pixels of the picture.
_WIDTH, _MARGIN, _SPACE = 1000, 24, 16
_LINE_HEIGHT, _ROW_HEIGHT = 38, 47


class _Cutting(NamedTuple):
    line: Line
    pixels: Pixels


def with_second_opinions(
    generator: TextGenerator, upright: UprightScan, page: Page, report: Report
) -> Page:
    rows = _rows([_cut_out(upright, own) for line in page.lines for own in _excerpts(line)])
    starts, revised = range(0, len(rows), _MOST_ROWS), dict[Word, Word]()
    for done, start in enumerate(starts):
        shown = rows[start : start + _MOST_ROWS]
        lines, picture = [cutting.line for row in shown for cutting in row], _pasted(shown)
        frame, own = Box(0, 0, _WIDTH, len(picture)), step(report, done, len(starts))
        elements = generator.generate(picture, frame, "paragraph", text_of(lines), own).elements
        generated = [word for element in elements for word in split_words(element.text)]
        revised.update(judged([word for line in lines for word in line.words], generated))

    def changed(_: int, line: Line) -> list[Line]:
        return [replace(line, words=tuple(revised.get(word, word) for word in line.words))]

    return replace(page, blocks=rewritten(page, changed).blocks)


def _excerpts(line: Line) -> Iterator[Line]:
    doubts = [n for n, word in enumerate(line.words) if word.doubtful and is_level(line.quad)]
    wanted = {n + offset for n in doubts for offset in range(-_NEIGHBOURS, _NEIGHBOURS + 1)}
    for is_wanted, run in groupby(range(len(line.words)), wanted.__contains__):
        if is_wanted:
            yield replace(line, words=tuple(line.words[n] for n in run), ending="break")


def _cut_out(upright: UprightScan, excerpt: Line) -> _Cutting:
    """Black on white and of one size, so that all cuttings look alike."""
    box = Box.union(word.box for word in excerpt.words)
    pixels = grey(upright.crop(box.grown(_ROOM_ACROSS * box.height, _ROOM_DOWN * box.height)))
    height, width = pixels.shape
    pixels = scaled(pixels, min(_LINE_HEIGHT / height, (_WIDTH - 2 * _MARGIN) / width))
    contrast = np.abs(pixels - np.float32(paper_colour(pixels)[0]))
    return _Cutting(excerpt, (255 - contrast * 255 / max(contrast.max(), 1)).astype(np.uint8))


def _rows(cuttings: Sequence[_Cutting]) -> list[list[_Cutting]]:
    rows: list[list[_Cutting]] = []
    room = 0
    for cutting in cuttings:
        if (width := cutting.pixels.shape[1]) > room:
            rows.append([])
            room = _WIDTH - 2 * _MARGIN
        rows[-1].append(cutting)
        room -= width + _SPACE
    return rows


def _pasted(rows: Sequence[Sequence[_Cutting]]) -> Pixels:
    """Two tiles across and one or two down, so that nothing is stretched."""
    is_short = 2 * _MARGIN + len(rows) * _ROW_HEIGHT <= _WIDTH // 2
    picture = np.full((_WIDTH // 2 if is_short else _WIDTH, _WIDTH), 255, np.uint8)
    for number, row in enumerate(rows):
        x, y = _MARGIN, _MARGIN + number * _ROW_HEIGHT
        for _, pixels in row:
            height, width = pixels.shape
            picture[y : y + height, x : x + width] = pixels
            x += width + _SPACE
    return picture
