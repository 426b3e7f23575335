"""Filling a grid with phrases, and merging the places that are one cell."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.lists import starts_item
from pagelift._core.document.page import Cell, Line, Table
from pagelift._core.document.rows import are_aligned, box_of, ended, rows_of
from pagelift._core.values.numerals import is_numeral
from pagelift_engine.imaging.rules import Rules, coverage
from pagelift_engine.layout.tables.columns import columns_of

# In line heights: how far from an edge its rule may lie, and a heading from its columns' centre.
_SIDE_SLACK, _TOP_SLACK, _UNDERLINE_SLACK, _CENTRE_SLACK = 0.5, 0.4, 0.3, 0.5
_RULED_EDGE = 0.55  # share of a cell's edge that a rule must cover
_RULED_COLUMN = 0.5  # share of rows ruled at an edge, above which a missing rule means a merge


class _Span(NamedTuple):
    rows: range
    columns: range

    def slots(self) -> Iterator[tuple[int, int]]:
        return product(self.rows, self.columns)

    def __or__(self, other: "_Span") -> "_Span":
        return _Span(
            *(
                range(min(a.start, b.start), max(a.stop, b.stop))
                for a, b in zip(self, other, strict=True)
            )
        )


def _slot(row: int, column: int) -> _Span:
    return _Span(range(row, row + 1), range(column, column + 1))


class GridFiller:
    def __init__(self, xs: Sequence[float], ys: Sequence[float], rules: Rules, unit: float) -> None:
        self._xs, self._ys, self._rules, self._unit = xs, ys, rules, unit
        self._rows, self._columns = range(len(ys) - 1), range(len(xs) - 1)
        self._spans = {slot: _slot(*slot) for slot in product(self._rows, self._columns)}
        self._phrases: dict[tuple[int, int], list[Line]] = {slot: [] for slot in self._spans}

    def table(self, phrases: Sequence[Line], header_rows: int) -> Table:
        reaching = []
        for phrase in phrases:
            row, columns = bisect(self._ys[1:-1], phrase.box.y), columns_of(phrase, self._xs)
            # A label that runs long starts in its own column; a heading is centred on its own.
            is_label = columns.start == 0 or row >= header_rows
            home = columns.start if is_label else bisect(self._xs[1:-1], phrase.box.x)
            self._phrases[row, home].append(phrase)
            if len(columns) > 1:
                reaching.append(_Span(range(row, row + 1), columns))
        for span in reaching:
            self._merge_if_single(span)
        self._merge_across_missing_rules()
        for row in range(min(header_rows, len(self._rows) - 1)):
            self._widen_headings(row)
        self._merge_down_missing_rules(header_rows)
        cells = (self._cell(span) for span in dict.fromkeys(self._spans.values()))
        whole = self._box(_Span(self._rows, self._columns))
        return Table(
            rows=len(self._rows),
            columns=len(self._columns),
            quad=whole.quad,
            cells=tuple(cells),
            header_rows=header_rows,
        )

    def _merge_across_missing_rules(self) -> None:
        for column in self._columns[1:]:
            ruled = [self._is_ruled_left(row, column) for row in self._rows]
            for row in self._rows:
                if ruled[row] or sum(ruled) < _RULED_COLUMN * len(ruled):
                    continue
                span = self._closure(_slot(row, column - 1) | _slot(row, column))
                # Chinese headings are spaced out to fill their cell.
                if all(is_unspaced(p.text[0]) and len(p.text) == 1 for p in self._content(span)):
                    self._merge(span)
                elif not self._keeps_to_its_column(row, column):
                    self._merge_if_single(span)

    def _keeps_to_its_column(self, row: int, column: int) -> bool:
        """Then the rule beside it is merely broken, and merging would move it to the left."""
        own = self._phrases[row, column]
        if row == 0 or not own or self._spans[row, column] != _slot(row, column):
            return False
        near = [r for r in (row - 2, row - 1, row + 1, row + 2) if r in self._rows[1:]]
        others = [phrase for r in near for phrase in self._phrases[r, column]]
        if is_numeral(own[0].text):
            return any(is_numeral(p.text) and are_aligned(p.box, own[0].box) for p in others)
        return any(
            abs(p.box.left - own[0].box.left) < _UNDERLINE_SLACK * self._unit
            and not is_numeral(p.text)
            for p in others
        )

    def _merge_down_missing_rules(self, header_rows: int) -> None:
        for row in self._rows[1:]:
            ruled = [self._is_ruled_above(row, column) for column in self._columns]
            is_header = row < header_rows
            for column in self._columns:
                upper, lower = self._spans[row - 1, column], self._spans[row, column]
                if ruled[column] or upper.columns != lower.columns or upper == lower:
                    continue
                above, below = self._content(upper), self._content(lower)
                has_two_numerals = all(
                    any(is_numeral(p.text) for p in side) for side in (above, below)
                )
                is_boxed = any(ruled) and self._is_boxed(upper | lower)
                is_broken = (
                    not is_header
                    and not above
                    and len(upper.rows) == 1
                    and self._is_on_its_row(row, column)
                )
                if (is_header or is_boxed) and not has_two_numerals and not is_broken:
                    self._merge(upper | lower)

    def _is_on_its_row(self, row: int, column: int) -> bool:
        """Whether a numeral stands in the middle of a place that is closed underneath."""
        own = self._phrases[row, column]
        top, bottom = self._ys[row : row + 2]
        return (
            any(is_numeral(phrase.text) for phrase in own)
            and abs(box_of(own).y - (top + bottom) / 2) < _TOP_SLACK * self._unit
            and (row + 1 not in self._rows or self._is_ruled_above(row + 1, column))
        )

    def _is_boxed(self, span: _Span) -> bool:
        """Whether a rule runs down its side; without one, a short rule is only a sum's line."""
        sides = [c for c in (span.columns.start, span.columns.stop) if 0 < c < len(self._columns)]
        return any(all(self._is_ruled_left(row, side) for row in span.rows) for side in sides)

    def _widen_headings(self, row: int) -> None:
        """A heading takes in the empty places beside it that it stands over."""
        spans = dict.fromkeys(self._spans[row, column] for column in self._columns[1:])
        headings = [span for span in spans if self._content(span)]
        share, remainder = divmod(len(self._columns) - 1, max(1, len(headings)))
        for index, span in enumerate(headings):
            options = self._room_for(span)
            centre = box_of(self._content(span)).x
            underlined = self._underlined_columns(row, centre)
            even = range(1 + index * share, 1 + (index + 1) * share)
            if underlined and underlined in options:
                chosen = underlined
            elif len(headings) > 1 and not remainder and even in options:
                chosen = even
            else:
                misses = {o: abs(self._text_centre(row + 1, o) - centre) for o in options}
                good = [
                    o
                    for o in options
                    if misses[o] < min(misses.values()) + _CENTRE_SLACK * self._unit
                ]
                is_plain = len(span.columns) == 1 and span.columns in good
                chosen = span.columns if is_plain else max(good, key=len)
            self._merge(_Span(span.rows, chosen))

    def _room_for(self, span: _Span) -> list[range]:
        """Every range of columns to which it could grow, the first column aside."""
        row, own = span.rows.start, span.columns
        first, end = own.start, own.stop
        while first > 1 and self._is_free(row, first - 1) and not self._is_ruled_left(row, first):
            first -= 1
        while (
            end in self._columns and self._is_free(row, end) and not self._is_ruled_left(row, end)
        ):
            end += 1
        return [range(a, b) for a in range(first, own.start + 1) for b in range(own.stop, end + 1)]

    def _underlined_columns(self, row: int, x: float) -> range | None:
        y = self._ys[row + 1]
        for rule in self._rules.across:
            if abs(rule.position - y) < _UNDERLINE_SLACK * self._unit and rule.start < x < rule.end:
                over = [
                    c
                    for c in self._columns
                    if rule.start < self._text_centre(row + 1, range(c, c + 1)) < rule.end
                ]
                return range(over[0], over[-1] + 1) if over else None
        return None

    def _text_centre(self, first_row: int, columns: range) -> float:
        below = self._content(_Span(range(first_row, len(self._rows)), columns))
        own = [p for p in below if columns_of(p, self._xs).stop <= columns.stop]
        return box_of(own).x if own else self._box(_Span(self._rows, columns)).x

    def _is_free(self, row: int, column: int) -> bool:
        return self._spans[row, column] == _slot(row, column) and not self._phrases[row, column]

    def _is_ruled_left(self, row: int, column: int) -> bool:
        x, slack = self._xs[column], _SIDE_SLACK * self._unit
        return (
            coverage(self._rules.down, x - slack, x + slack, *self._ys[row : row + 2]) > _RULED_EDGE
        )

    def _is_ruled_above(self, row: int, column: int) -> bool:
        y, slack = self._ys[row], _TOP_SLACK * self._unit
        return (
            coverage(self._rules.across, y - slack, y + slack, *self._xs[column : column + 2])
            > _RULED_EDGE
        )

    def _merge_if_single(self, span: _Span) -> None:
        """Values that stand side by side stay in cells of their own."""
        span = self._closure(span)
        homes = {self._spans[slot] for slot in span.slots() if self._phrases[slot]}
        if len(homes) < 2 or all(len(row) == 1 for row in rows_of(self._content(span))):
            self._merge(span)

    def _merge(self, span: _Span) -> None:
        span = self._closure(span)
        self._spans.update(dict.fromkeys(span.slots(), span))

    def _closure(self, span: _Span) -> _Span:
        """The smallest rectangle around it that cuts through no cell."""
        grown = span
        for slot in span.slots():
            grown |= self._spans[slot]
        return span if grown == span else self._closure(grown)

    def _content(self, span: _Span) -> list[Line]:
        return [phrase for slot in span.slots() for phrase in self._phrases[slot]]

    def _box(self, span: _Span) -> Box:
        rows, columns = span
        return Box(
            self._xs[columns.start],
            self._ys[rows.start],
            self._xs[columns.stop],
            self._ys[rows.stop],
        )

    def _cell(self, span: _Span) -> Cell:
        rows = rows_of(self._content(span))
        lines = []
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            lines += ended(
                row, "wrap" if following and not starts_item(following[0].text) else "break"
            )
        return Cell(
            row=span.rows.start,
            column=span.columns.start,
            row_span=len(span.rows),
            column_span=len(span.columns),
            quad=self._box(span).quad,
            lines=tuple(lines),
        )
