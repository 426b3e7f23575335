"""An entry's date as it is printed, often without its year."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pagelift._core.document.folding import as_digits
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import DateOrder, Word
from pagelift._core.fields.respelling import list_other_readings
from pagelift._core.fields.text_rows import Span
from pagelift._core.values.dates import names_two_months, readings

LEAP_YEAR = 1904
"""The year that stands in for one that is not printed."""

_NAME, _DAY = r"[^\W\d]{3,11}\.?", r"\d\d?(?:st|nd|rd|th|er|\.)?"
_LONG_YEAR = r"(?:19|20)(?:\d\d|\d \d(?![\d.,])| \d\d(?![\d.,/-]| [^\W\d]{3}\b))"  # perhaps split
_YEAR = rf"{_LONG_YEAR}(?: ?(?:r|g|m)\.|\.)?|'?\d\d(?![\d.,:/])"
_OF = r"(?: de | d'| of |[-/ ])?"
_NUMERALS = "〇一二三四五六七八九"
_CHINESE = f"[{_NUMERALS}十]{{1,4}}"
_TIME = r"(?:[ T,]+\d\d?:\d\d(?::\d\d)?)?"
_TOUCHING = r"(?<=\d{4})\d\d[-./]\d\d[-./]\d{4}"  # a value date with no gap before it
_PATTERNS = [
    re.compile(rf"(?<![\d.,/])(?P<date>{pattern})(?:(?![.,/]?\d)|(?={_TOUCHING})){_TIME}")
    for pattern in (
        r"(?:19|20)\d\d(?:[-./] ?\d\d?[-./] ?\d\d?\.?| ?年 ?\d\d? ?月 ?\d\d?(?: ?日)?)",
        rf"\d\d?(?:[-./,] ?| )\d\d?[-./,] ?{_LONG_YEAR}\.?|\d\d?[-./,]\d\d?[-./,]\d\d",
        rf"{_DAY}{_OF}{_NAME}(?: del? |[-/, ]{{0,2}})(?:{_YEAR})",
        rf"(?<!\w){_NAME} ?{_DAY}(?:[.,] ?| ){_LONG_YEAR}",
        rf"(?:19|20)\d\d\. {_NAME} \d\d?\.",
        rf"(?:19|20)\d\d\. (?:g\.|gada) {_DAY} {_NAME}",
        rf"(?:19|20)\d\d m[.,] {_NAME} \d\d?(?: d\.)?",
        f"[{_NUMERALS}]{{4}}年{_CHINESE}月{_CHINESE}日",
        r"20\d\d[01]\d[0-3]\d",
        r"\d\d?[-./]\d\d?\.?|\d\d?\. \d\d?\.|\d\d? ?月 ?\d\d?(?: ?日)?",
        f"{_CHINESE}月{_CHINESE}日",
        rf"{_DAY}{_OF}{_NAME}",
        rf"(?<!\w){_NAME} ?{_DAY}",
    )
]
_NUMBER = re.compile(r"(?<![A-Z\d])\d{1,4}(?![A-Z\d])")
_NAMED_MONTH = re.compile(rf"(?: de )?{_NAME}(?: del? )?")
_SLIPS = 3, 3, 2  # the costs of a digit that is lost, added or mistaken
_SPLIT_YEAR = re.compile(
    r"(?<=[^\d]\W)(?:19|20)(?: \d\d|\d \d)$|(?<=\d[-./])(?:19|20)(?: \d\d|\d \d)$"
)
_PARTS = re.compile(r"\d+|[^\W\d]{3,}")


class PrintedDay(NamedTuple):
    readings: dict[DateOrder, date]
    """Empty for print in the column of dates that is no date."""
    text: str
    box: Box
    is_doubtful: bool
    rivals: tuple[str, ...] = ()
    """The text with another reading of one of its words."""

    @property
    def numbers(self) -> list[int]:
        """The numbers in the text, including those that were read as letters, as in "0S Feb"."""
        return list(map(int, _NUMBER.findall(_restore_digits(self.text))))

    def list_senses(self, order: DateOrder) -> list[date]:
        """Return the dates that it may mean, the likeliest first."""
        day = self.readings[order]
        if day.day <= 30 and any(map(names_two_months, _PARTS.findall(self.text))):
            return [day, day.replace(month=day.month - 1)]
        return [day]

    def rate_misreading(self, day: date, order: DateOrder) -> int:
        """Return how far the digits of its nearest reading are from those of `day`."""
        is_day_first = order == "day-first" and "月" not in self.text
        numbers = (day.day, day.month) if is_day_first else (day.month, day.day)
        has_name = re.search(r"[^\W\d年月日]{2}", as_digits(self.text))
        printed = [day.day] if has_name else numbers
        stems = ["".join(f"{number:0{width}}" for number in printed) for width in (1, 2)]
        forms = [stem + year for stem in stems for year in ("", f"{day:%y}", f"{day:%Y}")]
        read = (re.sub(r"\D", "", _restore_digits(text)) for text in (self.text, *self.rivals))
        return min(
            Levenshtein.distance(digits, form, weights=_SLIPS) + bool(rank)
            for rank, digits in enumerate(read)
            for form in (*forms, *(f"{day:%Y}{stem}" for stem in stems), f"{day:%Y%m%d}")
        )

    @property
    def has_year(self) -> bool:
        return bool(self.readings) and all(day.year != LEAP_YEAR for day in self.readings.values())


def find_days(span: Span) -> list[tuple[Span, PrintedDay]]:
    """Return the dates from left to right. Of two that overlap, the one with a year counts."""
    if not any(map(str.isnumeric, span.text)):
        return []
    matches = (
        m for pattern in _PATTERNS for m in pattern.finditer(span.row.text, span.start, span.end)
    )
    candidates = [
        (place := Span(span.row, *match.span()), _make_printed_day(place, days))
        for match in matches
        if (days := day_readings(match["date"])) and not _runs_into_next(match)
    ]
    found: list[tuple[Span, PrintedDay]] = []
    for place, day in sorted(candidates, key=lambda pair: (not pair[1].has_year, pair[0].start)):
        if all(place.end <= other.start or other.end <= place.start for other, _ in found):
            found.append((place, day))
    return sorted(found, key=lambda pair: pair[0].start)


def _runs_into_next(match: re.Match[str]) -> bool:
    """True if what looks like its year begins the value date, as in "11 Dec 12 Dec"."""
    parts = re.fullmatch(r"\d\d?(\D{4,}) \d\d", match[0])
    following = match.string[match.end() :]
    return bool(parts and Levenshtein.distance(parts[1], following[: len(parts[1])]) <= 1)


def read_blurred_day(span: Span) -> PrintedDay:
    """Read print in the column of dates that has lost a point or has a letter for a digit."""
    digits, days = re.sub(r"\W", "", _restore_digits(span.text)), dict[DateOrder, date]()
    if digits.isdigit() and len(digits) in (4, 6, 8) and not _NAMED_MONTH.search(span.text):
        days = day_readings(f"{digits[:2]}/{digits[2:4]}/{digits[4:]}") or day_readings(digits)
    return _make_printed_day(span, days)._replace(is_doubtful=True)


def read_wrapped_day(upper: Span, lower: Span) -> PrintedDay | None:
    """Read a date that a narrow column has broken over two lines, if the two make one."""
    text = f"{upper.text} {lower.text}"
    is_date = any(pattern.fullmatch(text) for pattern in _PATTERNS) and day_readings(text)
    return _make_printed_day(upper, day_readings(text)) if is_date else None


def _make_printed_day(span: Span, days: dict[DateOrder, date]) -> PrintedDay:
    rivals = tuple(
        span.text.replace(word.text, rival)
        for word in span.words
        for rival in list_other_readings(word)
    )
    return PrintedDay(days, span.text, span.box, any(map(_has_doubtful_digits, span.words)), rivals)


def _restore_digits(text: str) -> str:
    """Drop a month's name, and replace the letters that look like digits in either case."""
    return as_digits(as_digits(_NAMED_MONTH.sub(" ", text)).upper())


