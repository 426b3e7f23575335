"""Putting right what the balances prove to be misread, and marking what they leave open."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, pairwise
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from pagelift._core.document.redaction import BLACKED_OUT
from pagelift._core.statements.chain import Step
from pagelift._core.statements.figures import MINUS
from pagelift._core.statements.ledger import Balance, Posting
from pagelift._core.statements.signs import has_printed_sign

_MOST_UNSIGNED = 10  # entries in a step, for every choice of their signs to be tried
# How unlikely each is, beside the others.
_LOST_MINUS, _STRAY_MINUS, _UNEXPLAINED = 1.0, 2.1, 4.0
_Path = tuple[int, "_Path | None"]
_MOST_RIVALS = 30
_FEW = 3  # entries in a step that fails; of more, only the unsure ones are marked


def mend(steps: Sequence[Step]) -> None:
    _restore_signs(steps)
    for before, after in pairwise(steps):
        if before.shortfall and before.shortfall == -after.shortfall:
            _mend_balance(before, after)
    for step in steps:
        if step.shortfall:
            _drop_stray(step)
        if step.shortfall:
            _turn_signs(step)
        if step.shortfall:
            _take_rivals(step)
    is_sound = [not step.shortfall for step in steps]
    for index, step in enumerate(steps):
        if step.shortfall:
            has_start = any(is_sound[:index][-1:]) or not step.start.figure.is_unsure
            has_end = any(is_sound[index + 1 : index + 2]) or not step.end.figure.is_unsure
            _mend_figure(step, has_start=has_start, has_end=has_end)


def mark(step: Step) -> None:
    """Mark the amounts that may keep a step from adding up."""
    postings = [posting for posting in step.postings if "amount" not in posting.settled]
    unsure = [posting for posting in postings if not posting.figure or posting.figure.is_unsure]
    for posting in postings if len(postings) <= _FEW else unsure:
        posting.doubts.add("amount")


def _restore_signs(steps: Sequence[Step]) -> None:
    """Restore the minus that a scan lost on any number of balances, with the fewest slips."""
    if not any(step.shortfall for step in steps):
        return
    # For either sign of the latest balance, the least cost and the signs that lead there.
    best: dict[int, tuple[float, _Path]] = {
        n: (_rate_turn(steps[0].start, n), (n, None)) for n in (1, -1)
    }
    for step in steps:
        best = {
            end: min(
                (
                    (cost + _rate_misfit(step, start, end) + _rate_turn(step.end, end), (end, path))
                    for start, (cost, path) in best.items()
                ),
                key=itemgetter(0),
            )
            for end in (1, -1)
        }
    path: _Path | None = min(best.values(), key=itemgetter(0))[1]
    for balance in [*(step.end for step in reversed(steps)), steps[0].start]:
        assert path
        balance.value, path = path[0] * balance.value + 0, path[1]


def _rate_turn(balance: Balance, sign: int) -> float:
    if sign > 0:
        return 0
    is_fixed = balance.is_set or balance.figure.mark not in ("", MINUS)
    return math.inf if is_fixed else _STRAY_MINUS if balance.figure.mark else _LOST_MINUS


def _rate_misfit(step: Step, start: int, end: int) -> float:
    change = end * step.end.value - start * step.start.value
    total = sum(posting.amount for posting in step.postings)
    if change == total:
        return 0
    if len(step.postings) == 1 and change == -total:
        is_firm = has_printed_sign(step.postings[0]) and not _has_loose_minus(step.postings[0])
        return _STRAY_MINUS if is_firm else _LOST_MINUS / 2
    return _UNEXPLAINED


def _mend_balance(before: Step, after: Step) -> None:
    """Set a balance to what the steps on both sides say it is, leaving the amounts alone."""
    balance, value = before.end, before.end.value - before.shortfall
    if not balance.is_set:
        for posting in () if _may_be(balance, value) else before.postings[-1:]:
            posting.doubts |= {"balance"} if posting.balance else set()
        balance.value = value


def _may_be(balance: Balance, value: Decimal) -> bool:
    return (
        balance.figure.is_unsure and _count_slips(balance.value, value) <= 2 and not balance.is_set
    )


def _drop_stray(step: Step) -> None:
    """Drop an undated figure without which the step adds up: it was a total or other print."""
    shortfall = step.shortfall
    strays = [
        posting
        for posting in step.postings
        if not (posting.days or posting.settled or posting.balance)
    ]
    for posting in [posting for posting in strays if posting.amount == -shortfall][:1]:
        posting.amount = Decimal()


def _turn_signs(step: Step) -> None:
    """Turn some signs if just one choice makes the step add up.

    A bank may print no signs beside a running balance, a scan may lose a minus, and a speck may
    look like one.
    """
    postings = [
        posting for posting in step.postings if "amount" not in posting.settled and posting.amount
    ]
    is_alone = len(step.postings) == 1
    unsigned = [posting for posting in postings if is_alone or not has_printed_sign(posting)]
    loose = list(filter(_has_loose_minus, postings))
    for suspects in (unsigned, loose):
        for posting in _find_turns(suspects, step.shortfall):
            posting.amount = -posting.amount
            is_open = not has_printed_sign(posting) or (is_alone and posting in loose)
            if not is_open or len(suspects) > _MOST_UNSIGNED:
                posting.doubts.add("amount")


def _find_turns(suspects: Sequence[Posting], shortfall: Decimal) -> Sequence[Posting]:
    """Return the only choice of postings whose reversal makes up the shortfall, or else none."""
    most = len(suspects) if len(suspects) <= _MOST_UNSIGNED else 1
    fitting = [
        turned
        for count in range(1, most + 1)
        for turned in combinations(suspects, count)
        if -2 * sum(posting.amount for posting in turned) == shortfall
    ]
    return fitting[0] if shortfall and len(fitting) == 1 else ()


def _has_loose_minus(posting: Posting) -> bool:
    return bool(posting.figure and posting.figure.has_loose_minus)


def _take_rivals(step: Step) -> None:
    """Take other readings of one or two amounts, if just those make the step add up."""
    ends = (step.start.figure, step.end.figure)
    if any(abs(rival - end.size) == abs(step.shortfall) for end in ends for rival in end.rivals):
        return  # it may as well be a balance that was misread
    changes = [
        (posting, rival.copy_sign(posting.amount) - posting.amount)
        for posting in step.postings
        if posting.figure and "amount" not in posting.settled
        for rival in posting.figure.rivals
    ][:_MOST_RIVALS]
    choices = (choice for count in (1, 2) for choice in combinations(changes, count))
    shortfall = step.shortfall
    fitting = [choice for choice in map(dict, choices) if sum(choice.values()) == shortfall]
    for posting, change in (
        fitting[0].items() if fitting and fitting.count(fitting[0]) == len(fitting) else ()
    ):
        posting.amount += change
        posting.doubts.add("amount")


def _mend_figure(step: Step, *, has_start: bool, has_end: bool) -> None:
    """Mend a step's one unsure figure. `has_start` and `has_end` say which balances are certain."""
    shortfall = step.shortfall
    if not step.postings:
        if has_start and _may_be(step.end, step.start.value):
            step.end.value = step.start.value
        elif has_end and _may_be(step.start, step.end.value):
            step.start.value = step.end.value
        return
    # Among several entries, one slip could be made to hide another.
    posting, *others = step.postings
    if has_start and has_end and not others and _is_suspect(posting, shortfall):
        posting.amount += shortfall
        posting.doubts.add("amount")


def _is_suspect(posting: Posting, shortfall: Decimal) -> bool:
    if not (figure := posting.figure):
        is_hidden = BLACKED_OUT in posting.description
        return bool(posting.balance) and not is_hidden and "amount" not in posting.settled
    slips = _count_slips(posting.amount, posting.amount + shortfall)
    return (
        "amount" not in posting.settled and figure.is_unsure and slips <= 1 + 2 * figure.is_doubtful
    )


def _count_slips(read: Decimal, meant: Decimal) -> int:
    return Levenshtein.distance(f"{abs(read):.2f}", f"{abs(meant):.2f}")
