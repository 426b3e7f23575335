"""Where on a page tables may be."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from pagelift._document import Line
from pagelift._geometry import Box
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.rows import Row, box_of, inside, rows_of
from pagelift_engine.layout.tables.phrases import is_figure
from pagelift_engine.layout.tables.rules import Rule, Rules


class Area(NamedTuple):
    box: Box
    is_vouched_for: bool
    """Whether the model sees a table, or the page holds nothing else. Others need more proof."""


def table_areas(
    lines: Sequence[Line], regions: Sequence[Region], rules: Rules, unit: float
) -> Iterator[Area]:
    """The best founded first. They may overlap."""
    seen = [region.box for region in regions if region.kind == "table"]
    for lattice in _lattices(rules, unit):
        # Where only the header is boxed in, the model knows better how far the table goes.
        if not any(
            box.shared_area(lattice) and _reaches_beyond(box, lattice, lines) for box in seen
        ):
            yield Area(lattice, any(box.shared_area(lattice) > 0.3 * lattice.area for box in seen))
    for box in seen:
        for rows in _stacked_tables(
            rows_of(inside(box.grown(0.3 * unit, 0.3 * unit), lines)), unit
        ):
            yield Area(_extent(rows, lines, rules, unit), True)
    everything = rows_of(lines)
    if len(everything) > 2 and all(
        len(row) > 1 and is_figure(row[-1].text) for row in everything[1:]
    ):
        yield Area(box_of(lines), True)  # a crop of one plain table
    for rows in _runs_of_split_rows(everything, unit):
        yield Area(_extent(rows, lines, rules, unit), False)


def _stacked_tables(rows: Sequence[Row], unit: float) -> list[Sequence[Row]]:
    """Where the header comes again after a gap, another table begins."""
    header = {row[0].text for row in rows[:2] if row[0].text[0].isalpha()}
    for index in range(4, len(rows) - 3):
        gap = box_of(rows[index]).top - box_of(rows[index - 1]).bottom
        if (
            gap > 0.7 * unit
            and header
            and header == {r[0].text for r in rows[index : index + 2]} & header
        ):
            return [rows[:index], *_stacked_tables(rows[index:], unit)]
    return [rows] if rows else []


def _extent(rows: Sequence[Row], lines: Sequence[Line], rules: Rules, unit: float) -> Box:
    """Lone lines outside a table's top and bottom rules are its caption and its notes."""
    box = box_of(line for row in rows for line in row)
    ys = [r.position for r in rules.within(box).across if r.length > 0.9 * box.width]
    if ys:
        above = [row for row in rows if box_of(row).y < min(ys)]
        below = [row for row in rows if box_of(row).y > max(ys)]
        outside = [row for end in (above, below) if all(map(_is_remark, end)) for row in end]
        rows = [row for row in rows if row not in outside] or rows
    return _out_to_rules(box_of(line for row in rows for line in row), lines, rules, unit)


def _is_remark(row: Row) -> bool:
    return len(row) == 1 and not is_figure(row[0].text)


def _reaches_beyond(seen: Box, lattice: Box, lines: Sequence[Line]) -> bool:
    members = inside(seen, lines)
    return len(inside(lattice, members)) < 0.75 * len(members) and (
        seen.height < 1.3 * lattice.height or lattice.height < 0.3 * seen.height
    )


def _lattices(rules: Rules, unit: float) -> Iterator[Box]:
    """The extent of each network of crossing rules that has rows and columns."""
    if not rules.across or not rules.down:
        return
    slack = 0.4 * unit
    y, left, right = np.array(rules.across).T[:, :, None]
    x, top, bottom = np.array(rules.down).T[:, None, :]
    crosses = (left - slack < x) & (x < right + slack) & (top - slack < y) & (y < bottom + slack)
    unvisited = np.ones(len(rules.across), bool)
    while unvisited.any():
        members = np.arange(len(unvisited)) == unvisited.argmax()
        while not np.array_equal(
            members, grown := members | crosses[:, crosses[members].any(axis=0)].any(axis=1)
        ):
            members = grown
        unvisited &= ~members
        network = Rules(
            list(compress(rules.across, members)),
            list(compress(rules.down, np.any(crosses[members], axis=0).flat)),
        )
        box = Box.union(network.boxes())
        if _divide(network.across, box.top, box.bottom, unit) and _divide(
            network.down, box.left, box.right, unit
        ):
            yield box


def _divide(rules: Sequence[Rule], low: float, high: float, unit: float) -> bool:
    return any(low + 0.8 * unit < rule.position < high - 0.8 * unit for rule in rules)


def _out_to_rules(box: Box, lines: Sequence[Line], rules: Rules, unit: float) -> Box:
    """Reach out to rules of the table's width close above and below, with any header they hold."""
    fitting = [
        rule
        for rule in rules.across
        if min(rule.end, box.right) - max(rule.start, box.left)
        > 0.85 * max(box.width, 0.8 * rule.length)
    ]
    for rule in sorted(fitting, key=lambda rule: abs(rule.position - box.y)):
        gap = max(box.top - rule.position, rule.position - box.bottom)
        grown = Box.union([box, Box(rule.start, rule.position, rule.end, rule.position)])
        added = [line for line in inside(grown, lines) if not box.holds(line.box.x, line.box.y)]
        # Headings over groups of columns stand clear of the first column.
        is_header = rule.position < box.top and all(n.box.left > box.left + 2 * unit for n in added)
        if (gap < 1.2 * unit and not added) or (gap < 2.5 * unit and added and is_header):
            box = grown
    return box


def _runs_of_split_rows(rows: Sequence[Row], unit: float) -> Iterator[list[Row]]:
    """Three or more rows in succession that each have three or more parts."""
    run: list[Row] = []
    for row in [*rows, []]:
        is_near = bool(run and row) and box_of(row).top - box_of(run[-1]).bottom < 2 * unit
        # A cell's second line stands alone, and not at the table's left edge.
        is_wrap = is_near and box_of(row).left > box_of(run[0]).left + 2 * unit
        if is_near and (len(row) >= 3 or is_wrap):
            run.append(row)
            continue
        if sum(len(member) >= 3 for member in run) >= 3:
            yield run
        run = [row] if len(row) >= 3 else []
