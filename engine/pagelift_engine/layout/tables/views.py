"""A part of the page as it looks once its rows run level: turned upright, or pressed flat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pagelift._core.document.geometry import Quad
from pagelift._core.document.page import Line, Table
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey
from pagelift_engine.layout.line_parts import ReadQuads

Points = NDArray[np.float64]
"""The last axis holds x and y."""
Move = Callable[[Points], Points]

_MARGIN = 4  # line heights, for the rules around the text
_MESH = 16  # pixels between the points that are mapped exactly


@dataclass(frozen=True)
class View:
    lines: list[Line]
    pixels: Pixels
    read: ReadQuads
    _to_page: Move

    @classmethod
    def of(
        cls,
        lines: Sequence[Line],
        pixels: Pixels,
        read: ReadQuads,
        moves: tuple[Move, Move],
        unit: float,
    ) -> Self:
        """`moves` lead from the page to the view, and back."""
        (forth, back), margin = moves, _MARGIN * unit
        points = forth(np.array([line.quad for line in lines])).reshape(-1, 2)
        origin = points.min(axis=0) - margin
        columns, rows = np.ceil((points.max(axis=0) + margin - origin) / _MESH).astype(int)

        def to_view(points: Points) -> Points:
            return cast(Points, forth(points) - origin)

        def to_page(points: Points) -> Points:
            return back(points + origin)

        def read_here(quads: Sequence[Quad]) -> list[Line | None]:
            found = read([_quad(quad, to_page) for quad in quads])
            return [line and _line(line, to_view) for line in found]

        mesh = (np.dstack(np.meshgrid(np.arange(columns), np.arange(rows))) + 0.5) * _MESH
        sources = cv2.resize((to_page(mesh) - 0.5).astype(np.float32), None, fx=_MESH, fy=_MESH)
        seen = cv2.remap(grey(pixels), sources, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return cls([_line(line, to_view) for line in lines], cast(Pixels, seen), read_here, to_page)

    def on_page(self, table: Table) -> Table:
        cells = tuple(
            replace(
                cell,
                quad=_quad(cell.quad, self._to_page),
                lines=tuple(_line(line, self._to_page) for line in cell.lines),
            )
            for cell in table.cells
        )
        return replace(table, quad=_quad(table.quad, self._to_page), cells=cells)


def quarter_turn(way: int) -> tuple[Move, Move]:
    """For text that runs down (1) or up (-1)."""
    return (lambda p: p[..., ::-1] * (way, -way)), (lambda p: p[..., ::-1] * (-way, way))


def _quad(quad: Quad, move: Move) -> Quad:
    return cast(Quad, tuple(map(tuple, move(np.array(quad, float)).tolist())))


def _line(line: Line, move: Move) -> Line:
    words = tuple(replace(word, quad=_quad(word.quad, move)) for word in line.words)
    return replace(line, quad=_quad(line.quad, move), words=words)
