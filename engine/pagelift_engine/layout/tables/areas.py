"""Where on a page tables may be."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.page import Line
from pagelift._core.document.rows import Row, box_of, inside, rows_of
from pagelift._core.values.numerals import is_numeral, is_year
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.amount_columns import tables_around_amounts
from pagelift_engine.layout.tables.lattices import lattices
from pagelift_engine.layout.tables.phrases import cut_at_gaps
from pagelift_engine.layout.tables.remarks import is_caption, is_note

# In line heights.
MARGIN = 0.3  # around an area, for the lines and rules that graze its edge
_GAP_BETWEEN_TABLES = 0.7
_WIDER_THAN_USUAL = 0.5
_WIDEST_ROW_GAP = 2
_CLEAR_OF_FIRST_COLUMN = 2
_FARTHEST_BARE_RULE, _FARTHEST_HEADER_RULE = 1.2, 2.5
# Shares.
_VOUCHED_OVERLAP = 0.3  # of a lattice, that the model's table must cover
_FULL_RULE = 0.9  # of the text's width
_FITTING_RULE, _RULE_OVER_TEXT = 0.85, 0.8  # rules run on beyond the text at both sides
# Counts.
_HEADER_ROWS = 2
_FEWEST_STACKED_ROWS = 4
_FEWEST_ALIGNED = 3  # rows, and parts of each; two line up by chance in any form


class Area(NamedTuple):
    box: Box
    evidence: Literal["model", "rules", "amounts", "alignment"]
    """What speaks for a table. Alignment alone needs the most proof."""


def table_areas(
    lines: Sequence[Line], regions: Sequence[Region], rules: Rules, unit: float
) -> Iterator[Area]:
    """The best founded first. They may overlap."""
    seen = [region.box for region in regions if region.kind == "table"]
    for lattice in lattices(rules, lines, unit):
        is_seen = any(box.shared_area(lattice) > _VOUCHED_OVERLAP * lattice.area for box in seen)
        yield Area(lattice, "model" if is_seen else "rules")
    for box in seen:
        for rows in _stacked_tables(
            rows_of(inside(box.grown(MARGIN * unit, MARGIN * unit), lines)), unit
        ):
            yield Area(_extent(rows, lines, rules, unit), "model")
    yield from amount_areas(lines, rules, unit)
    everything = rows_of(lines)
    if len(everything) > 2 and all(
        len(row) > 1 and is_numeral(row[-1].text) for row in everything[1:]
    ):
        yield Area(box_of(lines), "model")  # a crop of one plain table, which it would not know
    for rows in _runs_of_split_rows(everything, unit):
        yield Area(_extent(rows, lines, rules, unit), "alignment")


def amount_areas(lines: Sequence[Line], rules: Rules, unit: float) -> Iterator[Area]:
    level = [line for line in lines if is_level(line.quad)]
    for box in tables_around_amounts(cut_at_gaps(level, rules, unit), unit):
        for rows in _stacked_tables(rows_of(inside(box, lines)), unit):
            yield Area(_extent(rows, lines, rules, unit), "amounts")


def _stacked_tables(rows: Sequence[Row], unit: float) -> Iterator[Sequence[Row]]:
    """Where a header comes after a gap, another table begins."""
    gaps = [0, *(box_of(b).top - box_of(a).bottom for a, b in pairwise(rows))]
    wide = max(_GAP_BETWEEN_TABLES * unit, median(gaps[1:] or gaps) + _WIDER_THAN_USUAL * unit)
    start = 0
    for index in range(1, len(rows) - 1):
        end = index  # of the table above; lone lines between the two are a caption or a note
        while end > start and _is_remark(rows[end - 1]) and gaps[end] <= wide:
            end -= 1
        above, below = rows[start:end], rows[index:]
        if (
            gaps[index] > _GAP_BETWEEN_TABLES * unit and _repeats_header(rows[start:index], below)
        ) or (
            gaps[end] > wide and _heads_numerals(above, below, gaps[end] > _WIDEST_ROW_GAP * unit)
        ):
            yield above or rows[start:index]
            start = index
    if rows:
        yield rows[start:]


def _repeats_header(above: Sequence[Row], below: Sequence[Row]) -> bool:
    header = {row[0].text for row in above[:_HEADER_ROWS] if row[0].text[0].isalpha()}
    is_long = min(len(above), len(below)) >= _FEWEST_STACKED_ROWS
    return is_long and bool(header) and header <= {row[0].text for row in below[:_HEADER_ROWS]}


def _heads_numerals(above: Sequence[Row], below: Sequence[Row], is_far: bool) -> bool:
    """Whether `below` begins with headings over numerals, and `above` is no header of theirs."""
    headings = below[0][1:] if len(below[0]) > 1 else []
    texts = {heading.text for heading in headings}
    numerals = [p.box for row in below[1:_FEWEST_STACKED_ROWS] for p in row if is_numeral(p.text)]
    over_numerals = [h for h in headings if any(h.box.shared_width(box) > 0 for box in numerals)]
    has_records = any(is_numeral(p.text) for row in above[1:] for p in row[1:])
    return (
        bool(above)
        and (has_records or is_far)
        and len(texts) == len(headings) > 0
        and len(over_numerals) >= len(headings) / 2
        and all(is_year(text) or (text[0].isalpha() and not is_numeral(text)) for text in texts)
    )


def _extent(rows: Sequence[Row], lines: Sequence[Line], rules: Rules, unit: float) -> Box:
    """Lone lines outside a table's top and bottom rules are its caption and its notes."""
    rows = _without_remarks(rows)
    box = box_of(line for row in rows for line in row)
    ys = [r.position for r in rules.within(box).across if r.length > _FULL_RULE * box.width]
    if ys:
        above = [row for row in rows if box_of(row).y < min(ys)]
        below = [row for row in rows if box_of(row).y > max(ys)]
        outside = [row for end in (above, below) if all(map(_is_remark, end)) for row in end]
        rows = [row for row in rows if row not in outside] or rows
    return _out_to_rules(box_of(line for row in rows for line in row), lines, rules, unit)


