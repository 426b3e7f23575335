"""Amounts of money as a statement prints them, before their signs are understood."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from pagelift._core.document.folding import LIKE_DIGITS, as_digits
from pagelift._core.document.geometry import Box
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import Span, TextRow
from pagelift._core.values.currencies import CURRENCY
from pagelift._core.values.numerals import WITH_CENTS

MINUS, PLUS = "-", "+"
DEBIT_MARKS = frozenset({"DR", "DB", "OD", "D", "S", "MD", "T", "B", "WN", "AF", "借"})
CREDIT_MARKS = frozenset({"CR", "C", "H", "K", "A", "P", "MA", "BIJ", "贷"})

_MARKS = sorted(DEBIT_MARKS | CREDIT_MARKS, key=len, reverse=True)
_MARK = "|".join(f"(?i:{mark})" if mark[1:] else mark for mark in _MARKS)
# Across a gap, a name's last word is no currency: "Tan Sdn BHD".
_MONEY = rf"(?:(?<![^\W\d])(?!(?<=[\w.] )\w+\t)(?:{CURRENCY})\s?)?"
_GROUPED = r"\d{1,3}(?:(?:[.,'] ?| )\d{3})+|\d\d?(?:,\d\d)+,\d{3}|\d{1,12}"
_DIGITS = {
    has_cents: re.compile(rf"(?<![\d.,/])(?<!\d:)(?:{digits})(?![.,/:]?\d| ?%)")
    for has_cents, digits in (
        (True, rf"(?:(?:{_GROUPED})(?:[.,]? )?)?[.,] ?\d\d"),
        (False, _GROUPED),
    )
}
_BLURRED = re.compile(rf"[\dOo][\d{LIKE_DIGITS}.,:;' _-]*[\dOo]")
_BEFORE = re.compile(rf"{_MONEY}(?:(?:(?<!\w)[-+]|[(\[])\s?|(?<=[A-Z]{{3}})-)?{_MONEY}$")
_AFTER = re.compile(
    rf"(?: ?(?:{CURRENCY})(?!\w))?(?:(?P<loose>\s[-+](?!\S))|[-+](?!\w)| ?[)\]])?"
    rf"(?:\s?\(?(?P<mark>{_MARK})(?![^\W\d]| [^\W\d]{{2}})\)?\.?)?"
)
_ONLY_LEADING = re.compile(r"(?:[^\d\s]\s-\s|\t-\t|\s-)\d[\d.,' ]*[.,]\d\d")
_ONLY_TRAILING = re.compile(r"[.,]\d\d(?:\s-(?!\s?\d)|-\s)")
_IN_CODE = re.compile(r"(?<![.,]\d)\d[-/]$")  # as before the 4 of "REF 346-4 709.04"
_LOOSE_MINUS = re.compile(r"^-\s|\s-$")
_MOST_DIGITS = 15
_SURE = 0.98
_WIDEST_SPACE = 1.7  # widths of a digit; those that stand further apart are two numbers
_LONGEST_PREFIX = 12  # characters


class Habit(NamedTuple):
    """How a statement prints amounts."""

    has_cents: bool = False
    minus_leads: int = 0
    """Positive if a minus that stands alone between two amounts belongs to the second."""

    def learn_from(self, rows: Sequence[TextRow]) -> "Habit":
        text = "\n|".join(row.text for row in rows)
        votes = len(_ONLY_LEADING.findall(text)) - len(_ONLY_TRAILING.findall(text))
        return Habit(self.has_cents or len(WITH_CENTS.findall(text)) > 1, self.minus_leads + votes)


class Figure(NamedTuple):
    size: Decimal
    mark: str
    """MINUS, PLUS, one of the debit or credit marks, or nothing."""
    box: Box
    """The box around the digits."""
    is_unsure: bool
    """True if the figure may have been misread, so that arithmetic may overrule it."""
    is_doubtful: bool
    rivals: frozenset[Decimal] = frozenset()
    """The sizes that its other readings have."""
    has_loose_minus: bool = False
    """True if its minus stands apart, and so may be a speck or the next figure's."""


