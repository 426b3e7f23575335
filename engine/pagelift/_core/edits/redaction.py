"""Blacking out. The words leave the page at once, so that nothing made from it can hold them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from pagelift._core.document.bend import cut_into_tiles
from pagelift._core.document.geometry import (
    Box,
    Quad,
    invert_matrix,
    join_quads,
    map_quad,
    pad_quad,
)
from pagelift._core.document.page import Block, Line, Page, Word
from pagelift._core.document.passages import passage_quads
from pagelift._core.document.redaction import BLACKED_OUT, BlackBoxes
from pagelift._core.edits import barcodes
from pagelift._core.edits.lines import rewrite_lines

# In line heights, for the accents, tails and serifs that reach out of a word's box.
_MARGIN_ALONG, _MARGIN_ACROSS = 0.15, 0.1
_TILES_PER_STEP = 8  # with fewer, the crest of a bend would fall between two corners


def with_margin(words: Quad) -> Quad:
    return pad_quad(words, _MARGIN_ALONG, _MARGIN_ACROSS)


def boxes_over(page: Page, passages: Iterable[range]) -> list[Quad]:
    return [with_margin(quad) for quad in passage_quads(page, *passages)]


def black_out_in_exports(page: Page, quads: Iterable[Quad]) -> Page:
    """Have every export black out the quads, while the page keeps their words."""
    boxes = tuple(dict.fromkeys([*page.export_redactions, *quads]))
    if boxes == page.export_redactions:
        return page
    return replace(page, export_redactions=boxes, corrected=True)


def black_out(page: Page, quads: Iterable[Quad]) -> Page:
    quads = list(quads)
    if page.barcodes or page.unread_barcodes:
        quads += list(barcodes.cover_partly_hidden(page, quads))
        copies = barcodes.cover_copies(page, find_hidden_texts(quads, page))
        quads += [box for box in copies if not BlackBoxes(quads).enclose(Box.around(box))]
    redactions = tuple(dict.fromkeys([*page.redactions, *quads]))
    if redactions == page.redactions:
        return page
    in_exports = tuple(quad for quad in page.export_redactions if quad not in quads)
    page = replace(page, redactions=redactions, export_redactions=in_exports, corrected=True)
    return drop_covered_words(page)


def drop_covered_words(page: Page) -> Page:
    """Remove the words under the black boxes, where any edit may have read or typed some."""
    if not page.redactions:
        return page
    boxes = BlackBoxes(page.redactions)

    def hide_words(line: Line) -> Iterator[Word]:
        for is_hidden, group in groupby(line.words, lambda word: boxes.hide(word.quad)):
            run = list(group)
            yield from [_make_placeholder(run)] if is_hidden else run

    page = rewrite_lines(page, lambda _, line: [replace(line, words=tuple(hide_words(line)))])
    return replace(
        barcodes.without_covered_barcodes(page),
        blocks=tuple(map(_drop_hints, page.blocks)),
        unread=tuple(ink for ink in page.unread if not boxes.enclose(ink)),
    )


def find_hidden_area(page: Page, redaction: Quad) -> Quad:
    """Return the area of the words that went with a black box, or the box's if none did."""
    box = BlackBoxes([redaction])
    words = [word.box for word in page.words if box.hide(word.quad)]
    return Box.union(words or [Box.around(redaction)]).quad


def lift(page: Page, redaction: Quad) -> Page:
    """Take a black box away. What was under it is unread, until it is read again."""
    others = tuple(quad for quad in page.redactions if quad != redaction)
    lifted, remaining = BlackBoxes([redaction]), BlackBoxes(others)

    def is_freed(word: Word) -> bool:
        return lifted.hide(word.quad) and not remaining.hide(word.quad)

    def drop_freed(_: int, line: Line) -> list[Line]:
        words = tuple(word for word in line.words if not is_freed(word))
        return [replace(line, words=words)] if words else []

    freed = tuple(word.box for word in page.words if is_freed(word))
    page = rewrite_lines(page, drop_freed)
    return replace(page, redactions=others, unread=page.unread + freed, checked=False)


def carry_redactions(earlier: Page, page: Page) -> Page:
    """Black out on a new reading of the same scan, perhaps turned, what the earlier one hid."""
    page = replace(
        page,
        fingerprints=earlier.fingerprints,
        name_fingerprints=earlier.name_fingerprints,
        has_boxes_elsewhere=earlier.has_boxes_elsewhere,
    )
    page = black_out(page, [_carry_quad(quad, earlier, page) for quad in earlier.redactions])
    in_exports = (_carry_quad(quad, earlier, page) for quad in earlier.export_redactions)
    return black_out_in_exports(page, in_exports)


def overlay_reading(page: Page, reading: Page) -> Page:
    """Return the page with another reading's words, in its own pixels and under its boxes."""

    def move_words(_: int, line: Line) -> list[Line]:
        words = (replace(word, quad=_carry_quad(word.quad, reading, page)) for word in line.words)
        return [replace(line, words=tuple(words))]

    codes = (code.moved(lambda quad: _carry_quad(quad, reading, page)) for code in reading.barcodes)
    blocks = rewrite_lines(reading, move_words).blocks
    return drop_covered_words(replace(page, blocks=blocks, barcodes=tuple(codes)))


def find_hidden_texts(quads: Iterable[Quad], page: Page) -> Iterator[str]:
    """Yield each run of words on a line that the boxes hide."""
    boxes = BlackBoxes(quads)
    for line in page.lines:
        for is_hidden, run in groupby(line.words, lambda word: boxes.hide(word.quad)):
            if is_hidden:
                yield " ".join(word.text for word in run)


def _carry_quad(quad: Quad, earlier: Page, page: Page) -> Quad:
    if (earlier.transform, earlier.bend) == (page.transform, page.bend):
        return quad
    tiles = earlier.bend.tiles(quad) if earlier.bend else [quad]
    moved = [
        map_quad(map_quad(tile, earlier.transform), invert_matrix(page.transform)) for tile in tiles
    ]
    if bend := page.bend:
        side = bend.step / _TILES_PER_STEP
        corners = (point for part in moved for tile in cut_into_tiles(part, side) for point in tile)
        return Box.around(bend.flatten_point(*point) for point in corners).quad
    return Box.union(map(Box.around, moved)).quad if earlier.bend else moved[0]


def _make_placeholder(words: list[Word]) -> Word:
    quad, space = join_quads(words[0].quad, words[-1].quad), words[0].space_before
    return Word(text=BLACKED_OUT, quad=quad, confidence=1.0, space_before=space, corrected=True)


def _drop_hints(block: Block) -> Block:
    """Drop the findings on blacked-out cells, since they may say what a cell held."""
    if not block.table:
        return block
    cells = (replace(c, finding=None) if BLACKED_OUT in c.text else c for c in block.table.cells)
    return replace(block, table=replace(block.table, cells=tuple(cells)))
