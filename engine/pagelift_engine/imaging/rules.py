"""Ruling lines, and the edges of shading, which separate cells just as well."""

import math
from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.geometry import Box, Matrix, Quad, map_quad
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.pixels import crop_to, dilate, find_runs, grey, inked_rows, rescale

_WORKING_HEIGHT = 22  # px for a line of text
_FAINTEST_EDGE, _FAINTEST_LONG_EDGE = 14, 4  # grey levels
_SHORTEST_FAINT = 7  # line heights
_LINE_INSET = 0.05
_KNOWN, _ALONG_TEXT = 0.6, 0.7  # shares of a faint rule
# In line heights. No stroke of a letter is as long.
_SHORTEST_ACROSS, _SHORTEST_DOWN = 1.5, 0.95
# In line heights.
_TEXT_INSET = 0.08, 0.14  # across and down, to spare the rules that a line's box grazes
_THINNEST_LINE, _TALLEST_LINE = 0.4, 1.5  # a thinner one is a dotted rule
_UNDERLINE_SLACK = 0.1
_REACH = 0.3  # above and below a line's middle, for a rule to run through it
_LONGER_THAN_A_LETTER, _MEETING_SLACK = 1.5, 0.3
# In shortest rules.
_THICKEST, _LONG = 0.6, 2.5
_BREAKS_IN_SHORTEST = 3  # gaps up to this part of it are bridged
# The share of a rule that may lie within text. Letters' strokes line up only for a short way.
_SHORT_IN_TEXT, _LONG_IN_TEXT = 0.25, 0.6


class Rule(NamedTuple):
    position: float
    """The y of a horizontal rule, or the x of a vertical one."""
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Rules:
    """A page's horizontal and vertical rules, each in order of position."""

    across: Sequence[Rule] = ()
    down: Sequence[Rule] = ()

    @classmethod
    def along(cls, boxes: Sequence[Box]) -> "Rules":
        """Make rules from their boxes. This is the inverse of `boxes`."""
        across = (Rule(b.y, b.left, b.right) for b in boxes if b.width > b.height)
        down = (Rule(b.x, b.top, b.bottom) for b in boxes if b.width <= b.height)
        return cls(sorted(across), sorted(down))

    def transform(self, matrix: Matrix) -> "Rules":
        """Move the rules by a matrix, which may mirror or turn by right angles."""
        return self.along([Box.around(map_quad(box.quad, matrix)) for box in self.boxes()])

    def outside(self, areas: Sequence[Box]) -> "Rules":
        """Drop the rules that lie wholly within one of the areas."""
        index = BoxIndex((area, area) for area in areas)

        def is_held(box: Box) -> bool:
            return any(Box.union([area, box]) == area for area in index.near(box))

        return self.along([box for box in self.boxes() if not is_held(box)]) if areas else self

    def part(self, strokes: Sequence[Quad], reach: float) -> tuple["Rules", "Rules"]:
        """Return the rules that run along none of the long, thin `strokes`, and the others."""
        outlines = [np.array(quad, np.float32) for quad in strokes]

        def runs_along(box: Box, outline: NDArray[np.float32]) -> bool:
            return cv2.pointPolygonTest(outline, (box.x, box.y), True) > -reach and (
                (box.width > box.height) == (np.ptp(outline[:, 0]) > np.ptp(outline[:, 1]))
            )

        taken = [box for box in self.boxes() if any(runs_along(box, o) for o in outlines)]
        return self.along(list(set(self.boxes()) - set(taken))), self.along(taken)

    def within(self, box: Box) -> "Rules":
        def clip(
            rules: Sequence[Rule], low: float, high: float, start: float, end: float
        ) -> list[Rule]:
            cut = (Rule(r.position, max(r.start, start), min(r.end, end)) for r in rules)
            return [rule for rule in cut if low <= rule.position <= high and rule.length > 0]

        return Rules(
            clip(self.across, box.top, box.bottom, box.left, box.right),
            clip(self.down, box.left, box.right, box.top, box.bottom),
        )

    def through(self, text: Box, left: float, right: float) -> list[float]:
        """Return the x of each rule that runs down through the text's row, from left to right."""
        reach = _REACH * text.height
        return [
            rule.position
            for rule in _between(self.down, left, right)
            if rule.start < text.y - reach and rule.end > text.y + reach
        ]

    def boxes(self) -> list[Box]:
        return [Box(r.start, r.position, r.end, r.position) for r in self.across] + [
            Box(r.position, r.start, r.position, r.end) for r in self.down
        ]


def measure_coverage(
    rules: Sequence[Rule], low: float, high: float, start: float, end: float
) -> float:
    """Return the share of start..end along which a rule runs between positions low and high."""
    covered, reached = 0.0, start
    for rule in sorted(_between(rules, low, high), key=lambda r: r.start):
        covered += max(0.0, min(rule.end, end) - max(rule.start, reached))
        reached = max(reached, rule.end)
    return covered / max(end - start, 1e-6)


