"""Changing a table. It is named by the index of its block, and its cells refill from the words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from pagelift._core.document.cell_selection import Span
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, Cell, GridDoubt, Line, Page, Table, Word
from pagelift._core.document.rows import top_to_bottom
from pagelift._core.edits.grid import Grid
from pagelift._core.edits.grid_doubts import other_reading, with_doubts_of
from pagelift._core.edits.insertion import insert_lines
from pagelift._core.edits.lines import holds, parts_of, rewritten, with_block


def table_blocks(page: Page) -> list[int]:
    """The block of each of its tables."""
    return [index for index, block in enumerate(page.blocks) if block.table]


def table_of(page: Page, block: int) -> Table:
    table = page.blocks[block].table
    assert table
    return table


def regrid(page: Page, block: int, grid: Grid) -> Page:
    """Where the outer edges have moved, running text enters the table or words leave it."""
    table = table_of(page, block)
    if grid == Grid.of(table):
        return page
    held: dict[Span | None, list[Line]] = defaultdict(list)
    for span, part in _sorted_out(table, grid):
        held[span].append(part)
    old, chosen = Grid.of(table), table.chosen_formats

    def filled(span: Span) -> Cell:
        box = grid.box_of(span)
        return Cell(
            row=span.rows.start,
            column=span.columns.start,
            row_span=len(span.rows),
            column_span=len(span.columns),
            quad=box.quad,
            lines=top_to_bottom(held[span], "wrap"),
            format=chosen.get(old.index_at("column", box.x)) if len(span.columns) == 1 else None,
        )

    header_end = old.ys[table.header_rows]
    new = Table(
        rows=len(grid.ys) - 1,
        columns=len(grid.xs) - 1,
        quad=grid.box.quad,
        cells=tuple(map(filled, grid.spans())),
        header_rows=sum((top + bottom) / 2 < header_end for top, bottom in pairwise(grid.ys)),
        continues=table.continues,
    )
    page = with_block(page, block, Block(kind="table", table=with_doubts_of(table, new)))
    return _taking_in(insert_lines(page, held[None]), grid, old.box)


def settle_grid(page: Page, block: int, doubt: GridDoubt, *, is_changed: bool) -> Page:
    """Keep the grid as it is there, or take the other reading."""
    table = table_of(page, block)
    doubts = tuple(own for own in table.doubts if own != doubt)
    page = with_block(page, block, replace(page.blocks[block], table=replace(table, doubts=doubts)))
    return regrid(page, block, other_reading(doubt, Grid.of(table))) if is_changed else page


def to_text(page: Page, block: int) -> Page:
    """Each printed row becomes a line of text."""
    lines = top_to_bottom(page.blocks[block].lines)
    return with_block(page, block, Block(kind="paragraph", content=lines))


def _sorted_out(table: Table, grid: Grid) -> Iterator[tuple[Span | None, Line]]:
    """The table's lines, cut at the new cells, each part with its cell if it is in one."""
    old = Grid.of(table)
    for cell in table.cells:
        own = old.box_of(Span.of(cell)).grown(-0.01, -0.01)

        def owner(word: Word, own: Box = own) -> Span | None:
            # A word that hangs out of its cell was put there with better evidence than position.
            x = min(own.right, max(own.left, word.box.x))
            y = min(own.bottom, max(own.top, word.box.y))
            return grid.span_at((x, y))

        for line in cell.lines:
            yield from parts_of(line, owner)


def _taking_in(page: Page, grid: Grid, old: Box) -> Page:
    in_text = [not block.table for block in page.blocks for _ in block.lines]
    entering: list[Line] = []

    def owner(word: Word) -> Span | None:
        return None if holds(old.quad, word) else grid.span_at((word.box.x, word.box.y))

    def staying(index: int, line: Line) -> list[Line]:
        parts = list(parts_of(line, owner)) if in_text[index] else [(None, line)]
        entering.extend(part for span, part in parts if span)
        return [part for span, part in parts if not span]

    return insert_lines(rewritten(page, staying), entering)
