"""A PDF page's own text, as lines like those that recognition gives."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pymupdf

from pagelift._document import Line, Word
from pagelift._geometry import Quad
from pagelift._joining import is_unspaced
from pagelift._sources.source import TypedLine

# In ems. Fonts state unreliable heights, so a line gets a standard one around its baseline.
_ASCENT, _DESCENT = 0.88, 0.26
_COLUMN_GAP = 1.2


@dataclass(frozen=True)
class _Glyph:
    """Positions run along and across the direction of the line."""

    text: str
    start: float
    end: float
    top: float
    bottom: float
    font: str


def typed_lines(page: pymupdf.Page, scale: float) -> Iterator[TypedLine]:
    to_pixels = page.rotation_matrix * pymupdf.Matrix(scale, scale)
    # Without flags, ligatures are spelled out and a glyph without a meaning comes as U+FFFD.
    content = page.get_text("rawdict", flags=pymupdf.TEXT_MEDIABOX_CLIP)
    seen: set[tuple[str, int, int]] = set()
    for block in content["blocks"]:
        for raw in block.get("lines", ()):
            cos, sin = raw["dir"]
            placement = pymupdf.Matrix(cos, sin, -sin, cos, 0, 0) * to_pixels
            for run in _runs(list(_glyphs(raw))):
                typed = _typed_line(run, placement)
                # Some programs embolden text by printing it twice.
                x, y = (round(value / (3 * scale)) for value in typed.line.quad[0])
                near = {(typed.line.text, x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
                if not near & seen:
                    seen.add((typed.line.text, x, y))
                    yield typed


def _glyphs(raw: dict[str, Any]) -> Iterator[_Glyph]:
    cos, sin = raw["dir"]
    for span in raw["spans"]:
        size = span["size"]
        for character in span["chars"]:
            left, top, right, bottom = character["bbox"]
            x, y = (left + right) / 2, (top + bottom) / 2
            middle = x * cos + y * sin
            if raw["wmode"]:
                advance, baseline = size, y * cos - x * sin + (_ASCENT - _DESCENT) / 2 * size
            else:
                origin_x, origin_y = character["origin"]
                advance = 2 * abs(middle - (origin_x * cos + origin_y * sin))
                baseline = origin_y * cos - origin_x * sin
            if size > 0 and math.isfinite(middle + baseline):
                yield _Glyph(
                    _plain(character["c"]),
                    middle - advance / 2,
                    middle + advance / 2,
                    baseline - _ASCENT * size,
                    baseline + _DESCENT * size,
                    span["font"],
                )


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if character == "\u00ad":
        return "-"
    return "\ufffd" if unicodedata.category(character[0]) in ("Cc", "Cs", "Cn") else character


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    """Split at wide gaps: a table's row is often typed as one line."""
    run: list[_Glyph] = []
    last: _Glyph | None = None
    for glyph in glyphs:
        if glyph.text != " ":
            gap = max(glyph.start - last.end, last.start - glyph.end) if last else 0
            if gap > _COLUMN_GAP * (glyph.bottom - glyph.top):
                yield run
                run = []
            last = glyph
        if last:
            run.append(glyph)
    if run:
        yield run


def _typed_line(run: list[_Glyph], placement: pymupdf.Matrix) -> TypedLine:
    inked = [glyph for glyph in run if glyph.text != " "]
    top, bottom = min(g.top for g in inked), max(g.bottom for g in inked)

    def quad(glyphs: list[_Glyph]) -> Quad:
        start, end = min(g.start for g in glyphs), max(g.end for g in glyphs)
        m = placement
        a, b, c, d = (
            (x * m.a + y * m.c + m.e, x * m.b + y * m.d + m.f)
            for x, y in ((start, top), (end, top), (end, bottom), (start, bottom))
        )
        return a, b, c, d

    groups: list[tuple[bool, list[_Glyph]]] = []
    previous = " "
    for glyph in run:
        if glyph.text != " ":
            if previous == " " or is_unspaced(previous) or is_unspaced(glyph.text):
                groups.append((previous == " ", []))
            groups[-1][1].append(glyph)
        previous = glyph.text
    words = tuple(
        Word(
            text=unicodedata.normalize("NFC", "".join(glyph.text for glyph in glyphs)),
            quad=quad(glyphs),
            confidence=1.0,
            space_before=spaced,
        )
        for spaced, glyphs in groups
    )
    line = Line(words=words, quad=quad(inked), confidence=1.0, origin="text-layer")
    return TypedLine(line, Counter(glyph.font for glyph in inked).most_common(1)[0][0])
