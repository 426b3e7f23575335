"""From a page's lines to its tables."""

from collections.abc import Sequence

from pagelift._document import Line, Table
from pagelift._geometry import Box
from pagelift._sources.source import Pixels
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.rows import inside, rows_of
from pagelift_engine.layout.tables.areas import table_areas
from pagelift_engine.layout.tables.bands import row_edges
from pagelift_engine.layout.tables.cells import Grid
from pagelift_engine.layout.tables.columns import column_edges, cut_at_columns
from pagelift_engine.layout.tables.oddities import with_oddities_marked
from pagelift_engine.layout.tables.phrases import phrases_of
from pagelift_engine.layout.tables.plausibility import is_table
from pagelift_engine.layout.tables.rules import Rules, find_rules
from pagelift_engine.lines import ReadQuads, usual_height


def find_tables(
    lines: Sequence[Line], regions: Sequence[Region], pixels: Pixels, read: ReadQuads
) -> tuple[list[Table], list[Line]]:
    """The tables, and the lines that belong to none."""
    unit = usual_height(lines)
    rules = find_rules(pixels, lines, unit)
    tables: list[Table] = []
    rest = list(lines)
    for area in table_areas(lines, regions, rules, unit):
        members = inside(area.box, rest)
        if len(members) < 3 or len(members) < 0.7 * len(inside(area.box, lines)):
            continue
        own_rules = rules.within(area.box.grown(0.3 * unit, 0.3 * unit))
        table = table_in(members, area.box, pixels, own_rules, read)
        if table and is_table(table, area, own_rules, regions):
            tables.append(table)
            rest = [line for line in rest if not area.box.holds(line.box.x, line.box.y)]
    return tables, rest


def table_in(
    lines: Sequence[Line], area: Box, pixels: Pixels, rules: Rules, read: ReadQuads
) -> Table | None:
    unit = usual_height(lines)
    if not (phrases := phrases_of(lines, area, pixels, rules, read, unit)):
        return None
    rows = rows_of(phrases)
    xs = column_edges(rows, area, rules, unit)
    rows = cut_at_columns(rows, xs, unit)
    ys, header_rows = row_edges(rows, xs, area, rules, unit)
    table = Grid(xs, ys, rules, unit).table([p for row in rows for p in row], header_rows)
    return with_oddities_marked(table)