def _between(rules: Sequence[Rule], low: float, high: float) -> Sequence[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_left(rules, (high, math.inf))]


def find_rules(ink: Ink, quads: Sequence[Quad], unit: float) -> Rules:
    """Find a page's rules. `quads` are the lines of text, and `unit` is their usual height."""
    scale = min(1.0, _WORKING_HEIGHT / unit)
    values = grey(rescale(ink.pixels, scale))
    lines = [b for b in map(Box.around, quads) if min(b.width, b.height) > _THINNEST_LINE * unit]
    text, letters = np.zeros((2, *values.shape), np.uint8)
    for line in lines:
        inset = _TEXT_INSET[1] * min(line.height, _TALLEST_LINE * unit)
        core = line.grown(-_TEXT_INSET[0] * unit, -inset)
        crop_to(text, Box(*(edge * scale for edge in core)))[:] = 1
        # A line's box may span several cells, so only its words hide an upright rule.
        for left, right in _find_word_spans(line, ink, unit):
            word = core._replace(left=left, right=right)
            crop_to(letters, Box(*(edge * scale for edge in word)))[:] = 1
    across = _find_horizontal_rules(values, text, _SHORTEST_ACROSS * unit * scale)
    down = _find_horizontal_rules(
        cv2.transpose(values), cv2.transpose(letters), _SHORTEST_DOWN * unit * scale
    )
    across, down = (
        sorted(Rule(*(v / scale for v in rule)) for rule in found) for found in (across, down)
    )
    boxes = np.array(lines).reshape(-1, 4)
    across = [rule for rule in across if not _is_underline(rule, boxes, unit)]
    for found in _find_faint_rules(values, text, unit * scale):
        rule = Rule(*(v / scale for v in found))
        pieces = _find_pieces(rule, across, unit)
        if pieces and _is_dashed(values, found, unit * scale):
            across = sorted([*(other for other in across if other not in pieces), rule])
        elif _is_new(rule, across, boxes, unit):
            insort(across, rule)
    return Rules(across, [rule for rule in down if not _is_stem(rule, across, boxes, unit)])


def _find_word_spans(line: Box, ink: Ink, unit: float) -> list[tuple[float, float]]:
    """Return the left and right edge of each run of letters."""
    numbers = ink.numbers_within(line)
    letters = ink.extents[numbers[ink.height[numbers] <= line.height]]
    if not len(letters):
        return [(line.left, line.right)]
    lefts, rights = np.sort(letters[:, 0]) - 1, np.sort(letters[:, 2]) + 1
    is_gap = lefts[1:] - rights[:-1] > _TEXT_INSET[0] * unit
    starts, ends = lefts[1:][is_gap].tolist(), rights[:-1][is_gap].tolist()
    return list(zip([int(lefts[0]), *starts], [*ends, int(rights[-1])], strict=True))


