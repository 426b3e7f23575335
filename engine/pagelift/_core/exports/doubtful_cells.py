"""What an export of tables says about the cells and grids that are still in doubt."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._core.document.cell_selection import CellSpan
from pagelift._core.document.folding import drop_look_alikes
from pagelift._core.document.packed import PackedPage
from pagelift._core.document.page import Cell, Page, Table
from pagelift._core.edits.lines import rewrite_lines
from pagelift._core.errors import Code, Problem
from pagelift._core.values.columns import find_amount_cells

_REASONS = {
    "does-not-add-up": "The table does not add up here.",
    "breaks-pattern": "This is not written like the rest of its column.",
}
_GRID_REASONS = {
    ("row", True): "This row may belong to the one above.",
    ("row", False): "This row may be two.",
    ("column", True): "This column may belong to the one before.",
    ("column", False): "This column may be two.",
    (None, True): "This table may hold too much or too little.",
}


class DoubtfulCells(NamedTuple):
    cells: int
    amounts: int
    """How many of the doubtful cells stand in columns of numbers."""
    grids: int

    @classmethod
    def on(cls, pages: Iterable[PackedPage]) -> "DoubtfulCells":
        cells = amounts = grids = 0
        for table in (table for page in pages if page.doubts for table in page.unpack().tables):
            cells += sum(cell.doubtful for cell in table.cells)
            amounts += sum(cell.doubtful for cell in find_amount_cells(table))
            grids += table.doubtful
        return cls(cells, amounts, grids)


def doubt_notices(pages: Iterable[PackedPage]) -> list[Problem]:
    cells, amounts, grids = DoubtfulCells.on(pages)
    of_cells = Problem(Code.DOUBTFUL_CELLS, {"count": str(cells), "amounts": str(amounts)})
    of_grids = Problem(Code.DOUBTFUL_GRIDS, {"count": str(grids)})
    return [of_grids] * bool(grids) + [of_cells] * bool(cells)


def drop_checked_doubts(page: Page) -> Page:
    """Clear the doubts of a page that a person has marked as checked."""
    if not page.checked:
        return page
    blocks = (replace(b, table=b.table and replace(b.table, doubts=())) for b in page.blocks)
    return rewrite_lines(
        replace(page, blocks=tuple(blocks)),
        lambda _, line: [
            replace(line, words=tuple(replace(w, doubtful=False) for w in line.words))
        ],
    )


def describe_grid_doubts(table: Table) -> dict[tuple[int, int], str]:
    """Return notes on the grid's doubts, by the row and column of the first cell concerned."""
    notes: dict[tuple[int, int], str] = {}
    for doubt in table.doubts:
        band = int(doubt.place)
        row, column = (band, 0) if doubt.axis == "row" else (0, band)
        cell = next(c for c in table.cells if (row, column) in CellSpan.of(c).slots)
        place = cell.row, cell.column
        notes[place] = f"{notes.get(place, '')}{_GRID_REASONS[doubt.axis, doubt.is_drawn]} "
    return notes


def describe_cell_doubt(cell: Cell) -> str:
    if not cell.text:
        return "Nothing was read here, but something may stand there. Check it against the scan."
    finding = cell.finding
    reason = _REASONS[finding.kind] if finding else "This may have been misread."
    words = (word for line in cell.lines for word in line.words)
    others = [text for w in words for text in drop_look_alikes([w.text, *w.alternatives])[1:]]
    others = [finding.mended] if finding and finding.mended else others
    guess = f" It may be {' or '.join(others)}." if others else ""
    return f"{reason} It was read as {cell.text}.{guess} Check it against the scan."
