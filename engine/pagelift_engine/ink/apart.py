"""What belongs in no sentence and no cell: line numbers, watermarks and show-through."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from pagelift._core.document.geometry import angle, shares_of, thickness
from pagelift._core.document.page import Line, Word
from pagelift_engine.imaging.pixels import grey, straightened
from pagelift_engine.ink import placing
from pagelift_engine.ink.inked_page import InkedPage

_FEWEST_NUMBERS = 4
_PLEADING = 20  # so many numbers down a margin count lines, whatever stands beside them
_RUNNING_ON = 0.4  # the share of numbered lines that begin in the middle of a sentence
_WATERMARK = 2.2  # line heights
_PALE = 0.42  # of the text's contrast
_SAMPLES = 3


def line_numbers(lines: Sequence[Line], page: InkedPage) -> list[Word]:
    """A column of rising numbers outside the text, which takes no notice of sentences."""
    level = [line for line in lines if placing.is_level(line)]
    for end in (0, -1):
        numbers = [n.words[end] for n in level if n.words[end].text.isdecimal()]
        if len(numbers) < _FEWEST_NUMBERS:
            continue
        outermost = (max if end else min)(word.box.x for word in numbers)
        column = [word for word in numbers if abs(word.box.x - outermost) < 0.8 * page.unit]
        column.sort(key=lambda word: word.box.y)
        if len(column) >= _FEWEST_NUMBERS and _count_lines(column, level, end, page):
            return column
    return []


def _count_lines(column: Sequence[Word], lines: Sequence[Line], end: int, page: InkedPage) -> bool:
    steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
    step = median(steps)
    if step not in (1, 5, 10) or steps.count(int(step)) < 0.7 * len(steps):
        return False
    top, bottom, x = column[0].box.top, column[-1].box.bottom, column[0].box.x
    rest = placing.without(lines, column)
    text = [line for line in rest if top < line.box.y < bottom]
    outside = [n for n in text if (n.box.right > x if end else n.box.left < x)]
    if not text or len(outside) > 0.15 * len(text):
        return False
    rows = [[line for line in text if placing.in_row(line.box, word.box)] for word in column]
    if sum(len(row) > 1 for row in rows) > 0.3 * len(rows):
        return False  # a table
    beside = [row[0] for row in rows if row]
    runs_on = sum(line.text[0].islower() and len(line.words) > 4 for line in beside)
    has_sentences = any(word.text[-1] in ".?" for line in text for word in line.words[:-1])
    pitches = [b.box.y - a.box.y for a, b in pairwise(column)]
    is_ruled = len(column) >= _PLEADING and np.ptp(pitches) < 0.5 * page.unit
    is_ruled &= len(beside) < len(column) or runs_on > 0
    return bool((runs_on >= _RUNNING_ON * len(column) and has_sentences) or is_ruled)


def watermarks(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """Large lines that other lines run through."""

    def is_crossed(line: Line) -> bool:
        centres = (
            (word.box.x, word.box.y)
            for other in lines
            if thickness(other.quad) < 0.6 * thickness(line.quad)
            for word in other.words
        )
        crossing = sum(all(0.1 < s < 0.9 for s in shares_of(line.quad, c)) for c in centres)
        return crossing >= (1 if 15 < abs(angle(line.quad)) < 75 else 3)

    large = (line for line in lines if thickness(line.quad) > _WATERMARK * page.unit)
    return [line for line in large if len(line.text) > 2 and is_crossed(line)]


def without_show_through(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """Pale print that reads better in a mirror is the back of the sheet."""

    def is_pale(word: Word) -> bool:
        contrasts = page.ink.contrast[page.ink.numbers_within(word.box)]
        return bool(contrasts.max(initial=0) < _PALE * page.contrast)

    pale = [n for n in lines if n.origin == "ocr" and all(map(is_pale, n.words))]
    if not pale or median(line.confidence for line in pale) > 0.93:
        return list(lines)
    votes = 0.0
    for line in sorted(pale, key=lambda line: -line.box.width)[:_SAMPLES]:
        strip = grey(straightened(page.ink.pixels, page.ink.in_pixels(line.quad)))
        mirrored = page.read_picture(np.ascontiguousarray(strip[:, ::-1]))
        votes += (_evidence(mirrored) if mirrored else 0) - max(0, _evidence(line))
    if votes < 1:
        return list(lines)
    recognised = (word for line in lines if line.origin == "ocr" for word in line.words)
    return placing.without(lines, list(filter(is_pale, recognised)))


def _evidence(line: Line) -> float:
    return sum(map(str.isalnum, line.text)) * (line.confidence - 0.8)
