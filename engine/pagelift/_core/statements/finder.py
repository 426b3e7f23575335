"""A document's statement: its entries, and one verdict on all its pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile

from pagelift._core.document.page import Page
from pagelift._core.document.redaction import BLACKED_OUT, without_hidden_fields
from pagelift._core.errors import Code, Problem
from pagelift._core.statements.account import Account, find_account
from pagelift._core.statements.chain import (
    Chain,
    Step,
    balances_in,
    build_chain,
    find_first_days,
    find_unlabelled_ends,
    split_into_steps,
)
from pagelift._core.statements.corrections import (
    Particular,
    apply_corrections,
    make_given_balance,
    read_particulars,
)
from pagelift._core.statements.dating import date_entries, is_chronological
from pagelift._core.statements.ledger import Balance, LedgerPage, Posting
from pagelift._core.statements.ledger_reader import LedgerReader
from pagelift._core.statements.mending import mark, mend
from pagelift._core.statements.page_faults import (
    drop_doubled_pages,
    find_missing_pages,
    find_open_ends,
    sort_pages,
)
from pagelift._core.statements.signs import Signs, are_signs_open, choose_signs, has_printed_sign
from pagelift._core.statements.statement import Entry, Statement

_PAGES_WITH_ACCOUNT = 3


@dataclass
class _Reading:
    """All that is kept of the pages."""

    ledgers: list[LedgerPage] = field(default_factory=list)
    account: Account = field(default_factory=Account)
    given: dict[Particular, str] = field(default_factory=dict)
    checked: set[int] = field(default_factory=set)
    is_redacted: bool = False
    """If so, no figure is worked out from others, since it may be one that was blacked out."""


def find_statement(pages: Iterable[Page]) -> Statement | None:
    """Return the statement, or None if no dated amounts are listed. It holds one page at a time."""
    read = _read(pages)
    ledgers, faults = drop_doubled_pages(read.ledgers)
    if not any(posting.days and posting.figure for page in ledgers for posting in page.postings):
        return None
    is_rising = _give_signs(ledgers, read.account, read.given)
    ordered = sort_pages(ledgers, is_chronological=is_rising)
    if ordered != ledgers:
        numbers = ", ".join(str(page.number) for page in ordered)
        faults.append(Problem(Code.STATEMENT_PAGES_SWAPPED, {"pages": numbers}))
    date_entries(ordered, read.account.date_order)
    chain = find_unlabelled_ends(_build_corrected_chain(ordered, read.given, is_rising))
    faults += _check(chain, ordered, may_reckon=not read.is_redacted)
    ends = list(find_open_ends(ordered, balances_in(chain)))
    opening = _reckon_end(chain, 1, may_reckon=not read.is_redacted)
    printed = ordered[0].printed_number
    openings = find_first_days(chain, opening, is_first_page=not printed or printed.place == 1)
    return Statement(
        entries=tuple(
            _to_entry(posting, openings.get(posting), is_checked=page.number in read.checked)
            for page in ordered
            for posting in page.postings
            if posting.is_entry
        ),
        opening=opening,
        closing=_reckon_end(chain[::-1], -1, may_reckon=not read.is_redacted),
        adds_up=False if faults else (_is_covered(chain, ordered) and not ends) or None,
        faults=(*faults, *ends),
        currency=read.account.currency,
        account=read.account.number,
        bank=read.account.bank,
        is_card=read.account.is_card and not _has_running_balance(ordered),
    )


def _read(pages: Iterable[Page]) -> _Reading:
    reader, read = LedgerReader(), _Reading()
    for page in pages:
        page = without_hidden_fields(page) if page.redactions else page
        read.ledgers.append(reader.read(page))
        apply_corrections(read.ledgers[-1], page)
        read.given |= read_particulars(page)
        read.checked |= {page.number} if page.checked else set()
        read.is_redacted |= bool(page.redactions)
        if len(read.ledgers) <= _PAGES_WITH_ACCOUNT:
            found = find_account([row.text for row in reader.other_rows])
            read.account = read.account.fill_from(found)
    given = Account(number=read.given.get("account"), currency=read.given.get("currency"))
    read.account = given.fill_from(read.account)
    return read


def _check(chain: Chain, pages: Sequence[LedgerPage], *, may_reckon: bool) -> list[Problem]:
    """Mend and mark the entries, and return why they do not add up."""
    steps = list(split_into_steps(chain))
    mend(steps, may_reckon=may_reckon)
    missing = list(find_missing_pages(pages, steps))
    _mark_amounts(chain, steps, has_gaps=bool(missing))
    if missing or not (failing := [step.shortfall for step in steps if step.shortfall]):
        return missing
    difference = f"{abs(sum(failing) or failing[0]):.2f}" if may_reckon else BLACKED_OUT
    return [Problem(Code.STATEMENT_UNBALANCED, {"difference": difference})]


def _has_running_balance(pages: Sequence[LedgerPage]) -> bool:
    """True if an entry has a balance, which tells an account with an overdraft from a card."""
    return any(posting.balance for page in pages for posting in page.postings)


def _build_corrected_chain(
    pages: Sequence[LedgerPage], given: dict[Particular, str], is_rising: bool
) -> Chain:
    """Build the chain, with a balance that the user gave in place of those printed at that end."""
    chain = build_chain(pages, is_chronological=is_rising)
    places = [index for index, item in enumerate(chain) if isinstance(item, Posting)]
    if value := given.get("closing"):
        last = chain[places[-1]]
        running = [last.balance] if isinstance(last, Posting) and last.balance else []
        chain[places[-1] + 1 :] = [*running, make_given_balance("closing", value, pages[-1].number)]
    if value := given.get("opening"):
        chain[: places[0]] = [make_given_balance("opening", value, pages[0].number)]
    return chain


def _give_signs(
    pages: Sequence[LedgerPage], account: Account, given: dict[Particular, str]
) -> bool:
    """Sign the amounts and balances. Return whether the entries run from earliest to latest."""
    date_entries(pages, account.date_order)
    postings = [posting for page in pages for posting in page.postings]
    is_rising = is_chronological([posting.day for posting in postings if posting.day])
    for posting in postings:
        posting.doubts.discard("date")
    is_card = account.is_card and not _has_running_balance(pages)

    def try_order(is_rising: bool) -> tuple[Signs, bool]:
        steps = list(split_into_steps(_build_corrected_chain(pages, given, is_rising)))
        return choose_signs(postings, steps, is_card=is_card), is_rising

    signs, is_rising = max(
        map(try_order, (is_rising, not is_rising)), key=lambda choice: choice[0].proven
    )
    printed = [item for page in pages for item in page.items if isinstance(item, Balance)]
    signs.apply(postings, [*printed, *(posting.balance for posting in postings if posting.balance)])
    return is_rising


def _mark_amounts(chain: Chain, steps: Sequence[Step], *, has_gaps: bool) -> None:
    """Mark the amounts that may be wrong. What adds up is right, however faint its print."""
    proven = {posting for step in steps if not step.shortfall for posting in step.postings}
    postings = [item for item in chain if isinstance(item, Posting)]
    has_signs = any(map(has_printed_sign, postings))
    if steps and are_signs_open(postings, steps):
        proven, has_signs = set(), False
    for posting in postings:
        if posting not in proven and (
            not posting.figure or posting.figure.is_doubtful or not has_signs
        ):
            posting.doubts.add("amount")
    for step in steps:
        if step.shortfall and not (has_gaps and step.start.page != step.end.page):
            mark(step)


def _reckon_end(chain: Chain, direction: int, *, may_reckon: bool) -> Decimal | None:
    """Return the balance at the chain's start, reckoned back from the first that is printed."""
    before = list(takewhile(lambda item: isinstance(item, Posting), chain))
    if before and not may_reckon:
        return None
    passed = sum(item.amount for item in before if isinstance(item, Posting))
    return next((balance.value - direction * passed for balance in balances_in(chain)), None)


def _is_covered(chain: Chain, pages: Sequence[LedgerPage]) -> bool:
    """True if balances stand around all entries, but for a first one that has its own."""
    last = chain[-1]
    if isinstance(last, Posting) or not balances_in(chain[:2]) or len(balances_in(chain)) < 2:
        return False
    later = (page for page in pages if page.number >= last.page)
    return last.kind != "running" or not any(page.may_hide_entries for page in later)


def _to_entry(posting: Posting, opening: Decimal | None, *, is_checked: bool) -> Entry:
    return Entry(
        date=posting.day,
        description=posting.description,
        amount=posting.amount,
        balance=posting.balance.value if posting.balance else None,
        opening=opening,
        page=posting.page,
        box=posting.box,
        amount_box=posting.amount_box,
        doubts=frozenset() if is_checked else frozenset(posting.doubts - posting.settled),
    )
