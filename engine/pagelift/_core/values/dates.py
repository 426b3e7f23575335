"""Dates as people print them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from pagelift._core.document.page import DateOrder
from pagelift._core.values.characters import plain

_MONTHS = (
    "january januar janner janvier enero gennaio janeiro januari stycznia января ocak",
    "february februar fevrier febrero febbraio fevereiro februari lutego февраля subat",
    "march marz maerz mrz mars marzo marco maart mrt marts marca maret марта mart",
    "april avril abril aprile kwietnia апреля nisan",
    "may mai mayo maggio maio mei maj maja мая mayıs",
    "june juni juin junio giugno junho czerwca июня haziran",
    "july juli juillet julio luglio julho lipca июля temmuz",
    "august aout agosto augustus augusti agustus sierpnia августа agustos",
    "september septembre septiembre settembre setembro wrzesnia сентября eylul",
    "october oktober octobre octubre ottobre outubro pazdziernika октября ekim",
    "november novembre noviembre novembro listopada ноября kasım",
    "december dezember decembre diciembre dicembre dezembro desember grudnia декабря aralık",
)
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
        rf"{_NAME}{_GAP}{_DAY}[-/, ]{{1,2}}{_YEAR}",
    )
]
_YEAR_LAST = re.compile(r"(\d\d?)([-./]) ?(\d\d?)\2 ?(\d{4}|\d\d)")


def parse_date(text: str, order: DateOrder | None = None) -> date | None:
    """None unless the text is one date with its year. `order` settles what `01/03/2026` is."""
    found = readings(text)
    if order in found:
        return found[order]
    if _YEAR_LAST.fullmatch(plain(text)) and "." in text and "day-first" in found:
        return found["day-first"]  # as everywhere that dates have points
    return next(iter(found.values())) if len(set(found.values())) == 1 else None


@lru_cache(maxsize=1 << 14)
def readings(text: str) -> dict[DateOrder, date]:
    """What it is in each order that it could have been printed in."""
    text = plain(text).casefold()
    found: dict[DateOrder, date | None] = {}
    if match := _YEAR_LAST.fullmatch(text):
        first, gap, second, year = match.groups()
        # 1.2.10 is the number of a section or a version.
        if gap != "." or len(year) == 4 or len(first) == len(second) == 2:
            found["day-first"] = _date(year, int(second), int(first))
            found["month-first"] = _date(year, int(first), int(second))
    elif match := next(filter(None, (p.fullmatch(text) for p in _SPELLED_OUT)), None):
        parts = match.groupdict()
        month = _month(parts["name"]) if "name" in parts else int(parts["month"])
        found["day-first"] = found["month-first"] = _date(parts["year"], month, int(parts["day"]))
    return {order: day for order, day in found.items() if day}


def date_order_of(texts: Iterable[str]) -> DateOrder | None:
    """The one that most of those show which can have only one."""
    votes = Counter(next(iter(found)) for found in map(readings, texts) if len(found) == 1)
    return None if votes["day-first"] == votes["month-first"] else votes.most_common(1)[0][0]


def _month(name: str) -> int:
    """0 unless the name, or the beginning of one, is that of one month."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    months = [number for number, names in enumerate(_MONTHS, 1) if f" {bare}" in f" {names}"]
    return months[0] if len(months) == 1 and len(bare) >= _SHORTEST_MONTH else 0


def _date(year: str, month: int, day: int) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        return date(century + int(year), month, day) if century + int(year) in _YEARS else None
    except ValueError:
        return None
