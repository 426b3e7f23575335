"""Parts of tables, as selecting needs them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pagelift._document import Cell, Page, Table


def cell_passages(page: Page) -> Iterator[list[range]]:
    """For each table, the words of each of its cells."""
    start = 0
    for block in page.blocks:
        passages = []
        for lines in [cell.lines for cell in block.table.cells] if block.table else [block.lines]:
            end = start + sum(len(line.words) for line in lines)
            passages.append(range(start, end))
            start = end
        if block.table:
            yield passages


def cells_of(page: Page, passage: range) -> tuple[int, list[Cell]] | None:
    """The index of the table that holds all of the passage, and the cells that it touches."""
    for index, passages in enumerate(cell_passages(page)):
        if passage and passages[0].start <= passage.start and passage.stop <= passages[-1].stop:
            return index, [
                cell
                for cell, own in zip(page.tables[index].cells, passages, strict=True)
                if max(own.start, passage.start) < min(own.stop, passage.stop)
            ]
    return None


def table_around(table: Table, chosen: Sequence[Cell]) -> Table:
    """The smallest rectangle of the table that holds the chosen cells."""
    top, left = min(cell.row for cell in chosen), min(cell.column for cell in chosen)
    bottom = max(cell.row + cell.row_span for cell in chosen)
    right = max(cell.column + cell.column_span for cell in chosen)
    cells = []
    for cell in table.cells:
        row, column = max(cell.row, top), max(cell.column, left)
        rows = min(cell.row + cell.row_span, bottom) - row
        columns = min(cell.column + cell.column_span, right) - column
        if rows > 0 and columns > 0:
            cells.append(
                replace(
                    cell, row=row - top, column=column - left, row_span=rows, column_span=columns
                )
            )
    cells.sort(key=lambda cell: (cell.row, cell.column))
    return replace(table, rows=bottom - top, columns=right - left, cells=tuple(cells))
