"""What a row has in each of a ledger's columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.fields.text_rows import Span
from pagelift._core.statements.columns import Columns, locate_across
from pagelift._core.statements.days import PrintedDay, read_blurred_day
from pagelift._core.statements.figures import Figure, Habit, read_blurred_figure
from pagelift._core.statements.rows import StatementRow, are_stacked

_WORD = re.compile(r"[^\W\d]{4}")


class RowCells(NamedTuple):
    row: StatementRow
    days: list[PrintedDay]
    """The booking date, and then any value date."""
    figures: dict[str, Figure]
    """The figures, by the name of their column."""
    spans: list[Span]
    """Where those dates and figures stand."""

    @property
    def movement(self) -> tuple[str, Figure] | None:
        """The row's amount, after its column. Some banks print a zero in the other column."""
        moved = [(name, figure) for name, figure in self.figures.items() if name != "balance"]
        return max(
            moved,
            key=lambda pair: (bool(pair[1].size), not pair[1].is_doubtful, pair[1].size),
            default=None,
        )

    @property
    def is_dated(self) -> bool:
        return bool(self.days and self.days[0].readings)


def read_cells(row: StatementRow, columns: Columns, habit: Habit) -> RowCells:
    days = [] if row.rest_of_date else list(_find_days(row, columns))
    spans, found = (
        [*row.rest_of_date, *(span for span, _ in days)],
        dict[str, tuple[Span, Figure]](),
    )
    for span, figure in (pair for pair in row.figures if pair[0] not in spans):
        digits = locate_across(span, figure.box)
        widths = {
            name: (max(0, digits.shared_width(box)), locate_across(span).shared_width(box))
            for name, box in columns.money.items()
            if row.stands_apart(span) or (locate_across(span).right > box.x and _ends_words(span))
        }
        if widths and max(widths.values())[1] > 0:
            found[max(widths, key=widths.__getitem__)] = span, figure
    for name, column in columns.money.items():
        if (
            name not in found
            and not row.is_in_margin
            and (blurred := _find_blurred_figure(row, column, habit))
        ):
            found[name] = blurred
    spans += (span for span, _ in found.values())
    return RowCells(
        row, [day for _, day in days], {n: figure for n, (_, figure) in found.items()}, spans
    )


def _ends_words(figure: Span) -> bool:
    """False for an amount in the middle of a sentence."""
    return not _WORD.search(figure.row.text, figure.end, figure.phrase.end)


def _find_days(row: StatementRow, columns: Columns) -> Iterator[tuple[Span, PrintedDay]]:
    if not (column := columns.date):
        return
    inside = (
        (span, day)
        for span, day in row.days
        if are_stacked(box := locate_across(span), column)
        or (row.figures and box.shared_width(column) > 0)
    )
    first = next(inside, None)
    misread = _find_misread_day(row, column)
    # A part of "0S Mar 26" or "Dec 2 3" looks like a date.
    if misread and (not first or _has_more_numbers(misread[1], first[1])):
        first = misread
    if not first:
        return
    yield first
    for span, day in row.days:
        is_apart = span == span.phrase or span.start == first[0].end + 1
        is_amount = any(are_stacked(locate_across(span), box) for box in columns.money.values())
        if span.start >= first[0].end and is_apart and not is_amount:
            yield span, day
            return


def _has_more_numbers(whole: PrintedDay, part: PrintedDay) -> bool:
    return len(whole.numbers) >= len(part.numbers) > 0 and not set(whole.numbers) <= set(
        part.numbers
    )


def _find_misread_day(row: StatementRow, column: Box) -> tuple[Span, PrintedDay] | None:
    width, owners = row.text.page.width, row.text.owners
    inside = [n for n, word in enumerate(owners) if word and column.holds(word.box.x / width, 0.5)]
    if not inside or inside[-1] + 1 == len(owners):
        return None
    span = Span(row.text, inside[0], inside[-1] + 1)
    fits = 0.5 < locate_across(span).width / column.width < 1.4
    day = read_blurred_day(span)
    has_digits = bool(day.numbers) or span.text.isdigit()
    return (
        (span, day)
        if fits and (has_digits or (row.figures and len(span.words) == 1)) and not row.sums
        else None
    )


def _find_blurred_figure(
    row: StatementRow, column: Box, habit: Habit
) -> tuple[Span, Figure] | None:
    for phrase in row.text.phrases[1:]:
        box, text = locate_across(phrase), phrase.text
        is_inside = are_stacked(box, column) and box.width < 2 * column.width
        is_numeric = (
            2 * sum(map(str.isdigit, text)) > sum(map(str.isalnum, text)) and "/" not in text
        )
        if is_inside and is_numeric and not any(phrase.holds(span) for span, _ in row.figures):
            return read_blurred_figure(phrase, habit)
    return None
