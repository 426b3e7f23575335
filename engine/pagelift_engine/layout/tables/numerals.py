"""Telling numerals from words by their looks. What a numeral is worth is not layout's concern."""

import re
from functools import lru_cache

DASHES = "-‐‑–—−"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥￥₹₩₽]|EUR|USD|GBP|CHF|RM|Rs\.?|kr\.?|zł|Kč|元)"
_BEFORE = rf"[{DASHES}+<>≤≥(（]? ?(?:{CURRENCY} ?[{DASHES}(]? ?)?"
# On a receipt, a letter or two after the cents name the rate of tax.
_AFTER = rf"%?[)）]?%? ?(?:{CURRENCY}\)?|[CD][Rr]|[{DASHES}+]|(?<=[.,]\d\d )[A-Z]{{1,2}})?[*†‡✓]*"
_NUMERAL = re.compile(rf"{_BEFORE}(?P<digits>[.,]?\d[\d.,'’ ]*){_AFTER}")
_NIL = re.compile(rf"(?:{CURRENCY} ?)?[{DASHES}]+(?: ?{CURRENCY})?")
_MONEY = re.compile(r"\d{1,3}(?:([,.'’ ])\d{3})+(?:(?!\1)[.,]\d\d)?|\d+[.,]\d\d")


def is_numeral(text: str) -> bool:
    """A number with its signs, or the dash that stands for none."""
    return bool(_digits(text) or _NIL.fullmatch(text))


def is_amount(text: str) -> bool:
    """A numeral with cents, thousands or a currency: no year, date, count or code."""
    digits = _digits(text)
    return bool(digits and "%" not in text) and bool(
        _MONEY.fullmatch(digits) or re.search(CURRENCY, text)
    )


def is_unsigned(text: str) -> bool:
    return bool(_digits(text)) and not re.search(f"[{DASHES}+(]", text)


def is_year(text: str) -> bool:
    return re.fullmatch(r"(?:19|20)\d\d", text) is not None


def is_date(text: str) -> bool:
    return (
        re.fullmatch(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}|\d\d?[ -]\w{3}[ -]\d{2,4}", text) is not None
    )


@lru_cache(maxsize=1 << 14)
def _digits(text: str) -> str:
    match = _NUMERAL.fullmatch(text)
    return match["digits"].strip() if match else ""
