"""The date of issue and the due date."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagelift._core.document.fields import Field
from pagelift._core.document.page import DateOrder
from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.text_rows import Span, TextRow
from pagelift._core.values.dates import date_order_of, parse_date, readings

_NAME, _DAY, _YEAR = r"[^\W\d]{3,10}", r"\d\d?(?:st|nd|rd|th|er)?", r"(?:(?:19|20)\d\d|\d\d)"
# Each by itself, since a false start of one must not hide a match of another.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\d./-])(?:19|20)\d\d(?:([-./])\d\d?\1| ?年 ?\d\d? ?月 ?)\d\d?(?: ?日)?"
        r"(?![./-]?\d{3})",
        rf"(?<![\d./-])\d\d?([-./]) ?\d\d?\1 ?{_YEAR}(?=\d\d:|(?![./-]?\d))",
        rf"(?<![\d.,/]){_DAY}(?: de | of |[-./ ]{{0,2}}){_NAME}"
        rf"(?: de |[-./, ]{{0,2}}){_YEAR}(?![\d:])",
        rf"(?<![^\W\d]){_NAME}[-./ ]{{0,2}}{_DAY}[-/, ]{{1,3}}(?:19|20)\d\d(?!\d)",
    )
]
_TIME = re.compile(r"\W{1,3}\d\d?:\d\d")
_WORDS = Vocabulary("date", "any_date", "due", "other_date", "title", "number")
_LONGEST_LABEL = 45  # characters
# Evidence that a date is the date of issue, in points.
_POINTS = {"date": 5, "any_date": 3, "number": 3, "title": 3, "": 1, "other_date": -1, "due": -2}
_WITH_TIME, _LABELLED = 1, 3
_MONTH_FIRST_CURRENCIES = ("USD", "PHP")
_EITHER_CURRENCIES = ("CAD",)


class _Date(NamedTuple):
    span: Span
    meaning: str

    @property
    def points(self) -> int:
        has_time = _TIME.match(self.span.after.text) is not None
        return _POINTS[self.meaning] + _WITH_TIME * has_time


def dates_of(rows: Sequence[TextRow], currency: Field | None) -> dict[str, Field]:
    found = [date for row in rows for date in _labelled(row)]
    if not found:
        return {}
    texts = [date.span.text for date in found]
    printed_order = date_order_of(texts)
    usual_order, is_usual_sure = _usual_order(currency)

    def field(date: _Date, is_clear: bool) -> Field:
        text = date.span.text
        settled = parse_date(text, printed_order)
        day = settled or readings(text)[usual_order]
        is_confirmed = is_clear and bool(settled or is_usual_sure) and not date.span.is_doubtful
        return date.span.as_field(day.isoformat(), is_confirmed=is_confirmed)

    fields = {}
    best = max(found, key=lambda date: date.points)
    if best.meaning not in ("due", "other_date"):
        # Those that a label gives another meaning are no rivals.
        least = best.points if best.points >= _LABELLED else 0
        rivals = {field(date, True).value for date in found if date.points >= least}
        fields["date"] = field(best, len(rivals) == 1)
    if due := [date for date in found if date.meaning == "due"]:
        fields["due_date"] = field(due[0], len({date.span.text for date in due}) == 1)
    return fields


def dates_in(span: Span) -> list[Span]:
    found = {own for pattern in _PATTERNS for own in span.find(pattern) if readings(own.text)}
    return sorted(found, key=lambda own: own.start)


def _usual_order(currency: Field | None) -> tuple[DateOrder, bool]:
    """Where the currency is at home, and whether that settles it."""
    if currency is None:
        return "day-first", False
    if currency.value in _MONTH_FIRST_CURRENCIES:
        return "month-first", False  # the whole world bills in dollars
    return "day-first", not currency.doubtful and currency.value not in _EITHER_CURRENCIES


def _labelled(row: TextRow) -> Iterator[_Date]:
    start = 0
    for span in dates_in(row.whole):
        beside = _WORDS.find(Span(row, max(start, span.start - _LONGEST_LABEL), span.start))
        over = [label for label in _WORDS.over(span) if label.span.phrase.text.count(" ") < 8]
        labels = beside or over[:1]
        # "Delivery date" and "date of order" are not the invoice's.
        phrase = _WORDS.meanings(labels[-1].span.phrase) if labels and not beside else set()
        near = {own.meaning for own in labels if own.span.phrase == labels[-1].span.phrase} | phrase
        meaning = labels[-1].meaning if labels else ""
        if meaning in ("any_date", "title", "number"):
            meaning = next((own for own in ("due", "other_date") if own in near), meaning)
        yield _Date(span, meaning)
        start = span.end
