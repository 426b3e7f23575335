"""Changing a table. It is named by the index of its block, and its cells refill from the words."""

from collections import defaultdict
from collections.abc import Iterator

from pagelift._document import Block, Cell, Line, Page, Table, Word
from pagelift._edits.grid import Grid, Span
from pagelift._edits.lines import chained, holds, parts_of, rewritten, rows_of, with_block
from pagelift._edits.placing import insert_lines, into_cell
from pagelift._edits.text import retype, typed_line
from pagelift._geometry import Box

_OUTSIDE = -1


def table_of(page: Page, block: int) -> Table:
    table = page.blocks[block].table
    assert table
    return table


def regrid(page: Page, block: int, grid: Grid) -> Page:
    """Where the outer edges have moved, running text enters the table or words leave it."""
    table = table_of(page, block)
    if grid == Grid.of(table):
        return page
    spans = list(grid.spans())
    boxes = [grid.box_of(span) for span in spans]
    held: dict[int, list[Line]] = defaultdict(list)
    for number, part in _sorted_out(table, boxes):
        held[number].append(part)
    cells = tuple(
        Cell(
            row=span.rows.start,
            column=span.columns.start,
            row_span=len(span.rows),
            column_span=len(span.columns),
            quad=box.quad,
            lines=chained(rows_of(held[number]), "wrap"),
        )
        for number, (span, box) in enumerate(zip(spans, boxes, strict=True))
    )
    new = Table(rows=len(grid.ys) - 1, columns=len(grid.xs) - 1, quad=grid.box.quad, cells=cells)
    page = with_block(page, block, Block(kind="table", table=new))
    return _taking_in(insert_lines(page, held[_OUTSIDE]), boxes, Grid.of(table).box)


def retype_cell(page: Page, block: int, number: int, text: str) -> Page:
    cells = table_of(page, block).cells
    earlier = [line for other in page.blocks[:block] for line in other.lines]
    earlier += [line for cell in cells[:number] for line in cell.lines]
    start = sum(len(line.words) for line in earlier)
    if count := sum(len(line.words) for line in cells[number].lines):
        return retype(page, range(start, start + count), text)
    box = Box.around(cells[number].quad)
    height = min([0.8 * box.height, *(line.box.height for line in page.blocks[block].lines)])
    width = min(0.9 * box.width, 0.5 * height * len(text))
    line = typed_line(text, Box(box.x, box.y, box.x, box.y).grown(width / 2, height / 2).quad)
    return into_cell(page, block, number, line) if line else page


def to_text(page: Page, block: int) -> Page:
    """Each printed row becomes a line of text."""
    lines = chained(rows_of(page.blocks[block].lines), "break")
    return with_block(page, block, Block(kind="paragraph", content=lines))


def _sorted_out(table: Table, boxes: list[Box]) -> Iterator[tuple[int, Line]]:
    """The table's lines, cut at the new cells, each part with the index of its cell."""
    old = Grid.of(table)
    for cell in table.cells:
        own = old.box_of(Span.of(cell)).grown(-0.01, -0.01)

        def owner(word: Word, own: Box = own) -> int:
            # A word that hangs out of its cell was put there with better evidence than position.
            x = min(own.right, max(own.left, word.box.x))
            y = min(own.bottom, max(own.top, word.box.y))
            return _box_at(boxes, x, y)

        for line in cell.lines:
            yield from parts_of(line, owner)


def _taking_in(page: Page, boxes: list[Box], old: Box) -> Page:
    in_text = [not block.table for block in page.blocks for _ in block.lines]
    entering: list[Line] = []

    def owner(word: Word) -> int:
        return _OUTSIDE if holds(old.quad, word) else _box_at(boxes, word.box.x, word.box.y)

    def staying(index: int, line: Line) -> list[Line]:
        parts = list(parts_of(line, owner)) if in_text[index] else [(_OUTSIDE, line)]
        entering.extend(part for number, part in parts if number != _OUTSIDE)
        return [part for number, part in parts if number == _OUTSIDE]

    return insert_lines(rewritten(page, staying), entering)


def _box_at(boxes: list[Box], x: float, y: float) -> int:
    return next((index for index, box in enumerate(boxes) if box.holds(x, y)), _OUTSIDE)
