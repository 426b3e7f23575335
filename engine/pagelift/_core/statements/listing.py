"""Going down a ledger's rows, and telling entries from balances, totals and titles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from pagelift._core.fields.labels import Label
from pagelift._core.statements.cells import RowCells
from pagelift._core.statements.columns import Columns, locate_across
from pagelift._core.statements.descriptions import EntryLine
from pagelift._core.statements.ledger import Balance, LedgerPage, Posting, Section
from pagelift._core.statements.rows import StatementRow, are_stacked
from pagelift._core.statements.sums import (
    find_sum_label,
    read_ledger_balances,
    read_summary_balances,
)

_HALF_A_LINE, _A_LINE = 0.6, 1.3  # in heights of the print
_FEWEST_SUMMED = 3  # entries, for a figure without a label to be taken for their total


class SectionTracker:
    """The section that a ledger is in, which may have begun on an earlier page."""

    def __init__(self) -> None:
        self.current = Section()
        self.sizes: dict[str, list[Decimal]] = defaultdict(list)
        """The sizes of the section's entries so far, by column."""

    def follow_titles(self, rows: Sequence[StatementRow]) -> None:
        for row in (row for row in rows if row.side):
            title = row.headings[0].span.text.casefold()
            if title != self.current.title:
                self._begin(Section(title, row.side))

    def end_with_total(self) -> None:
        self._begin(replace(self.current, part=self.current.part + 1))

    def _begin(self, section: Section) -> None:
        self.current = section
        self.sizes.clear()


class EntryLister:
    """Goes down the rows under one header, and adds their entries and balances to the page."""

    def __init__(
        self, columns: Columns, sections: SectionTracker, ledger: LedgerPage, *, is_open: bool
    ) -> None:
        """`is_open` says that entries have begun. Until then, undated figures are a summary's."""
        self._columns, self._sections, self._ledger = columns, sections, ledger
        self._is_open = is_open
        self._is_totalled = False
        self._last: Posting | None = None
        self._dated: RowCells | None = None
        """The row whose date has no amount yet."""

    def take_rows(self, rows: Sequence[RowCells]) -> Iterator[EntryLine]:
        for index, cells in enumerate(rows):
            above = rows[index - 1].row if index else None
            is_awaited = bool(self._dated and self._last)
            label = find_sum_label(cells, above, self._columns, is_awaited=is_awaited)
            if self._takes_as_other(cells, label, rows[index + 1 :]):
                yield EntryLine(cells.row, is_break=True)
            else:
                posting = self._take(cells)
                yield EntryLine(cells.row, cells.spans, posting, is_dated=bool(cells.days))
        if self._last and self._ledger.items[-1] is self._last and not self._is_totalled:
            self._give_up_date()
        yield from (EntryLine(cells.row, is_break=True) for cells in rows[-1:])

    def _takes_as_other(
        self, cells: RowCells, label: Label | None, later: Sequence[RowCells]
    ) -> bool:
        """Take a total, a balance, a title or a row outside the ledger. Return False for others."""
        row, date = cells.row, self._columns.date
        if label and label.meaning != "total":
            self._ledger.items += read_ledger_balances(cells, label)
            self._is_open &= not (self._last and label.meaning == "closing")
            self._dated = cells if cells.days else self._dated
        elif not (self._dated or cells.days) and self._is_total(cells, label, later):
            self._sections.end_with_total()
            self._is_open, self._is_totalled = False, True
        elif row.side and date and locate_across(row.text.whole).left < date.x:
            self._sections.follow_titles([row])
        elif not (self._is_open or cells.is_dated):
            self._ledger.items += read_summary_balances([row])
        else:
            self._is_open = True
            return False
        return True

    def _is_total(self, cells: RowCells, label: Label | None, later: Sequence[RowCells]) -> bool:
        """True for a total: by its sum, or by its label unless more entries follow."""
        if cells.movement and (label or "balance" not in cells.figures):
            column, figure = cells.movement
            sizes = self._sections.sizes[column]
            if len(sizes) >= (1 if label else _FEWEST_SUMMED) and sum(sizes) == figure.size:
                return True
        if not label:
            return False
        has_one_amount = len(cells.figures.keys() - {"balance"}) == 1
        is_amid = has_one_amount and any(after.movement and not after.row.sums for after in later)
        return not is_amid or cells.row.says_only(label)

    def _take(self, cells: RowCells) -> Posting | None:
        """Take a line of an entry, and return the entry if the line holds its amount."""
        self._take_date(cells)
        last, balance, posting = self._last, cells.figures.get("balance"), None
        if cells.movement and last and not (last.figure or self._dated or balance):
            last.column, last.figure = cells.movement  # it stands lower than its balance
        elif cells.movement or (balance and self._dated and (not last or last.balance)):
            last = posting = self._last = self._post(cells)
        if balance and last and not last.balance:
            last.balance = Balance("running", balance, self._ledger.number)
        elif balance:
            self._ledger.items.append(Balance("carried", balance, self._ledger.number))
        return posting

    def _take_date(self, cells: RowCells) -> None:
        awaiting = self._dated.days[0].box if self._dated else None
        if awaiting and cells.days and not are_stacked(cells.days[0].box, awaiting):
            return  # the description mentions a day
        if cells.is_dated:
            self._give_up_date()
        if self._last and _is_beneath(cells, self._last, _HALF_A_LINE):
            self._last.days = cells.days
        elif cells.is_dated or (cells.days and not self._dated):
            self._dated = cells

    def _give_up_date(self) -> None:
        """Give a date that got no amount to the last entry, or post it as one with none read."""
        if self._dated and self._last and _is_beneath(self._dated, self._last, _A_LINE):
            self._last.days = self._dated.days
        elif self._dated and _is_date_of_entry(self._dated):
            self._post(self._dated)

    def _post(self, cells: RowCells) -> Posting:
        column, figure = cells.movement or ("", None)
        if figure and figure.has_loose_minus and column in ("debit", "credit"):
            figure = figure._replace(mark="", has_loose_minus=False)  # the column gives the sign
        shown, row = figure or cells.figures.get("balance"), cells.row
        posting = Posting(
            figure=figure,
            column=column,
            section=self._sections.current,
            page=self._ledger.number,
            box=row.box,
            amount_box=shown.box if shown else row.box,
            days=self._dated.days if self._dated else [],
            description=" ".join(w for part in row.without(cells.spans) for w in part.text.split()),
        )
        self._sections.sizes[column] += [figure.size] if figure else []
        self._ledger.items.append(posting)
        self._dated = None
        return posting


def _is_date_of_entry(dated: RowCells) -> bool:
    """False for a date by itself, a period, or a balance's date."""
    row = dated.row
    return (
        dated.is_dated
        and row.has_words
        and len(row.days) <= len(dated.days)
        and not (row.sums or row.is_in_margin)
    )


def _is_beneath(cells: RowCells, last: Posting, reach: float) -> bool:
    """True if a lone date belongs to the last entry, though a little lower than its amount."""
    if not cells.is_dated or cells.movement or last.days:
        return False
    if cells.figures:  # the balance beside it is that entry's too
        return not last.balance
    return cells.days[0].box.y - last.amount_box.y < reach * last.amount_box.height