def _without_remarks(rows: Sequence[Row]) -> Sequence[Row]:
    """Without rules, their words must tell."""
    split = [index for index, row in enumerate(rows) if not _is_remark(row)]
    if not split:
        return rows
    texts = [row[0].text for row in rows]
    first = max(
        (i + 1 for i in range(split[0]) if is_caption(texts[i]) or is_note(texts[i])), default=0
    )
    end = min((i for i in range(split[-1] + 1, len(rows)) if is_note(texts[i])), default=len(rows))
    return rows[first:end]


def _is_remark(row: Row) -> bool:
    return len(row) == 1 and not is_numeral(row[0].text)


def _out_to_rules(box: Box, lines: Sequence[Line], rules: Rules, unit: float) -> Box:
    """Reach out to rules of the table's width close above and below, with any header they hold."""
    fitting = [
        rule
        for rule in rules.across
        if min(rule.end, box.right) - max(rule.start, box.left)
        > _FITTING_RULE * max(box.width, _RULE_OVER_TEXT * rule.length)
    ]
    for rule in sorted(fitting, key=lambda rule: abs(rule.position - box.y)):
        gap = max(box.top - rule.position, rule.position - box.bottom)
        grown = Box.union([box, Box(rule.start, rule.position, rule.end, rule.position)])
        if gap > _FARTHEST_HEADER_RULE * unit or grown == box:
            continue
        added = [line for line in inside(grown, lines) if not box.holds(line.box.x, line.box.y)]
        # Headings over groups of columns stand clear of the first column.
        is_header = rule.position < box.top and all(
            n.box.left > box.left + _CLEAR_OF_FIRST_COLUMN * unit for n in added
        )
        if is_header if added else gap < _FARTHEST_BARE_RULE * unit:
            box = grown
    return box


def _runs_of_split_rows(rows: Sequence[Row], unit: float) -> Iterator[list[Row]]:
    """Several rows in succession that each have several parts."""
    run: list[Row] = []
    for row in [*rows, []]:
        is_near = (
            bool(run and row) and box_of(row).top - box_of(run[-1]).bottom < _WIDEST_ROW_GAP * unit
        )
        # A cell's second line stands alone, and not at the table's left edge.
        is_wrap = is_near and box_of(row).left > box_of(run[0]).left + _CLEAR_OF_FIRST_COLUMN * unit
        if is_near and (len(row) >= _FEWEST_ALIGNED or is_wrap):
            run.append(row)
            continue
        if sum(len(member) >= _FEWEST_ALIGNED for member in run) >= _FEWEST_ALIGNED:
            yield run
        run = [row] if len(row) >= _FEWEST_ALIGNED else []