def _find_faint_rules(values: np.ndarray, text: np.ndarray, unit: float) -> list[Rule]:
    """Find pale shading, hairlines and dotted rules, which show only when averaged lengthwise."""
    stride = max(1, int(unit))
    size = max(1, values.shape[1] // stride), values.shape[0]
    # Averaging is several times as fast over a whole number of pixels.
    values, text = values[:, : size[0] * stride], text[:, : size[0] * stride]
    means = cv2.resize(values, size, interpolation=cv2.INTER_AREA).astype(np.int16)
    step = np.zeros(means.shape, np.int16)
    step[2:-1] = means[3:] - means[:-3]
    step[cv2.resize(text * 255, size, interpolation=cv2.INTER_AREA) > 0] = 0
    edges: np.ndarray = np.zeros(means.shape, np.uint8)
    for side in (step >= _FAINTEST_LONG_EDGE, step <= -_FAINTEST_LONG_EDGE):
        thick = cv2.dilate(side.view(np.uint8), np.ones((2, 1), np.uint8))  # it may slant a little
        run = np.ones((1, _SHORTEST_FAINT), np.uint8)
        edges |= cv2.morphologyEx(thick, cv2.MORPH_OPEN, run, borderValue=(0,))
    _, _, stats, centres = cv2.connectedComponentsWithStats(edges)
    across = values.shape[1] / size[0]
    return [
        Rule(float(y), left * across, (left + width) * across)
        for (left, _, width, _, area), (_, y) in zip(stats[1:].tolist(), centres[1:], strict=True)
        if area / width < _THICKEST * unit
    ]


def _find_pieces(rule: Rule, known: Sequence[Rule], unit: float) -> list[Rule]:
    """Return the known rules that lie along this one, if they reach over most of it."""
    y, start, end = rule
    level = _between(known, y - _MEETING_SLACK * unit, y + _MEETING_SLACK * unit)
    pieces = [piece for piece in level if start - unit < piece.start and piece.end < end + unit]
    reach = max((piece.end for piece in pieces), default=0) - min(
        (o.start for o in pieces), default=0
    )
    return pieces if reach > _KNOWN * rule.length else []


def _is_dashed(values: np.ndarray, rule: Rule, unit: float) -> bool:
    """True if there is a dash for each line height. The rules under columns are longer."""
    y, start, end = rule
    darkest = crop_to(values, Box(start, y - 2, end, y + 2)).min(axis=0)
    dark, light = np.quantile(darkest, (0.1, 0.9))
    dashes = find_runs(darkest < (dark + light) / 2)
    return bool(light - dark > 2 * _FAINTEST_EDGE and len(dashes) > rule.length / unit)


def _is_new(rule: Rule, known: Sequence[Rule], lines: np.ndarray, unit: float) -> bool:
    """True unless the rule is known already, or is a leader or the edge of a line of text."""
    y, start, end = rule
    left, top, right, bottom = lines.T
    inset = _LINE_INSET * (bottom - top)
    is_level = (
        (top + inset < y) & (y < bottom - inset) & (left < end + unit) & (right > start - unit)
    )
    slack = _MEETING_SLACK * unit
    is_beside = (top - slack < y) & (y < bottom + slack)
    along = (np.minimum(right, end) - np.maximum(left, start)).clip(0)
    is_text = (
        max(along[is_beside & side].sum() for side in (top < y, top >= y))
        > _ALONG_TEXT * rule.length
    )
    return (
        not is_level.any()
        and not is_text
        and measure_coverage(known, y - slack, y + slack, start, end) < _KNOWN
    )


def _is_stem(rule: Rule, across: Sequence[Rule], lines: np.ndarray, unit: float) -> bool:
    """True for a letter's stem. A rule that is as short runs from one rule to the next."""
    (x, start, end), slack = rule, _MEETING_SLACK * unit
    left, top, right, bottom = lines.T
    is_in_a_line = ((left < x) & (x < right) & (top - slack < start) & (end < bottom + slack)).any()
    return (is_in_a_line or rule.length < _LONGER_THAN_A_LETTER * unit) and not all(
        measure_coverage(across, y - slack, y + slack, x - slack, x + slack) for y in (start, end)
    )


def _is_underline(rule: Rule, lines: np.ndarray, unit: float) -> bool:
    """True for an underline, or the serifs along a baseline. `lines` are the text's boxes."""
    left, top, right, bottom = lines.T
    slack = _UNDERLINE_SLACK * unit
    is_level = (top < rule.position) & (rule.position < bottom + slack)
    return bool((is_level & (left - slack < rule.start) & (rule.end < right + slack)).any())


def _find_long_edges(values: np.ndarray, shortest: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers of the rows that hold long horizontal edges, and the edges in them.

    A blank row is kept between those that are not neighbours.
    """
    smooth = cv2.blur(values, (3, 1))
    run = np.ones((1, int(shortest) | 1), np.uint8)
    middles: np.ndarray = np.zeros(values.shape, np.uint8)
    # Each direction of change apart: grain changes both ways, the side of a rule only one.
    for lighter, darker in permutations((smooth[2:], smooth[:-2])) if len(values) > 2 else ():
        side = (cv2.subtract(lighter, darker) > _FAINTEST_EDGE).view(np.uint8)
        middles[1:-1] |= cv2.erode(side, run, borderValue=(0,))
    rows = np.flatnonzero(dilate(inked_rows(middles.view(bool)), 2))
    if not rows.size:
        return rows, middles[rows]
    # Joins a rule's two sides, and bridges the places where other rules cross it.
    bridge = np.ones((3, int(shortest / _BREAKS_IN_SHORTEST) | 1), np.uint8)
    edges = cv2.morphologyEx(cv2.dilate(middles[rows], run), cv2.MORPH_CLOSE, bridge)
    has_any = inked_rows(edges.view(bool))
    kept = has_any | np.roll(has_any, 1)
    return rows[kept], edges[kept]


def _find_horizontal_rules(values: np.ndarray, text: np.ndarray, shortest: float) -> list[Rule]:
    rows, edges = _find_long_edges(values, shortest)
    if not rows.size:
        return []
    _, labels, stats, centres = cv2.connectedComponentsWithStats(edges)
    text, rules = text[rows], []
    for label, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        window = np.s_[top : top + height, left : left + width]
        in_text = text[window][labels[window] == label].mean()
        is_thin = area / width < _THICKEST * shortest
        if is_thin and in_text < (_SHORT_IN_TEXT if width < _LONG * shortest else _LONG_IN_TEXT):
            rules.append(Rule(float(centres[label][1] + rows[top] - top) + 0.5, left, left + width))
    return rules
