"""Which rows of text make one row of a table."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from pagelift._core.document.geometry import Box
from pagelift._core.document.rows import Row, are_aligned, box_of
from pagelift_engine.imaging.rules import Rule, Rules, coverage
from pagelift_engine.layout.tables.centred_entries import with_centred_entries
from pagelift_engine.layout.tables.columns import columns_of
from pagelift_engine.layout.tables.entries import Entries, TextRow, value_columns

# In line heights.
_RULE_SLACK = 0.3
_DOUBLE_RULE_GAP = 0.9
_PIECE_OFFSET = 0.45
# Shares.
_COLUMN_RULE = 0.85  # of a column's width
_FULL_RULE = 0.9  # of the table's width
_TALLEST_RULED_ROW = 0.6  # of the text rows; with more in one, the rules only frame the body
_TALLEST_HEADER = 0.7  # of the text rows
_MAJORITY = 0.5
_MIDWAY = 0.25  # of a heading's height, by which it overlaps the rows that it stands between
# In text rows.
_LONGEST_RULED_HEADER, _LONGEST_UNRULED_HEADER = 7, 4


def row_edges(
    rows: Sequence[Row], columns: Sequence[float], area: Box, rules: Rules, unit: float
) -> tuple[list[float], int]:
    """The edges from the table's top to its bottom, and how many of its rows are header."""
    texts = [
        TextRow(box_of(row), {c: p for p in row for c in columns_of(p, columns)}) for row in rows
    ]
    ruled = _ruled_edges(texts, columns, rules, unit)
    header_end = _header_end(texts, ruled, area, rules, unit)
    edges = sorted({*ruled, header_end} - {area.top})
    groups: list[list[TextRow]] = [[] for _ in range(len(edges) + 1)]
    for text in texts:
        groups[bisect(edges, text.box.y)].append(text)
    is_header_boxed = len(rules.down) > 2 and bisect(edges, header_end) > 1
    body = [len(group) for group in groups if group and group[0].box.y > header_end]
    is_ruled = (
        len(body) > 1
        and (len(body) > 2 or bool(rules.down))
        and max(body) < _TALLEST_RULED_ROW * len(texts) + 1
    )
    entries = Entries([text for text in texts if text.box.y > header_end], columns, unit)
    # Once rules enclose several records, they part sections rather than rows.
    has_sections = not rules.down and any(map(_is_list_of_records, groups[-len(body) :]))
    for group in filter(None, groups):
        if group[0].box.y < header_end:
            starts = _header_starts(group, is_header_boxed)
        elif is_ruled and not (
            sum(map(entries.is_record, group)) > 1 if has_sections else _is_list_of_records(group)
        ):
            is_headed = len(group) > 1 and not rules.down and entries.is_heading(*group[:2])
            starts = [1] if is_headed and entries.is_record(group[1]) else []
        else:
            starts = with_centred_entries(entries.starts(group), group, unit)
        edges += [(group[i - 1].box.bottom + group[i].box.top) / 2 for i in starts]
    edges.sort()
    return [area.top, *edges, area.bottom], bisect(edges, header_end + _RULE_SLACK * unit)


def _ruled_edges(
    texts: Sequence[TextRow], columns: Sequence[float], rules: Rules, unit: float
) -> list[float]:
    """Rules that run the full width of at least one column."""
    ys = sorted(phrase.box.y for text in texts for phrase in text.cells.values())
    kept: list[Rule] = []
    for rule in rules.across:
        y, start, end = rule
        shares = (
            (min(end, right) - max(start, left)) / (right - left)
            for left, right in pairwise(columns)
        )
        if max(shares) < _COLUMN_RULE or not texts[0].box.y < y < texts[-1].box.y:
            continue
        last = kept[-1] if kept else Rule(-math.inf, 0, 0)
        # Double rules make one edge, as do the pieces of one; but an empty row keeps its place.
        is_piece = y - last.position < _PIECE_OFFSET * unit
        has_text = bisect(ys, last.position) < bisect(ys, y)
        if y - last.position > _DOUBLE_RULE_GAP * unit or (has_text and not is_piece):
            kept.append(rule)
    return [rule.position for rule in kept]


