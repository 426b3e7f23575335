"""The lone digits, dashes and bullets of a table, which the detector often misses."""

from collections.abc import Sequence

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, ink_of, part, runs
from pagelift_engine.imaging.unread_ink import LOWEST_DIGIT, SHORTEST_HYPHEN, Blob, unread_blobs
from pagelift_engine.layout.line_parts import ReadQuads
from pagelift_engine.layout.tables.numerals import DASHES, is_numeral
from pagelift_engine.layout.tables.rules import Rules

_CONTRAST = 45  # grey levels; high enough that a cell's shading and show-through are not ink
_DIGIT_CONTRAST = 90  # a thin dash is pale, but a digit as pale is part of a watermark
_BY_SHAPE = 0.9  # the confidence of a sign that is told by its shape, not by the recogniser
_SOLID = 0.6  # the share of its box that a dash or a bullet fills
_DASH_ASPECT = 1.6  # width to height, at least
_ROUND = 0.7, 1.4  # width to height

# In line heights.
_EDGE = 0.25
_THICKEST_DASH = 0.2
_EN_DASH, _EM_DASH, _LONGEST_DASH = 0.33, 0.65, 1.2
_ROOM_BETWEEN_DASHES = 0.3
_TALLEST_DIGIT = 1.3
_LARGEST_BULLET = 0.45
_BULLET_REACH = 2, 0.2  # to its text, along and across
_FRAME = 0.2, 0.15  # the paper that the recogniser needs around a sign, along and across


def with_unread_ink(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads, unit: float
) -> list[Line]:
    # Alone, a dash looks the same as an underscore or the Chinese for "one".
    is_chinese = any(is_unspaced(c) and c != "一" for line in lines for c in line.text)
    numerals = [line.box for line in lines if is_numeral(line.text)]

    def is_dash(line: Line) -> bool:
        is_under_numerals = line.text == "一" and any(
            line.box.shared_width(f) > 0 for f in numerals
        )
        return line.text == "_" or (line.text == "一" and (is_under_numerals or not is_chinese))

    found = []
    for line in lines:
        is_dashes = line.origin == "ocr" and not line.text.strip(f"{DASHES}_ ")
        if is_dashes and len(dashes := _two_dashes(line.box, pixels, unit)) == 2:
            found += [_sign("-", dash) for dash in dashes]
        else:
            found.append(_sign("—", line.box) if is_dash(line) else line)
    unread = []
    texts = [line.box for line in lines]
    blobs = list(unread_blobs(pixels, area, texts, list(rules.boxes()), unit, _CONTRAST))
    for blob in blobs:
        box = blob.box
        # Along the edge lie the underlines and the tails of the text around the table.
        is_at_edge = not area.top + _EDGE * unit < box.y < area.bottom - _EDGE * unit
        if is_at_edge or _is_in_dashed_line(box, blobs, unit) or _prolongs_rule(box, rules, unit):
            continue
        frame = box.grown(_FRAME[0] * unit, max(_FRAME[1] * unit, (unit - box.height) / 2))
        if box.height < _THICKEST_DASH * unit and (dashes := _two_dashes(frame, pixels, unit)):
            found += [_sign("-", dash) for dash in dashes]
        elif sign := _sign_of(blob, texts, unit):
            found.append(_sign(sign, frame))
        elif LOWEST_DIGIT * unit < box.height < _TALLEST_DIGIT * unit and (
            np.ptp(grey(part(pixels, frame))) > _DIGIT_CONTRAST
        ):
            unread.append(frame.quad)
    return [*found, *filter(None, read(unread))]


def _is_in_dashed_line(box: Box, blobs: Sequence[Blob], unit: float) -> bool:
    """Two dashes are no line: one cell's nil may stand next to the minus of the next."""
    around = box.grown(3 * _LONGEST_DASH * unit, 1)
    if box.height >= _THICKEST_DASH * unit:
        return False
    near = [blob.box for blob in blobs if around.shared_area(blob.box)]
    is_close = any(
        other != box and other.shared_width(box) > -_LONGEST_DASH * unit for other in near
    )
    return is_close and (len(near) > 2 or any(other.width > _LONGEST_DASH * unit for other in near))


def _prolongs_rule(box: Box, rules: Rules, unit: float) -> bool:
    """The last dashes of a dashed rule may lie beyond the part of it that was found."""
    around = box.grown(_LONGEST_DASH * unit, _THICKEST_DASH * unit / 2)
    return box.height < _THICKEST_DASH * unit and bool(rules.within(around).across)


def _two_dashes(frame: Box, pixels: Pixels, unit: float) -> list[Box]:
    """Their frames, if that is what it holds. A typist's "--" has less room between them."""
    ink = ink_of(part(pixels, frame)).sum(axis=0)
    spans = [
        (a, b)
        for a, b in runs((ink > 0) & (ink < _THICKEST_DASH * unit))
        if b - a > SHORTEST_HYPHEN * unit
    ]
    if len(spans) != 2 or spans[1][0] - spans[0][1] < _ROOM_BETWEEN_DASHES * unit:
        return []
    return [frame._replace(left=frame.left + a, right=frame.left + b) for a, b in spans]


def _sign(text: str, box: Box) -> Line:
    word = Word(text=text, quad=box.quad, confidence=_BY_SHAPE)
    return Line(words=(word,), quad=box.quad, confidence=_BY_SHAPE)


def _sign_of(blob: Blob, texts: Sequence[Box], unit: float) -> str | None:
    box = blob.box
    if blob.solidity < _SOLID:
        return None
    shortest = max(SHORTEST_HYPHEN * unit, _DASH_ASPECT * box.height)
    if box.height < _THICKEST_DASH * unit and shortest < box.width < _LONGEST_DASH * unit:
        return "—" if box.width > _EM_DASH * unit else "–" if box.width > _EN_DASH * unit else "-"
    is_round = _ROUND[0] < box.width / box.height < _ROUND[1]
    along, across = (reach * unit for reach in _BULLET_REACH)
    leads_text = any(
        0 < text.left - box.right < along and abs(text.y - box.y) < across for text in texts
    )
    return "•" if is_round and box.height < _LARGEST_BULLET * unit and leads_text else None
