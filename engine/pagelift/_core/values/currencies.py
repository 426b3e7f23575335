"""The signs and codes that stand beside amounts of money."""

import re

_CODES = """
    AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK
    JOD JPY KES KRW KWD LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD
    THB TND TRY TWD TZS UAH UGX USD VND XAF XOF ZAR
"""
_SIGNS = {
    "€": "EUR", "Euro": "EUR", "£": "GBP", "US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD",
    "CA$": "CAD", "HK$": "HKD", "NT$": "TWD", "NZ$": "NZD", "R$": "BRL", "S$": "SGD", "₹": "INR",
    "₩": "KRW", "원": "KRW", "₽": "RUB", "руб": "RUB", "₴": "UAH", "грн": "UAH", "₺": "TRY",
    "TL": "TRY", "₪": "ILS", "₫": "VND", "฿": "THB", "₱": "PHP", "₦": "NGN", "元": "CNY",
    "RMB": "CNY", "円": "JPY", "RM": "MYR", "Rp": "IDR", "zł": "PLN", "Kč": "CZK", "Ft": "HUF",
    "lei": "RON", "лв": "BGN", "Fr": "CHF", "SFr": "CHF",
}  # fmt: skip
_SHARED_SIGNS = ("$", "¥", "kr", "Kr", "Rs")
_BY_SIGN = _SIGNS | {code: code for code in _CODES.split()}

CURRENCY = "|".join(
    re.escape(sign) + r"\.?" * (sign[-1].isalpha() and not sign.isupper())
    for sign in sorted([*_BY_SIGN, *_SHARED_SIGNS], key=len, reverse=True)
)
"""A regular expression for any one of them."""


def currency_code(sign: str) -> str | None:
    """After ISO 4217. None for a sign such as `$`, which several currencies share."""
    return _BY_SIGN.get(sign.removesuffix("."))
