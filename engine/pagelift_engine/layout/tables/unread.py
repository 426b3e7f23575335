"""Ink in a table that no box covers: the detector often misses a lone digit, dash or bullet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._document import Line, Word
from pagelift._geometry import Box
from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, part
from pagelift_engine.layout.tables.rules import Rules
from pagelift_engine.lines import ReadQuads

_CONTRAST = 60
_BY_SHAPE = 0.9  # the confidence of a sign that is told by its shape, not by the recogniser


class _Mark(NamedTuple):
    box: Box
    solidity: float


def with_unread_ink(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads, unit: float
) -> list[Line]:
    # Alone, a dash looks the same as an underscore or the Chinese for "one".
    is_chinese = any(is_unspaced(c) and c != "一" for line in lines for c in line.text)
    misread = ("_",) if is_chinese else ("_", "一")
    found = [_sign("—", line.box) if line.text in misread else line for line in lines]
    unread = []
    marks = list(_marks(lines, area, pixels, rules, unit))
    for mark in marks:
        box = mark.box
        if (
            box.height < 0.2 * unit
            and sum(bool(box.grown(1.2 * unit, 1).shared_area(m.box)) for m in marks) > 1
        ):
            continue  # part of a dashed line
        frame = box.grown(0.2 * unit, max(0.15 * unit, (unit - box.height) / 2))
        if sign := _sign_of(mark, lines, unit):
            found.append(_sign(sign, frame))
        elif 0.35 * unit < box.height < 1.3 * unit:
            unread.append(frame.quad)
    return [*found, *filter(None, read(unread))]


def _sign(text: str, box: Box) -> Line:
    word = Word(text=text, quad=box.quad, confidence=_BY_SHAPE)
    return Line(words=(word,), quad=box.quad, confidence=_BY_SHAPE)


def _sign_of(mark: _Mark, lines: Sequence[Line], unit: float) -> str | None:
    box = mark.box
    if mark.solidity < 0.6:
        return None
    if box.height < 0.2 * unit and max(0.11 * unit, 1.6 * box.height) < box.width < 1.2 * unit:
        return "—" if box.width > 0.65 * unit else "–" if box.width > 0.33 * unit else "-"
    is_round = 0.7 < box.width / box.height < 1.4 and box.height < 0.45 * unit
    leads_text = any(
        0 < line.box.left - box.right < 2 * unit and abs(line.box.y - box.y) < 0.2 * unit
        for line in lines
    )
    return "•" if is_round and leads_text else None


def _marks(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, unit: float
) -> Iterator[_Mark]:
    x, y = max(0, round(area.left)), max(0, round(area.top))
    values = np.ascontiguousarray(grey(part(pixels, area)))
    if not values.size:
        return
    paper = cv2.medianBlur(values, min(255, int(1.2 * unit)) | 1)
    ink = (cv2.absdiff(values, paper) > _CONTRAST).view(np.uint8)
    texts = [line.box.grown(0.1 * unit, 0) for line in lines]
    ruled = [box.grown(0.14 * unit + 1, 0.14 * unit + 1) for box in rules.boxes()]
    for box in (*texts, *ruled):
        part(ink, Box(box.left - x, box.top - y, box.right - x, box.bottom - y))[:] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    across, down = stats[:, 2], stats[:, 3]
    # Not specks or leader dots.
    is_hyphen = (across > 0.11 * unit) & (across >= 2 * down)
    ink &= np.take(is_hyphen | (np.maximum(across, down) > 0.15 * unit), labels.astype(np.intp))
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(0.5 * unit) | 1), np.uint8))
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        box = Box(left + x, top + y, left + x + width, top + y + height)
        # What touches a box is the tail of a letter; what is flat and touches a rule, its stub.
        neighbours = texts if height > 0.35 * unit else (*texts, *ruled)
        if not any(map(box.grown(1.5, 1.5).shared_area, neighbours)):
            yield _Mark(box, float(ink[top : top + height, left : left + width].mean()))
