"""The sign of each amount, from its mark, column and section, and from the balances."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from pagelift._core.statements.chain import Step
from pagelift._core.statements.figures import CREDIT_MARKS, DEBIT_MARKS, MINUS, PLUS, Figure
from pagelift._core.statements.ledger import Balance, Posting, Section

_MOST_OPEN = 8  # kinds of amounts whose signs are tried both ways
_MOST_STEPS = 60
_FIRM = 3  # as firmly as a column's heading, or DR and CR, give a sign
_OVERRULING = 0.25  # of the steps, which must add up for such a sign to be turned
_SIDES = {"debit": -1, "credit": 1}
_GUESSED_SIDES = {"left": -1, "right": 1}
# Czech and Slovene banks print D for a credit, beside one of these for a debit.
_OPPOSITES_OF_D = {"MD", "B"}


class _Kind(NamedTuple):
    """Amounts that are printed alike, and so share their sign."""

    column: str
    mark: str
    section: Section


class Signs(NamedTuple):
    shows_debt: bool
    """True if balances are printed as what is owed, as on a card's statement."""
    of_kinds: dict[_Kind, int]
    of_marks: dict[str, int]
    proven: int
    """How many steps from one balance to the next add up with them."""

    def apply(self, postings: Iterable[Posting], balances: Iterable[Balance]) -> None:
        for posting in postings:
            if posting.figure and "amount" not in posting.settled:
                posting.amount = self.of_kinds[_classify(posting)] * posting.figure.size + 0
        for balance in balances:
            balance.value = _sign_balance(balance, self.of_marks, self.shows_debt)


