"""A part of a page that a reviewer drew: reading it, or making a table of it."""

from collections.abc import Callable, Sequence
from typing import cast

import cv2
import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box, Matrix, length, mapped, thickness
from pagelift._core.document.page import Cell, Line, Table
from pagelift._core.edits.lines import moved
from pagelift._core.ipc.protocol import PagePart
from pagelift._core.sources.flattening import flattened
from pagelift._core.sources.source import Pixels, Scan
from pagelift_engine.imaging.pixels import (
    ink_of,
    inked_columns,
    inked_rows,
    paper_colour,
    resized,
    runs,
    straightened,
)
from pagelift_engine.layout.line_parts import usual_height
from pagelift_engine.layout.tables.grid import table_in
from pagelift_engine.layout.tables.rules import find_rules
from pagelift_engine.pipeline.line_recognition import LineRecogniser, is_tall


class DrawnRegion:
    """The part's own pixels on blank paper, so that nothing outside the box is read."""

    def __init__(
        self, scan: Scan, part: PagePart, recogniser_for: Callable[[Pixels], LineRecogniser]
    ) -> None:
        self._quad, self._pixels = part.quad, _pixels_of(part, scan)
        height, width = self._pixels.shape[:2]
        margin = min(height, width, 200) // 2 + 1
        self._box = Box(margin, margin, margin + width, margin + height)
        paper = cv2.copyMakeBorder(
            self._pixels,
            margin,
            margin,
            margin,
            margin,
            cv2.BORDER_CONSTANT,
            value=paper_colour(self._pixels),
        )
        self._recogniser = recogniser_for(cast(Pixels, paper))
        own, page = np.array([self._box.quad, part.quad], np.float32)
        self._to_page = cast(Matrix, cv2.getPerspectiveTransform(own, page).tolist())
        self._from_page = cast(Matrix, cv2.getPerspectiveTransform(page, own).tolist())

    def read(self) -> tuple[Line, ...]:
        """A single line keeps the box as it was drawn; several each get their own."""
        ink = ink_of(self._pixels)
        rows = _text_rows(runs(inked_rows(ink)))
        quads = []
        for top, bottom in rows:
            columns = np.flatnonzero(inked_columns(ink[top:bottom])) + self._box.left
            tight = Box(
                float(columns[0]),
                self._box.top + top,
                float(columns[-1]) + 1,
                self._box.top + bottom,
            )
            quads.append(tight.grown(0.2 * tight.height, 0.15 * tight.height).quad)
        if is_tall(self._quad) and len(rows) > 1:
            quads = [self._box.quad]  # a column or a sideways line, whose letters look like rows
        lines = [
            moved(line, self._to_page) for found in self._recogniser.read(quads) for line in found
        ]
        if len(lines) == 1 and not is_tall(self._quad):
            return (replace(lines[0], quad=self._quad),)
        return tuple(lines)

    def as_table(self, lines: Sequence[Line]) -> Table:
        """Its grid is the best guess, since the reviewer has said that it is a table."""
        own, pixels = [moved(line, self._from_page) for line in lines], self._recogniser.pixels
        rules = find_rules(pixels, own, usual_height(own)) if own else None
        table = rules and table_in(own, self._box, pixels, rules, self._recogniser.read_upright)
        if not table:
            cell = Cell(row=0, column=0, quad=self._quad, lines=tuple(lines))
            return Table(rows=1, columns=1, quad=self._quad, cells=(cell,))
        cells = tuple(
            replace(
                cell,
                quad=mapped(cell.quad, self._to_page),
                lines=tuple(moved(line, self._to_page) for line in cell.lines),
            )
            for cell in table.cells
        )
        return replace(table, quad=self._quad, cells=cells)


def _pixels_of(part: PagePart, scan: Scan) -> Pixels:
    to_scan = scan.to_pixels(part.transform)
    if part.bend:
        return flattened(scan.pixels, to_scan, part.bend, part.quad)
    pixels = straightened(scan.pixels, mapped(part.quad, to_scan))
    return resized(pixels, length(part.quad), thickness(part.quad))


def _text_rows(bands: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Dots and accents join the band beneath; underlines and slivers of neighbours are dropped."""
    tallest = max((bottom - top for top, bottom in bands), default=0)
    rows = []
    previous: tuple[int, int] | None = None
    for top, bottom in bands:
        if bottom - top > 0.45 * tallest:
            is_accented = previous and previous[0] > 0 and top - previous[1] < 0.2 * tallest
            rows.append((previous[0] if previous and is_accented else top, bottom))
            previous = None
        else:
            previous = top, bottom
    return rows
