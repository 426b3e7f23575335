"""Full dates for the entries: the order of day and month, the year, and dates carried down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from pagelift._core.document.page import DateOrder
from pagelift._core.statements.days import LEAP_YEAR, PrintedDay
from pagelift._core.statements.ledger import Balance, LedgerPage, Posting

_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
_GRACE = timedelta(7)  # a card's purchase is dated some days before the period that bills it
_TEN_DAYS, _MONTH = timedelta(10), timedelta(31)
_LONGEST_PERIOD = timedelta(370)


class _Period(NamedTuple):
    first: date
    last: date
    is_printed: bool
    """False if it only spans the latest dates beside the entries, such as the statement's own."""
    is_guess: bool = False
    """True if other dates there lie in other years, or all may be misread."""

    def distance(self, day: date) -> timedelta:
        """Return how far outside a day lies.

        A later one counts more: statements tell of the past.
        """
        return max(timedelta(), self.first - day, 3 * (day - self.last))

    def holds(self, day: date) -> bool:
        has_begun = not self.is_printed or self.first - _GRACE <= day
        return has_begun and (self.first == self.last or day <= self.last + _GRACE)


def date_entries(pages: Sequence[LedgerPage], usual: DateOrder | None) -> None:
    """Give each posting its date.

    `usual` is the country's order, which decides if nothing else does.
    """
    postings = [posting for page in pages for posting in page.postings]
    tried = {order: list(_read_printed_days(pages, order)) for order in _ORDERS}
    misfit = {order: _measure_misfit(pages, tried[order], order) for order in _ORDERS}
    has_points = any("." in posting.days[0].text for posting in postings if posting.days)
    usual = "day-first" if has_points else usual
    order = min(_ORDERS, key=lambda candidate: (misfit[candidate], candidate != usual))
    days = [day for day, _ in tried[order]]
    is_guess = len(set(misfit.values())) == 1 and not usual
    is_rising = is_chronological([day for day in days if day])
    # A bank that repeats a day's date prints one for every entry.
    places = (
        (day, posting.page, posting.section) for day, posting in zip(days, postings, strict=True)
    )
    repeats = any(a[0] and a == b for a, b in pairwise(places))
    shifted = {posting for page in pages for posting in _find_shifted(page.postings)}
    last: date | None = None
    is_last_sound = False
    for index, (posting, (day, period)) in enumerate(zip(postings, tried[order], strict=True)):
        if posting.days:
            before, after = _find_neighbours(postings, days, index)
            low, high = (before, after) if is_rising else (after, before)
            last, is_last_sound = _check_date(posting, day, order, period, low, high)
            last = last or before
            is_last_sound &= posting.days[0].has_year or not (period and period.is_guess)
            is_last_sound &= (
                not is_guess or len({tried[candidate][index][0] for candidate in _ORDERS}) == 1
            )
        elif index and posting.section != postings[index - 1].section:
            is_last_sound = False  # no date is carried into another section
        if "date" in posting.settled:
            last, is_last_sound = posting.day, True
        posting.day = last
        posting.is_past_first_day = bool(
            last and period and period.is_printed and last > period.first
        )
        if not (last and is_last_sound and (posting.days or not repeats)) or posting in shifted:
            posting.doubts.add("date")


def _find_shifted(postings: Sequence[Posting]) -> Sequence[Posting]:
    """Return the entries between a lone amount and a lone date, which a curl may put a row off."""
    undated = [n for n, posting in enumerate(postings) if posting.figure and not posting.days]
    bare = [n for n, posting in enumerate(postings) if posting.days and not posting.figure]
    pairs = (sorted((a, b)) for a in undated for b in bare)
    first, last = min(pairs, key=lambda pair: pair[1] - pair[0], default=(0, -1))
    return postings[first : last + 1]


def is_chronological(days: Sequence[date]) -> bool:
    """True unless the latest entries come first."""
    return sum((a < b) - (a > b) for a, b in pairwise(days)) >= 0


def _read_printed_days(
    pages: Sequence[LedgerPage], order: DateOrder
) -> Iterator[tuple[date | None, _Period | None]]:
    periods = [_find_period(page, order) for page in pages]
    printed = [stated for stated in periods if stated and stated.is_printed]
    period = next(filter(None, printed or periods), None)
    for page, found in zip(pages, periods, strict=True):
        begins = any(isinstance(item, Balance) and item.kind == "opening" for item in page.items)
        period = found if found and (found.is_printed or (begins and not printed)) else period
        for posting in page.postings:
            yield (_complete_date(posting.days[0], order, period) if posting.days else None), period


