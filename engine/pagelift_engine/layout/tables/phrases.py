"""A table's text in pieces that each belong to one cell, with nothing left unread."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from pagelift._document import Line, Word
from pagelift._geometry import Box, angle, section, spanning
from pagelift._sources.source import Pixels
from pagelift_engine.layout.rows import rows_of
from pagelift_engine.layout.tables.rules import Rules
from pagelift_engine.layout.tables.unread import with_unread_ink
from pagelift_engine.lines import ReadQuads, with_words

_FIGURE = re.compile(r"[-–−+<>≤≥(]?[$€£¥]?\s?[.,]?\d[\d.,\s]*%?\)?[*†‡]*|[-–—]+")
_PREFIX = re.compile(r"[$€£¥•·●▪]")
_LEADER = re.compile(r"[.·…]{3,}$|^[.·…]+$")
# In line heights.
_CELL_GAP, _FIGURE_GAP = 0.62, 0.2


def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def phrases_of(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads, unit: float
) -> list[Line]:
    pieces = [piece for line in lines for piece in _cut_at_rules(line, rules, read)]
    if any(line.origin == "ocr" for line in lines):
        pieces = with_unread_ink(pieces, area, pixels, rules, read, unit)
    phrases = [phrase for piece in pieces for phrase in _cut_at_gaps(piece, rules, unit)]
    return [phrase for row in rows_of(phrases) for phrase in _rejoined(row, rules, unit)]


def _rule_between(rules: Rules, left: float, right: float, box: Box) -> list[float]:
    return sorted(
        rule.position
        for rule in rules.down
        if left < rule.position < right
        and rule.start < box.y - 0.3 * box.height
        and rule.end > box.y + 0.3 * box.height
    )


def _cut_at_rules(line: Line, rules: Rules, read: ReadQuads) -> list[Line]:
    """A rule that runs through a line may have been read as 1 or |, so each side is read again."""
    box = line.box
    margin = 0.4 * box.height
    cuts = _rule_between(rules, box.left + margin, box.right - margin, box)
    if not cuts or line.origin != "ocr" or abs(angle(line.quad)) > 20:
        return [line]
    clearance = 0.22 * box.height  # reading adds some room of its own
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


def _cut_at_gaps(line: Line, rules: Rules, unit: float) -> Iterator[Line]:
    if abs(angle(line.quad)) > 20:
        yield line
        return
    words = _without_leaders(line.words)
    start = 0
    for index, (a, b) in enumerate(pairwise(words), 1):
        gap = (b.box.left - a.box.right) / unit
        # "1 250" is one figure; "1,250 1,310" is two.
        are_figures = (
            is_figure(a.text) and is_figure(b.text) and not re.match(r"\d{3}\b|[-–—]", b.text)
        )
        is_apart = gap > (_FIGURE_GAP if are_figures and a.text[-1].isdigit() else _CELL_GAP)
        if is_apart or _rule_between(
            rules, a.box.right - 0.2 * unit, b.box.left + 0.2 * unit, line.box
        ):
            yield with_words(line, words[start:index])
            start = index
    if words:
        yield replace(
            with_words(line, words[start:]), quad=spanning(words[start].quad, words[-1].quad)
        )


def _without_leaders(words: Sequence[Word]) -> list[Word]:
    """The dots that lead the eye to a figure are not part of any cell."""
    kept = list(words)
    if (
        sum(
            word.text.count(".") + 3 * word.text.count("…")
            for word in kept
            if _LEADER.search(word.text)
        )
        < 4
    ):
        return kept
    trimmed = []
    for word in kept:
        if text := word.text.rstrip(".·…") if _LEADER.search(word.text) else word.text:
            share = len(text) / (len(text) + 0.6 * (len(word.text) - len(text)))
            trimmed.append(replace(word, text=text, quad=section(word.quad, 0, share)))
    return trimmed


def _rejoined(row: Sequence[Line], rules: Rules, unit: float) -> list[Line]:
    """A currency sign or a bullet stands apart from what it belongs to."""
    joined: list[Line] = []
    for phrase in row:
        last = joined[-1] if joined else None
        if (
            last
            and _PREFIX.fullmatch(last.text)
            and not _rule_between(rules, last.box.x, phrase.box.x, last.box)
        ):
            words = (*last.words, replace(phrase.words[0], space_before=True), *phrase.words[1:])
            joined[-1] = replace(phrase, words=words, quad=Box.union([last.box, phrase.box]).quad)
        else:
            joined.append(phrase)
    return joined
