"""From the lines of one area to a table: its words are judged, divided into bands, and placed."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.folding import DASHES
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Cell, Line, Table
from pagelift._core.document.rows import lines_inside
from pagelift._core.edits.grid import Grid
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.judging import Judgement, judge
from pagelift_engine.layout.pieces import Piece, cut_into_words, join_into_lines
from pagelift_engine.layout.sketch import Floats, make_sketch
from pagelift_engine.layout.tables.bands import divide
from pagelift_engine.layout.tables.cell_text import make_cell_lines
from pagelift_engine.layout.tables.cells import place_in_cells
from pagelift_engine.layout.tables.separators import (
    SLACK,
    AxisView,
    Separators,
    find_grid_rules,
    place_separators,
)
from pagelift_engine.text.placing import usual_height

# In line heights.
_EDGE = 0.25  # there lie the underlines and tails of the text around the table
_LEVEL = 0.2  # between the middles of a dash and of a word in its row
_BEYOND = 0.4  # a rule may lie so far outside the area


def build_table(lines: Sequence[Line], strays: Sequence[Line], area: Box, rules: Rules) -> Table:
    """Make a table of the area's `lines`, and of those of the page's `strays` that lie in it."""
    unit = usual_height(lines)
    rules = rules.within(area.grown(_BEYOND * unit, _BEYOND * unit))
    strays = _drop_specks(lines_inside(area.grown(0, -_EDGE * unit), strays), lines, unit)
    pieces = cut_into_words([*lines, *strays], rules)
    sketch = make_sketch(pieces, rules, area).trimmed
    judged = judge("grids", sketch)
    rows, columns = (
        _judge_separators(judged, view)
        for view in _make_views(pieces, sketch.boxes, area, rules, unit)
    )
    filled = place_in_cells(judged, sketch.boxes, rows, columns)
    texts = {
        span: make_cell_lines(join_into_lines(pieces[n] for n in members))
        for span, members in filled.items()
    }
    grid = Grid(tuple(rows.edges), tuple(columns.edges), tuple(filled))
    empty = Cell(row=0, column=0, quad=area.quad)
    votes = np.bincount(rows.bands + 1, judged.pieces["in_header"], len(rows.edges))[1:]
    return Table(
        rows=len(rows.edges) - 1,
        columns=len(columns.edges) - 1,
        quad=area.quad,
        cells=tuple(
            grid.place_cell(replace(empty, lines=texts.get(span, ())), span)
            for span in grid.spans()
        ),
        header_rows=len(list(takewhile(lambda vote: vote > 0, votes[:-1]))),
        doubts=(*rows.doubts, *columns.doubts),
    )


def _drop_specks(strays: Sequence[Line], lines: Sequence[Line], unit: float) -> list[Line]:
    """Drop the dashes that are level with no text. Dust and dotted shading look the same."""
    texts = [*lines, *(line for line in strays if line.text not in DASHES)]
    levels = np.array([word.box.y for line in texts for word in line.words] if strays else [])
    return [line for line in strays if abs(levels - line.box.y).min() < _LEVEL * unit]


def _make_views(
    pieces: Sequence[Piece], boxes: Floats, area: Box, rules: Rules, unit: float
) -> tuple[AxisView, AxisView]:
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    # No row ends between two words of one line.
    levels = np.array([piece.line.box.y for piece in pieces], np.float32)
    y = np.where(abs(y - levels) < _EDGE * unit, levels, y)
    width, height = (area.left, area.right), (area.top, area.bottom)
    is_ruled_grid = _is_ruled_grid(rules, area, unit)
    return (
        AxisView("row", boxes[:, 1::2], y, height, width, rules.across, unit, is_ruled_grid),
        AxisView("column", boxes[:, ::2], x, width, height, rules.down, unit, is_ruled_grid),
    )


def _judge_separators(judged: Judgement, view: AxisView) -> Separators:
    """Find one axis's separators.

    In a ruled grid the rules overrule the votes: they part texts, and a text that stops one spans
    it.
    """
    cores = view.extents + np.array([1, -1]) * SLACK * view.unit
    starts, ends = np.searchsorted(find_grid_rules(view), cores.T)
    spans = (judged.pieces[f"spans_{view.axis}"] > 0) | (starts < ends)
    are_parted = starts[judged.sources] != starts[judged.targets]
    votes = np.where(are_parted, -1, judged.links[f"same_{view.axis}"])
    return place_separators(divide(judged, votes, view.centres, spans), view)


def _is_ruled_grid(rules: Rules, area: Box, unit: float) -> bool:
    """True if rules run both ways through the area."""
    core = area.grown(-unit, -unit)
    inner = rules.within(core)
    return any(rule.length > core.height / 2 for rule in inner.down) and bool(inner.across)
