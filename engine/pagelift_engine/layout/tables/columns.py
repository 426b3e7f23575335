"""Where a table's columns divide."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Word
from pagelift._core.document.rows import Row, are_aligned, box_of
from pagelift._core.values.numerals import is_amount, is_numeral
from pagelift_engine.imaging.pixels import runs
from pagelift_engine.imaging.rules import Rules, coverage
from pagelift_engine.text.placing import with_words

# In line heights.
_WORD_SPACE, _WIDE_SPACE = 0.12, 0.4
_BOX_PADDING = 0.1  # white that a phrase's box holds at each end
_FLUSH = 0.25
_AT_LEFT_EDGE = 2
_OVERHANG = 0.5  # into the next column, that still counts as none
_RULE_SLACK = 0.2
_DOUBLE_RULE_GAP = 0.5
_SHORTEST_RULE = 1.2  # a bracket or a tall letter is shorter
# Shares.
_SPANNING_SHARE = 0.34  # of a column's phrases may reach across the gutter beside it
_NARROW_OVERHANG = 0.4  # of a narrow phrase's width, so that it keeps a column
_NUMBERED_ROWS = 0.6
_BESIDE_RULE = 0.6  # of a phrase's height
_PAIRED_ROWS = 0.5  # of the rows, that must have text on both sides of a gutter between rules
_PLAIN_SPACES, _WIDER_THAN_SPACES = 0.25, 1.5  # the narrowest quarter are surely no gutters
_FEWEST_ALONG_GUTTER = 4  # rows
_ROW_WEIGHT = 20  # in lone names
_PASSED_FOR_EACH_CROSSED = 2  # phrases that a true rule runs beside, for each that it cuts


def column_edges(rows: Sequence[Row], area: Box, rules: Rules, unit: float) -> list[float]:
    """From the table's left edge to its right one."""
    xs = sorted(phrase.box.x for row in rows for phrase in row)
    ruled = [area.left]
    for x in _ruled_edges(rows, rules, unit):
        if bisect(xs, ruled[-1]) < bisect(xs, x) < len(xs):
            ruled.append(x)
    edges = [area.left]
    for left, right in pairwise([*ruled, area.right]):
        members = [[phrase for phrase in row if left <= phrase.box.x < right] for row in rows]
        # Between rules, white space divides only what is plainly several columns of values.
        edges += [*_gutters(members, left, right, unit, is_strict=len(ruled) > 2), right]
    return edges


def cut_at_columns(rows: Sequence[Row], edges: Sequence[float], unit: float) -> list[Row]:
    """Part the phrases of neighbouring columns that stand so close that they were read as one."""
    boxes: dict[range, list[Box]] = {}
    for phrase in chain.from_iterable(rows):
        boxes.setdefault(columns_of(phrase, edges), []).append(phrase.box)

    def parts(phrase: Line) -> list[Line]:
        by_column = groupby(phrase.words, lambda word: bisect(edges[1:-1], word.box.x))
        pieces = [with_words(phrase, list(words)) for _, words in by_column]
        if len(pieces) == 1:
            return pieces
        is_spaced = all(_are_apart(a, b, unit) for a, b in pairwise(pieces))
        fit = all(
            len(own := columns_of(piece, edges)) == 1
            and any(are_aligned(piece.box, other) for other in boxes.get(own, ()))
            for piece in pieces
        )
        return pieces if is_spaced and fit else [phrase]

    return [[piece for phrase in row for piece in parts(phrase)] for row in rows]


def _are_apart(left: Line, right: Line, unit: float) -> bool:
    """A heading over several columns may well have a space just over their gutter."""
    runs_on = right.text[0].islower() and not is_numeral(left.text)
    return right.box.left - left.box.right > (_WIDE_SPACE if runs_on else _WORD_SPACE) * unit


def cut_at_narrow_gutters(rows: Sequence[Row], unit: float) -> list[Row]:
    """A gap too narrow to part two cells on its own does if it runs from the header down."""
    gaps = [[_gap(*pair) for pair in pairwise(w for p in row for w in p.words)] for row in rows]
    spaces = [_gap(*pair).width for row in rows for p in row for pair in pairwise(p.words)]
    if len(rows) < _FEWEST_ALONG_GUTTER or not spaces:
        return list(rows)
    least = max(_WIDE_SPACE * unit, _WIDER_THAN_SPACES * float(np.quantile(spaces, _PLAIN_SPACES)))
    inner = (_gap(*pair) for phrase in rows[0] for pair in pairwise(phrase.words))
    xs = [
        x
        for x in (gap.x for gap in inner if gap.width > least)
        if sum(any(g.left < x < g.right and g.width > least for g in own) for own in gaps)
        >= max(_FEWEST_ALONG_GUTTER, _PAIRED_ROWS * len(rows))
        and not any(w.box.left < x < w.box.right for row in rows for p in row for w in p.words)
    ]

    def parts(phrase: Line) -> list[Line]:
        sides = groupby(phrase.words, lambda word: bisect(xs, word.box.x))
        return [with_words(phrase, list(words)) for _, words in sides] if xs else [phrase]

    return [[piece for phrase in row for piece in parts(phrase)] for row in rows]


