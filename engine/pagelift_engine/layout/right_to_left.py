"""An Arabic or Hebrew page is laid out in a mirror, where it runs from left to right like others.

So its first column, of text or of a table, is the rightmost.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from pagelift._core.document import bidi
from pagelift._core.document.geometry import Quad
from pagelift._core.document.page import Block, Line
from pagelift._core.document.rows import ended
from pagelift._core.sources.source import Pixels
from pagelift_engine.layout.analysis import lay_out, without_layout
from pagelift_engine.layout.line_parts import ReadQuads


def as_printed(lines: Sequence[Line]) -> list[Line]:
    """Words from left to right, as the steps that measure between them expect."""
    return [bidi.with_words_as_printed(n) if bidi.has_right_to_left(n.text) else n for n in lines]


def in_either_direction(
    lines: Sequence[Line], pixels: Pixels, read: ReadQuads
) -> tuple[Block, ...]:
    """`lines` are `as_printed`. Those of the result are as they are read."""
    if not bidi.are_right_to_left(lines):
        return tuple(map(_as_read, lay_out(lines, pixels, read)))
    mirror = _Mirror(pixels.shape[1])

    def read_in_mirror(quads: Sequence[Quad]) -> list[Line | None]:
        return [line and mirror.line(line) for line in read([*map(mirror.quad, quads)])]

    flipped = np.ascontiguousarray(pixels[:, ::-1])
    return tuple(map(mirror.back, lay_out([*map(mirror.line, lines)], flipped, read_in_mirror)))


def plain_in_either_direction(lines: Sequence[Line]) -> tuple[Block, ...]:
    if not bidi.are_right_to_left(lines):
        return tuple(map(_as_read, without_layout(lines)))
    mirror = _Mirror(0)
    return tuple(map(mirror.back, without_layout([*map(mirror.line, lines)])))


class _Mirror:
    def __init__(self, width: int) -> None:
        self._width = width

    def quad(self, quad: Quad) -> Quad:
        a, b, c, d = ((self._width - x, y) for x, y in quad)
        return b, a, d, c

    def line(self, line: Line) -> Line:
        words = tuple(replace(word, quad=self.quad(word.quad)) for word in line.words)
        return bidi.with_words_as_printed(replace(line, quad=self.quad(line.quad), words=words))

    def back(self, block: Block) -> Block:
        if table := block.table:
            cells = tuple(replace(cell, quad=self.quad(cell.quad)) for cell in table.cells)
            block = replace(block, table=replace(table, quad=self.quad(table.quad), cells=cells))
        return _changed(block, lambda lines: _rows_as_read([*map(self.line, lines)], True))


def _as_read(block: Block) -> Block:
    has_any = any(bidi.has_right_to_left(line.text) for line in block.lines)
    return _changed(block, _rows_as_read) if has_any else block


def _changed(block: Block, change: Callable[[Sequence[Line]], Iterator[Line]]) -> Block:
    if not (table := block.table):
        return replace(block, content=tuple(change(block.lines)))
    cells = tuple(replace(cell, lines=tuple(change(cell.lines))) for cell in table.cells)
    return replace(block, table=replace(table, cells=cells))


def _rows_as_read(lines: Sequence[Line], page_is_leftwards: bool = False) -> Iterator[Line]:
    """A row in the script of the other direction runs against its page."""
    row: list[Line] = []
    for number, line in enumerate(lines, 1):
        row.append(bidi.with_words_as_read(line, page_is_leftwards))
        if line.ending != "gap" or number == len(lines):
            text = "".join(own.text for own in row)
            is_latin = not bidi.has_right_to_left(text) and any(map(str.isalpha, text))
            is_against = is_latin if page_is_leftwards else bidi.is_right_to_left(text)
            yield from ended(row[::-1], line.ending) if is_against else row
            row = []
