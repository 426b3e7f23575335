"""Blanks to fill in."""

import math
import re
from collections.abc import Sequence
from statistics import median_low

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import BLANK
from pagelift_engine.ink import placing
from pagelift_engine.ink.blobs import Blob
from pagelift_engine.ink.inked_page import InkedPage

# In heights of a capital.
_SHORTEST_BLANK, _THICKEST_BLANK, _BLANK_REACH = 2.2, 0.22, 1.5
_WIDEST_BREAK = 0.3
_RULING_SEEN = 5
_PALEST_BLANK = 0.4  # of the text's contrast; a notebook's ruling is often paler
_FADED_RULING = 0.25  # of its contrast where nothing is written


def with_blanks(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """A rule on the baseline that follows a word closely and has nothing written on it."""
    ink, lines = page.ink, list(lines)
    is_rule = (ink.width > _SHORTEST_BLANK * page.letter) & (ink.height < 0.04 * ink.width + 5)
    is_rule &= ink.area / ink.width < _THICKEST_BLANK * page.letter + 1
    is_rule &= ink.contrast > _PALEST_BLANK * page.contrast
    for blob in ink.where(is_rule):
        left, _, right, _ = blob.box
        room = Box(left, blob.box.y - 0.8 * page.unit, right, blob.box.y + 0.1 * page.unit)
        if any(
            word.text.strip("_")
            for word in placing.words_on(lines, room.grown(-page.letter, 0), 0.3)
        ):
            continue
        written = ink.within(room.grown(-0.3 * page.letter, 0))
        if any(other.box.height > 0.5 * page.letter for other in written if other != blob):
            continue
        if not (_continues_a_rule(blob, page) or _is_ruling(blob, page)):
            lines = _with_blank(lines, blob, room, page)
    return lines


def _continues_a_rule(blob: Blob, page: InkedPage) -> bool:
    """A table's rule may have a small break where a cell's text ends."""
    end = blob.box.left - _WIDEST_BREAK * page.letter
    before = page.ink.mask(
        blob.box._replace(left=end - _SHORTEST_BLANK * page.letter, right=end), blob
    )
    return bool(before.size and before.all(axis=1).any())


def _is_ruling(blob: Blob, page: InkedPage) -> bool:
    """A notebook's lines run on under the writing, where they are too pale to count as ink."""
    left = blob.box.left
    band = blob.box._replace(left=left - _RULING_SEEN * page.letter, right=left).grown(0, 1)
    if not (values := page.ink.values(band, blob)).size:
        return False
    paper = np.median(page.ink.values(blob.box.grown(0, page.letter), blob))
    depth = abs(values - paper).max(axis=0)
    return bool(depth.min() > _FADED_RULING * page.ink.contrast[blob.number])


def _with_blank(lines: list[Line], blob: Blob, room: Box, page: InkedPage) -> list[Line]:
    if any(line.origin != "ocr" and placing.words_on([line], room) for line in lines):
        return lines  # typed as underscores

    def trimmed(word: Word) -> Word | None:
        if not word.box.grown(page.letter, 0).shared_area(room):
            return word
        # The start of the rule is often read as a stop.
        ending = [b for b in page.ink.within(word.box.grown(2, 0)) if b != blob][-1:]
        has_stop = any(b.box.height < 0.4 * page.letter for b in ending)
        text = word.text.strip("_") if has_stop else word.text.lstrip("_").rstrip("_.")
        return replace(word, text=text) if text else None

    rest, reach = placing.rewritten(lines, trimmed), _BLANK_REACH * page.letter
    around = placing.line_around(rest, room)
    before = around or placing.previous_line(rest, room, reach)
    after = None if around else placing.next_line(rest, room, reach)
    host = before or after
    if not host or not (before or host.text[0].islower()) or page.is_ruled_off(blob, host.box):
        return lines
    if abs(height_over_baseline(blob.box, host, page)) > 0.45:
        return lines
    whole = placing.with_word(host, placing.sign(BLANK, room))
    rest = placing.swapped(rest, host, whole)
    page.spent.append(blob.box)
    # What follows with a colon is the next field of a form.
    if before and after and not re.search("[:：]", after.text):
        return placing.joined(rest, whole, after)
    return rest


def height_over_baseline(box: Box, line: Line, page: InkedPage) -> float:
    """That of the box's middle, in heights of a capital, by the line's nearest word."""
    beside = max(
        (w.box for w in line.words),
        key=lambda own: own.shared_width(box) - page.unit * (own.width < page.letter),
    )
    letters = [b.box for b in page.ink.within(beside) if b.box.height > 0.45 * page.letter]
    if not letters:
        return math.inf
    return (median_low(letter.bottom for letter in letters) - box.y) / page.letter
