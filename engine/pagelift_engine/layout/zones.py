"""Dividing a page into zones: its tables, paragraphs, headings and so on, in reading order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.line_wrap import ends_sentence
from pagelift._core.document.page import Line
from pagelift._core.document.rows import box_of, end_row, group_into_rows
from pagelift_engine.layout.frames import find_caption_edges, grow_within_frame
from pagelift_engine.layout.grouping import group_by_votes, list_members, means_of
from pagelift_engine.layout.judging import KINDS, Judgement, Kind, judge
from pagelift_engine.layout.material import Material
from pagelift_engine.layout.order import find_reading_order
from pagelift_engine.layout.pieces import Piece, cut_into_phrases, join_into_lines
from pagelift_engine.layout.sketch import Floats, Indices, Sketch, make_sketch
from pagelift_engine.text.placing import usual_height

_TABLE = KINDS.index("table")
_LARGE, _WIDEST_GAP, _LOWEST_RULED_GRID = 1.2, 3, 2.5  # line heights
_PLACES: dict[Kind, int] = {"header": -1, "footer": 1}


class Zone(NamedTuple):
    kind: Kind
    lines: Sequence[Line]
    """Row by row, each with its ending."""
    resumes: bool
    """Whether the zone begins in the middle of a paragraph."""
    breaks_off: bool
    doubt: float
    """The chance that it holds too much or too little."""


def find_zones(material: Material) -> list[Zone]:
    pieces = cut_into_phrases(material.lines, material.rules)
    sketch = make_sketch(pieces, material.rules, material.frame, material.leaders)
    judged = judge("blocks", sketch)
    zones = group_by_votes(judged, judged.links["same_block"], len(pieces))
    zones = _absorb_into_tables(zones, _vote_on_kinds(judged, zones), sketch)
    doubts = _measure_doubts(judged, zones)[zones]
    zones = _part_at_gaps(zones, _vote_on_kinds(judged, zones), sketch)
    kinds, members = _vote_on_kinds(judged, zones), list_members(zones)
    boxes = np.array([_extent(sketch.boxes[group]) for group in members])
    found = [
        _make_zone(KINDS[kind], pieces, group, judged, doubts[group[0]])
        for kind, group in zip(kinds, members, strict=True)
    ]
    large = [
        n
        for n, zone in enumerate(found)
        if zone.kind in ("heading", "paragraph") and usual_height(zone.lines) > _LARGE * sketch.unit
    ]
    quotations = [n for n in large if ends_sentence(found[n].lines[-1].text)]
    headlines = [n for n in large if n not in quotations]
    ordered = [found[n] for n in find_reading_order(judged, zones, boxes, headlines, quotations)]
    level = [line for line in material.lines if is_level(line.quad)]
    ordered = [part for zone in ordered for part in _relabel_margin_text(zone, level)]
    return sorted(ordered, key=lambda zone: _PLACES.get(zone.kind, 0))


def _relabel_margin_text(zone: Zone, level: Sequence[Line]) -> list[Zone]:
    """Make a header (left) or a footer (right) of what runs up or down beside all level text."""
    if not level or any(is_level(line.quad) for line in zone.lines):
        return [zone]
    x, text = box_of(zone.lines).x, box_of(level)
    if text.left < x < text.right:
        return [zone]
    return [
        zone._replace(kind="header" if x < text.x else "footer", lines=[line])
        for line in zone.lines
    ]


def _vote_on_kinds(judged: Judgement, zones: Indices) -> Indices:
    return np.asarray(np.argmax([means_of(zones, judged.pieces[kind]) for kind in KINDS], axis=0))


def _extent(boxes: Floats) -> Box:
    return Box(*boxes.min(axis=0)[:2].tolist(), *boxes.max(axis=0)[2:].tolist())


def _absorb_into_tables(zones: Indices, kinds: Indices, sketch: Sketch) -> Indices:
    """Merge into each table the zones that lie mostly within its rectangle, or its ruled grid."""
    boxes = sketch.boxes
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    zones, sizes = zones.copy(), np.bincount(zones)
    for table in sorted(np.flatnonzero(kinds == _TABLE), key=lambda table: -sizes[table]):
        if (zones == table).any():
            left, top, right, bottom = grow_within_frame(_extent(boxes[zones == table]), sketch)
            is_within = (left < x) & (x < right) & (top < y) & (y < bottom)
            zones[means_of(zones, is_within)[zones] >= 0.5] = table
    return np.unique(zones, return_inverse=True)[1]


def _part_at_gaps(zones: Indices, kinds: Indices, sketch: Sketch) -> Indices:
    """Make a new zone of text that goes on far below, each closed grid and its caption."""
    parted, count, unit = zones.copy(), len(kinds), sketch.unit
    for kind, members in zip(kinds, list_members(zones), strict=True):
        boxes, cuts = sketch.boxes[members], []
        if KINDS[kind] == "paragraph":
            cuts = _gap_ends(boxes[:, 1::2], _WIDEST_GAP * unit)
        elif kind == _TABLE:
            area, (x, start, end) = _extent(boxes), sketch.down.T
            is_inner = (area.left < x) & (x < area.right) & (start < area.bottom) & (end > area.top)
            rules = sketch.down[is_inner & (end - start > _LOWEST_RULED_GRID * unit), 1:]
            y = boxes[:, 1::2].mean(axis=1, keepdims=True)
            is_ruled = ((rules[:, 0] < y) & (y < rules[:, 1])).any(axis=1).all()
            cuts = _gap_ends(rules, unit) if is_ruled else find_caption_edges(boxes, sketch)
        for cut in cuts:
            parted[members[boxes[:, 1] >= cut - unit / 2]], count = count, count + 1
    return np.unique(parted, return_inverse=True)[1]


def _gap_ends(extents: Floats, least: float) -> list[float]:
    starts, ends = extents[extents[:, 0].argsort()].T
    return list(starts[1:][starts[1:] - np.maximum.accumulate(ends)[:-1] > least])


def _measure_doubts(judged: Judgement, zones: Indices) -> Floats:
    """Return for each zone how far its worst piece's links vote against the division."""
    is_same = zones[judged.sources] == zones[judged.targets]
    against = (1 - np.where(is_same, 1, -1) * judged.links["same_block"]) / 2
    count = zones.max() + 1
    pairs, places = np.unique(judged.sources * count + zones[judged.targets], return_inverse=True)
    doubts = np.zeros(count, np.float32)
    np.maximum.at(doubts, pairs % count, means_of(places, against))
    return doubts


def _make_zone(
    kind: Kind, pieces: Sequence[Piece], members: Indices, judged: Judgement, doubt: float
) -> Zone:
    places = {id(word): index for index in members for word in pieces[index].words}
    rows = group_into_rows(join_into_lines(pieces[index] for index in members))

    def holds(question: str, line: Line, end: int) -> bool:
        return bool(judged.pieces[question][places[id(line.words[end])]] > 0)

    # Chance does not end so many rows with a sentence.
    are_meant = len(rows) > 2 and all(ends_sentence(row[-1].text) for row in rows)
    lines = [
        line
        for row in rows
        for line in end_row(
            row,
            "wrap"
            if not (are_meant or row is rows[-1]) and holds("wraps", row[-1], -1)
            else "break",
        )
    ]
    return Zone(
        kind, lines, holds("resumes", lines[0], 0), holds("breaks_off", lines[-1], -1), float(doubt)
    )