def _gap(left: Word, right: Word) -> Box:
    return left.box._replace(left=left.box.right, right=right.box.left)


def with_item_numbers_apart(rows: Sequence[Row], unit: float) -> list[Row]:
    """Numbers that stand a mere space before their items, under a heading of their own."""
    heading, *items = (row[0] for row in rows)
    numbered = [p for p in items if len(p.words) > 1 and p.words[0].text.isdecimal()]
    if len(numbered) < max(2, _NUMBERED_ROWS * len(items)) or len(heading.words) < 2:
        return list(rows)
    starts = [phrase.words[1].box.left for phrase in (heading, *numbered)]
    numbers = [int(phrase.words[0].text) for phrase in numbered]
    if max(starts) - min(starts) > _FLUSH * unit or numbers != sorted(set(numbers)):
        return list(rows)
    chosen = set(map(id, (heading, *numbered)))
    return [
        [with_words(first, first.words[:1]), with_words(first, first.words[1:]), *rest]
        if id(first) in chosen
        else [first, *rest]
        for first, *rest in rows
    ]


def columns_of(phrase: Line, edges: Sequence[float]) -> range:
    """The columns into which it clearly reaches."""
    box = phrase.box
    slack = min(_OVERHANG * box.height, _NARROW_OVERHANG * box.width)
    inner = edges[1:-1]
    return range(bisect(inner, box.left + slack), bisect(inner, box.right - slack) + 1)


def _ruled_edges(rows: Sequence[Row], rules: Rules, unit: float) -> Iterator[float]:
    levels = [(row, box_of(row)) for row in rows if row]
    lefts, _, rights, _ = np.array([p.box for row in rows for p in row]).reshape(-1, 4).T
    last = -unit
    for rule in rules.down:
        x = rule.position
        if rule.length <= _SHORTEST_RULE * unit or x - last <= _DOUBLE_RULE_GAP * unit:
            continue
        near = x - _RULE_SLACK * unit, x + _RULE_SLACK * unit
        passed = sum(
            len(row)
            for row, box in levels
            if coverage(rules.down, *near, box.top, box.bottom) > _BESIDE_RULE
        )
        crossed = ((lefts + unit < x) & (x < rights - unit)).sum()
        if passed > _PASSED_FOR_EACH_CROSSED * crossed:
            last = x
            yield x


def _gutters(
    rows: Sequence[Row], left: float, right: float, unit: float, is_strict: bool
) -> list[float]:
    padding = _BOX_PADDING * unit
    depth = np.zeros(max(1, round(right - left)), int)
    has_amounts = any(is_amount(row[-1].text) for row in rows if len(row) > 1)
    for row in filter(None, rows):
        weight = _ROW_WEIGHT
        if len(row) == 1 and is_strict:
            continue
        # A long name on a line of its own, as on a receipt, may run over any number of columns.
        if len(row) == 1 and has_amounts and row[0].box.left < left + _AT_LEFT_EDGE * unit:
            weight = 1
        for phrase in row:
            start, end = phrase.box.left - left + padding, phrase.box.right - left - padding
            depth[max(0, round(start)) : max(0, round(end))] += weight
    gutters = [left + x for x in _valleys(depth, 0, len(depth))]
    # A gutter is real if some row has text right on both sides; headings are often set off-centre.
    least = max(2, _PAIRED_ROWS * sum(map(bool, rows))) if is_strict else 1
    filled: list[set[int]] = [set() for _ in range(len(gutters) + 1)]
    partners: list[set[int]] = [set() for _ in filled]
    for number, row in enumerate(rows):
        for phrase in row:
            column = bisect(gutters, phrase.box.x)
            filled[column].add(number)
            if not is_strict or is_numeral(phrase.text):
                partners[column].add(number)
    while gutters:
        support = [len(a & b) for a, b in zip(filled, partners[1:], strict=False)]
        if min(support) >= least:
            break
        weakest = support.index(min(support))
        del gutters[weakest]
        for columns in (filled, partners):
            columns[weakest] |= columns.pop(weakest + 1)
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
