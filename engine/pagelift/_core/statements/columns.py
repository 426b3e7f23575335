"""Which columns hold a ledger's dates, its amounts and its running balance.

They are found from where the figures stand, so that they do not depend on a table's grid.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.fields.labels import Label
from pagelift._core.fields.text_rows import Span
from pagelift._core.statements.rows import MONEY_HEADINGS, StatementRow, are_stacked

_LEAST_DATES = 0.3  # of those in the fullest column, for one further left to be the entries' own
_MOST_COLUMNS = 6
_MOSTLY = 0.6
_DRIFT = 0.01  # of a page's width, between a column and where it stood on the sheet before


class Columns(NamedTuple):
    """A ledger's columns, in shares of the page's width, which carry over to the next page."""

    date: Box | None = None
    money: dict[str, Box] = {}  # noqa: RUF012 (it is never changed)
    """The columns by one of MONEY_HEADINGS. Two without headings are "left" and "right"."""


class _Stack(NamedTuple):
    box: Box
    rows: set[StatementRow]


def find_columns(
    rows: Sequence[StatementRow], headings: Sequence[Label], earlier: Columns
) -> Columns:
    """Find the columns. `earlier` are those of the ledger before, and make up for lost headings."""
    date = _find_date_column(rows, None if headings else earlier.date)
    stacks = _find_money_stacks(rows, date)
    named = {
        label.meaning: locate_across(label.span)
        for label in headings
        if label.meaning in MONEY_HEADINGS
    }
    if named.keys() >= {"debit", "credit"} and _are_one_heading(named["debit"], named["credit"]):
        named["amount"] = Box.union([named.pop("debit"), named.pop("credit")])
    if named.keys() & {"debit", "credit"}:
        named.pop("amount", None)  # as in "Withdrawal amount"
    known = named
    if not headings or (named and named.keys() < earlier.money.keys()):
        shift = 0.0
        if "balance" in earlier.money and len(stacks) > 1:
            shift = stacks[-1].box.right - earlier.money["balance"].right
        elif date and earlier.date:
            shift = date.left - earlier.date.left
        known = {name: _shift_box(box, shift) for name, box in earlier.money.items()}
    elif "balance" in named and len(named.keys() & {"debit", "credit"}) == 1:
        # With the other heading lost, this one may stand over either column. The balances decide.
        known = {"balance": named["balance"]}
    found = _name_stacks(stacks, known)
    # An empty column is remembered for the pages that follow.
    empty = {n: b for n, b in known.items() if not any(are_stacked(b, f) for f in found.values())}
    return Columns(date or earlier.date, empty | found)


def locate_across(span: Span, part: Box | None = None) -> Box:
    """Return where the span, or a part of it, stands across its page, in shares of the width."""
    box, width = part or span.box, span.row.page.width
    return Box(box.left / width, 0, box.right / width, 1)


def _find_date_column(rows: Sequence[StatementRow], earlier: Box | None) -> Box | None:
    stacks = _group_into_stacks(
        (locate_across(span), row)
        for row in rows
        for span, _ in row.days
        if span == row.days[0][0] and _may_lead(row, span)
    )
    if earlier:
        near = [stack for stack in stacks if stack.box.shared_width(earlier) > -_DRIFT]
        stacks = near or [stack for stack in stacks if len(stack.rows) > 2]
    most = max((len(stack.rows) for stack in stacks), default=0)
    return next((stack.box for stack in stacks if len(stack.rows) >= _LEAST_DATES * most), None)


def _may_lead(row: StatementRow, day: Span) -> bool:
    if any(figure == day for figure, _ in row.figures):
        return locate_across(day).x < 0.5 and day.start == 0
    is_first = day.start == day.phrase.start or not any(map(str.isalpha, day.before.text))
    return is_first or (row.is_date_heading and ":" not in day.before.text)


def _find_money_stacks(rows: Sequence[StatementRow], date: Box | None) -> list[_Stack]:
    """Return the stacks of the entries' figures, without sums or amounts in descriptions."""
    dated = [n for n, row in enumerate(rows) if date and _is_dated(row, date)]
    body = [row for row in rows[dated[0] if dated else 0 :] if not _is_sum(row, date)]
    stacks = _group_into_stacks(
        (locate_across(span), row)
        for row in body
        for span, figure in row.figures
        if figure.size and not (date and locate_across(span).left < date.right)
        if row.stands_apart(span) or (span.end == span.phrase.end and _is_dated(row, date))
    )
    inner = rows[dated[0] : dated[-1] + 1] if dated else []
    words = [
        locate_across(part) for row in inner if not row.sums for part in _find_word_phrases(row)
    ]
    return [
        stack
        for stack in stacks
        if 2 * sum(box.left < stack.box.x < box.right for box in words) <= len(stack.rows)
        and not _holds_dates(stack)
    ][-_MOST_COLUMNS:]


