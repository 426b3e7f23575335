"""The order and the kinds of blocks."""

from collections.abc import Collection, Sequence
from itertools import count, groupby

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, BlockKind, Line, Page
from pagelift._core.edits.insertion import insert_block, without_unread
from pagelift._core.edits.lines import holds, keeping, parts_of, with_blocks


def reorder(page: Page, block: int, place: int) -> Page:
    blocks = list(page.blocks)
    blocks.insert(max(0, place), blocks.pop(block))
    return with_blocks(page, blocks)


def set_kind(page: Page, chosen: Collection[int], kind: BlockKind) -> Page:
    return with_blocks(
        page,
        (
            replace(block, kind=kind, is_kind_chosen=True)
            if index in chosen and not block.table
            else block
            for index, block in enumerate(page.blocks)
        ),
    )


def separate(page: Page, lines: Collection[int]) -> Page:
    """The lines leave their blocks and form one of their own, after the first one's block."""
    indices, lines = count(), set(lines)
    blocks: list[Block] = []
    taken: list[Line] = []
    place = None
    for block in page.blocks:
        marked = [(next(indices) in lines and not block.table, line) for line in block.lines]
        if not any(is_chosen for is_chosen, _ in marked):
            blocks.append(block)
            continue
        runs = [(key, [n for _, n in run]) for key, run in groupby(marked, lambda pair: pair[0])]
        rest = [line for is_chosen, run in runs if not is_chosen for line in _closed(run)]
        taken += [line for is_chosen, run in runs if is_chosen for line in _closed(run)]
        if place is None and len(runs) <= 3:
            # One run of lines: the block is cut around it, and the order stays.
            parts = [replace(block, content=_closed(run)) for _, run in runs]
            place = len(blocks) + (not runs[0][0])
            blocks += parts
        elif place is None:
            place = len(blocks) + 1
            blocks += [replace(block, content=tuple(rest)), block]
        else:
            blocks.append(replace(block, content=tuple(rest)))
    if place is not None:
        blocks[place] = replace(blocks[place], content=tuple(taken))
    return with_blocks(page, blocks)


def lines_in(page: Page, region: Box) -> tuple[Line, ...]:
    """Cut at the region's edges."""
    parts = (part for n in page.lines for part in parts_of(n, lambda w: holds(region.quad, w)))
    return tuple(part for is_inside, part in parts if is_inside)


def cleared(page: Page, region: Box) -> Page:
    """Without the region's words, and without the tables that this empties."""
    page = keeping(page, lambda word: not holds(region.quad, word))
    emptied = [
        block
        for block in page.blocks
        if block.table and not block.lines and Box.around(block.table.quad).shared_area(region)
    ]
    return without_unread(with_blocks(page, (b for b in page.blocks if b not in emptied)), region)


def replace_region(page: Page, region: Box, blocks: Sequence[Block]) -> Page:
    page = cleared(page, region)
    for block in blocks:
        page = insert_block(page, block)
    return page


def _closed(run: Sequence[Line]) -> tuple[Line, ...]:
    """Its last line has no neighbour beside it any more."""
    *head, last = run
    return (*head, replace(last, ending="wrap") if last.ending == "gap" else last)
