"""What is sold, and the sums that follow from it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from training.specimens.draft import Draft
from training.specimens.parts.table_columns import amount


class Item(NamedTuple):
    name: str
    quantity: int
    price: Decimal

    @property
    def value(self) -> Decimal:
        return self.quantity * self.price


@dataclass(frozen=True)
class Sale:
    items: list[Item]
    rate: int
    """Of the tax, in percent."""
    includes_tax: bool
    """The items' prices do, as in a shop."""

    @property
    def tax(self) -> Decimal:
        value = sum((item.value for item in self.items), Decimal())
        return round(value * self.rate / (100 + self.rate * self.includes_tax), 2)

    @property
    def net(self) -> Decimal:
        return sum((item.value for item in self.items), Decimal()) - self.tax * self.includes_tax

    @property
    def total(self) -> Decimal:
        return self.net + self.tax


def sale(draft: Draft, names: list[str], digits: float, *, includes_tax: bool = False) -> Sale:
    """`digits` is the order of magnitude of the dearest price."""
    quantities = (1, 1, 1, 2, 3) if digits <= 2 else (1, 1, 2, 3, 5, 10, 12, 24, 100)
    items = [
        Item(name, draft.pick(*quantities), amount(draft, digits - 1.7, digits)) for name in names
    ]
    return Sale(items, draft.pick(5, 6, 7, 10, 19, 20, 21, 23, 25), includes_tax)
