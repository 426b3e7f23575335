"""Layout from end to end: lines go in, blocks in reading order come out."""

from collections.abc import Sequence

from msgspec.structs import replace

from pagelift._document import Block, Line
from pagelift._edits.lines import moved
from pagelift._geometry import Box, Matrix, angle, length
from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.layout.order import reading_order
from pagelift_engine.layout.prose import blocks_of, runs_on
from pagelift_engine.layout.regions import Region, find_regions
from pagelift_engine.layout.rows import box_of, top_to_bottom
from pagelift_engine.layout.stacks import in_plain_order
from pagelift_engine.layout.tables.finder import find_tables
from pagelift_engine.layout.zones import zones_of
from pagelift_engine.lines import ReadQuads, usual_height

# Columns that run down and follow leftwards become rows that run right and follow downwards.
_COLUMNS_TO_ROWS: Matrix = ((0, 1, 0), (-1, 0, 0), (0, 0, 1))
_ROWS_TO_COLUMNS: Matrix = ((0, -1, 0), (1, 0, 0), (0, 0, 1))


def lay_out(lines: Sequence[Line], pixels: Pixels, read: ReadQuads) -> tuple[Block, ...]:
    if _is_set_in_columns(lines):
        return _lay_out_columns(lines)
    level = [line for line in lines if _is_level(line)]
    regions = find_regions(level, pixels) if level else []
    tables, rest = find_tables(lines, regions, pixels, read)
    blocks = _in_order(
        [n for n in rest if _is_level(n)], regions, [Block(kind="table", table=t) for t in tables]
    )
    aside = [_on_its_own(line) for line in rest if not _is_level(line)]
    place = {"header": 0, "footer": 2}
    return tuple(sorted([*blocks, *aside], key=lambda block: place.get(block.kind, 1)))


def without_layout(lines: Sequence[Line]) -> tuple[Block, ...]:
    if _is_set_in_columns(lines):
        turned = top_to_bottom(moved(line, _COLUMNS_TO_ROWS) for line in lines)
        return (Block(kind="paragraph", content=tuple(moved(n, _ROWS_TO_COLUMNS) for n in turned)),)
    return (Block(kind="paragraph", content=in_plain_order(lines)),)


def _is_set_in_columns(lines: Sequence[Line]) -> bool:
    columns = [n for n in lines if 45 < angle(n.quad) < 135 and any(map(is_unspaced, n.text))]
    return sum(length(n.quad) for n in columns) > 0.5 * sum(length(n.quad) for n in lines)


def _lay_out_columns(lines: Sequence[Line]) -> tuple[Block, ...]:
    turned = [moved(line, _COLUMNS_TO_ROWS) for line in lines]
    body = [
        replace(block, content=tuple(moved(line, _ROWS_TO_COLUMNS) for line in block.lines))
        for block in _in_order([line for line in turned if _is_level(line)], [], [])
    ]
    across = [line for line, other in zip(lines, turned, strict=True) if not _is_level(other)]
    top = min(line.box.top for block in body for line in block.lines)
    across.sort(key=lambda line: line.box.y)
    above = [_on_its_own(line) for line in across if line.box.y < top]
    return (*above, *body, *(_on_its_own(line) for line in across if line.box.y >= top))


def _is_level(line: Line) -> bool:
    """Not so a stamp, a watermark or a note up the margin, which would cut through the rows."""
    return abs(angle(line.quad)) < 20


def _on_its_own(line: Line) -> Block:
    return Block(kind="paragraph", content=(line,))


def _in_order(
    lines: Sequence[Line], regions: Sequence[Region], tables: Sequence[Block]
) -> list[Block]:
    if not lines and not tables:
        return []
    unit = usual_height(lines or tables[0].lines)
    groups = [(Box.around(block.table.quad), [block]) for block in tables if block.table]
    groups += [
        (zone.box, list(blocks_of(zone.lines, zone.kind, unit)))
        for zone in zones_of(lines, regions, unit)
    ]
    blocks: list[Block] = []
    for index in reading_order([box for box, _ in groups]):
        first, *others = groups[index][1]
        _append(blocks, first)
        blocks += others
    return blocks


def _append(blocks: list[Block], block: Block) -> None:
    """Add the block, as part of an earlier one if it continues that."""
    if blocks and runs_on(blocks[-1], block):
        blocks[-1] = _continued(blocks[-1], block)
    elif len(blocks) > 1 and _is_inset(blocks[-1], blocks[-2]) and runs_on(blocks[-2], block):
        blocks[-2] = _continued(blocks[-2], block)
    elif blocks and blocks[-1].kind == block.kind == "list":
        blocks[-1] = replace(block, content=(*blocks[-1].lines, *block.lines))
    else:
        blocks.append(block)


def _is_inset(block: Block, before: Block) -> bool:
    """A caption, a footnote or a pull quote does not end the paragraph that it interrupts."""
    is_aside = (
        box_of(block.lines).shared_width(before.lines[-1].box) < 0.5 * box_of(block.lines).width
    )
    return block.kind in ("caption", "figure", "footer", "header") or (
        is_aside and len(block.lines) < 8
    )


def _continued(block: Block, rest: Block) -> Block:
    *head, last = block.lines
    return replace(block, content=(*head, replace(last, ending="wrap"), *rest.lines))
