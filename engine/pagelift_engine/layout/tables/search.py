"""Trying each area that may hold a table, and keeping the best of the grids that overlap."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Table
from pagelift._core.document.rows import inside
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.areas import MARGIN, Area, amount_areas, table_areas
from pagelift_engine.layout.tables.grid import table_in
from pagelift_engine.layout.tables.plausibility import is_boxed, is_table
from pagelift_engine.layout.tables.quality import quality
from pagelift_engine.layout.tables.spreadsheet_frame import cells_within_frame
from pagelift_engine.text.placing import usual_height

_FEWEST_LINES = 3
# An area this much wider than a table must hold nearly all of it, or it is a neighbour's.
_WIDER, _NEARLY_ALL = 1.2, 0.9
# How many times as good a grid must be to replace those that were found first.
_BETTER, _BETTER_THAN_BOXED = 1.02, 1.3


class Found(NamedTuple):
    table: Table
    lines: frozenset[int]
    """The indices of the page's lines that it holds."""
    worth: float
    """The quality that it takes to replace it."""
    is_boxed: bool

    def may_yield_to(self, lines: frozenset[int], area: Box) -> bool:
        """Whether another area is worth a try: it is neither the same nor a mere neighbour's."""
        if not self.lines & lines:
            return True
        if lines <= self.lines:
            return lines != self.lines and not self.is_boxed
        is_wider = area.width > _WIDER * Box.around(self.table.quad).width
        return not is_wider or len(self.lines & lines) > _NEARLY_ALL * len(self.lines)


class Search:
    def __init__(
        self, lines: Sequence[Line], strays: Sequence[Line], rules: Rules, regions: Sequence[Region]
    ) -> None:
        self._lines, self._strays, self._rules, self._regions = lines, strays, rules, regions
        self._unit = usual_height(lines)
        self._found: list[Found] = []
        self._tried: set[tuple[frozenset[int], str]] = set()

    def tables(self) -> list[Found]:
        for area in table_areas(self._lines, self._regions, self._rules, self._unit):
            self._try(area)
        # A small table that stands beside another was taken for some columns of it.
        for area in amount_areas(self.rest(), self._rules, self._unit) if self._found else ():
            self._try(area)
        return self._found

    def rest(self) -> list[Line]:
        taken = {index for each in self._found for index in each.lines}
        return [line for index, line in enumerate(self._lines) if index not in taken]

    def _try(self, area: Area) -> None:
        own = self._held_by(area.box)
        if (
            len(own) < _FEWEST_LINES
            or (own, area.evidence) in self._tried
            or not all(found.may_yield_to(own, area.box) for found in self._found)
        ):
            return
        self._tried.add((own, area.evidence))
        if not (new := self._table(area)):
            return
        rivals = [other for other in self._found if other.lines & new.lines]
        if not rivals or quality(new.table) > sum(rival.worth for rival in rivals):
            self._found = [*(other for other in self._found if not other.lines & new.lines), new]

    def _held_by(self, box: Box) -> frozenset[int]:
        return frozenset(i for i, n in enumerate(self._lines) if box.holds(n.box.x, n.box.y))

    def _table(self, area: Area) -> Found | None:
        rules = self._rules.within(area.box.grown(MARGIN * self._unit, MARGIN * self._unit))
        table = table_in(inside(area.box, self._lines), self._strays, area.box, rules)
        if table and (cells := cells_within_frame(table)):
            found = self._table(Area(cells, "model"))
            return found and found._replace(worth=math.inf)
        if not table or not is_table(table, area, rules, self._regions):
            return None
        boxed = is_boxed(table, rules)
        worth = max(0, quality(table)) * (_BETTER_THAN_BOXED if boxed else _BETTER)
        return Found(table, self._held_by(area.box), worth, boxed)
