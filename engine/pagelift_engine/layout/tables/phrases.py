"""A table's text in pieces that each belong to one cell, with nothing left unread."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from pagelift._core.document.geometry import Box, is_level, section, spanning
from pagelift._core.document.page import Line
from pagelift._core.sources.source import Pixels
from pagelift_engine.layout.line_parts import ReadQuads, with_words
from pagelift_engine.layout.tables.leaders import without_leaders
from pagelift_engine.layout.tables.lone_signs import with_unread_ink
from pagelift_engine.layout.tables.numerals import is_numeral
from pagelift_engine.layout.tables.rules import Rules

# In line heights.
_CELL_GAP, _NUMERAL_GAP = 0.62, 0.2
_END_MARGIN = 0.4  # a rule this near a line's end cuts off no letter
_RULE_CLEARANCE = 0.22  # reading adds some room of its own
_RULE_SLACK = 0.2  # a word's box may take in the rule beside it


def phrases_of(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads, unit: float
) -> list[Line]:
    pieces = [piece for line in lines for piece in _cut_at_rules(line, rules, read)]
    if any(line.origin == "ocr" for line in lines):
        pieces = with_unread_ink(pieces, area, pixels, rules, read, unit)
    return cut_at_gaps(pieces, rules, unit)


def cut_at_gaps(lines: Sequence[Line], rules: Rules, unit: float) -> list[Line]:
    return [part for line in without_leaders(lines) for part in _parts(line, rules, unit)]


def _cut_at_rules(line: Line, rules: Rules, read: ReadQuads) -> list[Line]:
    """A rule that runs through a line may have been read as 1 or |, so each side is read again."""
    box = line.box
    margin = _END_MARGIN * box.height
    cuts = rules.through(box, box.left + margin, box.right - margin)
    if not cuts or line.origin != "ocr" or not is_level(line.quad):
        return [line]
    clearance = _RULE_CLEARANCE * box.height
    starts, ends = (
        [box.left, *(x + clearance for x in cuts)],
        [*(x - clearance for x in cuts), box.right],
    )
    quads = [
        section(line.quad, (start - box.left) / box.width, (end - box.left) / box.width)
        for start, end in zip(starts, ends, strict=True)
        if end - start > clearance
    ]
    pieces = [piece for piece in read(quads) if piece]
    # Someone typed across the form's lines: the words are whole, and the rule means nothing.
    breaks_word = any(
        a.text[-1].islower()
        and b.text[0].islower()
        and not _has_gap_at(line, a.box.right, b.box.left)
        for a, b in pairwise(pieces)
    )
    return [line] if breaks_word or not pieces else pieces


def _has_gap_at(line: Line, left: float, right: float) -> bool:
    return not any(word.box.left < left and right < word.box.right for word in line.words)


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
