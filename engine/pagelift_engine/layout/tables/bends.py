"""How a photographed table leans and curls, as its own columns of text show."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pagelift._core.document.geometry import Box, Point
from pagelift._core.document.page import Line
from pagelift_engine.layout.tables.views import Move, Points

_FEWEST_IN_COLUMN = 5
_MOSTLY = 0.6
# In line heights.
_WIDEST_GAP = 4
_LEVEL = 0.25
_STRAIGHT = 0.25  # the usual distance of a column's ends from its edge
_HARMLESS_DROP, _HARMLESS_LEAN = 0.35, 0.8
_STEEPEST = 0.15  # a row's drop for its width


def flattening(lines: Sequence[Line], unit: float) -> tuple[Move, Move] | None:
    """The moves that make rows level and columns plumb, and back. None if they are already."""
    columns = _columns([line.box for line in lines], unit)
    if len(columns) < 2:
        return None
    ys = [box.y for column in columns for box in column]
    middle, reach = (min(ys) + max(ys)) / 2, (max(ys) - min(ys)) / 2
    xs = np.array([np.mean([box.x for box in column]) for column in columns])
    # Each column lies `drop + stretch * (y - middle)` lower than the first.
    steps = [_step(a, b, middle, unit) for a, b in pairwise(columns)]
    stretches, drops = np.cumsum([(0, 0), *steps], axis=0).T
    edges = [edge for column in columns if (edge := _edge(column, middle, unit))]
    leans = _line_through(edges) if len(edges) > 1 else (0.0, 0.0)
    is_level = np.ptp(drops) + np.ptp(stretches) * reach < _HARMLESS_DROP * unit
    if is_level and 2 * reach * np.abs(np.polyval(leans, xs)).max() < _HARMLESS_LEAN * unit:
        return None
    degree = min(len(xs) - 1, 3)
    drop, stretch = (np.polynomial.Polynomial.fit(xs, own, degree) for own in (drops, stretches))

    def back(points: Points) -> Points:
        x, y = points[..., 0], points[..., 1]
        below = y - middle
        return np.stack([x + np.polyval(leans, x) * below, y + drop(x) + stretch(x) * below], -1)

    def forth(points: Points) -> Points:
        flat = points
        for _ in range(6):  # the moves are small, so correcting by the error converges
            flat = flat + points - back(flat)
        return flat

    return forth, back


def _columns(boxes: Sequence[Box], unit: float) -> list[list[Box]]:
    """Boxes that each stand under the last, from left to right."""
    columns: list[list[Box]] = []
    current: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.y):
        current = [own for own in current if box.top - own[-1].bottom < _WIDEST_GAP * unit]
        above = [own for own in current if own[-1].shared_width(box) > 0]
        if len(above) == 1:
            above[0].append(box)
        elif not above:
            columns.append([box])
            current.append(columns[-1])
    longest = max(map(len, columns), default=0)
    long = [own for own in columns if len(own) >= max(_FEWEST_IN_COLUMN, longest / 2)]
    return sorted(long, key=lambda column: Box.union(column).x)


def _step(
    left: Sequence[Box], right: Sequence[Box], middle: float, unit: float
) -> tuple[float, float]:
    """The stretch and the drop that bring the most rows of one column level with the next's."""
    ys = [box.y for box in right]
    steepest = _STEEPEST * (Box.union(right).x - Box.union(left).x)

    def follow(drop: float) -> list[tuple[float, float]]:
        pairs = []
        for box in left:
            index = bisect(ys, box.y + drop)
            y = min(ys[max(0, index - 1) : index + 1], key=lambda y: abs(y - box.y - drop))
            if abs(y - box.y - drop) < _LEVEL * unit:
                drop = (drop + y - box.y) / 2
                pairs.append((box.y - middle, y - box.y))
        return pairs

    first = [y - box.y for box in left[:2] for y in ys[:3] if abs(y - box.y) < steepest]
    pairs = max(map(follow, sorted([0.0, *first], key=abs)), key=len)
    # Columns that are level stay so, even if a shift by a row would give a heading a partner.
    level = [pair for pair in follow(0.0) if abs(pair[1]) < _LEVEL * unit]
    if len(level) >= _MOSTLY * len(pairs):
        pairs = level
    if len(pairs) < _FEWEST_IN_COLUMN:
        return 0.0, 0.0
    return _line_through(pairs)


def _line_through(points: Sequence[Point]) -> tuple[float, float]:
    """Its slope, and its height at 0."""
    xs, ys = np.array(points).T
    slope, height = np.polyfit(xs, ys, 1)
    return slope, height


def _edge(column: Sequence[Box], middle: float, unit: float) -> tuple[float, float] | None:
    """Where its flush side stands at the middle of the table, and how much that leans."""
    ys = np.array([box.y - middle for box in column])
    fits = []
    for xs in ([box.left for box in column], [box.right for box in column]):
        lean, x = np.polyfit(ys, xs, 1)
        fits.append((np.abs(x + lean * ys - xs).mean(), x, lean))
    error, x, lean = min(fits)
    return (x, lean) if error < _STRAIGHT * unit else None
