"""A table's text in pieces that each belong to one cell, with nothing left unread."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from msgspec.structs import replace

from pagelift._document import Line, Word
from pagelift._geometry import Box, Quad, angle, section, spanning
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, part
from pagelift_engine.layout.rows import are_level, rows_of
from pagelift_engine.layout.tables.rules import Rules
from pagelift_engine.lines import with_words

ReadQuads = Callable[[Sequence[Quad]], list[Line | None]]
"""Reads each quad as one upright line."""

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
        pieces = _with_unread_ink(pieces, area, pixels, rules, read, unit)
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
    starts, ends = [box.left, *(x + clearance for x in cuts)], [*(x - clearance for x in cuts), box.right]
    quads = [
        section(line.quad, (start - box.left) / box.width, (end - box.left) / box.width)
        for start, end in zip(starts, ends, strict=True)
        if end - start > clearance
    ]
    return [piece for piece in read(quads) if piece] or [line]


def _cut_at_gaps(line: Line, rules: Rules, unit: float) -> Iterator[Line]:
    if abs(angle(line.quad)) > 20:
        yield line
        return
    words = _without_leaders(line.words)
    start = 0
    for index, (a, b) in enumerate(pairwise(words), 1):
        gap = (b.box.left - a.box.right) / unit
        # "1 250" is one figure; "1,250 1,310" is two.
        are_figures = is_figure(a.text) and is_figure(b.text) and not re.match(r"\d{3}\b|[-–—]", b.text)
        is_apart = gap > (_FIGURE_GAP if are_figures and a.text[-1].isdigit() else _CELL_GAP)
        if is_apart or _rule_between(rules, a.box.x, b.box.x, line.box):
            yield with_words(line, words[start:index])
            start = index
    if words:
        yield replace(with_words(line, words[start:]), quad=spanning(words[start].quad, words[-1].quad))


def _without_leaders(words: Sequence[Word]) -> list[Word]:
    """The dots that lead the eye to a figure are not part of any cell."""
    kept = list(words)
    if sum(word.text.count(".") + 3 * word.text.count("…") for word in kept if _LEADER.search(word.text)) < 4:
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
        if last and _PREFIX.fullmatch(last.text) and not _rule_between(rules, last.box.x, phrase.box.x, last.box):
            words = (*last.words, replace(phrase.words[0], space_before=True), *phrase.words[1:])
            joined[-1] = replace(phrase, words=words, quad=Box.union([last.box, phrase.box]).quad)
        else:
            joined.append(phrase)
    return joined


def _with_unread_ink(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads, unit: float
) -> list[Line]:
    """The detector often misses a lone digit or a dash."""
    marks = _unread_marks(lines, area, pixels, rules, unit)
    frames = [mark.grown(0.2 * unit, max(0.15 * unit, (unit - mark.height) / 2)) for mark in marks]
    found = list(lines)
    for mark, frame, line in zip(marks, frames, read([frame.quad for frame in frames]), strict=True):
        if mark.height < 0.2 * unit:
            # Alone, a dash looks the same as an underscore or the Chinese for "one".
            text = "—" if mark.width > 0.65 * unit else "–" if mark.width > 0.33 * unit else "-"
            word = Word(text=text, quad=frame.quad, confidence=0.9)
            found.append(Line(words=(word,), quad=frame.quad, confidence=word.confidence))
        elif line:
            found.append(line)
    return found


def _unread_marks(lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, unit: float) -> list[Box]:
    area = Box(max(0, round(area.left)), max(0, round(area.top)), area.right, area.bottom)
    values = np.ascontiguousarray(grey(part(pixels, area)))
    if not values.size:
        return []
    paper = cv2.medianBlur(values, min(255, int(1.2 * unit)) | 1)
    ink = (cv2.absdiff(values, paper) > 60).view(np.uint8)
    explained = [line.box.grown(0.1 * unit, 0) for line in lines]
    explained += [box.grown(0.14 * unit + 1, 0.14 * unit + 1) for box in rules.boxes()]
    for box in explained:
        part(ink, Box(box.left - area.left, box.top - area.top, box.right - area.left, box.bottom - area.top))[:] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    ink &= (stats[:, 2:4].max(axis=1) > 0.2 * unit)[labels]  # not specks or leader dots
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(0.5 * unit) | 1), np.uint8))
    marks = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        mark = Box(left + area.left, top + area.top, left + width + area.left, top + height + area.top)
        is_dash = height < 0.2 * unit and 2 * height < width < 1.2 * unit
        is_text = 0.35 * unit < height < 1.3 * unit
        # What touches a box or a rule is the tail of a letter or the stub of a line.
        is_clear = not any(mark.grown(1.5, 1.5).shared_area(box) for box in explained[: len(lines) if is_text else None])
        if is_clear and (is_text or (is_dash and any(are_level(mark, line.box) for line in lines))):
            marks.append(mark)
    return marks
