"""Where a table's columns divide."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

import numpy as np

from pagelift._document import Line
from pagelift._geometry import Box
from pagelift_engine.imaging import runs
from pagelift_engine.layout.rows import Row, are_aligned
from pagelift_engine.layout.tables.phrases import is_figure
from pagelift_engine.layout.tables.rules import Rules, coverage
from pagelift_engine.lines import with_words

_SPANNING_SHARE = 0.34  # of a column's entries may reach across the gutter beside it


def column_edges(rows: Sequence[Row], area: Box, rules: Rules, unit: float) -> list[float]:
    """From the table's left edge to its right one."""
    boxes = [phrase.box for row in rows for phrase in row]
    ruled = [area.left]
    for x in _ruled_edges(boxes, rules, unit):
        if any(ruled[-1] < box.x < x for box in boxes) and any(box.x > x for box in boxes):
            ruled.append(x)
    edges = [area.left]
    for left, right in pairwise([*ruled, area.right]):
        members = [[phrase for phrase in row if left <= phrase.box.x < right] for row in rows]
        # Between rules, white space divides only what is plainly several columns of values.
        edges += [*_gutters(members, left, right, unit, is_strict=len(ruled) > 2), right]
    return edges


def cut_at_columns(rows: Sequence[Row], edges: Sequence[float], unit: float) -> list[Row]:
    """Part the entries of neighbouring columns that stand so close that they were read as one."""
    entries: dict[range, list[Box]] = {}
    for phrase in chain.from_iterable(rows):
        entries.setdefault(columns_of(phrase, edges), []).append(phrase.box)

    def parts(phrase: Line) -> list[Line]:
        by_column = groupby(phrase.words, lambda word: bisect(edges[1:-1], word.box.x))
        pieces = [with_words(phrase, list(words)) for _, words in by_column]
        is_spaced = all(b.box.left - a.box.right > 0.12 * unit for a, b in pairwise(pieces))
        fit = all(
            len(own := columns_of(piece, edges)) == 1
            and any(are_aligned(piece.box, other) for other in entries.get(own, ()))
            for piece in pieces
        )
        return pieces if is_spaced and fit else [phrase]

    return [[piece for phrase in row for piece in parts(phrase)] for row in rows]


def columns_of(phrase: Line, edges: Sequence[float]) -> range:
    """The columns into which it clearly reaches."""
    box = phrase.box
    slack = min(0.5 * box.height, 0.4 * box.width)
    inner = edges[1:-1]
    return range(bisect(inner, box.left + slack), bisect(inner, box.right - slack) + 1)


def _ruled_edges(boxes: Sequence[Box], rules: Rules, unit: float) -> Iterator[float]:
    last = -unit
    for rule in sorted(rules.down):
        x = rule.position
        near = x - 0.2 * unit, x + 0.2 * unit
        passed = sum(coverage(rules.down, *near, box.top, box.bottom) > 0.6 for box in boxes)
        crossed = sum(box.left + unit < x < box.right - unit for box in boxes)
        if x - last > 0.5 * unit and passed > 2 * crossed and rule.length > 1.2 * unit:
            last = x
            yield x


def _gutters(
    rows: Sequence[Row], left: float, right: float, unit: float, is_strict: bool
) -> list[float]:
    depth = np.zeros(max(1, round(right - left)), int)
    for row in rows:
        for phrase in row if len(row) > 1 or not is_strict else ():
            start, end = phrase.box.left - left + 0.1 * unit, phrase.box.right - left - 0.1 * unit
            depth[max(0, round(start)) : max(0, round(end))] += 1
    gutters = [left + x for x in _valleys(depth, 0, len(depth))]
    # A gutter is real if some row has text right on both sides; headings are often set off-centre.
    while gutters:
        edges = [left, *gutters, right]
        support = [_pairs(rows, edges[i : i + 3], is_strict) for i in range(len(gutters))]
        least = max(2, 0.5 * sum(map(bool, rows))) if is_strict else 1
        if min(support) >= least:
            break
        del gutters[int(np.argmin(support))]
    return gutters


def _valleys(depth: np.ndarray, start: int, end: int) -> list[float]:
    """Divide at the deepest valley that is low beside the peaks on both sides, and recur."""
    profile = depth[start:end]
    peaks = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
    is_low = (profile <= _SPANNING_SHARE * peaks) & (peaks > 0)
    if not is_low.any():
        return []
    a, b = max(runs(is_low & (profile == profile[is_low].min())), key=lambda run: run[1] - run[0])
    return [
        *_valleys(depth, start, start + a),
        start + (a + b) / 2,
        *_valleys(depth, start + b, end),
    ]


def _pairs(rows: Sequence[Row], edges: Sequence[float], figures_only: bool) -> int:
    """How many rows have text in both of the two columns."""
    left, middle, right = edges

    def has(row: Row, low: float, high: float, needs_figure: bool) -> bool:
        return any(low <= p.box.x < high and (is_figure(p.text) or not needs_figure) for p in row)

    return sum(
        has(row, left, middle, False) and has(row, middle, right, figures_only) for row in rows
    )
