"""Tables found by their rules."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.document.rows import Row, rows_of
from pagelift._core.values.numerals import is_amount
from pagelift_engine.imaging.rules import Rule, Rules, coverage
from pagelift_engine.layout.tables.remarks import is_caption, is_note

# In line heights.
_CROSSING_SLACK = 0.4  # a scanned rule often stops short of the one that it meets
_NARROWEST_CELL = 0.8  # a rule nearer to the frame is the frame's double

_FULL_RULE = 0.9  # of the frame's width
_ADDRESS_ROWS = 3


class _Band(NamedTuple):
    """What lies between two rules that cross the whole frame."""

    top: float
    bottom: float
    dividers: list[float]
    rows: list[Row]


def lattices(rules: Rules, lines: Sequence[Line], unit: float) -> Iterator[Box]:
    """The extent of each network of crossing rules that has rows and columns."""
    for whole in _networks(rules, unit):
        box = _without_neighbours(Box.union(whole.boxes()), whole, unit)
        network = whole.within(box)
        if _divide(network.across, box.top, box.bottom, unit) and _divide(
            network.down, box.left, box.right, unit
        ):
            yield _without_surroundings(box, _bands(box, network, lines, unit), unit)


def _networks(rules: Rules, unit: float) -> Iterator[Rules]:
    if not rules.across or not rules.down:
        return
    slack = _CROSSING_SLACK * unit
    y, left, right = np.array(rules.across).T[:, :, None]
    x, top, bottom = np.array(rules.down).T[:, None, :]
    crosses = (left - slack < x) & (x < right + slack) & (top - slack < y) & (y < bottom + slack)
    unvisited = crosses.any(axis=1)
    while unvisited.any():
        members = np.arange(len(unvisited)) == unvisited.argmax()
        while not np.array_equal(
            members, grown := members | crosses[:, crosses[members].any(axis=0)].any(axis=1)
        ):
            members = grown
        unvisited &= ~members
        yield Rules(
            list(compress(rules.across, members)),
            list(compress(rules.down, np.any(crosses[members], axis=0).flat)),
        )


def _without_neighbours(frame: Box, rules: Rules, unit: float) -> Box:
    """A form's boxes share their sides. Where the rows on both sides differ, a table ends."""
    slack, edges = _CROSSING_SLACK * unit, [frame.left, frame.right]
    ys = {y for y, _, _ in rules.across}
    for x, top, bottom in rules.down:
        if bottom - top < _FULL_RULE * frame.height:
            continue
        sides = Counter(
            tuple(
                coverage(rules.across, y - slack, y + slack, a, a + slack) > 0
                for a in (x - 2 * slack, x + slack)
            )
            for y in ys
        )
        if min(sides[True, False], sides[False, True]) > max(1, sides[True, True]):
            edges.append(x)
    left, right = max(pairwise(sorted(edges)), key=lambda pair: pair[1] - pair[0])
    return frame._replace(left=left, right=right)


def _divide(rules: Sequence[Rule], low: float, high: float, unit: float) -> bool:
    room = _NARROWEST_CELL * unit
    return any(low + room < rule.position < high - room for rule in rules)


def _bands(frame: Box, rules: Rules, lines: Sequence[Line], unit: float) -> list[_Band]:
    slack, room = _CROSSING_SLACK * unit, _NARROWEST_CELL * unit
    ys = [frame.top]
    for y, _, _ in rules.across:
        is_full = coverage(rules.across, y - slack, y + slack, frame.left, frame.right) > _FULL_RULE
        if is_full and ys[-1] + room < y < frame.bottom - room:
            ys.append(y)
    held: list[list[Line]] = [[] for _ in ys]
    for line in lines:
        if frame.holds(line.box.x, line.box.y):
            held[bisect(ys, line.box.y) - 1].append(line)
    return [
        _Band(
            top,
            bottom,
            rules.through(Box(0, bottom - room, 0, bottom), frame.left + room, frame.right - room),
            rows_of(own),
        )
        for (top, bottom), own in zip(pairwise([*ys, frame.bottom]), held, strict=True)
    ]


def _without_surroundings(frame: Box, bands: Sequence[_Band], unit: float) -> Box:
    """An invoice's frame also holds addresses and notes, between rules of their own."""
    main = max(bands, key=lambda band: len(band.dividers) if band.rows else -1).dividers

    def is_foreign(band: _Band) -> bool:
        shared = sum(any(abs(x - own) < unit for own in main) for x in band.dividers)
        texts = [line.text for row in band.rows for line in row]
        if shared == len(main) or not texts:
            return False
        if not band.dividers and (is_caption(texts[0]) or is_note(texts[0])):
            return True
        has_fields = any(":" in text or "：" in text for text in texts)
        has_amounts = any(is_amount(w.text) for row in band.rows for n in row for w in n.words)
        is_address = len(band.rows) >= _ADDRESS_ROWS and shared <= len(main) / 2
        return (has_fields or is_address) and not has_amounts

    core = [index for index, band in enumerate(bands) if len(band.dividers) >= len(main)]
    foreign = [index for index, band in enumerate(bands) if is_foreign(band)]
    first = max((index + 1 for index in foreign if index < core[0]), default=0)
    end = min((index for index in foreign if index > core[-1]), default=len(bands))
    return Box(frame.left, bands[first].top, frame.right, bands[end - 1].bottom)
