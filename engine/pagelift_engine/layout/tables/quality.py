"""A score for a grid, by which to choose among several ways to see the same table."""

from collections import Counter, defaultdict
from itertools import pairwise

from pagelift._core.document.page import Cell, Table
from pagelift._core.values.numerals import is_amount, is_numeral
from pagelift_engine.text.prose import text_length

_FAULT_COST = 4  # a good cell earns up to 3
_GAP_OF_TWO_CELLS = 1.5  # line heights
_NUMERAL_COLUMN = 0.6  # share of a column's cells
_FEWEST_IN_COLUMN = 2
_PROSE_CELL = 18  # letters


def quality(table: Table) -> int:
    """A point for each cell that suits its column, and for each two that touch, less the faults."""
    filled = [cell for cell in table.cells if cell.lines]
    per_row = Counter(cell.row for cell in filled)
    body = defaultdict(list)
    for cell in filled:
        if cell.row >= table.header_rows and per_row[cell.row] > 1:
            body[cell.column].append(cell)
    faults = {
        id(cell)
        for cell in filled
        if is_crowded(cell) or _stacks_amounts(cell) or is_mid_sentence(cell)
    }
    for cells in body.values():
        words = [cell for cell in cells if not is_numeral(cell.text)]
        if len(words) < (1 - _NUMERAL_COLUMN) * len(cells):
            faults |= {id(cell) for cell in words if _is_mostly_letters(cell.text)}
    per_column = Counter(cell.column for cell in filled)
    good = {
        (cell.row, cell.column)
        for cell in filled
        if id(cell) not in faults
        and per_row[cell.row] > 1
        and per_column[cell.column] >= _FEWEST_IN_COLUMN
    }
    touching = sum(((row + 1, col) in good) + ((row, col + 1) in good) for row, col in good)
    # A column that holds next to nothing comes from text that is not the table's.
    strays = sum(per_column[column] < _FEWEST_IN_COLUMN for column in range(table.columns))
    return len(good) + touching - _FAULT_COST * (len(faults) + strays)


def is_crowded(cell: Cell) -> bool:
    return any(
        a.ending == "gap" and b.box.left - a.box.right > _GAP_OF_TWO_CELLS * a.box.height
        for a, b in pairwise(cell.lines)
    )


def is_mid_sentence(cell: Cell) -> bool:
    """Columns of prose line up as well as a table's do, but their lines begin like this."""
    return text_length(cell.text) > _PROSE_CELL and cell.text[0].islower()


def _stacks_amounts(cell: Cell) -> bool:
    return sum(is_amount(line.text) for line in cell.lines) > 1


def _is_mostly_letters(text: str) -> bool:
    return sum(map(str.isalpha, text)) > max(3, len(text) / 2)
