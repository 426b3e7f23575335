"""A part of the page as it looks once it is turned so that its rows run level."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box, Matrix, Quad, inverse, mapped
from pagelift._core.document.page import Line, Table
from pagelift._core.document.rows import box_of
from pagelift._core.edits.lines import moved
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, part
from pagelift_engine.layout.line_parts import ReadQuads, usual_height

_MARGIN = 4  # line heights, for the rules around the text


class View:
    """Of lines whose text runs down (`way` 1) or up (-1)."""

    def __init__(self, lines: Sequence[Line], pixels: Pixels, read: ReadQuads, way: int) -> None:
        margin = _MARGIN * usual_height(lines)
        area = Box(*(max(0, round(edge)) for edge in box_of(lines).grown(margin, margin)))
        self.pixels = np.ascontiguousarray(np.rot90(grey(part(pixels, area)), way))
        height, width = self.pixels.shape
        self._to_view: Matrix = (
            ((0, 1, -area.top), (-1, 0, area.left + height), (0, 0, 1))
            if way == 1
            else ((0, -1, area.top + width), (1, 0, -area.left), (0, 0, 1))
        )
        self._to_page, self._read = inverse(self._to_view), read
        self.lines = [moved(line, self._to_view) for line in lines]

    def read(self, quads: Sequence[Quad]) -> list[Line | None]:
        found = self._read([mapped(quad, self._to_page) for quad in quads])
        return [line and moved(line, self._to_view) for line in found]

    def on_page(self, table: Table) -> Table:
        cells = tuple(
            replace(
                cell,
                quad=mapped(cell.quad, self._to_page),
                lines=tuple(moved(line, self._to_page) for line in cell.lines),
            )
            for cell in table.cells
        )
        return replace(table, quad=mapped(table.quad, self._to_page), cells=cells)
