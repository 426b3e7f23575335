"""A table's text in pieces that each belong to one cell."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from pagelift._core.document.geometry import is_level, spanning
from pagelift._core.document.page import Line
from pagelift._core.values.numerals import is_numeral
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.text.placing import with_words

# In line heights.
_CELL_GAP, _NUMERAL_GAP = 0.62, 0.2
_RULE_SLACK = 0.2  # a word's box may take in the rule beside it


def cut_at_gaps(lines: Sequence[Line], rules: Rules, unit: float) -> list[Line]:
    return [part for line in lines for part in _parts(line, rules, unit)]


def _parts(line: Line, rules: Rules, unit: float) -> Iterator[Line]:
    if not is_level(line.quad):
        yield line
        return
    words = line.words
    start = 0
    for index, (a, b) in enumerate(pairwise(words), 1):
        gap = (b.box.left - a.box.right) / unit
        # "1 250" and "60.7 (0.6)" are one cell each; "1,250 1,310" is two.
        are_numerals = (
            is_numeral(a.text) and is_numeral(b.text) and not re.match(r"\d{3}\b|[-–—(]", b.text)
        )
        is_apart = gap > (_NUMERAL_GAP if are_numerals and a.text[-1].isdigit() else _CELL_GAP)
        if is_apart or rules.through(
            line.box, a.box.right - _RULE_SLACK * unit, b.box.left + _RULE_SLACK * unit
        ):
            yield with_words(line, words[start:index])
            start = index
    if words:
        yield replace(
            with_words(line, words[start:]), quad=spanning(words[start].quad, words[-1].quad)
        )
