"""Dates as people print them."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from pagelift._core.document.page import DateOrder
from pagelift._core.values.characters import to_plain
from pagelift_resources import NAMES

_MONTHS: dict[str, list[int]] = json.loads(NAMES.read_bytes())["months"]
_SHORTEST_MONTH = 3
_LAST_SHORT_YEAR = 68  # POSIX's rule: 69 is 1969
_YEARS = range(1900, 2200)  # a spreadsheet's dates begin in 1900

_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"'?(?P<year>\d{4}|\d\d)(?: ?[гr]\.?)?"
_NAME, _GAP = r"(?P<name>[^\W\d]+)", r"(?: de | of |[-./, ]{0,2})"
_SPELLED_OUT = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})(?P<gap>[-./]) ?(?P<month>\d\d?)(?P=gap) ?(?P<day>\d\d?)\.?",
        r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]",
        rf"{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}{_GAP}{_DAY}(?:[-/, ]{{1,3}}|\. ?(?=\d{{4}})|(?=')){_YEAR}",
    )
]
_YEAR_LAST = re.compile(r"(\d\d?)([-./]) ?(\d\d?)\2 ?(\d{4}|\d\d)")


def parse_date(text: str, order: DateOrder | None = None) -> date | None:
    """Parse a text that is one date with its year. `order` settles what `01/03/2026` is."""
    found = readings(text)
    if order in found:
        return found[order]
    if _YEAR_LAST.fullmatch(to_plain(text)) and "." in text and "day-first" in found:
        return found["day-first"]  # as everywhere that dates have points
    return next(iter(found.values())) if len(set(found.values())) == 1 else None


@lru_cache(maxsize=1 << 14)
def readings(text: str) -> dict[DateOrder, date]:
    """Return the date that the text is in each order in which it could have been printed."""
    text = to_plain(text).lower()
    found: dict[DateOrder, date | None] = {}
    if match := _YEAR_LAST.fullmatch(text):
        first, gap, second, year = match.groups()
        # 1.2.10 is the number of a section or a version.
        if gap != "." or len(year) == 4 or len(first) == len(second) == 2:
            found["day-first"] = _make_date(year, int(second), int(first))
            found["month-first"] = _make_date(year, int(first), int(second))
    elif match := next(filter(None, (p.fullmatch(text) for p in _SPELLED_OUT)), None):
        parts = match.groupdict()
        month = _parse_month(parts["name"], "." in text) if "name" in parts else int(parts["month"])
        found["day-first"] = found["month-first"] = _make_date(
            parts["year"], month, int(parts["day"])
        )
    return {order: day for order, day in found.items() if day}


def infer_date_order(texts: Iterable[str]) -> DateOrder | None:
    """Return the order that most of the unambiguous dates have, or None for a tie."""
    votes = Counter(next(iter(found)) for found in map(readings, texts) if len(found) == 1)
    return None if votes["day-first"] == votes["month-first"] else votes.most_common(1)[0][0]


def month_key(name: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFD", name.casefold()) if not "\u0300" <= c <= "\u036f"
    )


def names_two_months(name: str) -> bool:
    """True for a Polish month's name that Croatian gives to the month before."""
    return len(_MONTHS.get(month_key(name), ())) > 1


def _parse_month(name: str, has_points: bool) -> int:
    """Return the one month that has this name or a name that begins so, or else 0."""
    key = month_key(name)
    if names_two_months(name) and not has_points:
        return max(_MONTHS[key])  # Polish, since Croatian dates have points
    months = _MONTHS.get(key) or {
        n for full in _MONTHS if full.startswith(key) for n in _MONTHS[full]
    }
    return min(months) if len(months) == 1 and len(key) >= _SHORTEST_MONTH else 0


def _make_date(year: str, month: int, day: int) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        return date(century + int(year), month, day) if century + int(year) in _YEARS else None
    except ValueError:
        return None