def _is_sum(row: StatementRow, date: Box | None) -> bool:
    return bool(row.sums) and row.begins_with(row.sums[0]) and not _is_dated(row, date)


def _is_dated(row: StatementRow, date: Box | None) -> bool:
    return bool(date and any(are_stacked(locate_across(span), date) for span, _ in row.days))


def _find_word_phrases(row: StatementRow) -> Iterable[Span]:
    parts = (
        part for whole in row.words_without() for part in row.text.phrases if whole.holds(part)
    )
    return (part for part in parts if sum(map(str.isalpha, part.text)) > 3)


def _holds_dates(stack: _Stack) -> bool:
    """True for value dates such as 12.03, beside booking dates of that form."""
    return all(
        len(row.days) > 1
        and row.days[0][0] == row.figures[0][0]
        and any(are_stacked(locate_across(span), stack.box) for span, _ in row.days)
        for row in stack.rows
    )


def _group_into_stacks(members: Iterable[tuple[Box, StatementRow]]) -> list[_Stack]:
    """Group the boxes that stand under each other, from left to right."""
    groups: list[list[tuple[Box, StatementRow]]] = []
    for box, row in sorted(members, key=lambda member: member[0].x):
        # The middle one decides, since a figure with a speck for its sign may span two columns.
        if groups and are_stacked(box, groups[-1][len(groups[-1]) // 2][0]):
            groups[-1].append((box, row))
        else:
            groups.append([(box, row)])
    return [
        _Stack(
            Box(median(box.left for box, _ in group), 0, median(box.right for box, _ in group), 1),
            {row for _, row in group},
        )
        for group in groups
    ]


def _name_stacks(stacks: Sequence[_Stack], known: dict[str, Box]) -> dict[str, Box]:
    """Name the stacks by the `known` columns, and else by which figures share their rows."""
    names = sorted(known, key=lambda name: known[name].x)
    if _ends_with_balance(stacks, known):
        amounts = {name: box for name, box in known.items() if name != "balance"}
        return _name_stacks(stacks[:-1], amounts) | {"balance": stacks[-1].box}
    count = min(len(names), len(stacks))
    pairings = (
        dict(zip(chosen, subset, strict=True))
        for chosen in combinations(names, count)
        for subset in combinations(stacks, count)
    )
    found = min(
        pairings,
        key=lambda pairing: sum(_measure_offset(known[n], s.box) for n, s in pairing.items()),
    )
    rest = [stack for stack in stacks if stack not in found.values()]
    others = [stack for name, stack in found.items() if name != "balance"]
    if (
        rest
        and rest[-1] is stacks[-1]
        and "balance" not in found
        and _shares_rows(rest[-1], stacks[:-1])
    ):
        found["balance"] = rest.pop()
    # A column beside the amounts, such as a foreign price, shares their rows. Credits do not.
    for stack in reversed(rest):
        if len(others) < 2 and not _shares_rows(stack, others) and _is_beside(stack, others):
            others.append(stack)
    if len(others) > len(found.keys() - {"balance"}):
        left, *right = sorted(others, key=lambda stack: stack.box.x)
        sides = "left", "right"
        if found.keys() & {"debit", "credit"}:
            is_credit_first = found.get("credit") is left or found.get("debit") in right
            sides = ("credit", "debit") if is_credit_first else ("debit", "credit")
        found = {name: stack for name, stack in found.items() if name == "balance"}
        found |= zip(sides if right else ["amount"], [left, *right], strict=False)
    return {name: stack.box for name, stack in found.items()}


def _ends_with_balance(stacks: Sequence[_Stack], known: dict[str, Box]) -> bool:
    """True if the last stack is the balance, even where its heading is lost or far from it."""
    if not (known and stacks[1:] and _shares_rows(stacks[-1], stacks[:-1])):
        return False
    name, heading = max(known.items(), key=lambda pair: pair[1].x)
    is_past_sides = known.keys() == {"debit", "credit"} and heading.right < stacks[-1].box.left
    return name == "balance" or is_past_sides


def _shares_rows(stack: _Stack, others: Sequence[_Stack]) -> bool:
    shared = stack.rows & {row for other in others for row in other.rows}
    return len(shared) >= _MOSTLY * len(stack.rows)


def _is_beside(stack: _Stack, others: Sequence[_Stack]) -> bool:
    return all(abs(stack.box.x - other.box.x) < 0.25 for other in others)


def _measure_offset(heading: Box, figures: Box) -> float:
    """Return how badly figures fit a heading: they may end far after it, but seldom before it."""
    gap = max(0.0, -heading.shared_width(figures))
    return (
        gap * (3 if figures.right < heading.left else 1) + abs(heading.right - figures.right) / 10
    )


def _are_one_heading(a: Box, b: Box) -> bool:
    """True for "Debit/Credit" over a single column."""
    return a.shared_width(b) > 0


def _shift_box(box: Box, shift: float) -> Box:
    return Box(box.left + shift, 0, box.right + shift, 1)