def choose_signs(postings: Sequence[Posting], steps: Sequence[Step], *, is_card: bool) -> Signs:
    """Choose the signs with which most steps add up, and among those what the print suggests."""
    kinds = Counter(_classify(posting) for posting in postings if posting.figure)
    figures = [posting.figure for posting in postings if posting.figure] + [
        step.end.figure for step in steps
    ]
    marks = _interpret_marks(figures)
    sums = [(step, _sum_by_kind(step.postings)) for step in steps[:: 1 + len(steps) // _MOST_STEPS]]
    open_kinds = [kind for kind, _ in kinds.most_common(_MOST_OPEN)]
    choices = []
    for shows_debt in (is_card, not is_card):
        suggested = {kind: _suggest_sign(kind, kinds, marks, shows_debt) for kind in kinds}
        has_firm = any(firmness >= _FIRM for _, firmness in suggested.values())
        changes = [
            (
                _sign_balance(step.end, marks, shows_debt)
                - _sign_balance(step.start, marks, shows_debt),
                sizes,
            )
            for step, sizes in sums
        ]
        for turns in product((1, -1), repeat=len(open_kinds)):
            turned = dict(zip(open_kinds, turns, strict=True))
            signs = {kind: sign * turned.get(kind, 1) for kind, (sign, _) in suggested.items()}
            proven = sum(
                change == sum(signs[kind] * size if kind else size for kind, size in sizes.items())
                for change, sizes in changes
            )
            costs = [suggested[kind][1] for kind, turn in turned.items() if turn < 0]
            overruled = sum(cost >= _FIRM for cost in costs)
            # With the balances' signs, every other could be reversed too, and all would add up.
            if shows_debt != is_card and (overruled or not has_firm):
                continue
            doubt = overruled * _OVERRULING * len(changes) - proven
            cost = sum(costs) + (shows_debt != is_card)
            choices.append((doubt, cost, Signs(shows_debt, signs, marks, proven)))
    best = min(choices, key=lambda choice: choice[:2])[2]
    # Where most amounts have a minus and yet raise the balance, that is a debt without its sign.
    raising = sum(kinds[kind] for kind in kinds if kind.mark == MINUS and best.of_kinds[kind] > 0)
    is_bare = not any(step.end.figure.mark or step.end.is_set for step in steps)
    if 2 * raising > kinds.total() and is_bare and not best.shows_debt:
        reversed_signs = {kind: -sign for kind, sign in best.of_kinds.items()}
        return best._replace(shows_debt=True, of_kinds=reversed_signs)
    return best


def has_printed_sign(posting: Posting) -> bool:
    return _has_known_sign(posting) or posting.column in _GUESSED_SIDES


def _has_known_sign(posting: Posting) -> bool:
    kind = _classify(posting)
    return bool(kind.mark or kind.column in _SIDES or kind.section.side)


def are_signs_open(postings: Sequence[Posting], steps: Sequence[Step]) -> bool:
    """True if all signs may be the reverse, with which everything would add up just as well.

    Amounts without marks or headings get their signs from the balances. That holds only beside a
    running balance that has lost no minus.
    """
    if any(_has_known_sign(posting) or "amount" in posting.settled for posting in postings):
        return False
    ends = [end for step in steps for end in (step.start, step.end)]
    has_lost_minus = any(end.value < 0 and not (end.figure.mark or end.is_set) for end in ends)
    return has_lost_minus or not any(posting.balance for posting in postings)


def _classify(posting: Posting) -> _Kind:
    mark = posting.figure.mark if posting.figure else ""
    return _Kind(posting.column, mark, Section() if posting.column in _SIDES else posting.section)


def _sum_by_kind(postings: Iterable[Posting]) -> dict[_Kind | None, Decimal]:
    """Sum the sizes by kind. Under None are the amounts that the user gave, with their signs."""
    sums: dict[_Kind | None, Decimal] = defaultdict(Decimal)
    for posting in postings:
        if "amount" in posting.settled:
            sums[None] += posting.amount
        elif posting.figure:
            sums[_classify(posting)] += posting.figure.size
    return sums


def _interpret_marks(figures: Iterable[Figure]) -> dict[str, int]:
    signs = dict.fromkeys(DEBIT_MARKS, -1) | dict.fromkeys(CREDIT_MARKS, 1)
    return signs | ({"D": 1} if _OPPOSITES_OF_D & {figure.mark for figure in figures} else {})


def _sign_balance(balance: Balance, marks: dict[str, int], shows_debt: bool) -> Decimal:
    if balance.is_set:
        return balance.value
    size, mark = balance.figure.size, balance.figure.mark
    return size * marks.get(mark, -1 if (mark == MINUS) != shows_debt else 1) + 0


def _suggest_sign(
    kind: _Kind, kinds: Counter[_Kind], marks: dict[str, int], shows_debt: bool
) -> tuple[int, float]:
    """Return the sign that the print suggests, and how firmly it does."""
    plain = -1 if shows_debt else 1
    beside = {
        other.mark
        for other in kinds
        if (other.column, other.section.title) == (kind.column, kind.section.title)
    } - {kind.mark}
    if kind.mark in marks:
        return marks[kind.mark], _FIRM
    if kind.column in _SIDES:
        # Among unmarked debits, one with a minus is a reversal.
        is_reversal = kind.mark == MINUS and (
            kind.column == "credit" or kinds[kind._replace(mark="")] > kinds[kind]
        )
        return _SIDES[kind.column] * (-1 if is_reversal else 1), _FIRM
    if kind.column in _GUESSED_SIDES and not kind.mark:
        return _GUESSED_SIDES[kind.column], 0.5
    if kind.mark == MINUS:
        return -plain, 2
    if kind.mark == PLUS:
        return 1, 2
    if kind.section.side and all(kinds[kind] > kinds[kind._replace(mark=mark)] for mark in beside):
        return kind.section.side, 1  # a few marked ones among them are reversals, or specks
    # Where only one side is marked, the unmarked amounts are the other.
    if len(others := {marks.get(mark, -plain if mark == MINUS else 1) for mark in beside}) == 1:
        return -others.pop(), 2
    return (kind.section.side, 1) if kind.section.side else (plain, 0.1)
