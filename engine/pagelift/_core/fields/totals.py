"""The total, the tax and the net amount, which prove one another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from decimal import Decimal
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._core.document.fields import Field
from pagelift._core.document.geometry import Box
from pagelift._core.fields.amounts import Amount, Role, percentages_in

_HIGHEST_RATE = Decimal("0.28")
_ROUNDING = Decimal("0.05")  # tills round to the smallest coin
_CENT = Decimal("0.011")
_MOST_TAX_LINES = 8
_MOST_CANDIDATES = 40  # the largest labelled amounts; it keeps a long statement's time linear
_MOST_ITEMS = 300
_MOST_UNLABELLED = 3
# Evidence that an amount is the total, in points.
_LABELLED: dict[Role, float] = {"final": 4, "payable": 3.5, "total": 3, "cash": 1, "net": 1.5}
_UNDER_LABEL = 0.6  # of those points
_REPEATED, _LARGEST, _ROUNDED = 0.5, 1.0, 1.5
_TAX_ADDS_UP, _CHANGE_ADDS_UP, _ITEMS_ADD_UP = 2.0, 2.5, 1.0
_IS_NET_OF_ANOTHER = -3.0
_CLEAR_LEAD = 1.0
_SUMS: frozenset[Role] = frozenset({"final", "payable", "total"})


class _Tax(NamedTuple):
    parts: tuple[Amount, ...]
    """Several where each rate has a line and their sum has none."""
    net: Amount | None
    is_proven: bool

    @property
    def value(self) -> Decimal:
        return sum((abs(part.value) for part in self.parts), Decimal(0))


class _Total(NamedTuple):
    points: float
    amount: Amount
    tax: _Tax | None
    is_proven: bool


def total_of(
    amounts: Sequence[Amount], rates: Set[Decimal]
) -> tuple[Amount | None, dict[str, Field]]:
    """The total's amount, and the fields `total`, `tax` and `net` as far as they are printed."""
    ranked = sorted(_Sums(amounts, rates).totals(), key=lambda total: -total.points)
    if not ranked or ranked[0].points <= 0:
        return None, {}
    best, *others = ranked
    rivals = (own for own in others if abs(own.amount.value - best.amount.value) >= _ROUNDING)
    leads = all(best.points - rival.points >= _CLEAR_LEAD for rival in rivals)
    # A later line may print the same sum as paid, with the other sign.
    size = abs(best.amount.value)
    first = next((a for a in amounts if abs(a.value) == size and a.roles & _SUMS), best.amount)
    sign = 1 if first.value > 0 else -1
    fields = {"total": _field([best.amount], sign * size, leads and best.is_proven)}
    if tax := best.tax:
        is_confirmed = leads and tax.is_proven
        fields["tax"] = _field(tax.parts, sign * tax.value, is_confirmed)
        if tax.net:
            fields["net"] = _field([tax.net], sign * abs(tax.net.value), is_confirmed)
    return best.amount, fields


def _field(parts: Sequence[Amount], value: Decimal, is_confirmed: bool) -> Field:
    first = parts[0].span.as_field(f"{value:.2f}", is_confirmed=is_confirmed)
    boxes = [part.span.box for part in parts if part.span.row.page.number == first.page]
    text = " + ".join(part.span.text for part in parts)
    return replace(first, text=text, quad=Box.union(boxes).quad)


