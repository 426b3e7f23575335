"""Print that the detector missed, or that a stamp, a signature or dotted shading has run into."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.document.rows import lines_inside
from pagelift_engine.imaging.components import Component, box_around, label
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.imaging.pixels import find_runs, inked_columns
from pagelift_engine.recognition.leftovers import find_leftovers, group_in_rows
from pagelift_engine.recognition.legibility import drop_noise
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text import placing
from pagelift_engine.text.evidence import dispute, is_sure
from pagelift_engine.text.page_text import PageText

# In line heights.
_LETTER_HEIGHT = 0.3, 1.3
_LEVEL, _WORD_GAP = 0.25, 1.75  # between the centres of a row's letters
_LOWEST_PICTURE = 6
_TANGLE = 1.5  # a wider component is no letter
_HOLE_WIDTH, _WIDEST_SPACE = (2.5, 15), 1
_FEWEST_LETTERS = 4
_MOST_ROWS = 12  # more are the grain of a picture
_PALEST = 0.5  # of the text's contrast; paler print may be on the back of the paper
# For each line height along a line. A shading's dots are more pieces than letters would be.
_FEWEST_STROKES, _MOST_PIECES = 1.3, 6


def read_missed_rows(text: PageText, ink: Ink, reader: PageReader) -> PageText:
    """Add each row of leftover letters that reads well as a line."""
    image, (low, high) = reader.image, _LETTER_HEIGHT
    unit = image.line_height
    # A line that a stamp has hidden from the detector passes for a long, low figure with it.
    figures = [box for box in text.figures if box.height > _LOWEST_PICTURE * unit]
    leftovers = find_leftovers(ink, replace(text, figures=figures), image)
    is_letter = (low * unit < leftovers.height) & (leftovers.height < high * unit)
    is_letter &= leftovers.contrast > _PALEST * image.contrast
    is_letter &= ~leftovers.centred_in(figures)
    rows = sorted(_find_rows(leftovers.where(is_letter), unit), key=len, reverse=True)
    read = reader.read_upright([_box_row(row).quad for row in rows[:_MOST_ROWS]])
    lines = list(text.lines)
    for line in drop_noise([line for line in read if line and _is_legible(line)], lines):
        if new := [word for word in line.words if not placing.find_words_on(lines, word.box)]:
            # The outer words may lack letters that touch something else.
            words = [dispute(word) if word in (new[0], new[-1]) else word for word in new]
            lines.append(placing.with_words(line, words))
    return text.with_lines(lines)


def _find_rows(letters: Sequence[Component], unit: float) -> Iterator[list[Component]]:
    """Yield the rows of letters. Those that a stamp's letters link are taken apart again."""
    for group in group_in_rows(letters, unit, _WORD_GAP):
        while len(group) >= _FEWEST_LETTERS:
            group.sort(key=lambda letter: letter.y)
            ys = np.array([letter.y for letter in group])
            ends = ys.searchsorted(ys + 2 * _LEVEL * unit)
            start = int((ends - np.arange(len(ys))).argmax())  # of the fullest band
            rows = group_in_rows(group[start : ends[start]], unit, _WORD_GAP)
            yield from (row for row in rows if len(row) >= _FEWEST_LETTERS)
            del group[start : ends[start]]


def _box_row(letters: Sequence[Component]) -> Box:
    """Return a line's box for the letters. A few that stand out do not make it higher."""
    size = float(np.quantile([letter.height for letter in letters], 0.75))
    box, y = box_around(letters), float(np.median([letter.y for letter in letters]))
    return Box(box.left, y, box.right, y).grown(0.25 * size, 0.85 * size)


def _is_legible(line: Line) -> bool:
    sure = "".join(word.text for word in line.words if is_sure(word))
    return len(set(filter(str.isalnum, sure))) >= _FEWEST_LETTERS


def find_unread_bands(text: PageText, image: PageImage) -> list[Box]:
    """Return the dotted bands that hold no line, but dark shapes of a letter's size."""
    ink, unit = image.ink, image.line_height
    is_letter = (ink.height > _LETTER_HEIGHT[0] * unit) & (ink.contrast > _PALEST * image.contrast)
    return [
        band
        for band in image.origin.shading
        if band.height < _LOWEST_PICTURE * unit < band.width
        and not lines_inside(band, text.lines)
        and is_letter[ink.numbers_within(band)].sum() >= _FEWEST_LETTERS
    ]


def find_overprinted(ink: Ink, text: PageText, image: PageImage) -> list[Box]:
    """Return the holes in lines whose letters have become one with a larger shape."""
    unit, (narrowest, widest) = image.line_height, _HOLE_WIDTH
    if not (tangles := [c.box for c in ink.where(ink.width > _TANGLE * unit)]):
        return []
    boxes = sorted(w.box for line in text.lines if placing.is_level(line) for w in line.words)
    words, holes = BoxIndex((box, box) for box in boxes), []
    for box in boxes:
        reach = box._replace(left=box.right, right=box.right + widest * unit)
        row = (b for b in words.near(reach) if b.right > box.right and b.top < box.y < b.bottom)
        if (following := next(row, None)) and following.left - box.right > narrowest * box.height:
            hole = reach._replace(right=following.left)
            is_tangled = any(
                t.shared_area(hole) and t.shared_width(hole) > hole.width / 2 for t in tangles
            )
            if is_tangled and _is_lettered(hole, ink):
                holes.append(hole)
    return [hole for hole in holes if not any(mark.box.shared_area(hole) for mark in text.marks)]


def _is_lettered(box: Box, ink: Ink) -> bool:
    """True if strokes cross the middle of the box all along, as those of words do."""
    middle = ink.mask(box.grown(0, -0.3 * box.height))
    gaps = find_runs(~inked_columns(middle))
    is_filled = all(end - start < _WIDEST_SPACE * box.height for start, end in gaps)
    strokes = np.count_nonzero(middle[:, 1:] > middle[:, :-1]) / max(1, middle.size)
    is_dotted = len(label(middle)[1]) > _MOST_PIECES * box.width / box.height
    return bool(is_filled and not is_dotted and strokes * box.height > _FEWEST_STROKES)
