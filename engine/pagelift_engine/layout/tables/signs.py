"""Signs that stand apart from the numeral that they belong to.

Accounting formats put the currency and the minus at a cell's far left, where they look like a
column of their own.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from pagelift._core.document.folding import DASHES
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.document.rows import Row
from pagelift._core.values.numerals import (
    is_currency,
    is_numeral,
    is_unsigned,
)
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.tables.columns import column_edges, columns_of
from pagelift_engine.text.placing import with_words

_OPENING = re.compile(r"[•·●▪(（]")
_CLOSING = re.compile(r"[)）%]|\)%|%\)|[CD][Rr]")
_NOTE_MARK = re.compile(r"[*†‡§]+|\(?[a-h]\)|[a-h]|\(\d\)|\d\)|[⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹]+")

# In line heights.
_TRAILING_MINUS_GAP = 0.35
_NOTE_MARK_GAP = 1.0
_NIL_OVERHANG = 0.5  # beyond the other entries of its column

_FEWEST_TO_SHOW_A_COLUMN = 3  # a heading alone does not show where its entries stand


def with_signs_joined(rows: Sequence[Row], area: Box, rules: Rules, unit: float) -> list[Row]:
    def joining(rows: Sequence[Row], belong: Callable[[Line, Line], bool]) -> list[Row]:
        return [_joined(row, belong, rules) for row in rows]

    rows = joining(rows, lambda a, b: bool(_CLOSING.fullmatch(b.text)) and _is_number(a))
    if _currency_follows(rows):
        rows = joining(rows, lambda a, b: _is_currency_sign(b.text) and is_numeral(a.text))
    else:
        rows = [_with_currencies_freed(row, rules) for row in rows]
        rows = joining(rows, lambda a, b: _is_currency_sign(a.text) and _takes_sign(a, b))
    rows = joining(rows, lambda a, _: bool(_OPENING.fullmatch(a.text)))
    rows = joining(rows, lambda a, b: _is_trailing_minus(a, b, unit))
    minuses = _far_minuses(rows, area, rules, unit)
    rows = joining(rows, lambda a, _: id(a) in minuses)
    marks = _note_marks(rows, area, rules, unit)
    return joining(rows, lambda a, b: id(b) in marks and _gap(a, b) < _NOTE_MARK_GAP * unit)


def _joined(row: Row, belong: Callable[[Line, Line], bool], rules: Rules) -> Row:
    joined: Row = []
    for phrase in row:
        if (
            joined
            and belong(joined[-1], phrase)
            and not _are_ruled_apart(joined[-1], phrase, rules)
        ):
            joined[-1] = _as_one(joined[-1], phrase)
        else:
            joined.append(phrase)
    return joined


def _as_one(left: Line, right: Line) -> Line:
    *head, last = left.words
    first, *tail = right.words
    is_spaced = not (last.text[-1] in f"{DASHES}(（" or first.text[0] in ")）%")
    if last.text in DASHES:
        last = replace(last, text="-")
    if right.text in DASHES and _is_number(left):
        first, is_spaced = replace(first, text="-"), False
    words = (*head, last, replace(first, space_before=is_spaced), *tail)
    return replace(right, words=words, quad=Box.union([left.box, right.box]).quad)


def _are_ruled_apart(left: Line, right: Line, rules: Rules) -> bool:
    return bool(rules.through(left.box, left.box.x, right.box.x))


def _gap(left: Line, right: Line) -> float:
    return right.box.left - left.box.right


def _is_currency_sign(text: str) -> bool:
    return is_currency(text.lstrip(f"{DASHES}( "))


def _is_minus(text: str) -> bool:
    return text[-1] in DASHES and (len(text) == 1 or is_currency(text[:-1]))


def _is_number(phrase: Line) -> bool:
    return is_numeral(phrase.text) and any(map(str.isdigit, phrase.text))


def _takes_sign(currency: Line, phrase: Line) -> bool:
    """Attach a currency sign only to a number, since it may also head a column."""
    return is_numeral(phrase.text) or (len(currency.text) == 1 and phrase.text[0].isdigit())


def _currency_follows(rows: Sequence[Row]) -> bool:
    """Between two numerals a sign could be either's; those at a row's ends tell the custom."""
    votes = 0
    for row in rows:
        texts = ["", *(word.text for phrase in row for word in phrase.words), ""]
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
            if is_currency(text):
                votes += is_numeral(before) - (is_numeral(after) and "%" not in after)
    return votes > 0


def _with_currencies_freed(row: Row, rules: Rules) -> Row:
    """In a narrow table, a sign stands nearer to the previous numeral than to its own."""
    freed = []
    for phrase, following in pairwise(row):
        *words, last = phrase.words
        if (
            words
            and _is_currency_sign(last.text)
            and is_numeral(following.text)
            and not _are_ruled_apart(phrase, following, rules)
            and any(map(str.isdigit, words[-1].text))
        ):
            freed += [with_words(phrase, words), with_words(phrase, [last])]
        else:
            freed.append(phrase)
    return [*freed, *row[-1:]]


def _is_trailing_minus(numeral: Line, dash: Line, unit: float) -> bool:
    is_close = _gap(numeral, dash) < _TRAILING_MINUS_GAP * unit
    return dash.text in DASHES and is_close and is_unsigned(numeral.text)


def _far_minuses(rows: Sequence[Row], area: Box, rules: Rules, unit: float) -> set[int]:
    """The ids of the dashes before a numeral that are not the nil of the column on its left."""
    suspects = [
        (row, dash, numeral)
        for row in rows
        for dash, numeral in pairwise(row)
        if _is_minus(dash.text) and is_unsigned(numeral.text)
    ]
    if not suspects:
        return set()
    plain = [[phrase for phrase in row if not _is_minus(phrase.text)] for row in rows]
    edges = column_edges(plain, area, rules, unit)
    columns = _by_column(plain, edges)
    ends = {column: max(p.box.right for p in phrases) for column, phrases in columns.items()}
    minuses = set()
    for row, dash, numeral in suspects:
        left = columns_of(numeral, edges).start - 1
        is_taken = any(p.box.x < dash.box.left and left in columns_of(p, edges) for p in row)
        is_nil = left in ends and (
            dash.box.x < ends[left] + _NIL_OVERHANG * unit
            or len(columns[left]) < min(_FEWEST_TO_SHOW_A_COLUMN, len(rows) - 1)
        )
        is_ruled_off = left in ends and rules.through(dash.box, ends[left] - unit, dash.box.x)
        is_range = any(
            p is not numeral and p.box.x > edges[left + 1] for p in row[: row.index(dash)]
        )
        if (is_taken or is_ruled_off or not is_nil) and not is_range:
            minuses.add(id(dash))
    return minuses


def _note_marks(rows: Sequence[Row], area: Box, rules: Rules, unit: float) -> set[int]:
    """The ids of footnote marks that would make a column with no heading and nothing else."""
    if not any(_NOTE_MARK.fullmatch(phrase.text) for row in rows for phrase in row[1:]):
        return set()
    return {
        id(phrase)
        for phrases in _by_column(rows, column_edges(rows, area, rules, unit)).values()
        if all(_NOTE_MARK.fullmatch(phrase.text) for phrase in phrases)
        for phrase in phrases
    }


def _by_column(rows: Sequence[Row], edges: Sequence[float]) -> dict[int, list[Line]]:
    columns = defaultdict(list)
    for phrase in chain.from_iterable(rows):
        if len(own := columns_of(phrase, edges)) == 1:
            columns[own.start].append(phrase)
    return columns
