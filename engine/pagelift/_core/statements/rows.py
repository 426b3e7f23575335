"""A row of print on a statement, taken apart into dates, figures and words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Page
from pagelift._core.fields.labels import Label
from pagelift._core.fields.text_rows import Span, TextRow
from pagelift._core.statements.days import find_days, read_wrapped_day
from pagelift._core.statements.figures import Habit, find_figures
from pagelift._core.statements.terms import HEADINGS, SUMS

MONEY_HEADINGS = frozenset({"amount", "debit", "credit", "balance"})
_LEAST_LABELLED = 0.4  # of a row's letters, for it to be a header or a title


class StatementRow:
    def __init__(self, text: TextRow, habit: Habit, *, is_in_margin: bool) -> None:
        self.text, self.box = text, text.whole.box
        self._habit = habit
        self.rest_of_date: list[Span] = []
        """The end of a date that begins in the row above."""
        self.is_in_margin = is_in_margin
        """True if the row is part of the page's header or footer."""
        days = find_days(text.whole)
        self.figures = [
            (span, figure)
            for span, figure in find_figures(text, habit)
            if not any(_is_part_of(span, day) for day, _ in days)
        ]
        self.days = [
            (span, day)
            for span, day in days
            if not any(_is_part_of(span, figure) for figure, _ in self.figures)
            and (day.has_year or self.figures or not is_in_margin)  # 1/2 numbers the page
        ]
        """Print such as 12.03 is among both, until its column tells which it is."""

    @cached_property
    def headings(self) -> list[Label]:
        if self.figures or self.days:
            return []
        found = HEADINGS.find(self.text.whole)
        misread = [
            Label(meaning, phrase)
            for phrase in (self.text.phrases if found else ())
            if not any(phrase.holds(label.span) for label in found)
            if (meaning := HEADINGS.guess_meaning(phrase.text))
        ]
        return sorted([*found, *misread], key=lambda label: label.span.start)

    @cached_property
    def is_header(self) -> bool:
        meanings = {label.meaning for label in self.headings}
        has_columns = len(self.text.phrases) > 1 and len(self.text.text.split()) > 2
        if "date" in meanings and has_columns and self.begins_with(self.headings[0]):
            return not any(map(str.isdigit, self.text.text)) and ":" not in self.text.text[:-1]
        is_summary = any(label.meaning != "balance" for label in self.sums)
        has_sides = has_columns and meanings >= {"debit", "credit"} and not is_summary
        return (
            (has_sides or bool(meanings & MONEY_HEADINGS and meanings & {"date", "details"}))
            and len(meanings) + len(self.text.phrases) > 3
            and self._is_mostly(self.headings)
        )

    @cached_property
    def side(self) -> int:
        """1 for a title such as "Deposits", -1 for one such as "Withdrawals", else 0."""
        first = self.text.phrases[0]
        meanings = {label.meaning for label in self.headings if first.holds(label.span)}
        is_title = len(self.text.phrases) <= 2 and len(self.text.text.split()) <= 7
        return is_title * (("credit" in meanings) - ("debit" in meanings))

    @cached_property
    def sums(self) -> list[Label]:
        return SUMS.find(self.text.whole)

    @property
    def has_words(self) -> bool:
        return any(map(_count_letters, self.words_without()))

    def crop(self, left: float, right: float) -> "StatementRow | None":
        """Return the row's words between two places on the page, if there are any."""
        text = self.text
        inside = [n for n, word in enumerate(text.owners) if word and left <= word.box.x < right]
        if not inside:
            return None
        part = slice(inside[0], inside[-1] + 1)
        text = replace(text, text=text.text[part], owners=text.owners[part])
        return StatementRow(text, self._habit, is_in_margin=self.is_in_margin)

    @property
    def is_date_heading(self) -> bool:
        """True for a date that has its row to itself, but for the day of the week."""
        words = [word for part in self.words_without() for word in part.text.split()]
        return len(self.days) == 1 and len(words) <= 1 and not self.figures

    def stands_apart(self, figure: Span) -> bool:
        """False for an amount that a description mentions."""
        values = (span for span, _ in (*self.days, *self.figures))
        follows_value = any(0 <= figure.start - span.end <= 1 for span in values)
        return follows_value or figure.start - figure.phrase.start <= 2

    def begins_with(self, label: Label) -> bool:
        before = (part for part in self.words_without(label.span) if part.end <= label.span.start)
        return not any(map(_count_letters, before))

    def says_only(self, label: Label) -> bool:
        """True if dates, figures and short words such as "at" are all that stands beside it."""
        rest = self.words_without(label.span)
        return all(len(word) <= 3 for part in rest for word in part.text.split())

    def words_without(self, *spans: Span) -> Iterator[Span]:
        """Yield what is left when these spans, the dates and the figures are taken out."""
        return self.without([*spans, *(span for span, _ in (*self.days, *self.figures))])

    def without(self, spans: Iterable[Span]) -> Iterator[Span]:
        start, end = 0, Span(self.text, len(self.text.text), len(self.text.text))
        for span in [*sorted(spans, key=lambda span: span.start), end]:
            if (part := Span(self.text, start, span.start).strip(" \t")).text:
                yield part
            start = max(start, span.end)

    def _is_mostly(self, labels: Iterable[Label]) -> bool:
        labelled = sum(_count_letters(label.span) for label in labels)
        return labelled >= _LEAST_LABELLED * _count_letters(self.text.whole)


def make_rows(page: Page, texts: Iterable[TextRow], habit: Habit) -> list[StatementRow]:
    margins = (block for block in page.blocks if block.kind in ("header", "footer"))
    words = {id(word) for block in margins for line in block.lines for word in line.words}
    rows = [StatementRow(text, habit, is_in_margin=id(text.owners[0]) in words) for text in texts]
    for upper, lower in pairwise(rows):
        first, second = upper.text.phrases[0], lower.text.phrases[0]
        if (
            not (upper.rest_of_date or any(span.start < first.end for span, _ in upper.days))
            and first.box.shared_width(second.box) > 0
            and (day := read_wrapped_day(first, second))
        ):
            upper.days, lower.rest_of_date = [(first, day), *upper.days], [second]
    return rows


def are_stacked(a: Box, b: Box) -> bool:
    """True if one stands under the other for half its width."""
    return a.shared_width(b) > min(a.width, b.width) / 2


def _count_letters(span: Span) -> int:
    return sum(map(str.isalpha, span.text))


def _is_part_of(part: Span, other: Span) -> bool:
    """True if they overlap, and the other is the longer."""
    overlap = part.start < other.end and other.start < part.end
    return overlap and part.end - part.start < other.end - other.start