def _find_period(page: LedgerPage, order: DateOrder) -> _Period | None:
    """Return the period: two dates in a row that span most entries, or else the latest dates."""
    days = [anchor.readings[order] for anchor in page.anchors if order in anchor.readings]
    dated = [posting.days[0] for posting in page.postings if posting.days]
    for first, last in pairwise(days):
        if timedelta() < last - first < _LONGEST_PERIOD:
            period = _Period(first, last, is_printed=True)
            full = [day for printed in dated if (day := _complete_date(printed, order, period))]
            if dated and 3 * sum(map(period.holds, full)) >= 2 * len(dated):
                return period
            if not dated:
                return period._replace(is_printed=False)
    # Small print may name the day on which a rate changed, years ago.
    recent = [day for day in days if max(days) - day < _LONGEST_PERIOD / 2]
    if not recent:
        return None
    is_guess = max(days) - min(days) > _LONGEST_PERIOD or all(
        anchor.is_doubtful for anchor in page.anchors
    )
    return _Period(min(recent), max(recent), is_printed=False, is_guess=is_guess)


def _complete_date(printed: PrintedDay, order: DateOrder, period: _Period | None) -> date | None:
    day = printed.readings.get(order)
    if not day or day.year != LEAP_YEAR:
        return day
    if not period:
        return None
    years = range(period.first.year - 1, period.last.year + 2)
    meant = (_in_year(sense, year) for sense in printed.list_senses(order) for year in years)
    return min(filter(None, meant), key=period.distance, default=None)


def _in_year(day: date, year: int) -> date | None:
    try:
        return day.replace(year=year)
    except ValueError:
        return None


def _measure_misfit(
    pages: Sequence[LedgerPage],
    dated: Sequence[tuple[date | None, _Period | None]],
    order: DateOrder,
) -> tuple[int, int]:
    """Return how many dates do not fit this order, and over how many half months the dates run."""
    printed = [posting.days[0] for page in pages for posting in page.postings if posting.days]
    printed += [day for page in pages for day in page.anchors]
    impossible = sum(bool(day.readings) and order not in day.readings for day in printed)
    outside = sum(not period.holds(day) for day, period in dated if day and period)
    days = [day for day, _ in dated if day]
    spread = sum((abs(b - a) for a, b in pairwise(days)), timedelta())
    postings = (posting for page in pages for posting in page.postings)
    given = (
        (posting.day, day)
        for posting, (day, _) in zip(postings, dated, strict=True)
        if "date" in posting.settled
    )
    outside += sum(bool(day and day != meant) for meant, day in given)
    has_period = any(period and period.is_printed for _, period in dated)
    return impossible + outside + 2 * (not has_period), spread // (_MONTH / 2)


def _find_neighbours(
    postings: Sequence[Posting], days: Sequence[date | None], index: int
) -> tuple[date | None, date | None]:
    """Return the nearest printed dates before and after posting `index` in its section."""

    def nearest(places: range) -> date | None:
        in_section = (
            days[n] for n in places[:40] if postings[n].section == postings[index].section
        )
        return next(filter(None, in_section), None)

    return nearest(range(index - 1, -1, -1)), nearest(range(index + 1, len(days)))


def _check_date(
    posting: Posting,
    day: date | None,
    order: DateOrder,
    period: _Period | None,
    low: date | None,
    high: date | None,
) -> tuple[date | None, bool]:
    """Return the date and whether it is sound, by its neighbours and its value date."""

    def fits(candidate: date | None) -> bool:
        if not candidate or (period and not period.holds(candidate)):
            return False
        return bool(low and high and low > high) or (low or candidate) <= candidate <= (
            high or candidate
        )

    second = _complete_date(posting.days[1], order, period) if len(posting.days) > 1 else None
    with_ten = day + _TEN_DAYS if day and day.day < 10 else None
    if with_ten and (with_ten == second or (fits(with_ten) and not fits(day))):
        return with_ten, False  # a thin 1 is lost beside a rule
    if fits(day):
        return day, not posting.days[0].is_doubtful or day == second or low == day == high
    if day and day == second and (not period or period.holds(day)):
        return day, True
    if fits(second):
        return second, False
    first, last = low or (period and period.first), high or (period and period.last)
    if period and first and not (period.holds(first) and last and period.holds(last)):
        first, last = period.first, period.last
    span = min((last - first).days, _MONTH.days) if first and last else -1
    between = [first + timedelta(days) for days in range(span + 1)] if first else []
    printed = posting.days[0]
    if printed.is_doubtful and between:
        return min(between, key=lambda candidate: printed.rate_misreading(candidate, order)), False
    fitting = [candidate for candidate in between if _may_be(printed, candidate)] or between
    return fitting[0] if len(fitting) == 1 else day, False


def _may_be(printed: PrintedDay, day: date) -> bool:
    """True if `printed` has the day's number. A misread letter or digit may spoil the month."""
    numbers = Counter(printed.numbers)
    return numbers[day.day] > (day.day == day.month and numbers.total() > 1)
