"""Numbers that count the lines, in a margin or between two columns, and belong in no sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median
from typing import Literal

import numpy as np

from pagelift._core.document.page import Block, Line, Word
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.text import placing
from pagelift_engine.text.page_text import PageText
from pagelift_engine.text.prose import starts_mid_sentence

_Place = Literal["left", "right", "gutter"]

_FEWEST_NUMBERS = 4
_ALIGNED = 0.8  # line heights
_PLEADING = 20  # so many numbers down a margin count lines, whatever stands beside them
_RUNNING_ON = 0.4  # the share of numbered lines that begin in the middle of a sentence


def set_line_numbers_apart(text: PageText, image: PageImage) -> PageText:
    level = [line for line in text.lines if placing.is_level(line)]
    for place, numbers in _find_columns(level, image.line_height):
        if _are_line_numbers(numbers, _cut_out(level, numbers), place, image.line_height):
            column = Block(kind="footer", content=tuple(map(placing.make_lone_line, numbers)))
            return replace(text, lines=_cut_out(text.lines, numbers), apart=(*text.apart, column))
    return text


def _find_columns(lines: Sequence[Line], unit: float) -> Iterator[tuple[_Place, list[Word]]]:
    """Yield the outermost columns of numbers, and one of fives as in a patent's gutter."""
    firsts, lasts = ([n.words[e] for n in lines if n.words[e].text.isdecimal()] for e in (0, -1))
    fives = [w for line in lines for w in line.words if w.text.isdecimal() and w.text[-1] in "05"]
    columns: dict[_Place, tuple[list[Word], float]] = {
        "left": (firsts, min((word.box.x for word in firsts), default=0)),
        "right": (lasts, max((word.box.x for word in lasts), default=0)),
        "gutter": (fives, _find_fullest_x(fives, unit)),
    }
    for place, (numbers, x) in columns.items():
        column = [word for word in numbers if abs(word.box.x - x) < _ALIGNED * unit]
        if len(column) >= _FEWEST_NUMBERS:
            yield place, sorted(column, key=lambda word: word.box.y)


def _find_fullest_x(words: Sequence[Word], unit: float) -> float:
    """Return the place across the page at which most of the words stand under one another."""
    xs = np.sort([word.box.x for word in words] or [0])
    return float(xs[(xs.searchsorted(xs + _ALIGNED * unit) - np.arange(len(xs))).argmax()])


def _cut_out(lines: Sequence[Line], words: Sequence[Word]) -> list[Line]:
    """Take the words out. One between two columns has often joined their lines, which now part."""
    gone = set(map(id, words))
    return [
        placing.with_words(line, list(part))
        for line in lines
        for is_gone, part in groupby(line.words, lambda word: id(word) in gone)
        if not is_gone
    ]


def _are_line_numbers(
    column: Sequence[Word], rest: Sequence[Line], place: _Place, unit: float
) -> bool:
    """True for numbers that rise evenly beside the text, and take no notice of its sentences."""
    steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
    step = median(steps)
    if step not in (1, 5, 10) or steps.count(int(step)) < 0.7 * len(steps):
        return False
    top, bottom, x = column[0].box.top, column[-1].box.bottom, column[0].box.x
    text = [line for line in rest if top < line.box.y < bottom]
    beyond = [
        line
        for line in text
        if (place == "right" or line.box.left < x) and (place == "left" or line.box.right > x)
    ]
    if not text or len(beyond) > 0.15 * len(text):
        return False
    rows = [[line for line in text if placing.share_a_row(line.box, word.box)] for word in column]
    if sum(len(row) > 1 + (place == "gutter") for row in rows) > 0.3 * len(rows):
        return False  # a table
    beside = [row[0] for row in rows if row]
    runs_on = sum(map(starts_mid_sentence, beside))
    has_sentences = any(word.text[-1] in ".?" for line in text for word in line.words[:-1])
    pitches = [b.box.y - a.box.y for a, b in pairwise(column)]
    is_ruled = place != "gutter" and len(column) >= _PLEADING and np.ptp(pitches) < 0.5 * unit
    is_ruled &= len(beside) < len(column) or runs_on > 0
    return bool((runs_on >= _RUNNING_ON * len(column) and has_sentences) or is_ruled)
