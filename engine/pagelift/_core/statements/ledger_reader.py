"""Reading a statement's pages, each as the ledgers under its headers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pagelift._core.document.page import Page
from pagelift._core.fields.labels import Label
from pagelift._core.statements.cells import RowCells, read_cells
from pagelift._core.statements.columns import Columns, find_columns
from pagelift._core.statements.descriptions import EntryLine, describe
from pagelift._core.statements.figures import Habit
from pagelift._core.statements.ledger import LedgerPage
from pagelift._core.statements.ledger_text import make_ledger_text
from pagelift._core.statements.listing import EntryLister, SectionTracker
from pagelift._core.statements.page_numbers import find_page_number
from pagelift._core.statements.rows import StatementRow, make_rows
from pagelift._core.statements.sums import read_summary_balances
from pagelift._core.statements.terms import DAILY_BALANCES

_TITLE_ROWS = 2  # above a header


class LedgerReader:
    """Reads the pages in order, since one without a header has the columns of the last."""

    def __init__(self) -> None:
        self._habit, self._columns, self._sections = Habit(), Columns(), SectionTracker()
        self.other_rows: list[StatementRow] = []
        """The rows of the last page that belong to no entry."""

    def read(self, page: Page) -> LedgerPage:
        texts = make_ledger_text(page)
        self._habit = self._habit.learn_from(texts)
        rows = make_rows(page, texts, self._habit)
        ledger, lines = LedgerPage(page.number), list[EntryLine]()
        headers = [index for index, row in enumerate(rows) if row.is_header]
        lines += self._read_top(rows[: min(headers, default=None)], ledger, ends_page=not headers)
        for start, end in pairwise([*headers, len(rows)]):
            titles = rows[max(0, start - _TITLE_ROWS) : start]
            if any(DAILY_BALANCES.find(row.text.whole) for row in titles if not row.figures):
                self._columns = Columns()
                continue
            self._sections.follow_titles(titles)
            section = self._sections.current
            for headings, body in _split_side_by_side(
                _find_headings(rows, start), rows[start + 1 : end]
            ):
                self._sections.current = section  # the ledger on its left ran into the next title
                columns = find_columns(body, headings, self._columns)
                cells = [read_cells(row, columns, self._habit) for row in body]
                lines += self._list_entries(cells, columns, ledger, is_open=True)
        used = describe(lines, page)
        self.other_rows = [row for row in rows if row not in used]
        ledger.anchors = [day for row in self.other_rows for _, day in row.days if day.has_year]
        ledger.printed_number = find_page_number(self.other_rows)
        bottom = max((posting.box.bottom for posting in ledger.postings), default=0)
        ledger.may_hide_entries = "read-poorly" in page.warnings or any(
            b.top > bottom for b in page.unread
        )
        return ledger

    def _read_top(
        self, rows: Sequence[StatementRow], ledger: LedgerPage, *, ends_page: bool
    ) -> list[EntryLine]:
        """Read the rows above a page's first header: a summary, a ledger, or the rest of one."""
        columns, goes_on = find_columns(rows, (), self._columns), bool(self._columns.money)
        cells = [read_cells(row, columns, self._habit) for row in rows]
        has_dates, has_amounts = any(c.is_dated for c in cells), any(c.movement for c in cells)
        if ends_page:
            is_ledger = goes_on or (has_dates and has_amounts)
        else:
            entries = sum(bool(c.is_dated and c.movement) for c in cells)
            has_total = any(
                c.movement and label.meaning == "total" for c in cells for label in c.row.sums
            )
            is_ledger = entries >= (1 if goes_on or has_total else 2)
            is_ledger |= goes_on and has_total and has_dates  # amounts stand lower than their dates
        if is_ledger:
            return self._list_entries(cells, columns, ledger, is_open=goes_on and ends_page)
        ledger.items += read_summary_balances(rows)
        return []

    def _list_entries(
        self, rows: Sequence[RowCells], columns: Columns, ledger: LedgerPage, *, is_open: bool
    ) -> list[EntryLine]:
        lines = list(EntryLister(columns, self._sections, ledger, is_open=is_open).take_rows(rows))
        if any(line.posting and line.posting.figure for line in lines):
            self._columns = columns
        return lines


def _find_headings(rows: Sequence[StatementRow], start: int) -> list[Label]:
    """Return a header's headings, which may run over the lines above and beneath it."""
    header = rows[start]
    near = [
        row
        for row in rows[max(0, start - 1) : start + 2]
        if row is not header
        and -row.box.shared_height(header.box) < header.box.height / 2
        and all(label.meaning == "balance" for label in row.sums)
        and (row.box.right > header.box.x or not row.side)
    ]
    return [label for row in (*near, header) for label in row.headings]


def _split_side_by_side(
    headings: Sequence[Label], rows: Sequence[StatementRow]
) -> Iterator[tuple[Sequence[Label], Sequence[StatementRow]]]:
    """Yield the headings and rows of each ledger under one header.

    American banks list cheques in two or three ledgers across the page.
    """
    ordered = sorted(headings, key=lambda label: label.span.box.left)
    meanings = [label.meaning for label in ordered]
    count = meanings.count("date")
    size = len(meanings) // max(1, count)
    if count < 2 or size < 2 or meanings != meanings[:size] * count:
        yield headings, rows
        return
    if "amount" not in meanings:
        return  # they are daily balances
    groups = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    cuts = [(a[-1].span.box.right + b[0].span.box.left) / 2 for a, b in pairwise(groups)]
    edges = pairwise([0, *cuts, ordered[0].span.row.page.width])
    for group, (left, right) in zip(groups, edges, strict=True):
        yield group, [part for row in rows if (part := row.crop(left, right))]
