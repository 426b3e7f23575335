"""Lines that a table's rule runs through, which is easily read as a 1 or a bar."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from pagelift._core.document.folding import DASHES
from pagelift._core.document.geometry import Box, Quad, is_level, slice_quad
from pagelift._core.document.page import Line, Word
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.marks import Mark, pad_marks
from pagelift_engine.imaging.pixels import find_runs, inked_columns
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text.evidence import dispute, is_listed
from pagelift_engine.text.page_text import PageText
from pagelift_engine.text.placing import make_line

# In line heights.
_END_MARGIN = 0.4  # a rule this near a line's end cuts off no letter
_CLEARANCE = 0.22  # the reader adds some room of its own
_LETTERS = 0.45  # above and below the middle
_SPACE = 0.25
_DRAWN = 0.85  # the share of that height which a drawn rule covers
_NO_TEXT = re.compile(r"[^\w.,]")
_RULE_OR_DIGIT = re.compile(r"[\d|\[\]()]")


def read_cells_apart(text: PageText, boxes: Sequence[Mark], reader: PageReader) -> PageText:
    """Read each line that a rule runs through again, each side by itself.

    The sides of `boxes` are no rules.
    """
    rules = reader.image.rules.outside(pad_marks(boxes, reader.image.line_height))
    sides = [_cut_at_rules(line, rules, reader.image.ink) for line in text.lines]
    found = iter(reader.read_upright([quad for quads in sides for quad in quads]))
    return text.with_lines(
        [
            _join_sides(line, list(islice(found, len(quads))))
            for line, quads in zip(text.lines, sides, strict=True)
        ]
    )


def _cut_at_rules(line: Line, rules: Rules, ink: Ink) -> list[Quad]:
    """Return the line's parts between rules, or nothing if no rule can have misled its reading."""
    if line.origin != "ocr" or any(word.corrected for word in line.words):
        return []
    box = line.box
    margin, clearance = _END_MARGIN * box.height, _CLEARANCE * box.height
    cuts = rules.through(box, box.left + margin, box.right - margin) if is_level(line.quad) else []
    # A spreadsheet leaves no gap between one cell's last digit and the next one's minus.
    dashes = [word.box.right for word in line.words if word.text[-1] in DASHES]
    cuts = [
        x for x in cuts if _is_in_a_gap(x, box, ink) or any(0 < d - x < box.height for d in dashes)
    ]
    near = (w for w in line.words for x in cuts if w.box.grown(margin, 0).holds(x, w.box.y))
    if not any(map(_may_span_cells, near)):
        return []
    starts = [box.left, *(x + clearance for x in cuts)]
    ends = [*(x - clearance for x in cuts), box.right]
    return [
        slice_quad(line.quad, (start - box.left) / box.width, (end - box.left) / box.width)
        for start, end in zip(starts, ends, strict=True)
        if end - start > clearance
    ]


def _is_in_a_gap(x: float, line: Box, ink: Ink) -> bool:
    """True if the rule at `x` stands in a gap as wide as a space. A streak runs through words."""
    reach = _END_MARGIN * line.height
    around = ink.mask(Box(x, line.y, x, line.y).grown(reach, _LETTERS * line.height))
    is_rule = np.convolve(around.mean(axis=0) > _DRAWN, np.ones(3), "same") > 0
    is_free = is_rule | ~inked_columns(around[~around.all(axis=1)])
    return any(a <= reach <= b and b - a > _SPACE * line.height for a, b in find_runs(is_free))


def _may_span_cells(word: Word) -> bool:
    """False for a listed word, which two cells and their rule seldom spell."""
    return not is_listed(word) or bool(_RULE_OR_DIGIT.search(word.text))


def _join_sides(line: Line, sides: Sequence[Line | None]) -> Line:
    """Make one line of the sides. A word is disputed if the first reading had other letters."""
    words = [word for side in sides if side for word in side.words]
    first, second = (_NO_TEXT.sub("", "".join(w.text for w in way)) for way in (line.words, words))
    if not words or (first != second and not all(sides)):
        return line  # a side that could not be read would be lost
    if first != second:
        words = [word if word.text in line.text.split() else dispute(word) for word in words]
    return make_line(words, line.quad)
