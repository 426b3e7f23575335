"""A page in points, parted into its header, body and footer."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist, floor

from msgspec.structs import replace

from pagelift._core.document import bidi
from pagelift._core.document.geometry import Box, Quad
from pagelift._core.document.page import Block, Line, Page, Word, text_of
from pagelift._core.document.style import points_per_pixel
from pagelift._core.exports.docx.arrangement import box_around
from pagelift._core.exports.docx.items import Item, Paragraph, Picture, PlacedTable, paragraphs_of
from pagelift._core.exports.docx.markup import PAGE_NUMBER
from pagelift._core.exports.docx.pictures import CutOut
from pagelift._core.exports.docx.wide_tables import split_table

_PAPERS = (595.3, 841.9), (612, 792), (612, 1008), (419.5, 595.3), (841.9, 1190.6)
_LIKE_PAPER = 12  # points; a scanner's crop and a straightened page differ by a few
_SMALLEST_PAPER = 72
_MARGIN_SHARE = 0.12  # of the page's height, in which headers and footers lie
_NUMBER = re.compile(r"[1-9]\d{0,3}")
_BEFORE_NUMBER = re.compile(r"(?i)(page|seite|p[aá]gina|blad|第|[-–—]):?")


@dataclass(frozen=True)
class PrintedPage:
    size: tuple[float, float]
    header: list[Paragraph]
    body: list[Item]
    footer: list[Paragraph]
    number: int | None
    """As printed in its header or footer, where a field has taken its place."""
    is_leftwards: bool = False
    """Then all is mirrored, since Word measures such a page from its right edge."""

    @property
    def margin_text(self) -> list[list[str]]:
        return [
            [word.text for own in part for word in own.words] for part in (self.header, self.footer)
        ]


def printed_page(
    page: Page, cut_outs: Sequence[CutOut], keep_line_breaks: bool, shrink: float
) -> PrintedPage:
    scale = points_per_pixel(page.width, page.height, page.dpi)
    width, height = _paper(page.width * scale, page.height * scale)
    mirror = width if bidi.are_right_to_left(page.lines) else None
    pictures = [
        Picture(content, Box.around(_placed(box.quad, scale * shrink, mirror)), text_of(labels))
        for box, content, labels in cut_outs
    ]
    labels = {line for own in cut_outs for line in own.labels}
    blocks = [
        _scaled(_without(block, labels), scale, 1 if block.kind == "footer" else shrink, mirror)
        for block in page.blocks
    ]
    obstacles = [own.box for own in pictures] + [
        Box.around(b.table.quad) for b in blocks if b.table
    ]
    items = [*_items(blocks, obstacles, keep_line_breaks), *pictures]
    header = _in_margin(items, "header", lambda box: box.bottom, _MARGIN_SHARE * height)
    footer = _in_margin(items, "footer", lambda box: -box.top, (_MARGIN_SHARE - 1) * height)
    body = [item for item in items if not any(item is own for own in (*header, *footer))]
    number = _page_number([*footer, *header], page.number)
    header, footer = ([_with_field(own, number) for own in part] for part in (header, footer))
    return PrintedPage((width, height), header, body, footer, number, mirror is not None)


def _paper(width: float, height: float) -> tuple[float, float]:
    known = (size for paper in _PAPERS for size in (paper, paper[::-1]))
    own = max(width, _SMALLEST_PAPER), max(height, _SMALLEST_PAPER)
    return next((size for size in known if dist(size, own) < _LIKE_PAPER), own)


def _without(block: Block, lines: set[Line]) -> Block:
    if not (lines and block.content):
        return block
    return replace(block, content=tuple(line for line in block.content if line not in lines))


def _placed(quad: Quad, scale: float, mirror: float | None) -> Quad:
    """`mirror` is the paper's width."""
    a, b, c, d = ((scale * x if mirror is None else mirror - scale * x, scale * y) for x, y in quad)
    return (a, b, c, d) if mirror is None else (b, a, d, c)


def _scaled(block: Block, scale: float, shrink: float, mirror: float | None) -> Block:
    place = partial(_placed, scale=scale * shrink, mirror=mirror)

    def smaller(word: Word) -> Word:
        style = word.style and replace(
            word.style, size=max(1, floor(2 * shrink * word.style.size)) / 2
        )
        return replace(word, style=style, quad=place(word.quad))

    def lines(own: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(
            replace(n, words=tuple(map(smaller, n.words)), quad=place(n.quad)) for n in own
        )

    if not (table := block.table):
        return replace(block, content=lines(block.lines))
    cells = (replace(c, quad=place(c.quad), lines=lines(c.lines)) for c in table.cells)
    return replace(block, table=replace(table, quad=place(table.quad), cells=tuple(cells)))


def _items(blocks: Sequence[Block], obstacles: Sequence[Box], keeps_breaks: bool) -> Iterator[Item]:
    for block in blocks:
        if block.table:
            yield from (PlacedTable(t, Box.around(t.quad)) for t in split_table(block.table))
        elif block.lines:
            yield from paragraphs_of(block.lines, block.kind, obstacles, keeps_breaks)


def _in_margin(
    items: Sequence[Item], kind: str, inner_edge: Callable[[Box], float], limit: float
) -> list[Paragraph]:
    """Those of that kind which lie further out than everything else."""
    own = [
        item
        for item in items
        if isinstance(item, Paragraph) and item.kind == kind and inner_edge(item.box) < limit
    ]
    others = [item for item in items if not any(item is paragraph for paragraph in own)]
    body = box_around(others) if others else None
    reach = inner_edge(body) - body.height if body else limit
    return [paragraph for paragraph in own if inner_edge(paragraph.box) <= reach]


def _page_number(margins: Sequence[Paragraph], position: int) -> int | None:
    for paragraph in margins:
        for before, word in zip([None, *paragraph.words], paragraph.words, strict=False):
            is_apart = len(paragraph.words) == 1 or word in paragraph.tabbed[-1:]
            is_named = before is not None and _BEFORE_NUMBER.fullmatch(before.text)
            if _NUMBER.fullmatch(word.text) and (
                is_apart or is_named or int(word.text) == position
            ):
                return int(word.text)
    return None


def _with_field(paragraph: Paragraph, number: int | None) -> Paragraph:
    """Only the first such word: in "Page 3 of 3" the second stays."""
    first = next((word for word in paragraph.words if word.text == str(number)), None)

    def changed(line: Line) -> Line:
        words = (replace(w, text=PAGE_NUMBER) if w is first else w for w in line.words)
        return replace(line, words=tuple(words))

    rows = [list(map(changed, row)) for row in paragraph.rows]
    return Paragraph(rows, paragraph.kind, paragraph.pitch)
