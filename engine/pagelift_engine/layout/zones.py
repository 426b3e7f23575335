"""Dividing a page's text into zones, each of which reads row by row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from pagelift._core.document.geometry import Box
from pagelift._core.document.lists import starts_item
from pagelift._core.document.page import BlockKind, Line
from pagelift._core.document.rows import Row, box_of, in_one_row, rows_of
from pagelift_engine.layout.gutters import Gutter
from pagelift_engine.layout.paragraphs import is_contact
from pagelift_engine.layout.regions import Region
from pagelift_engine.text.prose import is_prose, text_length

# In line heights.
_REGION_REACH = 0.2
_GUTTER_STEP = 0.5  # gaps whose middles are closer are one candidate for a gutter
_GUTTER_OVERHANG = 0.3  # a line may reach this far over a gutter without crossing it
_LEAST_SHARED_HEIGHT = 0.4
_COLUMN_REACH = 6  # prose that ends this near still shows that the page has columns
_WORD_SPACE = 0.6

# In letters, at most.
_MARK_LETTERS = 4
_FRAGMENT_LETTERS = 11
_AMOUNT_LETTERS = 15
_LABEL_LETTERS = 29
_COLON_LETTERS = 20  # a colon this early in a line ends a label
_TERSE_LETTERS = 25

_GUTTERS_TRIED = 4
_FEWEST_COLUMN_LINES = 3
_MOST_LABELLED = 0.4  # of a column's rows; with more it is a form's
_NESTED_SHARE = 0.6  # of the smaller zone's area
_PAIRED_SHARE = 0.6  # of the shorter zone's rows
_FEWEST_DIGITS, _DIGIT_SHARE = 2, 0.4  # of an amount
_BLOCKED_SHARE = 0.3  # of the space between a label and a value


@dataclass(frozen=True, eq=False)
class Zone:
    kind: BlockKind
    lines: Sequence[Line]

    @cached_property
    def box(self) -> Box:
        return box_of(self.lines)

    @cached_property
    def rows(self) -> list[Row]:
        return rows_of(self.lines)

    @cached_property
    def is_prose(self) -> bool:
        return is_prose(self.lines)


def zones_of(
    lines: Sequence[Line], regions: Sequence[Region], gutters: Sequence[Gutter], unit: float
) -> list[Zone]:
    """The model's regions, mended where it parts a label from its value or joins two columns."""
    members: dict[Region | None, list[Line]] = {}
    reach = _REGION_REACH * unit
    for line in lines:
        box = line.box
        holders = [r for r in regions if r.box.grown(reach, reach).holds(box.x, box.y)]
        best = max(
            holders,
            key=lambda r: (round(r.box.shared_width(box) / unit), -r.box.area),
            default=None,
        )
        members.setdefault(best, []).append(line)
    zones = [
        Zone(region.kind if region and region.kind != "table" else "paragraph", column)
        for region, own in members.items()
        for part in ([own] if region or not regions else [[line] for line in own])
        for side in _sides(part, gutters)
        for column in _columns(side, unit)
    ]
    return _with_fields_joined(zones, gutters, unit)


def _sides(lines: Sequence[Line], gutters: Sequence[Gutter]) -> Iterator[Sequence[Line]]:
    if not (gutter := next((own for own in gutters if own.parts(lines, lines)), None)):
        yield lines
        return
    parts: dict[tuple[int, bool], list[Line]] = {}
    for line in lines:
        parts.setdefault((gutter.side_of(line), line.box.y > gutter.top), []).append(line)
    for part in parts.values():
        yield from _sides(part, gutters)


def _columns(lines: Sequence[Line], unit: float) -> Iterator[Sequence[Line]]:
    """Cut along a gutter with prose on both sides; lines that cross it go above or below."""
    rows = rows_of(lines)
    gaps = [(a.box.right, b.box.left) for row in rows for a, b in pairwise(row)]
    step, overhang = _GUTTER_STEP * unit, _GUTTER_OVERHANG * unit
    candidates = {round((left + right) / 2 / step) * step for left, right in gaps}
    likeliest = sorted(candidates, key=lambda x: -sum(left < x < right for left, right in gaps))
    for x in likeliest[:_GUTTERS_TRIED]:
        crossing = [
            i
            for i, row in enumerate(rows)
            if any(line.box.left + overhang < x < line.box.right - overhang for line in row)
        ]
        start, end = max(pairwise([-1, *crossing, len(rows)]), key=lambda pair: pair[1] - pair[0])
        beside = [line for row in rows[start + 1 : end] for line in row]
        left, right = [n for n in beside if n.box.x < x], [n for n in beside if n.box.x >= x]
        if all(len(side) >= _FEWEST_COLUMN_LINES and _flows(side, x) for side in (left, right)):
            above = [line for row in rows[: start + 1] for line in row]
            below = [line for row in rows[end:] for line in row]
            for part in filter(None, (above, left, right, below)):
                yield from _columns(part, unit)
            return
    yield lines


