"""Lines go in, and blocks in reading order come out."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from pagelift._core.document.geometry import Box, Matrix, angle, is_level, length
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Block, Line
from pagelift._core.document.rows import box_of, top_to_bottom
from pagelift._core.edits.lines import moved
from pagelift_engine.layout.gutters import as_ordered, gutters_of, lintels, under_authors
from pagelift_engine.layout.insets import with_insets_put_off, with_side_notes_put_off
from pagelift_engine.layout.material import Material
from pagelift_engine.layout.order import reading_order
from pagelift_engine.layout.paragraphs import blocks_of, runs_on
from pagelift_engine.layout.plain_order import in_plain_order
from pagelift_engine.layout.regions import Region, find_regions
from pagelift_engine.layout.tables.finder import find_tables
from pagelift_engine.layout.tables.stacks import with_stacks_parted
from pagelift_engine.layout.zones import zones_of
from pagelift_engine.text.placing import usual_height

# Columns that run down and follow leftwards become rows that run right and follow downwards.
_COLUMNS_TO_ROWS: Matrix = ((0, 1, 0), (-1, 0, 0), (0, 0, 1))
_ROWS_TO_COLUMNS: Matrix = ((0, -1, 0), (1, 0, 0), (0, 0, 1))
_DOWNWARDS = 45, 135  # degrees
_MOST_INSET_LINES = 7
_ASIDE_SHARE = 0.5  # of its width; a block that shares less with the text's lines stands aside


def blocks_in_order(material: Material) -> tuple[Block, ...]:
    if _is_vertical(material.lines):
        return _lay_out_vertical(material.lines)
    lines = with_stacks_parted(material.lines)
    level = [line for line in lines if is_level(line.quad)]
    regions = find_regions(level, material.pixels) if level else []
    tables, rest = find_tables(material._replace(lines=lines), regions)
    blocks = _in_order(
        [n for n in rest if is_level(n.quad)],
        regions,
        [Block(kind="table", table=t) for t in tables],
    )
    sideways = sorted((line for line in rest if not is_level(line.quad)), key=lambda n: n.box.top)
    return _with_margins_placed(blocks, sideways)


def without_layout(lines: Sequence[Line]) -> tuple[Block, ...]:
    if _is_vertical(lines):
        turned = top_to_bottom(moved(line, _COLUMNS_TO_ROWS) for line in lines)
        return (Block(kind="paragraph", content=tuple(moved(n, _ROWS_TO_COLUMNS) for n in turned)),)
    return (Block(kind="paragraph", content=in_plain_order(lines)),)


def _is_vertical(lines: Sequence[Line]) -> bool:
    """Whether most of the text runs down the page, as Chinese and Japanese may."""
    low, high = _DOWNWARDS
    columns = [n for n in lines if low < angle(n.quad) < high and any(map(is_unspaced, n.text))]
    return sum(length(n.quad) for n in columns) > sum(length(n.quad) for n in lines) / 2


def _lay_out_vertical(lines: Sequence[Line]) -> tuple[Block, ...]:
    turned = [moved(line, _COLUMNS_TO_ROWS) for line in lines]
    body = [
        replace(block, content=tuple(moved(line, _ROWS_TO_COLUMNS) for line in block.lines))
        for block in _in_order([line for line in turned if is_level(line.quad)], [], [])
    ]
    across = [line for line, other in zip(lines, turned, strict=True) if not is_level(other.quad)]
    top = min(line.box.top for block in body for line in block.lines)
    across.sort(key=lambda line: line.box.y)
    above = [_on_its_own(line) for line in across if line.box.y < top]
    return (*above, *body, *(_on_its_own(line) for line in across if line.box.y >= top))


def _with_margins_placed(blocks: Sequence[Block], sideways: Sequence[Line]) -> tuple[Block, ...]:
    """Running heads and what is set along the left margin come first, and footers last."""
    boxes = [n.box for b in blocks if b.kind not in ("header", "footer") for n in b.lines]
    left = min((box.left for box in boxes), default=0)
    top = min((box.bottom for box in boxes), default=math.inf)

    def place(block: Block) -> int:
        if block.kind == "header" and box_of(block.lines).top < top:
            return -1
        return block.kind == "footer"

    before = [_on_its_own(line) for line in sideways if line.box.right < left]
    after = [_on_its_own(line) for line in sideways if line.box.right >= left]
    return tuple(sorted([*before, *blocks, *after], key=place))


def _on_its_own(line: Line) -> Block:
    return Block(kind="paragraph", content=(line,))


def _in_order(
    lines: Sequence[Line], regions: Sequence[Region], tables: Sequence[Block]
) -> list[Block]:
    if not lines and not tables:
        return []
    unit = usual_height(lines or tables[0].lines)
    gutters = gutters_of(lines, unit)
    groups = [(Box.around(block.table.quad), [block]) for block in tables if block.table]
    groups += [
        (zone.box, list(blocks_of(zone.lines, zone.kind, unit)))
        for zone in zones_of(lines, regions, gutters, unit)
    ]
    parts = [(box, " ".join(block.text for block in own)) for box, own in groups]
    blocks: list[Block] = []
    boxes = as_ordered(parts, gutters, unit)
    order = reading_order([*boxes, *lintels(boxes, gutters, unit), *under_authors(parts)])
    for first, *others in (groups[index][1] for index in order if index < len(groups)):
        _append(blocks, first)
        blocks += others
    return with_side_notes_put_off(with_insets_put_off(blocks))


def _append(blocks: list[Block], block: Block) -> None:
    """Add the block, as part of an earlier one if it continues that."""
    if blocks and runs_on(blocks[-1], block):
        blocks[-1] = _continued(blocks[-1], block)
    elif len(blocks) > 1 and runs_on(blocks[-2], block) and _is_inset(blocks, block):
        blocks[-2] = _continued(blocks[-2], block)
    elif blocks and blocks[-1].kind == block.kind == "list":
        blocks[-1] = replace(block, content=(*blocks[-1].lines, *block.lines))
    else:
        blocks.append(block)


def _is_inset(blocks: Sequence[Block], after: Block) -> bool:
    """A caption, a footnote or a pull quote does not end the paragraph that it interrupts."""
    before, block = blocks[-2:]
    box = box_of(block.lines)
    shared = min(box.shared_width(line.box) for line in (before.lines[-1], after.lines[0]))
    is_aside = shared < _ASIDE_SHARE * box.width
    return block.kind in ("caption", "figure", "footer", "header") or (
        is_aside and len(block.lines) <= _MOST_INSET_LINES
    )


def _continued(block: Block, rest: Block) -> Block:
    *head, last = block.lines
    return replace(block, content=(*head, replace(last, ending="wrap"), *rest.lines))
