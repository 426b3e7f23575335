"""What a statement says. Money that leaves the account is negative, and so is a debt."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Literal, get_args

from msgspec import Struct

from pagelift._core.document.geometry import Box
from pagelift._core.errors import Code, Problem

EntryPart = Literal["date", "description", "amount", "balance"]
PARTS: tuple[EntryPart, ...] = get_args(EntryPart)


class Entry(Struct, frozen=True, kw_only=True):
    date: date | None
    description: str
    amount: Decimal
    balance: Decimal | None = None
    """The balance after the entry, where the statement prints it."""
    opening: Decimal | None = None
    """The balance with which its statement opens, if the entry is on that statement's first day."""
    page: int
    box: Box
    """The box around all of the entry's print."""
    amount_box: Box
    """The place by which a correction finds its entry."""
    doubts: frozenset[EntryPart] = frozenset()

    def text(self, part: EntryPart) -> str:
        """Return a part as programs read it: `2026-03-01`, or `-1234.56`."""
        value = getattr(self, part)
        return f"{value:.2f}" if isinstance(value, Decimal) else str(value or "")


class Statement(Struct, frozen=True, kw_only=True):
    entries: tuple[Entry, ...]
    """The entries, in the order in which they are printed."""
    opening: Decimal | None
    closing: Decimal | None
    adds_up: bool | None
    """None if there is nothing to check against. False also for a fault of the pages."""
    faults: tuple[Problem, ...]
    """Why it does not balance, and which pages are missing, doubled or swapped."""
    currency: str | None
    account: str | None
    bank: str | None
    """The bank's sort code or the like."""
    is_card: bool

    @property
    def balanced(self) -> bool | None:
        """The verdict. It is None while a date or an amount is marked, even if the sums hold.

        Sums say nothing of dates, and an amount that was mended to fit them is not checked by them.
        """
        is_marked = any(entry.doubts & {"date", "amount"} for entry in self.entries)
        return None if self.adds_up and is_marked else self.adds_up

    @property
    def total(self) -> Decimal:
        return sum((entry.amount for entry in self.entries), Decimal("0.00"))

    def notices(self) -> Iterator[Problem]:
        """Yield what whoever exports the statement should know."""
        yield from self.faults
        if self.adds_up is None:
            yield Problem(Code.STATEMENT_UNCHECKED)
        if count := sum(bool(entry.doubts) for entry in self.entries):
            yield Problem(Code.DOUBTFUL_ENTRIES, {"count": str(count)})