def _has_doubtful_digits(word: Word) -> bool:
    """False where only a point or a month's name is in doubt, which still spell a date."""
    is_doubtful, alternatives = word.own_doubt or (word.doubtful, word.alternatives)
    digits = ["".join(filter(str.isnumeric, text)) for text in (word.text, *alternatives[:1])]
    return is_doubtful and bool(digits[0]) and digits[1:] != digits[:1]


def _to_digits(numeral: re.Match[str]) -> str:
    """Convert a Chinese numeral: 二十三 is 23, and 二〇二六 is 2026."""
    tens, ten, ones = numeral[0].translate(str.maketrans(_NUMERALS, "0123456789")).partition("十")
    return (tens or "1") + (ones or "0") if ten else tens


@lru_cache(maxsize=1 << 12)
def day_readings(text: str) -> dict[DateOrder, date]:
    """Return the date that the text is in each order in which it could have been printed."""
    whole = _SPLIT_YEAR.sub(lambda year: year[0].replace(" ", ""), text)
    parts = _PARTS.findall(re.sub(_CHINESE, _to_digits, whole))
    match [part for part in parts if part not in ("del", "gada")]:
        case [digits]:
            return readings(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}")
        case [year, first, second] if len(year) == 4 and year.isdigit():
            is_numeric = (first + second).isdigit()
            return readings(
                f"{year}-{first}-{second}" if is_numeric else f"{first} {second} {year}"
            )
        case [first, second, *rest]:
            year = rest[0] if rest else str(LEAP_YEAR)
            if not (first + second).isdigit():
                return readings(f"{first}{'.' * ('.' in text)} {second} {year}")
            return readings(
                f"{year}-{first}-{second}" if "月" in text else f"{first}/{second}/{year}"
            )
    return {}
