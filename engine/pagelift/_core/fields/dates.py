"""The date of issue and the due date."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice, pairwise

from pagelift._core.document.fields import Field
from pagelift._core.document.page import DateOrder
from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.scorer import (
    Candidate,
    Choice,
    Chooser,
    add_rival_clues,
    range_clue,
    true_clues,
)
from pagelift._core.fields.surroundings import Surroundings
from pagelift._core.fields.text_rows import Span, TextRow
from pagelift._core.values.centuries import resolve_century
from pagelift._core.values.dates import infer_date_order, parse_date, readings
from pagelift._core.values.numerals import WITH_CENTS

_NAME, _DAY, _YEAR = r"[^\W\d]{3,10}", r"\d\d?(?:st|nd|rd|th|er)?", r"(?:(?:19|20)\d\d|\d\d)"
# Each by itself, since a false start of one must not hide a match of another.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)(?<!\d[./-])(?:19|20)\d\d(?:([-./])\d\d?\1| ?年 ?\d\d? ?月 ?)\d\d?(?: ?日)?"
        r"(?![./-]?\d{3})",
        rf"(?<!\d)(?<!\d[./-])\d\d?([-./]) ?\d\d?\1 ?{_YEAR}(?=-?\d\d:|(?![./-]?\d))",
        rf"(?<![\d.,/]){_DAY}(?: de | of |[-./ ]{{0,2}}){_NAME}"
        rf"(?: de |[-./, ]{{0,2}})'?{_YEAR}(?![\d:])",
        rf"(?<![^\W\d]){_NAME}[-./ ]{{0,2}}{_DAY}"
        r"(?:[-/., ]{1,3}(?:19|20)\d\d(?!\d)|(?: ?'|, ?|[-/])\d\d(?![\d:]|[.,/-]\d))",
    )
]
_TIME = re.compile(r"\W{1,3}(?:\w+\W{1,3})?\d\d?:\d\d")
_TO = re.compile(r"\W*(?:\w{1,3}\W*)?")
_STATE = re.compile(r"[a-zA-Z], ?[A-Z]{2} \d{5}(?!\d)")
_WORDS = Vocabulary(
    "date", "any_date", "due", "other_date", "title", "number", "other_number", "payable",
    "salutation", "contact",
)  # fmt: skip
_CREDITS = Vocabulary("credit_title", "credited")
_TELLING = "next to date", "above date", "next to any_date", "left credit_title", "timed"
_USUAL_TERMS = 7, 10, 14, 21, 30, 60  # days
_MONTH_FIRST_CURRENCIES = ("USD", "PHP")
_EITHER_CURRENCIES = ("CAD",)


class _Dates:
    def __init__(self, rows: Sequence[TextRow], currency: Field | None) -> None:
        self._in_row = {row: find_dates(row.whole) for row in rows}
        spans = [span for in_row in self._in_row.values() for span in in_row]
        self._printed_order = infer_date_order(span.text for span in spans)
        self._usual_order, self._is_usual_sure = _infer_usual_order(rows, currency)
        self.days = {
            span: parse_date(span.text, self._printed_order)
            or readings(span.text)[self._usual_order]
            for span in spans
        }
        self._counts = Counter(self.days.values())
        self._first, self._last = min(self._counts, default=None), max(self._counts, default=None)
        self._around = Surroundings(rows, _WORDS, _CREDITS)

    def to_field(self, choice: Choice[Span]) -> Field:
        span, day = choice.source, self.days[choice.source]
        is_settled = self._is_usual_sure or bool(parse_date(span.text, self._printed_order))
        is_legible = not span.may_be_misread if self._counts[day] > 1 else span.is_clear
        is_plausible = resolve_century(day, span.text, heading="", label="") is not None
        is_confirmed = choice.is_sure and is_settled and is_legible and is_plausible
        is_confirmed = is_confirmed and not _has_smudged_rival(span, day.year)
        return span.as_field(choice.value, is_confirmed=is_confirmed)

    def clues(self, span: Span) -> Iterator[str]:
        day, row = self.days[span], span.row
        yield from self._around.clues(span)
        yield range_clue("printed", self._counts[day], 1, 2)
        yield range_clue("dates", len(self._counts), 1, 2, 4)
        yield from true_clues(
            timed=_TIME.match(span.after.text),
            earliest=day == self._first,
            latest=day == self._last,
            printed_first=span == next(iter(self.days)),
            starts_term=any(day + timedelta(days) in self._counts for days in _USUAL_TERMS),
            ends_term=any(day - timedelta(days) in self._counts for days in _USUAL_TERMS),
            in_range=any(
                _TO.fullmatch(row.text, a.end, b.start) and a.phrase == b.phrase
                for a, b in pairwise(self._in_row[row])
                if span in (a, b)
            ),
            beside_amount=WITH_CENTS.search(row.text),
            in_column=any(
                self._in_row[other.row] for way in (-1, 1) for other in islice(span.column(way), 1)
            ),
        )


def find_date_fields(
    rows: Sequence[TextRow], kind: str, currency: Field | None, choose: Chooser
) -> dict[str, Field]:
    dates, fields = _Dates(rows, currency), {}
    candidates = [
        Candidate(day.isoformat(), {kind, *dates.clues(span)}, span)
        for span, day in dates.days.items()
    ]
    undue = (candidate for candidate in candidates if "next to due" not in candidate.clues)
    if issued := choose("date", add_rival_clues(undue, *_TELLING)):
        fields["date"] = dates.to_field(issued)
        for _, clues, span in candidates:
            term = (dates.days[span] - dates.days[issued.source]).days
            clues |= {
                range_clue("term", term, -1, 0, 6, 62),
                *true_clues(issued=span == issued.source),
            }
    if due := choose("due_date", candidates):
        fields["due_date"] = dates.to_field(due)
    return fields


def find_dates(span: Span) -> list[Span]:
    found = {match for pattern in _PATTERNS for match in span.find(pattern) if readings(match.text)}
    return sorted(found, key=lambda match: match.start)


def holds_date(text: str) -> bool:
    return any(readings(match[0]) for pattern in _PATTERNS for match in pattern.finditer(text))


def _has_smudged_rival(span: Span, year: int) -> bool:
    """True if doubtful print near the date ends in its year and is no date, but may be one."""
    index = span.row.index
    near = span.row.page_rows[max(0, index - 1) : index + 2]
    return any(
        phrase.is_doubtful and phrase.text.endswith(str(year)) and not find_dates(phrase)
        for row in near
        for phrase in row.phrases
    )


def _infer_usual_order(rows: Sequence[TextRow], currency: Field | None) -> tuple[DateOrder, bool]:
    """Return the order of day and month where the currency is at home, and whether it is sure."""
    if currency is None:
        is_american = any(_STATE.search(row.text) for row in rows)
        return "month-first" if is_american else "day-first", False
    if currency.value in _MONTH_FIRST_CURRENCIES:
        return "month-first", False  # the whole world bills in dollars
    return "day-first", not currency.doubtful and currency.value not in _EITHER_CURRENCIES
