"""Text that lines up like a table but is read downwards: prose, an index, a paper's authors."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pagelift._core.document.line_wrap import ends_sentence, is_unspaced
from pagelift._core.document.page import Cell, Table
from pagelift._core.values.numerals import is_amount, is_numeral
from pagelift_engine.layout.paragraphs import EMAIL
from pagelift_engine.text.prose import text_length

_INDEX_ENTRY = re.compile(r"[^\W\d].*, ?\d+")
_CLAUSE_END = re.compile("[，。；]")
_PROSE_LETTERS, _NEWSPAPER_LETTERS = 48, 15  # in a line
_FULL = 0.75  # of the column's longest line
_FEWEST_CUTS, _CUT_ROWS = 3, 0.25  # a count, and a share of the rows
_PARAGRAPH_LINES, _PARAGRAPH_LETTERS = 2, 0.75  # a count, and a share of the table's letters
_FEWEST_ENTRIES, _SORTED = 10, 0.85


def reads_downwards(table: Table) -> bool:
    columns = [
        [cell for cell in table.cells if cell.column == column and cell.lines]
        for column in range(table.columns)
    ]
    # Long entries before their amounts are a ledger's.
    last = max((index for index, own in enumerate(columns) if _holds_amounts(own)), default=-1)
    beyond = columns[last + 1 :]
    least = max(_FEWEST_CUTS, _CUT_ROWS * table.rows)
    is_prose = any(_cut_sentences(own, _PROSE_LETTERS) >= least for own in beyond) or (
        sum(_cut_sentences(own, _NEWSPAPER_LETTERS) >= least for own in beyond) > 1
    )
    return is_prose or all(map(_is_index, columns)) or _holds_authors(table)


def is_prose_with_margin(table: Table) -> bool:
    """Paragraphs, with headings or notes beside some of them."""
    filled = [cell for cell in table.cells if cell.lines]
    paragraphs = [
        cell
        for cell in filled
        if len(cell.lines) >= _PARAGRAPH_LINES and text_length(cell.lines[0].text) > _PROSE_LETTERS
    ]
    prose, letters = (sum(len(cell.text) for cell in own) for own in (paragraphs, filled))
    has_numerals = any(is_numeral(cell.text) for cell in filled if cell.column)
    return table.columns == 2 and prose > _PARAGRAPH_LETTERS * letters and not has_numerals


def _holds_amounts(column: Sequence[Cell]) -> bool:
    return sum(is_amount(cell.text) for cell in column) > len(column) / 2


def _cut_sentences(column: Sequence[Cell], letters: int) -> int:
    """How many run on from one cell into the next."""
    longest = max((line.box.width for cell in column for line in cell.lines), default=0)
    return sum(
        text_length(last.text) >= letters
        and last.box.width > _FULL * longest
        and not ends_sentence(last.text)
        and bool(_CLAUSE_END.search(last.text) if is_unspaced(first) else first.islower())
        for last, first in ((a.lines[-1], b.text[0]) for a, b in pairwise(column))
    )


def _holds_authors(table: Table) -> bool:
    """A list of people has their addresses in a column; here they fill a row."""
    rows = [[text for text in row if text] for row in table.grid]
    return any(len(row) > 1 and all(map(EMAIL.search, row)) for row in rows)


def _is_index(column: Sequence[Cell]) -> bool:
    entries = [line.text for cell in column for line in cell.lines if _INDEX_ENTRY.match(line.text)]
    in_order = sum(a[0].casefold() <= b[0].casefold() for a, b in pairwise(entries))
    return len(entries) >= _FEWEST_ENTRIES and in_order > _SORTED * len(column)
