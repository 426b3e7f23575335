"""Dividing a page's text into zones, each of which reads row by row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from pagelift._document import BlockKind, Line
from pagelift._geometry import Box
from pagelift._lists import starts_item
from pagelift_engine.layout.prose import is_prose, weight
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.rows import Row, are_level, box_of, rows_of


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


def zones_of(lines: Sequence[Line], regions: Sequence[Region], unit: float) -> list[Zone]:
    """The model's regions, mended where it parts a label from its value or joins two columns."""
    members: dict[Region | None, list[Line]] = {}
    for line in lines:
        box = line.box
        holders = [r for r in regions if r.box.grown(0.2 * unit, 0.2 * unit).holds(box.x, box.y)]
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
        for column in _columns(part, unit)
    ]
    return _with_fields_joined(zones, unit)


def _columns(lines: Sequence[Line], unit: float) -> Iterator[Sequence[Line]]:
    """Cut along a gutter with prose on both sides; lines that cross it go above or below."""
    rows = rows_of(lines)
    gaps = [(a.box.right, b.box.left) for row in rows for a, b in pairwise(row)]
    candidates = {round((left + right) / 2 / unit * 2) * unit / 2 for left, right in gaps}
    for x in sorted(candidates, key=lambda x: -sum(left < x < right for left, right in gaps))[:4]:
        crossing = [
            i
            for i, row in enumerate(rows)
            if any(line.box.left + 0.3 * unit < x < line.box.right - 0.3 * unit for line in row)
        ]
        start, end = max(pairwise([-1, *crossing, len(rows)]), key=lambda pair: pair[1] - pair[0])
        beside = [line for row in rows[start + 1 : end] for line in row]
        left, right = [n for n in beside if n.box.x < x], [n for n in beside if n.box.x >= x]
        if min(len(left), len(right)) >= 3 and _flows(left, x) and _flows(right, x):
            above = [line for row in rows[: start + 1] for line in row]
            below = [line for row in rows[end:] for line in row]
            for part in filter(None, (above, left, right, below)):
                yield from _columns(part, unit)
            return
    yield lines


def _flows(lines: Sequence[Line], gutter: float) -> bool:
    """Whether the column next to the gutter is prose; there may be more beyond it."""
    nearest = [min(row, key=lambda line: abs(line.box.x - gutter)) for row in rows_of(lines)]
    return is_prose(nearest) and sum(":" in line.text[:20] for line in nearest) < 0.4 * len(nearest)


def _with_fields_joined(zones: Sequence[Zone], unit: float) -> list[Zone]:
    joined: list[Zone] = []
    for zone in sorted(zones, key=lambda zone: zone.box.left):
        partners = [other for other in joined if _share_rows(other, zone, zones, unit)]
        if partners:
            largest = max([*partners, zone], key=lambda part: sum(len(n.text) for n in part.lines))
            zone = Zone(largest.kind, [line for part in (*partners, zone) for line in part.lines])
        joined = [*(other for other in joined if other not in partners), zone]
    return joined


def _share_rows(left: Zone, right: Zone, zones: Sequence[Zone], unit: float) -> bool:
    if left.box.shared_height(right.box) < 0.4 * unit:
        return False
    pairs = [
        (a, b)
        for a in left.rows
        for b in right.rows
        if are_level(a[-1].box, b[0].box) and a[0].box.x < b[0].box.x
    ]
    if left.is_prose and right.is_prose:
        return False
    if left.box.shared_area(right.box) > 0.6 * min(left.box.area, right.box.area):
        return bool(pairs) or not (left.is_prose or right.is_prose)
    if len(pairs) < 0.6 * min(len(left.rows), len(right.rows)):
        return False
    if all(_is_field(a, b, unit) for a, b in pairs) or sum(
        _is_field(a, b, unit) for a, b in pairs
    ) > 0.5 * len(pairs):
        return not _is_parted(pairs[0], zones, left, right)
    # Otherwise only on a form: short entries, with no column of prose running past them.
    has_columns = any(
        zone.is_prose
        and zone.box.shared_width(side.box) > 0
        and zone.box.shared_width(other.box) < 0
        for zone in zones
        for side, other in ((left, right), (right, left))
        if abs(zone.box.y - side.box.y) < zone.box.height / 2 + 6 * unit
    )
    is_terse = median(weight(a[-1].text) for a, _ in pairs) < 25
    return (
        is_terse
        and not has_columns
        and len(pairs) == len(left.rows)
        and (len(pairs) == len(right.rows) or len(pairs) == 1)
    )


def _is_field(label: Row, value: Row, unit: float) -> bool:
    text, entry = label[-1].text, value[0].text
    is_close = value[0].box.left - label[-1].box.right < 0.6 * unit
    is_mark = len(text) < 5 and starts_item(f"{text} ")
    is_amount = sum(map(str.isdigit, entry)) >= max(2, 0.4 * len(entry)) and len(entry) < 16
    is_label = text.endswith((":", "：")) and weight(text) < 30
    return (
        is_label or entry.startswith(":") or is_mark or is_amount or (is_close and len(entry) < 12)
    )


def _is_parted(pair: tuple[Row, Row], zones: Sequence[Zone], left: Zone, right: Zone) -> bool:
    """Whether prose stands between the two, or they belong to columns of it."""
    label, value = pair[0][-1].box, pair[1][0].box
    between = Box(label.right, label.top, value.left, label.bottom)
    return any(
        zone.is_prose and zone.box.shared_area(between) > 0.3 * between.area > 0
        for zone in zones
        if zone not in (left, right)
    )
