"""What a spreadsheet would make of a cell's text, so that exports can prevent surprises."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pagelift._core.document.page import Table
from pagelift._core.values.characters import plain
from pagelift._core.values.columns import cell_values
from pagelift._core.values.numbers import Number

_HARMLESS = re.compile(r"[-+]+|[-+] ?[$€£¥]? ?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+)? ?[%‰$€£¥]?")
_CHANGED_ON_OPENING = re.compile(
    r"0\d+|\d{12,}"  # loses its zeros, or is shown as 1.2E+11 and rounded
    r"|\d+[Ee][-+]?\d+"  # becomes a power of ten
    r"|\d\d?[-/]\d\d?"  # becomes a date
)
_DAY_ZERO = date(1899, 12, 30)
# Excel counts a 29 February 1900 and LibreOffice does not, so earlier dates stay text.
_FIRST_DAY = date(1900, 3, 1)


class Entry(NamedTuple):
    """A value as a spreadsheet holds it."""

    number: Decimal
    """A date is the number of its day."""
    number_format: str
    """Excel's, to show it much as it was printed."""


def defused(text: str) -> str:
    """With a leading apostrophe if a spreadsheet would run it as a formula."""
    folded = unicodedata.normalize("NFKC", text).lstrip()
    is_formula = folded.startswith(("=", "+", "-", "@")) and not _HARMLESS.fullmatch(folded)
    return f"'{text}" if is_formula else text


def would_be_changed(text: str) -> bool:
    """Whether Excel, opening a CSV, would make something else of it."""
    return _CHANGED_ON_OPENING.fullmatch(text) is not None


def entries_of(table: Table, all_values: bool) -> list[Entry | None]:
    """One for each cell; None is text.

    Without `all_values`, so are dates and amounts with a currency, DR or CR.
    """
    return [
        _entry(value, cell.text) if value and (all_values or _is_bare(value)) else None
        for cell, value in zip(table.cells, cell_values(table), strict=True)
    ]


def _is_bare(value: Number | date) -> bool:
    return isinstance(value, Number) and not (value.currency or value.side)


def _entry(value: Number | date, text: str) -> Entry | None:
    if isinstance(value, date):
        days = Decimal((value - _DAY_ZERO).days)
        return Entry(days, "yyyy-mm-dd") if value >= _FIRST_DAY else None
    shape = "#,##0" if value.is_grouped else "0"
    shape += f".{'0' * value.decimals}" * (value.decimals > 0) + "%" * value.is_percentage
    if sign := value.currency:
        is_before = plain(text).index(sign) < plain(text).index(value.digits)
        gap = " " * sign[0].isalpha()
        shape = f'"{sign}{gap}"{shape}' if is_before else f'{shape}" {sign}"'
    return Entry(value.value, f"+{shape};-{shape}" if value.has_plus else shape)
