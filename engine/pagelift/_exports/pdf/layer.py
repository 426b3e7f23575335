"""Laying a page's words invisibly over its picture."""

import math
from collections.abc import Iterator
from difflib import SequenceMatcher

import pymupdf

from pagelift._document import Line, Page, Word
from pagelift._edits.lines import keeping
from pagelift._exports.pdf.font import ADVANCE, DESCENT, BlankFont
from pagelift._exports.pdf.objects import add_resource, append_content, numbers, view_to_content
from pagelift._exports.pdf.old_layer import remove_hidden_text
from pagelift._geometry import Box, Matrix, length, mapped, point_in, shares_of, thickness

_SLIGHT_SLANT = math.radians(5)


def lay_text(sheet: pymupdf.Page, page: Page, font: BlankFont, points_per_unit: float) -> None:
    """`points_per_unit` converts the units of the page's source."""
    remove_hidden_text(sheet)
    (a, b, c), (d, e, f), perspective = page.transform
    k = points_per_unit
    to_view: Matrix = (k * a, k * b, k * c), (k * d, k * e, k * f), perspective
    printed = _Printed(sheet, to_view)
    to_content = view_to_content(sheet)
    lines = keeping(page, lambda word: not printed.has(word)).lines
    runs = "\n".join(run for line in lines for run in _runs(line, to_view, font))
    if runs:
        name = add_resource(sheet, "Font", font.xref)
        exact = " ".join(f"{value:.6f}" for value in to_content)
        append_content(sheet, f"q {exact} cm BT 3 Tr /{name} 1 Tf\n{runs}\nET Q".encode())


def _runs(line: Line, to_view: Matrix, font: BlankFont) -> Iterator[str]:
    """One baseline and size for the line, or readers would break it; each word at its own width."""
    quad = mapped(line.quad, to_view)
    (x, y), (x1, y1) = point_in(quad, 0, 1 - DESCENT), point_in(quad, 1, 1 - DESCENT)
    extent, size = math.hypot(x1 - x, y1 - y), thickness(quad)
    if min(extent, size) < 0.1:
        return
    direction = math.atan2(y1 - y, x1 - x)
    # Poppler tears slightly slanted words apart, so there each word is level, a step from the last.
    slant = math.remainder(direction, math.pi / 2)
    slant = slant if abs(slant) < _SLIGHT_SLANT else 0
    cos, sin = math.cos(direction - slant), math.sin(direction - slant)
    yield f"{numbers(size * cos, size * sin, size * sin, -size * cos, x, y)} Tm"
    ems, position, height = extent * math.cos(slant) / size, 0.0, 0.0
    for text, start, end in _stretches(line):
        stretch = max(1.0, 100 * ems * (end - start) / (ADVANCE * len(text)))
        along = round(ems * start, 3)
        up = height if text == " " else round(-math.tan(slant) * ems * (start + end) / 2, 3)
        yield f"{numbers(along - position, up - height)} Td {stretch:.1f} Tz {font.encoded(text)}Tj"
        position, height = along, up


def _stretches(line: Line) -> Iterator[tuple[str, float, float]]:
    """Words and spaces, with the shares of the line at which they start and end.

    Where no space belongs, as between Chinese characters, no gap is left for a reader to see one.
    """
    starts = [shares_of(line.quad, point_in(word.quad, 0, 0.5))[0] for word in line.words]
    ends = [shares_of(line.quad, point_in(word.quad, 1, 0.5))[0] for word in line.words]
    em = thickness(line.quad) / (length(line.quad) or 1)
    for index, word in enumerate(line.words[:-1]):
        start, following = starts[index], starts[index + 1]
        if line.words[index + 1].space_before:
            least_gap = min(0.45 * (following - start), 0.22 * em)
            end = min(ends[index], following - least_gap)
            yield word.text, start, end
            yield " ", end, following
        else:
            yield word.text, start, following
    yield line.words[-1].text, starts[-1], ends[-1]


class _Printed:
    """The text that the page shows already, which must not be there twice."""

    def __init__(self, sheet: pymupdf.Page, to_view: Matrix) -> None:
        self._to_view = to_view
        self._words = [
            (Box(*(pymupdf.Rect(entry[:4]) * sheet.rotation_matrix)), entry[4])
            for entry in sheet.get_text("words", flags=pymupdf.TEXT_MEDIABOX_CLIP)
        ]

    def has(self, word: Word) -> bool:
        centre = Box.around(mapped(word.quad, self._to_view))
        x, y = centre.x, centre.y
        texts = [text for box, text in self._words if box.holds(x, y)]
        if word.corrected:
            return any(word.text in text for text in texts)
        return any(
            word.text in text or SequenceMatcher(None, word.text, text).ratio() > 0.6
            for text in texts
        )
