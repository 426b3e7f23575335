"""The least change to a step's amounts that makes it add up.

A cost says how unlikely a misreading is, beside the others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pagelift._core.statements.chain import Step
from pagelift._core.statements.figures import Figure
from pagelift._core.statements.ledger import Posting
from pagelift._core.statements.signs import has_printed_sign

LOST_MINUS, STRAY_MINUS, UNEXPLAINED = 1.0, 2.1, 6.0
_UNSIGNED, _UNREAD, _OTHER_READING = 0.5, 2.0, 2.6
_DOUBTFUL_SLIP, _UNSURE_SLIP = 1.0, 1.8  # for each digit
_LEAD = 0.5  # over the next remedy, for one to be taken
_SLIPS = 1, 2, 2  # in halves, for a digit that is lost, added or mistaken
_MOST_UNSIGNED = 10  # entries in a step, for every choice of their signs to be tried
_MOST_PAIRED = 30
FEW = 3  # entries in a step


class Change(NamedTuple):
    posting: Posting
    amount: Decimal
    cost: float
    is_marked: bool = True


class Remedy(NamedTuple):
    changes: Sequence[Change] = ()
    is_reckoned: bool = False
    """True if an amount is whatever the balances leave, so that they prove none of the others."""

    @property
    def cost(self) -> float:
        return sum(change.cost for change in self.changes)

    @property
    def gain(self) -> Decimal:
        return sum((change.amount - change.posting.amount for change in self.changes), Decimal())


class Remedies:
    """The ways in which one step's amounts may have been misread."""

    def __init__(self, step: Step, *, may_reckon: bool) -> None:
        self.total = step.total
        self._postings = [posting for posting in step.postings if "amount" not in posting.settled]
        self._is_alone = len(step.postings) == 1
        # Among many entries, one slip could be made to hide another, or a lost row.
        is_short = len(step.postings) <= FEW and any(p.balance for p in step.postings)
        self._may_reckon = may_reckon and (self._is_alone or is_short)

    def find(self, total: Decimal) -> Remedy | None:
        """Return the remedy that gives the step this total, unless another is about as likely."""
        if not (shortfall := total - self.total):
            return Remedy()
        fitting = self._by_gain.get(shortfall) or list(self._reckon(shortfall))
        least = min((remedy.cost for remedy in fitting), default=0)
        likeliest = [remedy for remedy in fitting if remedy.cost < least + _LEAD]
        return likeliest[0] if len(likeliest) == 1 else None

    @cached_property
    def _by_gain(self) -> dict[Decimal, list[Remedy]]:
        """The remedies by what they add: two of the changes at most, or any unprinted signs."""
        changes = [change for posting in self._postings for change in self._list_changes(posting)]
        unsigned = [change for change in changes if change.cost <= _UNSIGNED]
        others = [change for change in changes if change.cost > _UNSIGNED]
        if len(unsigned) > _MOST_UNSIGNED:  # of so many, some would fit by chance
            changes, unsigned = [change._replace(is_marked=True) for change in changes], []
        likeliest = sorted(others, key=lambda change: change.cost)[:_MOST_PAIRED]
        choices = [
            *combinations(changes, 1),
            *combinations([*unsigned, *likeliest], 2),
            *(turns for n in range(3, len(unsigned) + 1) for turns in combinations(unsigned, n)),
        ]
        found = defaultdict(list)
        for choice in choices:
            if len({change.posting for change in choice}) == len(choice):
                remedy = Remedy(choice)
                found[remedy.gain].append(remedy)
        return found

    def _list_changes(self, posting: Posting) -> Iterator[Change]:
        """Yield the amount as no entry at all, with the other sign, and as its other readings."""
        if not (posting.figure and posting.amount):
            return
        if not (posting.days or posting.settled or posting.balance):
            yield Change(posting, Decimal(), LOST_MINUS, is_marked=False)  # a total or other print
        turn = self._turn_sign(posting)
        if turn:
            yield turn
        for rival in sorted(posting.figure.rivals):
            yield Change(posting, rival.copy_sign(posting.amount), _OTHER_READING)
            if turn:
                yield Change(posting, rival.copy_sign(turn.amount), _OTHER_READING + turn.cost)

    def _turn_sign(self, posting: Posting) -> Change | None:
        """Return the amount with the other sign, unless its sign is beyond doubt.

        A bank may print no signs, a scan may lose a minus, and a speck may look like one.
        """
        figure, turned = posting.figure, -posting.amount
        if not (figure and has_printed_sign(posting)):
            return Change(posting, turned, _UNSIGNED / len(self._postings), is_marked=False)
        if figure.has_loose_minus:
            cost = _UNSIGNED if self._is_alone else LOST_MINUS
            return Change(posting, turned, cost, is_marked=not self._is_alone)
        may_turn = self._is_alone or figure.is_doubtful
        return Change(posting, turned, STRAY_MINUS) if may_turn else None

    def _reckon(self, shortfall: Decimal) -> Iterator[Remedy]:
        """Yield a remedy for each unread or unsure amount that the shortfall may belong to."""
        for posting in self._postings if self._may_reckon else ():
            amount = posting.amount + shortfall
            cost = rate_misreading(posting.figure, amount) if posting.figure else _UNREAD
            if cost < UNEXPLAINED:
                is_entry = bool(amount)  # other print may have been taken for an amount
                yield Remedy([Change(posting, amount, cost, is_entry)], is_reckoned=is_entry)


def rate_misreading(figure: Figure, value: Decimal) -> float:
    """Return the cost of taking the figure's digits for those of `value`."""
    if abs(value) == figure.size:
        return 0
    if abs(value) in figure.rivals:
        return _OTHER_READING
    if not figure.is_unsure:
        return UNEXPLAINED
    read, meant = (f"{size.scaleb(2):.0f}" for size in (figure.size, abs(value)))
    slips = Levenshtein.distance(read, meant, weights=_SLIPS) / 2
    each = _DOUBTFUL_SLIP if figure.is_doubtful else _UNSURE_SLIP
    return min(UNEXPLAINED, _OTHER_READING + slips * each)
