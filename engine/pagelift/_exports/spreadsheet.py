"""What a spreadsheet would make of a cell's text, so that exports can prevent surprises."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pagelift._document import Table

_HARMLESS = re.compile(r"[-+]+|[-+] ?[$€£¥]? ?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+)? ?[%‰$€£¥]?")
_POINT_DECIMAL = re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?", re.ASCII)
_COMMA_DECIMAL = re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?", re.ASCII)
_LONGEST_INTEGER = 11  # longer ones are identifiers, which Excel would show as 1.2E+11
_PRECISION = 15


class Number(NamedTuple):
    value: Decimal
    number_format: str
    """Excel's, to show the value as it was printed."""


def defused(text: str) -> str:
    """With a leading apostrophe if a spreadsheet would run it as a formula."""
    plain = unicodedata.normalize("NFKC", text).lstrip()
    is_formula = plain.startswith(("=", "+", "-", "@")) and not _HARMLESS.fullmatch(plain)
    return f"'{text}" if is_formula else text


def would_lose_digits(text: str) -> bool:
    """Whether Excel, opening a CSV, would drop its leading zeros or round it."""
    return re.fullmatch(r"0\d+|\d{16,}", text) is not None


def numbers_of(table: Table) -> list[Number | None]:
    """For each cell, its value if it can only be one number.

    "1,234" is one only where the table's other cells show which sign marks decimals.
    """
    readings = [
        [_number(cell.text, pattern) for pattern in (_POINT_DECIMAL, _COMMA_DECIMAL)]
        for cell in table.cells
    ]
    point, comma = (any(r[own] and not r[1 - own] for r in readings) for own in (0, 1))
    return [_agreed(both if point == comma else [both[comma]], both) for both in readings]


def _agreed(preferred: Sequence[Number | None], both: Sequence[Number | None]) -> Number | None:
    candidates = {n for n in preferred if n} or {n for n in both if n}
    return candidates.pop() if len(candidates) == 1 else None


def _number(text: str, pattern: re.Pattern[str]) -> Number | None:
    sign = text[0] if text.startswith(("-", "−", "+")) else ""
    digits = text[len(sign) :].removesuffix("%")
    is_percentage = text.endswith("%")
    if not (match := pattern.fullmatch(digits.rstrip() if is_percentage else digits)):
        return None
    whole, fraction = re.sub(r"\D", "", match[1]), match[2] or ""
    is_plain_integer = digits == whole
    if len(whole + fraction) > (_LONGEST_INTEGER if is_plain_integer else _PRECISION):
        return None
    if sign == "+" and is_plain_integer and len(whole) > 6:
        return None  # a telephone number
    value = Decimal(f"{'-' if sign in ('-', '−') else ''}{whole}.{fraction}0")
    shape = ("#,##0" if whole != match[1] else "0") + (
        f".{'0' * len(fraction)}" if fraction else ""
    )
    if is_percentage:
        value, shape = value / 100, f"{shape}%"
    return Number(value, f"+{shape};-{shape}" if sign == "+" else shape)
