"""A statement as steps, each from one printed balance over some entries to the next."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from pagelift._core.statements.ledger import Balance, BalanceKind, LedgerPage, Posting

Chain = list[Posting | Balance]
_ENDS: tuple[tuple[int, BalanceKind], ...] = (1, "opening"), (-1, "closing")


class Step(NamedTuple):
    start: Balance
    postings: Sequence[Posting]
    end: Balance

    @property
    def total(self) -> Decimal:
        return sum((posting.amount for posting in self.postings), Decimal())

    @property
    def shortfall(self) -> Decimal:
        """The amount that the step's entries lack to reach its end."""
        return self.end.value - self.start.value - self.total


def build_chain(pages: Sequence[LedgerPage], *, is_chronological: bool) -> Chain:
    """Put postings and balances in order of time. A summary's balances go to the chain's ends."""
    chain: Chain = []
    openings: list[Balance] = []
    closings: list[Balance] = []
    left = sum(len(page.postings) for page in pages)
    for page in pages:
        has_entries = has_balance = False
        head = list(takewhile(lambda item: isinstance(item, Balance), page.items))
        has_summary = any(isinstance(item, Balance) and item.kind == "closing" for item in head)
        for item in page.items:
            if isinstance(item, Posting):
                pair: Chain = [item, item.balance] if item.balance else [item]
                chain += pair if is_chronological else pair[::-1]
                has_entries, left = True, left - 1
            elif (
                item.kind == "opening" and openings and item.figure.size == openings[0].figure.size
            ):
                continue
            elif (item.kind == "opening" and not (is_chronological and openings and left)) or (
                item.kind == "carried" and has_summary and not (chain or openings)
            ):
                openings.append(item)
            elif item.kind == "closing" and not (is_chronological and has_entries):
                closings.append(item)
            elif item.kind == "carried" and has_balance and not has_entries and not closings:
                closings.append(item)  # the second of "Balance on 1 May" and "Balance on 31 May"
            else:
                if item.kind == "opening" and closings and closings[-1].page != page.number:
                    chain.append(closings[-1])  # the file goes on with the next month's statement
                    closings.clear()
                chain.append(item)
                has_balance = True
    return [*openings[:1], *(chain if is_chronological else chain[::-1]), *closings[-1:]]


def find_unlabelled_ends(chain: Chain) -> Chain:
    """Return the chain with an undated first or last figure as a balance, if the rest adds up."""
    for direction, kind in _ENDS:
        end, *inner = chain[::direction]
        passed = [item for item in takewhile(_is_posting, inner) if isinstance(item, Posting)]
        if isinstance(end, Posting) and end.figure and not end.days and inner[len(passed) :]:
            nearest = balances_in(inner)[0]
            value = nearest.value - direction * sum(posting.amount for posting in passed)
            if abs(value) == end.figure.size and nearest is not end.balance:
                end.amount = Decimal()
                chain = [Balance(kind, end.figure, end.page, value), *inner][::direction]
    return chain


def _is_posting(item: Posting | Balance) -> bool:
    return isinstance(item, Posting)


def split_into_steps(chain: Chain) -> Iterator[Step]:
    start, postings = None, []
    for item in chain:
        if isinstance(item, Posting):
            postings.append(item)
            continue
        if start:
            yield Step(start, postings, item)
        start, postings = item, []


def find_first_days(
    chain: Chain, opening: Decimal | None, *, is_first_page: bool
) -> dict[Posting, Decimal | None]:
    """Return the postings of each statement's first day, each with that statement's opening.

    A chain may hold several statements. It may also begin on a later page, with no first day.
    """
    statements: list[tuple[Balance | None, list[Posting]]] = [(None, [])]
    for item in chain:
        if isinstance(item, Posting):
            statements[-1][1].append(item)
        elif item.kind == "opening":
            statements.append((item, []))
    found = {}
    for start, postings in statements:
        first = min((posting.day for posting in postings if posting.day), default=None)
        for posting in (posting for posting in postings if posting.day == first):
            if start or (is_first_page and not posting.is_past_first_day):
                found[posting] = start.value if start else opening
    return found


def balances_in(chain: Chain) -> list[Balance]:
    return [item for item in chain if isinstance(item, Balance)]