class _Sums:
    """Signs are left aside: a credit note may print them on some amounts or on all."""

    def __init__(self, amounts: Sequence[Amount], rates: Set[Decimal]) -> None:
        self._amounts, self._rates = amounts, {rate for rate in rates if 0 < rate <= _HIGHEST_RATE}
        self._by_value: dict[Decimal, list[Amount]] = defaultdict(list)
        self._by_role: dict[Role, list[Amount]] = defaultdict(list)
        for amount in amounts:
            self._by_value[abs(amount.value)].append(amount)
            for role in amount.roles:
                self._by_role[role].append(amount)
        self._rated = {
            (abs(net.value), abs(tax.value)): tax
            for net, tax in pairwise(amounts)
            if net.span.row is tax.span.row and self._is_rate_of(abs(tax.value), abs(net.value))
            if percentages_in([tax.span.row]) & self._rates
        }
        """A tax summary's lines, each with its rate, by their net amount and their tax."""

    def totals(self) -> Iterator[_Total]:
        printed = sorted(self._by_value.keys() - {0})
        # A sum under a column of items may have no label, and a label may be misread.
        likely = [v for v in printed if _best(self._by_value[v])[0] or self._change_fits(v)]
        values = sorted({*likely[-_MOST_CANDIDATES:], *printed[-_MOST_UNLABELLED:]})
        taxes = {value: self._tax_in(value) for value in values}
        summed = {v for v in values if self._items_add_up(_best(self._by_value[v])[1])}
        sums = [v for v in values if v in summed or self._has_role(v, _SUMS | {"net"})]
        nets = {v - tax.value for v in sums if (tax := taxes[v]) and tax.value and tax.net}
        for value in values:
            own, tax = self._by_value[value], taxes[value]
            points, amount = _best(own)
            is_repeated = sum(bool(a.roles & (_SUMS | {"cash"})) for a in own) > 1
            proofs = (
                _TAX_ADDS_UP * bool(tax and tax.is_proven and tax.value)
                + _CHANGE_ADDS_UP * self._change_fits(value)
                + _ITEMS_ADD_UP * (value in summed)
                + _REPEATED * is_repeated
            )
            points += (
                proofs + _LARGEST * (value in sums[-1:]) + _IS_NET_OF_ANOTHER * (value in nets)
            )
            is_proven = bool(proofs or (tax and tax.is_proven))
            yield _Total(points + _ROUNDED * self._is_rounded(value), amount, tax, is_proven)

    def _has_role(self, value: Decimal, roles: Set[Role]) -> bool:
        return any(amount.roles & roles for amount in self._by_value.get(value, ()))

    def _change_fits(self, value: Decimal) -> bool:
        changes = (abs(change.value) for change in self._by_role["change"][-_MOST_CANDIDATES:])
        return any(
            self._has_role(value + change, {"cash"})
            or (change and value + change in self._by_value)
            for change in changes
        )

    def _is_rounded(self, value: Decimal) -> bool:
        """Whether it is a till's rounding of another total."""
        near = (value + Decimal(cents) / 100 for cents in range(-4, 5) if cents)
        return not value % _ROUNDING and any(self._has_role(other, _SUMS) for other in near)

    def _items_add_up(self, total: Amount) -> bool:
        """Whether the amounts above it do: in its column, or several in the last item's."""
        earlier = self._amounts[: self._amounts.index(total)][-_MOST_ITEMS:]
        items = [
            a for a in reversed(earlier) if a.is_under_label or not a.roles & (_SUMS | {"net"})
        ]

        def sums_under(anchor: Amount) -> list[Decimal]:
            box = anchor.span.box
            return list(accumulate(a.value for a in items if a.span.box.shared_width(box) > 0))

        return total.value in sums_under(total) or any(
            total.value in sums_under(last)[1:] for last in items[:1]
        )

    def _tax_in(self, total: Decimal) -> _Tax | None:
        def is_possible(value: Decimal) -> bool:
            return value <= _HIGHEST_RATE * (total - value)

        labelled = [a for a in self._by_role["tax"] if is_possible(abs(a.value))][
            -_MOST_CANDIDATES:
        ]
        lines = [amount for amount in labelled if amount.value][-_MOST_TAX_LINES:]
        groups = [
            *((amount,) for amount in labelled if amount.value),
            *(group for size in (2, 3) for group in combinations(lines, size)),
        ]
        found = [self._tax_of(parts, total) for parts in groups]
        proven = [tax for tax in found if tax.is_proven]
        if proven:
            return max(proven, key=lambda tax: (self._is_labelled_net(tax), bool(tax.net)))
        if unlabelled := next(self._taxes_by_rate(total), None):
            return unlabelled
        singles = [tax for tax in found if len(tax.parts) == 1]
        if (summed := self._tax_by_summary(total)) and (summed.is_proven or not singles):
            return summed
        zeros = [self._tax_of((amount,), total) for amount in labelled[:1]]
        return max(singles or zeros, key=lambda tax: tax.value, default=None)

    def _tax_by_summary(self, total: Decimal) -> _Tax | None:
        """What its lines leave of the total is free of tax, and should be printed as well."""
        if not self._rated or (rest := total - sum(map(sum, self._rated))) < 0:
            return None
        return _Tax(tuple(self._rated.values()), None, not rest or rest in self._by_value)

    def _is_labelled_net(self, tax: _Tax) -> bool:
        return bool(tax.net and "net" in tax.net.roles)

    def _tax_of(self, parts: tuple[Amount, ...], total: Decimal) -> _Tax:
        value = _Tax(parts, None, False).value
        # A till's rounding may lie between the sum and the total.
        slacks = range(-4, 5) if self._is_rounded(total) else [0]
        wanted = (total - value + Decimal(cents) / 100 for cents in sorted(slacks, key=abs))
        nets = [net for own in wanted for net in self._by_value.get(own, ()) if net not in parts]
        labelled = [net for net in nets if "net" in net.roles]
        net = next(iter(labelled or (nets if value else ())), None)
        return _Tax(parts, net, bool(net) or (len(parts) == 1 and self._fits_a_rate(value, total)))

    def _fits_a_rate(self, tax: Decimal, total: Decimal) -> bool:
        return self._is_rate_of(tax, total - tax)

    def _is_rate_of(self, tax: Decimal, net: Decimal) -> bool:
        return bool(tax) and any(abs(net * rate - tax) < _CENT for rate in self._rates)

    def _taxes_by_rate(self, total: Decimal) -> Iterator[_Tax]:
        """Without a label, a tax needs both its net amount and its rate on the page."""
        for rate in sorted(self._rates):
            exact = round(total * rate / (1 + rate), 2)
            for value in (exact, exact - Decimal("0.01"), exact + Decimal("0.01")):
                for amount in self._by_value.get(value, ())[:1]:
                    tax = self._tax_of((amount,), total)
                    if tax.net and "other" not in amount.roles and self._fits_a_rate(value, total):
                        yield tax


def _best(own: Sequence[Amount]) -> tuple[float, Amount]:
    """Of the places where a value is printed, the last of those most like a total's."""

    def points(amount: Amount) -> float:
        most = max((_LABELLED.get(role, 0) for role in amount.roles), default=0)
        return most * (_UNDER_LABEL if amount.is_under_label else 1)

    best = max(reversed(own), key=points)
    return points(best), best
