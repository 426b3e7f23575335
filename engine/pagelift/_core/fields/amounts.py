"""Every amount of money on the pages, with the part that its label gives it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import Span, TextRow
from pagelift._core.values.characters import to_plain
from pagelift._core.values.currencies import CURRENCY
from pagelift._core.values.numbers import infer_decimal_sign, parse_number
from pagelift._core.values.numerals import PERCENTAGE

Role = Literal[
    "final", "payable", "total", "net", "tax", "cash", "change", "other",
    "discount", "charge", "tip", "paid", "previous", "rounding",
]  # fmt: skip
_ADJUSTMENTS: tuple[Role, ...] = ("previous", "tip", "rounding", "discount", "charge", "paid")
"""What is added to a sum or taken from it. Each has the role "other" as well."""

_DIGITS = r"(?:\d{1,3}(?:[.,']\d{2,3})+|\d+)"
_SPACED = r"\d{1,3}(?: \d{3})+(?=,\d\d)"  # where a point is the decimal sign, that is two numbers
_BROKEN = r"\d+(?:\. | \.)\d\d(?=\t|$)"  # a till's point is as wide as a digit
_NUMBER = re.compile(
    r"(?<![\d/#])(?<!\d[.,:])(?:(?<![\w-])-)?"
    rf"(?:{_BROKEN}|(?:{_SPACED}|{_DIGITS})(?:[.,](?:\d\d|--?))?|(?<![\w.,])[.,]\d\d)"
    r"(?![.,/:-]?\d| ?%)"
)
_CENTS = re.compile(r"[.,](?: ?\d\d|--?)$")
_MILLS = re.compile(r"\.\d\d0$")  # cents, where prices have three decimals
_SIGN_BEFORE = re.compile(rf"(?<![^\W\d])({CURRENCY})[\s:)]*$")
_SIGN_AFTER = re.compile(rf" ?({CURRENCY})(?![^\W\d])")
_CURRENCY = rf"(?: ?(?:{CURRENCY}) ?)?"
_MINUS_BEFORE = re.compile(rf"(?<![\w-])-(?:{CURRENCY}) ?$")
_MINUS_AFTER = re.compile(rf"{_CURRENCY}(?: ?-| ?CR){_CURRENCY}(?:\t|$)")
_BRACKET_BEFORE = re.compile(rf"\({_CURRENCY}$")
_BRACKET_AFTER = re.compile(rf"{_CURRENCY}\){_CURRENCY}(?:\t|$)")
_LONGEST_BRACKET_LABEL = 3  # words; in a sentence, brackets only set the amount apart
_LONGEST_LABEL = 60  # characters; further left, words speak of something else
AMOUNT_WORDS = Vocabulary(
    "final", "payable", "total", "including", "net", "tax", "cash", "change", "other_amount",
    "tax_number", *_ADJUSTMENTS,
)  # fmt: skip


class Amount(NamedTuple):
    span: Span
    value: Decimal
    sign: str
    """The sign of the currency, as printed beside the amount."""
    roles: frozenset[Role]
    is_under_label: bool
    """True if the roles come from a heading, which may head a column of items as well."""


def find_amounts(rows: Sequence[TextRow]) -> list[Amount]:
    numbers = [list(row.whole.find(_NUMBER)) for row in rows]
    with_cents = [span.text for spans in numbers for span in spans if _CENTS.search(span.text)]
    decimal_sign, found = infer_decimal_sign(with_cents), []
    for spans in numbers:
        label_start, label = 0, None
        for span in spans:
            sign = _find_currency_sign(span)
            number = parse_number(span.text, decimal_sign or ".")
            if _CENTS.search(span.text):
                number = parse_number(re.sub(r" ?\. ?", ".", span.text))
            elif not (sign or (decimal_sign == "." and _MILLS.search(span.text))) and (
                with_cents or span.after.text.strip()
            ):
                continue
            if number:
                beside = Span(span.row, max(label_start, span.start - _LONGEST_LABEL), span.start)
                # "VAT 19% of 100.00 19.00": the label speaks of every amount that follows it.
                label = beside if AMOUNT_WORDS.find(beside) else label
                value = -abs(number.value) if _is_negative(span) else number.value
                found.append(_make_amount(span, value, sign, label))
                label_start = span.end
    return found


def find_rival_values(amount: Amount) -> list[Decimal]:
    """Return the other amounts that its doubtful word was read as, the likeliest first."""
    word, *more = amount.span.words
    matches = (
        _NUMBER.search(to_plain(text)) for text in (() if more else list_other_readings(word))
    )
    numbers = (parse_number(match[0]) for match in matches if match and _CENTS.search(match[0]))
    return list(dict.fromkeys(n.value for n in numbers if n and n.value != amount.value))


def find_percentages(rows: Sequence[TextRow]) -> set[Decimal]:
    """Return the printed rates, as fractions of one."""
    printed = (rate for row in rows for rate in PERCENTAGE.findall(row.text))
    return {Decimal(rate.replace(",", ".")) / 100 for rate in printed}


def _is_negative(span: Span) -> bool:
    """True if the print around the digits is like (1.00), 1.00-, 1.00 CR or -$1.00."""
    before, after = span.before.text, span.after.text
    is_bracketed = (
        (bracket := _BRACKET_BEFORE.search(before))
        and _BRACKET_AFTER.match(after)
        and len(before[: bracket.start()].rpartition("\t")[2].split()) <= _LONGEST_BRACKET_LABEL
    )
    return bool(is_bracketed or _MINUS_BEFORE.search(before) or _MINUS_AFTER.match(after))


def _find_currency_sign(span: Span) -> str:
    match = _SIGN_BEFORE.search(span.before.text) or _SIGN_AFTER.match(span.after.text)
    return match[1] if match else ""


def _make_amount(span: Span, value: Decimal, sign: str, label: Span | None) -> Amount:
    if label:
        # Of several phrases with such words, the nearest is the label.
        nearest = AMOUNT_WORDS.find(label)[-1].span.phrase
        meanings = AMOUNT_WORDS.meanings(Span(span.row, max(label.start, nearest.start), label.end))
    else:
        meanings = next(filter(None, map(AMOUNT_WORDS.meanings, _find_headings(span))), set())
    return Amount(span, value, sign, frozenset(_assign_roles(meanings)), is_under_label=not label)


def _find_headings(span: Span) -> Iterator[Span]:
    for above in span.column(-1):
        if not any(_CENTS.search(number.text) for number in above.find(_NUMBER)):
            yield above
        return


def _assign_roles(meanings: set[str]) -> Iterator[Role]:
    is_sum = bool(meanings & {"final", "payable", "total"})
    if "change" in meanings:
        yield "change"
    elif meanings & {"other_amount", "tax_number"}:
        yield "other"
    elif (adjustments := [role for role in _ADJUSTMENTS if role in meanings]) and not (
        meanings & {"final", "including", "tax"}
    ):
        yield from ("other", adjustments[0])
    elif "including" in meanings:
        # "Total incl. VAT", but "incl. 19% VAT" may give the tax or the total.
        yield "final" if is_sum else "total"
        if "tax" in meanings and not is_sum:
            yield "tax"
    elif "net" in meanings:
        yield "payable" if "payable" in meanings else "net"
    elif "tax" in meanings:
        yield "tax"
    elif "final" in meanings:
        yield "final"
    elif "payable" in meanings:
        yield "payable"
    elif "cash" in meanings:
        yield "cash"
    elif is_sum:
        yield "total"
