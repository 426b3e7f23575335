"""What an export of tables says about the cells that are still in doubt."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._core.document.packed import PackedPage
from pagelift._core.document.page import Cell, Page
from pagelift._core.edits.lines import rewritten
from pagelift._core.errors import Code, Problem
from pagelift._core.values.columns import amount_cells

_REASONS = {
    "does-not-add-up": "The table does not add up here.",
    "breaks-pattern": "This is not written like the rest of its column.",
}


class DoubtfulCells(NamedTuple):
    cells: int
    amounts: int
    """Those among them that stand in columns of numbers."""

    @classmethod
    def on(cls, pages: Iterable[PackedPage]) -> "DoubtfulCells":
        cells = amounts = 0
        for table in (table for page in pages if page.doubts for table in page.unpack().tables):
            cells += sum(cell.doubtful for cell in table.cells)
            amounts += sum(cell.doubtful for cell in amount_cells(table))
        return cls(cells, amounts)


def doubt_notices(pages: Iterable[PackedPage]) -> list[Problem]:
    cells, amounts = DoubtfulCells.on(pages)
    values = {"count": str(cells), "amounts": str(amounts)}
    return [Problem(Code.DOUBTFUL_CELLS, values)] if cells else []


def with_open_doubts(page: Page) -> Page:
    """A page that a person has marked as checked has none."""
    if not page.checked:
        return page
    return rewritten(
        page,
        lambda _, line: [
            replace(line, words=tuple(replace(w, doubtful=False) for w in line.words))
        ],
    )


def note_on(cell: Cell) -> str:
    if not cell.text:
        return "Nothing was read here, but something may stand there. Check it against the scan."
    finding = cell.finding
    reason = _REASONS[finding.kind] if finding else "This may have been misread."
    others = [text for line in cell.lines for word in line.words for text in word.alternatives]
    others = [finding.mended] if finding and finding.mended else others
    guess = f" It may be {' or '.join(others)}." if others else ""
    return f"{reason} It was read as {cell.text}.{guess} Check it against the scan."
