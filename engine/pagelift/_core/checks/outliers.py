"""Numerals that break their column's pattern, and what they might have been."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pagelift._core.checks.numerals import Numerals, Slot
from pagelift._core.document.folding import LIKE_DIGITS, as_digits
from pagelift._core.document.page import ColumnFormat
from pagelift._core.values import dates, numbers
from pagelift._core.values.numbers import Number
from pagelift._core.values.numerals import strip_note

_MISREAD = re.compile(rf"[\d{LIKE_DIGITS}.,]*\d[\d{LIKE_DIGITS}.,]*")
_CENTS = 2
# How many of a column's numerals make a pattern, and what share. Fewer do for money.
_LEAST_AGREEING, _USUAL_SHARE = 3, 0.7
_LEAST_AMOUNTS, _USUAL_SHARE_OF_AMOUNTS = 2, 0.4
_QUALIFIED = re.compile(
    r"^[<>≤≥~≈]|±|\d ?\([-\d.,% ]+\)$|\d ?(?:–|to) ?\d|\.\d+-\d*\.\d"
)  # as measurements are
# A unit, or a receipt's code for the rate of tax. A lone letter in front may be a misread digit.
_AFFIX = re.compile(r"(?<=\d) [^\W\d]+$|^[^\W\d]{2,} (?=\d)")


def find_outliers(numerals: Numerals) -> dict[Slot, str]:
    """Return the numerals that break their column's pattern, each with a text that fits or ""."""
    columns: dict[int, dict[Slot, str]] = defaultdict(dict)
    for place, text in numerals.texts.items():
        columns[place[1]][place] = text
    found: dict[Slot, str] = {}
    for column, texts in columns.items():
        kind = numerals.formats[column]
        if kind.type != "text":
            found |= (
                _find_odd_dates(texts) if kind.type == "date" else _find_odd_numbers(texts, kind)
            )
    return {
        place: guess
        for place, guess in found.items()
        if any(line.origin == "ocr" for line in numerals.cells[place].lines)
        and not _is_like_its_row(numerals, place)
    }


def _find_odd_dates(texts: dict[Slot, str]) -> dict[Slot, str]:
    lengths = Counter(len(text) for text in texts.values() if dates.readings(text))
    if lengths.total() < max(_LEAST_AGREEING, _USUAL_SHARE * len(texts)):
        return {}
    guesses = {
        place: as_digits(text).replace(",", ".")
        for place, text in texts.items()
        if not dates.readings(text) and any(abs(len(text) - usual) <= 1 for usual in lengths)
    }
    return {place: guess if dates.readings(guess) else "" for place, guess in guesses.items()}


def _find_odd_numbers(texts: dict[Slot, str], column: ColumnFormat) -> dict[Slot, str]:
    def parse(text: str) -> Number | None:
        found = numbers.readings(text) or numbers.readings(strip_note(text))
        found = found or numbers.readings(_AFFIX.sub("", text))
        return found.get(column.decimal_sign or next(iter(found), "."))

    read = {place: parse(text) for place, text in texts.items()}
    lost = [_CENTS] * sum(map(numbers.has_lost_its_point, texts.values()))
    decimals = _find_usual_decimals([*lost, *(n.decimals for n in read.values() if n)], len(texts))
    if decimals is None:
        return {}

    def guess(text: str) -> str:
        guesses = _guess_readings(text, decimals, column.decimal_sign or ".")
        return next(
            (g for g in guesses if (parsed := parse(g)) and parsed.decimals == decimals), ""
        )

    odd = {}
    for place, text in texts.items():
        if parsed := read[place]:
            is_apart = parsed.is_percentage != (column.type == "percentage") or not parsed.value
            is_apart |= text.isdecimal() and len(text) <= decimals  # a count, too short for a point
            if decimals and parsed.decimals != decimals and not is_apart:
                odd[place] = guess(text)
        elif not (_QUALIFIED.search(text) or dates.readings(text)):
            fitting = guess(text)
            if column.type == "amount":
                is_odd = sum(map(str.isdigit, text)) > _CENTS or bool(fitting)
            else:  # among counts and measurements there are also ranges and names
                is_odd = (
                    bool(fitting) and re.fullmatch(r"[-+(]?[\dOoIl|.,: ]+[)%]?", text) is not None
                )
            odd |= {place: fitting} if is_odd else {}
    return odd


def _find_usual_decimals(decimals: Sequence[int], count: int) -> int | None:
    counts = Counter(decimals)
    if counts[_CENTS] >= max(_LEAST_AMOUNTS, _USUAL_SHARE_OF_AMOUNTS * count):
        return _CENTS
    least = max(_LEAST_AGREEING, _USUAL_SHARE * count)
    return next((places for places, agreeing in counts.items() if agreeing >= least), None)


def _guess_readings(text: str, decimals: int, sign: str) -> Iterator[str]:
    """Yield the text with look-alikes as digits, separators put right, or stray marks dropped."""
    group = "," if sign == "." else "."
    for form in (text, _MISREAD.sub(lambda digits: as_digits(digits[0]), text)):
        yield form
        if not (match := re.search(r"\d(?:[\d.,:;·' -]*\d)?", form)):
            continue
        before, after = form[: match.start()], form[match.end() :]
        *groups, last = re.findall(r"\d+", match[0])
        is_indian = numbers.is_in_lakhs(match[0])
        if any(len(part) != 3 for part in groups[1:]) and not is_indian:
            continue
        if groups and len(last) < decimals:
            mended = match[0] + "0" * (decimals - len(last)) * (
                form == text and not after.isalpha()
            )
        else:
            digits = "".join([*groups, last]).zfill(decimals + 1)
            whole = int(digits[: len(digits) - decimals])
            mended = (
                f"{whole:,}".replace(",", group) if len(groups) > bool(decimals) else str(whole)
            )
            mended = numbers.group_in_lakhs(str(whole)) if is_indian else mended
            mended += f"{sign}{digits[-decimals:]}" if decimals else ""
        yield before + mended + after
    yield re.sub(r"^[^\d(-]+|[^\d)-]+$", "", text)


def _is_like_its_row(numerals: Numerals, place: Slot) -> bool:
    """True if the whole row has the cell's decimals: reports mix millions with cents per share."""
    numeral = numerals.numbers.get(place)
    row = [n for column in numerals.columns if (n := numerals.numbers.get((place[0], column)))]
    return bool(
        numeral
        and numerals.formats[place[1]].decimal_sign in numbers.readings(numerals.texts[place])
        and len(row) > 1
        and all(number.decimals == numeral.decimals for number in row)
    )
