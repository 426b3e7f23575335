"""Whose statement it is: its account, its currency, and whether it is a card's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pagelift._core.document.page import DateOrder
from pagelift._core.fields.amounts import find_amounts
from pagelift._core.fields.currency import find_currency
from pagelift._core.fields.identifiers import find_iban
from pagelift._core.fields.text_rows import TextRow
from pagelift._core.statements.terms import CARD, CURRENCIES, NUMBERS

_NUMBER = re.compile(r"[\s:.#°º]*((?:[\d*Xx•]+[ -])*[\d*Xx•]*\d(?![\d.,/]))")
_SHORTEST_NUMBER = 4
_EURO_AREA = "AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC MT NL PT SI SK"
_CURRENCY_OF_IBAN = dict.fromkeys(_EURO_AREA.split(), "EUR") | {
    "CH": "CHF", "CZ": "CZK", "DK": "DKK", "GB": "GBP", "HU": "HUF", "IS": "ISK", "LI": "CHF",
    "NO": "NOK", "PL": "PLN", "RO": "RON", "SE": "SEK", "TR": "TRY",
}  # fmt: skip


class Account(NamedTuple):
    number: str | None = None
    bank: str | None = None
    currency: str | None = None
    is_card: bool = False

    @property
    def date_order(self) -> DateOrder | None:
        """The order of day and month that is usual where the account's currency is at home."""
        if self.currency in (None, "CAD"):
            return None
        return "month-first" if self.currency in ("USD", "CNY", "JPY", "HUF") else "day-first"

    def fill_from(self, other: "Account") -> "Account":
        return Account(
            self.number or other.number,
            self.bank or other.bank,
            self.currency or other.currency,
            self.is_card or other.is_card,
        )


def find_account(rows: Sequence[TextRow]) -> Account:
    """Find the account in rows outside the entries, which name other people's accounts."""
    iban = find_iban(rows)
    number = iban.value if iban and not iban.doubtful else None
    numbers = dict(reversed(list(_find_numbers(rows))))
    printed = find_currency(rows, find_amounts(rows), None)
    hints = Counter(label.meaning for row in rows for label in CURRENCIES.find(row.whole))
    currencies = (
        printed.value if printed and not printed.doubtful else None,
        _CURRENCY_OF_IBAN.get((number or "")[:2]),
        *(code for code, _ in hints.most_common(1)),
        printed.value if printed else None,
    )
    return Account(
        number or numbers.get("account"),
        numbers.get("bank"),
        next(filter(None, currencies), None),
        any(CARD.find(row.whole) for row in (*rows, *_unwrap(rows))),
    )


def _unwrap(rows: Sequence[TextRow]) -> Iterator[TextRow]:
    """Yield each phrase with the one beneath it as one row, since a narrow label may wrap."""
    for row in rows:
        for upper in row.phrases:
            for lower in islice(upper.column(1), 1):
                owners = [*row.owners[upper.start : upper.end], None]
                owners += lower.row.owners[lower.start : lower.end]
                yield replace(row, text=f"{upper.text} {lower.text}", owners=owners)


def _find_numbers(rows: Sequence[TextRow]) -> Iterator[tuple[str, str]]:
    for row in rows:
        for label in NUMBERS.find(row.whole):
            match = _NUMBER.match(row.text, label.span.end)
            if match and len(number := re.sub("[ -]", "", match[1])) >= _SHORTEST_NUMBER:
                yield label.meaning, number
