"""What was read. Every record is immutable; positions are pixels of the upright page.

Pages are stored under these field names. Add fields with defaults; anything else needs a migration.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from pagelift._geometry import IDENTITY, Box, Matrix, Quad
from pagelift._joining import join_wrapped

BlockKind = Literal[
    "heading", "paragraph", "list", "table", "caption", "figure", "formula", "header", "footer"
]
Ending = Literal["break", "wrap", "gap"]
"""The author began a new line; the line was merely full; or the next one stands beside it."""
Origin = Literal["ocr", "text-layer"]
PageWarning = Literal["no-text", "read-poorly", "partly-damaged", "cut-off"]


class Word(Struct, frozen=True, kw_only=True, dict=True):
    """A run of text without spaces, or one Chinese or Japanese character."""

    text: str
    quad: Quad
    confidence: float
    doubtful: bool = False
    alternatives: tuple[str, ...] = ()
    """Other readings of a doubtful word, the likeliest first."""
    space_before: bool = True
    corrected: bool = False
    """A person typed or accepted it."""

    @cached_property
    def box(self) -> Box:
        return Box.around(self.quad)


class Line(Struct, frozen=True, kw_only=True, dict=True):
    words: tuple[Word, ...]
    quad: Quad
    confidence: float
    ending: Ending = "break"
    origin: Origin = "ocr"

    @cached_property
    def box(self) -> Box:
        return Box.around(self.quad)

    @cached_property
    def text(self) -> str:
        return text_of([self])


class Cell(Struct, frozen=True, kw_only=True):
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    quad: Quad
    lines: tuple[Line, ...] = ()

    @property
    def text(self) -> str:
        return text_of(self.lines).replace("\n", " ")


class Table(Struct, frozen=True, kw_only=True):
    """Its cells cover the grid once, row by row; an empty place has an empty cell."""

    rows: int
    columns: int
    quad: Quad
    cells: tuple[Cell, ...]

    @property
    def grid(self) -> list[list[str]]:
        """The texts by row and column. A merged cell's text stands once, at its top left."""
        grid = [[""] * self.columns for _ in range(self.rows)]
        for cell in self.cells:
            grid[cell.row][cell.column] = cell.text
        return grid


class Block(Struct, frozen=True, kw_only=True):
    """Running text, or a table whose cells hold the lines."""

    kind: BlockKind
    content: tuple[Line, ...] | None = None
    table: Table | None = None

    @property
    def lines(self) -> tuple[Line, ...]:
        if self.table:
            return tuple(line for cell in self.table.cells for line in cell.lines)
        return self.content or ()

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in block_pieces(self))


class Page(Struct, frozen=True, kw_only=True):
    number: int
    width: int
    height: int
    backend: str
    blocks: tuple[Block, ...] = ()
    has_layout: bool = True
    """Without layout, one block carries all the lines from top to bottom."""
    dpi: float | None = None
    transform: Matrix = IDENTITY
    """From this page's pixels to the source page as a viewer shows it."""
    warnings: tuple[PageWarning, ...] = ()
    unread: tuple[Box, ...] = ()
    """Ink that looks like writing but lies in no line."""
    corrected: bool = False
    checked: bool = False

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for block in self.blocks for line in block.lines)

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for line in self.lines for word in line.words)

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(block.table for block in self.blocks if block.table)

    @property
    def text(self) -> str:
        return page_text(self)


class Document(Struct, frozen=True, kw_only=True):
    source: str
    pages: tuple[Page, ...]

    @property
    def text(self) -> str:
        return document_text(self)


class Piece(NamedTuple):
    """A stretch of copied text: a word as it is copied, or what stands between two words."""

    text: str
    is_word: bool


def line_pieces(lines: Sequence[Line], keep_line_breaks: bool = False) -> Iterator[Piece]:
    for line, following in pairwise([*lines, None]):
        assert line is not None
        for word, next_word in pairwise(line.words):
            yield Piece(word.text, True)
            yield Piece(" " * next_word.space_before, False)
        last = line.words[-1].text
        if following is None:
            between = ""
        elif line.ending == "gap":
            between = " "
        elif line.ending == "break" or keep_line_breaks:
            between = "\n"
        else:
            last, between = join_wrapped(last, following.words[0].text)
        yield Piece(last, True)
        yield Piece(between, False)


def block_pieces(block: Block, keep_line_breaks: bool = False) -> Iterator[Piece]:
    if not block.table:
        yield from line_pieces(block.lines, keep_line_breaks)
        return
    row = column = 0
    for cell in block.table.cells:
        if cell.row > row:
            yield Piece("\n" * (cell.row - row), False)
            row, column = cell.row, 0
        yield Piece("\t" * (cell.column - column), False)
        column = cell.column
        for piece in line_pieces(cell.lines):
            yield piece._replace(text=piece.text.replace("\n", " "))


def page_pieces(page: Page, keep_line_breaks: bool = False) -> Iterator[Piece]:
    """The page's text in order, with one word piece for each of `page.words`."""
    for index, block in enumerate(page.blocks):
        if index:
            yield Piece("\n\n", False)
        yield from block_pieces(block, keep_line_breaks)


def text_of(lines: Sequence[Line], keep_line_breaks: bool = False) -> str:
    return "".join(piece.text for piece in line_pieces(lines, keep_line_breaks))


def page_text(page: Page, keep_line_breaks: bool = False) -> str:
    return "".join(piece.text for piece in page_pieces(page, keep_line_breaks))


def document_text(document: Document, keep_line_breaks: bool = False) -> str:
    return "\n\n".join(page_text(page, keep_line_breaks) for page in document.pages if page.blocks)