def _header_end(
    texts: Sequence[TextRow], ruled: Sequence[float], area: Box, rules: Rules, unit: float
) -> float:
    """The y under the header: the first full rule, unless records come before it."""
    values = value_columns(texts)
    records = [i for i, text in enumerate(texts) if i and 0 in text.cells and text.numerals - {0}]
    is_first_set_off = any(y < texts[1].box.y for y in ruled[:1]) and len(ruled) < _MAJORITY * len(
        records
    )
    if texts[0].amounts & values and not is_first_set_off:
        return area.top  # the table began on an earlier page
    for y in ruled:
        count = sum(text.box.y < y for text in texts)
        within = sum(index < count for index in records)
        is_tall = count > _TALLEST_HEADER * len(texts) and (within or not records)
        if within > 1 or is_tall or count > _LONGEST_RULED_HEADER:
            break
        if (
            coverage(
                rules.across, y - _RULE_SLACK * unit, y + _RULE_SLACK * unit, area.left, area.right
            )
            > _FULL_RULE
        ):
            return y
    # An entry's amounts need not be on the line that has its date.
    records += [
        i for i, t in enumerate(texts) if i and t.amounts & values and min(t.cells) not in values
    ]
    first = min(records, default=0)
    if not 0 < first <= _LONGEST_UNRULED_HEADER or any(
        len(text.cells) == 1 and 0 in text.cells for text in texts[:first]
    ):
        # Above the first label there are only headings.
        labelled = next((i for i, text in enumerate(texts) if 0 in text.cells), 0)
        first = labelled if 0 < labelled <= min(first, _LONGEST_UNRULED_HEADER) else 1
    # The first lines of an entry may come before its numerals, but they head none of them.
    if values and records:
        headings = [i for i, text in enumerate(texts[: min(records)]) if text.cells.keys() & values]
        if not headings:
            return area.top
        if texts[first - 1].cells.keys() != {0}:
            first = min(first, headings[-1] + 1)
    # Without numerals or a rule, nothing sets a header apart from the rows under it.
    if first == len(texts) or texts[0].cells.keys() == {0} or (first == 1 and not records):
        return area.top
    above, below = texts[first - 1].box, texts[first].box
    return next((y for y in ruled if above.y < y < below.y), (above.bottom + below.top) / 2)


def _header_starts(group: Sequence[TextRow], is_boxed: bool) -> list[int]:
    """Headings wrap freely. A new row begins only beneath one that heads several others."""
    starts = []
    for index, (above, below) in enumerate(pairwise(group), 1):
        stacked = {(p, below.cells[c]) for c, p in above.cells.items() if c in below.cells}
        heads_several = len({upper for upper, _ in stacked}) < len(stacked) or (
            not is_boxed
            and above.box.shared_height(below.box) < _MIDWAY * below.box.height
            and len(above.cells) < len({column for text in group[index:] for column in text.cells})
            and not (stacked and all(are_aligned(upper.box, lower.box) for upper, lower in stacked))
            and len(above.cells.keys() - {0}) > (not stacked)
        )
        is_record = 0 in above.cells and 0 in below.cells and _has_values(below)
        are_fields = all(0 in t.cells and t.first.text[-1] in ":：" for t in (above, below))
        if heads_several or are_fields or (is_record and not _has_values(above)):
            starts.append(index)
    return starts


def _has_values(text: TextRow) -> bool:
    return len(text.numerals - {0}) >= max(1, _MAJORITY * (len(text.cells) - 1))


def _is_list_of_records(group: Sequence[TextRow]) -> bool:
    """Whether rules enclose a group of rows, each with its own label and numerals."""
    labelled = [t for t in group if _has_values(t) and min(t.cells) < min(t.numerals - {0})]
    with_amounts = [t for t in group if any(min(t.cells) < c for c in t.amounts)]
    return len(with_amounts) > 1 or len(labelled) > max(1, _MAJORITY * len(group))
