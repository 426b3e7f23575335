"""Putting right what the balances prove to be misread, and marking what they leave open.

Each balance may be what was read, another reading, or what the entries beside it lead to. Of all
paths through those values, the one that takes the fewest and likeliest misreadings is chosen.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from pagelift._core.statements.chain import Step
from pagelift._core.statements.figures import MINUS
from pagelift._core.statements.ledger import Balance
from pagelift._core.statements.remedies import (
    FEW,
    LOST_MINUS,
    STRAY_MINUS,
    UNEXPLAINED,
    Remedies,
    Remedy,
    rate_misreading,
)

_WRONG_BALANCE = UNEXPLAINED + 0.5  # more than one step that fails, and less than two
_PRECEDENCE = 0.01  # where either will do, a balance is taken for misread before an amount
_MOST_PATHS = 6
_COST = attrgetter("cost")


class _Path(NamedTuple):
    """The values of the balances so far, from the latest back."""

    cost: float
    value: Decimal
    remedy: Remedy | None = None
    """What the step that ends with this value needs, or None if nothing explains it."""
    earlier: "_Path | None" = None

    def extend(self, remedies: Remedies, value: Decimal, cost: float) -> "_Path":
        """Go one step further, to a value that has this cost of its own."""
        remedy = remedies.find(value - self.value)
        cost += remedy.cost if remedy else UNEXPLAINED
        return _Path(self.cost + cost, value, remedy, self)

    def unwind(self) -> list["_Path"]:
        """Return the path up to each of its balances, from the first on."""
        nodes = [self]
        while earlier := nodes[-1].earlier:
            nodes.append(earlier)
        return nodes[::-1]


def mend(steps: Sequence[Step], *, may_reckon: bool) -> None:
    """Mend consecutive steps. Unless `may_reckon`, an amount becomes only what it was read as."""
    if not any(step.shortfall for step in steps):
        return
    nodes = _find_likeliest_path(steps, may_reckon).unwind()
    balances = [steps[0].start, *(step.end for step in steps)]
    kept = [n for n, node in enumerate(nodes) if abs(node.value) == abs(balances[n].value)] or [0]
    for index, (balance, node) in enumerate(zip(balances, nodes, strict=True)):
        # Entries would go unchecked if they alone gave the balance at an end.
        if any(step.postings for step in (*steps[index : kept[0]], *steps[kept[-1] : index])):
            continue
        if _rate_balance(balance, node.value) == _WRONG_BALANCE:
            for posting in steps[index - 1].postings[-1:]:
                posting.doubts |= {"balance"} if posting.balance is balance else set()
        balance.value = node.value
    for step, node in zip(steps, nodes[1:], strict=True):
        if node.remedy and node.remedy.gain == step.shortfall:
            _apply(node.remedy, step)


def mark(step: Step) -> None:
    """Mark the amounts that a step leaves in doubt: all of a few, or else the unsure ones."""
    postings = [posting for posting in step.postings if "amount" not in posting.settled]
    unsure = [posting for posting in postings if not posting.figure or posting.figure.is_unsure]
    for posting in postings if len(postings) <= FEW else unsure:
        posting.doubts.add("amount")


def _find_likeliest_path(steps: Sequence[Step], may_reckon: bool) -> _Path:
    first = steps[0]
    reckoned = [first.end.value - first.total]
    paths = [_Path(cost, value) for value, cost in _list_values(first.start, reckoned)]
    for step, following in zip_longest(steps, steps[1:]):
        remedies = Remedies(step, may_reckon=may_reckon)
        reckoned = [path.value + remedies.total for path in paths]
        reckoned += [following.end.value - following.total] if following else []
        longer = (
            min((path.extend(remedies, value, cost) for path in paths), key=_COST)
            for value, cost in _list_values(step.end, reckoned)
        )
        paths = sorted(longer, key=_COST)[:_MOST_PATHS]
    return paths[0]


def _list_values(balance: Balance, reckoned: Iterable[Decimal]) -> Iterator[tuple[Decimal, float]]:
    """Yield what the balance may be, each with its cost."""
    sizes = balance.value, *sorted(balance.figure.rivals)
    read = (sign * size + 0 for size in sizes for sign in (1, -1))
    for value in dict.fromkeys([*read, *reckoned]):
        if value == balance.value or not balance.is_set:
            yield value, _rate_balance(balance, value)


def _rate_balance(balance: Balance, value: Decimal) -> float:
    """Return the cost of taking the balance for `value`."""
    if value == balance.value:
        return 0
    cost = rate_misreading(balance.figure, value)
    if value * balance.value < 0:
        cost += {"": LOST_MINUS, MINUS: STRAY_MINUS}.get(balance.figure.mark, UNEXPLAINED)
    return cost - _PRECEDENCE if cost < UNEXPLAINED else _WRONG_BALANCE


def _apply(remedy: Remedy, step: Step) -> None:
    if remedy.is_reckoned:
        mark(step)
    for posting, amount, _, is_marked in remedy.changes:
        posting.amount = amount
        posting.doubts |= {"amount"} if is_marked else set()