def _flows(lines: Sequence[Line], gutter: float) -> bool:
    """Whether the column next to the gutter is prose; there may be more beyond it."""
    nearest = [min(row, key=lambda line: abs(line.box.x - gutter)) for row in rows_of(lines)]
    labelled = sum(":" in line.text[:_COLON_LETTERS] for line in nearest)
    return (is_prose(nearest) or is_contact(nearest)) and labelled < _MOST_LABELLED * len(nearest)


def _with_fields_joined(
    zones: Sequence[Zone], gutters: Sequence[Gutter], unit: float
) -> list[Zone]:
    joined: list[Zone] = []
    for zone in sorted(zones, key=lambda zone: zone.box.left):
        partners = [
            other
            for other in joined
            if _share_rows(other, zone, zones, unit)
            and not any(gutter.parts(other.lines, zone.lines) for gutter in gutters)
        ]
        if partners:
            largest = max([*partners, zone], key=lambda part: sum(len(n.text) for n in part.lines))
            zone = Zone(largest.kind, [line for part in (*partners, zone) for line in part.lines])
        joined = [*(other for other in joined if other not in partners), zone]
    return joined


def _share_rows(left: Zone, right: Zone, zones: Sequence[Zone], unit: float) -> bool:
    if left.box.shared_height(right.box) < _LEAST_SHARED_HEIGHT * unit:
        return False
    pairs = [
        (a, b)
        for a in left.rows
        for b in right.rows
        if in_one_row(a[-1].box, b[0].box) and a[0].box.x < b[0].box.x
    ]
    if (left.is_prose and right.is_prose) or (is_contact(left.lines) and is_contact(right.lines)):
        return False
    if left.box.shared_area(right.box) > _NESTED_SHARE * min(left.box.area, right.box.area):
        return bool(pairs) or not (left.is_prose or right.is_prose)
    if len(pairs) < _PAIRED_SHARE * min(len(left.rows), len(right.rows)):
        return False
    if sum(_is_field(a, b, unit) for a, b in pairs) > len(pairs) / 2:
        return not _is_parted(pairs[0], zones, left, right)
    # Otherwise only on a form: short entries, with no column of prose running past them.
    has_columns = any(
        zone.is_prose
        and zone.box.shared_width(side.box) > 0
        and zone.box.shared_width(other.box) < 0
        for zone in zones
        for side, other in ((left, right), (right, left))
        if abs(zone.box.y - side.box.y) < zone.box.height / 2 + _COLUMN_REACH * unit
    )
    is_terse = median(text_length(a[-1].text) for a, _ in pairs) < _TERSE_LETTERS
    return (
        is_terse
        and not has_columns
        and len(pairs) == len(left.rows)
        and (len(pairs) == len(right.rows) or len(pairs) == 1)
    )


def _is_field(label: Row, value: Row, unit: float) -> bool:
    text, entry = label[-1].text, value[0].text
    is_close = value[0].box.left - label[-1].box.right < _WORD_SPACE * unit
    is_mark = len(text) <= _MARK_LETTERS and starts_item(f"{text} ")
    digits = sum(map(str.isdigit, entry))
    is_amount = (
        digits >= max(_FEWEST_DIGITS, _DIGIT_SHARE * len(entry)) and len(entry) <= _AMOUNT_LETTERS
    )
    is_label = text.endswith((":", "：")) and text_length(text) <= _LABEL_LETTERS
    return (
        is_label
        or entry.startswith(":")
        or is_mark
        or is_amount
        or (is_close and len(entry) <= _FRAGMENT_LETTERS)
    )


def _is_parted(pair: tuple[Row, Row], zones: Sequence[Zone], left: Zone, right: Zone) -> bool:
    """Whether prose stands between the two, or they belong to columns of it."""
    label, value = pair[0][-1].box, pair[1][0].box
    between = Box(label.right, label.top, value.left, label.bottom)
    return any(
        zone.is_prose and zone.box.shared_area(between) > _BLOCKED_SHARE * between.area > 0
        for zone in zones
        if zone not in (left, right)
    )