def find_figures(row: TextRow, habit: Habit) -> Iterator[tuple[Span, Figure]]:
    """Yield the row's figures from left to right, each with a span that includes its signs."""
    start = 0
    while match := _DIGITS[habit.has_cents].search(row.text, start):
        digits = Span(row, *match.span())
        if gap := _find_gap(digits):
            start = gap
            continue
        span, figure = _read_figure(digits, start, habit, is_blurred=False)
        start = span.end
        if not (span.before.text[-1:].isalnum() or span.after.text[:1].isalpha()):
            yield span, figure


def read_blurred_figure(phrase: Span, habit: Habit) -> tuple[Span, Figure] | None:
    """Read print in a column of amounts that has lost its point or has a letter for a digit."""
    digits = next(phrase.find(_BLURRED), None)
    if not digits or sum(map(str.isdigit, digits.text)) < 2:
        return None
    return _read_figure(digits, phrase.start, habit, is_blurred=True)


def _find_gap(digits: Span) -> int:
    """Return where the next number begins if a space in these digits parts two, and else 0."""
    row = digits.row
    if " " in digits.text and _IN_CODE.search(row.text, 0, digits.start):
        return digits.start + digits.text.index(" ") + 1
    for index in range(digits.start, digits.end):
        if row.text[index] == " ":
            left, right = row.owners[index - 1], row.owners[index + 1]
            if (
                left
                and right
                and right.box.left - left.box.right
                > _WIDEST_SPACE * right.box.width / len(right.text)
            ):
                return index + 1
    return 0


def _parse_size(digits: str, habit: Habit) -> Decimal:
    if habit.has_cents and re.search(r"[.,]\d$", digits):
        digits += "0"  # its last digit is lost
    size = Decimal(re.sub(r"\D", "", as_digits(digits))[:_MOST_DIGITS]).scaleb(-2 * habit.has_cents)
    return size.quantize(Decimal("0.01"))


def _read_figure(
    digits: Span, start: int, habit: Habit, *, is_blurred: bool
) -> tuple[Span, Figure]:
    """Read the digits with their signs, which begin no earlier than `start`."""
    text = digits.row.text
    before = _BEFORE.search(text, max(start, digits.start - _LONGEST_PREFIX), digits.start)
    after = _AFTER.match(text, digits.end)
    assert before
    assert after
    end = after.end()
    if after["loose"] and _DIGITS[habit.has_cents].match(text, end + 1):
        is_nearer_next = after["loose"][0] == "\t"
        end = after.start("loose") if habit.minus_leads + is_nearer_next > 0 else end
    whole = Span(digits.row, before.start(), end)
    signs = before[0] + text[digits.end : after.start("mark") if after["mark"] else end]
    is_minus = not set(signs).isdisjoint("-()[]")
    mark = (after["mark"] or "").upper() or (MINUS if is_minus else PLUS * (PLUS in signs))
    # A table's own checks doubt a sound figure wherever a page's sums fail.
    read = [word for word in whole.words if not word.corrected]
    is_doubtful = is_blurred or any((word.own_doubt or [word.doubtful])[0] for word in read)
    is_unsure = is_doubtful or any(word.confidence < _SURE for word in read)
    size, rivals = _parse_size(digits.text, habit), frozenset(_find_rivals(digits, habit))
    is_loose = mark == MINUS and bool(_LOOSE_MINUS.search(whole.text))
    return whole, Figure(size, mark, digits.box, is_unsure, is_doubtful, rivals - {size}, is_loose)


def _find_rivals(digits: Span, habit: Habit) -> Iterator[Decimal]:
    for word in digits.words:
        for rival in list_other_readings(word):
            text = " ".join(rival if other is word else other.text for other in digits.words)
            if match := _DIGITS[habit.has_cents].search(text):
                yield _parse_size(match[0], habit)
