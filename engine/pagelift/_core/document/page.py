"""What was read. Every record is immutable; positions are pixels of the upright page.

Pages are stored under these field names. Add fields with defaults; anything else needs a migration.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from pagelift._core.document.barcode import Barcode
from pagelift._core.document.bend import Bend
from pagelift._core.document.fields import Field
from pagelift._core.document.fingerprint import Fingerprint
from pagelift._core.document.geometry import IDENTITY, Box, Matrix, Quad
from pagelift._core.document.header import guess_header_rows
from pagelift._core.document.line_wrap import Hyphen, join_wrapped
from pagelift._core.document.style import Style

Axis = Literal["row", "column"]
BlockKind = Literal[
    "heading", "paragraph", "list", "table", "caption", "figure", "formula", "header", "footer"
]
ColumnType = Literal["text", "number", "amount", "percentage", "date"]
DateOrder = Literal["day-first", "month-first"]
DecimalSign = Literal[".", ","]
Ending = Literal["break", "wrap", "gap"]
"""How a line ends: the author broke it, it was merely full, or the next stands beside it."""
Origin = Literal["ocr", "text-layer"]
PageWarning = Literal[
    "no-text", "read-poorly", "other-script", "language-failed", "partly-damaged", "cut-off",
    "stray-amounts",
]  # fmt: skip


class Word(Struct, frozen=True, kw_only=True, dict=True):
    """A run of text without spaces, or one Chinese or Japanese character."""

    text: str
    quad: Quad
    confidence: float
    doubtful: bool = False
    alternatives: tuple[str, ...] = ()
    """Other readings of a doubtful word, the likeliest first."""
    space_before: bool = True
    tab_before: bool = False
    """True if a row of dots leads to it."""
    corrected: bool = False
    """True if a person typed or accepted it."""
    style: Style | None = None
    own_doubt: tuple[bool, tuple[str, ...]] | None = None
    """`doubtful` and `alternatives` as they were read, while its table's checks overrule them."""

    @cached_property
    def box(self) -> Box:
        return Box.around(self.quad)


class Line(Struct, frozen=True, kw_only=True, dict=True):
    words: tuple[Word, ...]
    quad: Quad
    confidence: float
    ending: Ending = "break"
    origin: Origin = "ocr"
    indent: int = 0
    """The spaces before a line of a program's listing."""
    hyphen: Hyphen | None = None
    """What becomes of its last hyphen when lines are joined. None leaves that to the rules."""

    @cached_property
    def box(self) -> Box:
        return Box.around(self.quad)

    @cached_property
    def text(self) -> str:
        return text_of([self])


class ColumnFormat(Struct, frozen=True, kw_only=True):
    """How a column's texts become values. What is None is left to the texts, or is unknown."""

    type: ColumnType | None = None
    decimal_sign: DecimalSign | None = None
    date_order: DateOrder | None = None
    has_negative_credits: bool | None = None


class Finding(Struct, frozen=True, kw_only=True):
    """What a table's checks say of a cell."""

    kind: Literal["proven", "does-not-add-up", "breaks-pattern"]
    mended: str = ""
    """The reading that would put it right."""


class Cell(Struct, frozen=True, kw_only=True):
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    quad: Quad
    lines: tuple[Line, ...] = ()
    format: ColumnFormat | None = None
    """The format that a person chose for its column."""
    finding: Finding | None = None
    rules: str | None = None
    """The initials of the edges that are ruled: top, bottom, left, right. None if unknown."""
    shading: int | None = None
    """Its colour, as 0xRRGGBB."""

    @property
    def text(self) -> str:
        return (
            self.lines[0].text if len(self.lines) == 1 else text_of(self.lines).replace("\n", " ")
        )

    @property
    def doubtful(self) -> bool:
        return any(word.doubtful for line in self.lines for word in line.words)


class GridDoubt(Struct, frozen=True, kw_only=True):
    """A separator that may be none, or a place where one may be missing."""

    axis: Axis | None = None
    """None if the doubt is about where the whole table begins and ends."""
    place: float = 0
    """The separator's number, counted from 0 at the table's edge. A missing one has a fraction."""
    chance: float

    @property
    def is_drawn(self) -> bool:
        return self.place % 1 == 0


class Table(Struct, frozen=True, kw_only=True):
    """A table whose cells cover the grid once, row by row. An empty slot has an empty cell."""

    rows: int
    columns: int
    quad: Quad
    cells: tuple[Cell, ...]
    header_rows: int = -1
    """How many rows hold the columns' headings. Left out, as in older pages, the texts decide."""
    doubts: tuple[GridDoubt, ...] = ()
    continues: bool = False
    """True if the user has said that it is the rest of the last table on the page before."""

    def __post_init__(self) -> None:
        if self.header_rows < 0:
            spans = (cell.row_span for cell in self.cells if cell.row == 0)
            force_setattr(self, "header_rows", guess_header_rows(self.grid, max(spans, default=1)))

    @property
    def grid(self) -> list[list[str]]:
        """The texts by row and column. A merged cell's text stands once, at its top left."""
        grid = [[""] * self.columns for _ in range(self.rows)]
        for cell in self.cells:
            grid[cell.row][cell.column] = cell.text
        return grid

    @property
    def doubtful(self) -> bool:
        """Whether its rows or columns may be wrong. Each cell says the same of its text."""
        return bool(self.doubts)

    @property
    def is_leftwards(self) -> bool:
        """Whether its first column is the rightmost, as in Arabic and Hebrew."""
        pairs = (pair for pair in pairwise(self.cells) if pair[0].column < pair[1].column)
        return next((a.quad[0][0] > b.quad[0][0] for a, b in pairs), False)

    @property
    def chosen_formats(self) -> dict[int, ColumnFormat]:
        """The formats that a person chose, by column. In joined tables, the first one's hold."""
        return {cell.column: cell.format for cell in reversed(self.cells) if cell.format}


class Block(Struct, frozen=True, kw_only=True):
    """Running text, or a table whose cells hold the lines."""

    kind: BlockKind
    content: tuple[Line, ...] | None = None
    table: Table | None = None
    is_kind_chosen: bool = False
    """True if the user set `kind`, which is otherwise layout's guess."""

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
    """If False, one block carries all the lines from top to bottom."""
    languages: tuple[str, ...] = ()
    """The ISO 639-1 codes of its languages, the main one first."""
    missing_languages: tuple[str, ...] = ()
    """Languages that were not installed, and that would probably read some of `unread`."""
    dpi: float | None = None
    transform: Matrix = IDENTITY
    """Maps this page's pixels to the source page as a viewer shows it."""
    bend: Bend | None = None
    """A flattened photo's curl, applied before `transform`. `as_photographed` takes it out."""
    has_given_corners: bool = False
    """True if a person said where the paper ends, so tidying keeps to that."""
    warnings: tuple[PageWarning, ...] = ()
    figures: tuple[Box, ...] = ()
    """Photos, drawings, signatures and barcodes."""
    rules: tuple[Box, ...] = ()
    """Level lines outside tables and words, such as those to sign on."""
    barcodes: tuple[Barcode, ...] = ()
    """The decoded codes, from top to bottom."""
    unread_barcodes: tuple[Quad, ...] = ()
    """The places of codes that could not be decoded."""
    unread: tuple[Box, ...] = ()
    """Ink that looks like writing but lies in no line."""
    blank: bool | None = None
    """True if nothing is on this side of the paper. None where the first release read it."""
    follows_on: bool = False
    """True if it continues the page before it in a result, though its number is not the next."""
    corrected: bool = False
    checked: bool = False
    embedded_fields: tuple[tuple[str, str], ...] = ()
    """The names and values that an electronic invoice states in its XML, on its first page."""
    corrected_fields: tuple[tuple[str, Field], ...] = ()
    """The fields that the user set or accepted on this page. An empty value removes the field."""
    redactions: tuple[Quad, ...] = ()
    """Black boxes. The words under them are gone, and every export hides the scan there."""
    export_redactions: tuple[Quad, ...] = ()
    """Places that every export blacks out, while this page keeps their words."""
    has_boxes_elsewhere: bool = False
    """True if it was copied out of a document with black boxes, along with its title and notes."""
    fingerprints: tuple[Fingerprint, ...] = ()
    """Hashes of the texts that were blacked out throughout, so that no export may hold them."""
    name_fingerprints: tuple[Fingerprint, ...] = ()
    """Hashes of the words of the document's name that its boxes hide."""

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

    def follows(self, before: "Page") -> bool:
        """True if this page continues `before`, with no unread page between them."""
        return self.follows_on or self.number == before.number + 1


class Document(Struct, frozen=True, kw_only=True):
    source: str
    pages: tuple[Page, ...]

    @property
    def text(self) -> str:
        return pages_text(self.pages)


class Piece(NamedTuple):
    """A stretch of copied text: a word as it is copied, or what stands between two words."""

    text: str
    is_word: bool


def line_pieces(lines: Sequence[Line], keep_line_breaks: bool = False) -> Iterator[Piece]:
    if len(lines) > 1 and lines[0].indent:
        yield Piece(" " * lines[0].indent, False)
    for line, following in pairwise([*lines, None]):
        assert line is not None
        for word, next_word in pairwise(line.words):
            yield Piece(word.text, True)
            yield Piece(" " * next_word.space_before, False)
        last = line.words[-1].text
        if following is None:
            between = ""
        elif line.ending == "gap":
            between = "\t" if following.words[0].tab_before else " "
        elif line.ending == "break" or keep_line_breaks:
            between = "\n" + " " * following.indent
        else:
            last, between = join_wrapped(last, following.words[0].text, line.hyphen)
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
    """Yield the page's text in order, with one word piece for each of `page.words`."""
    for index, block in enumerate(page.blocks):
        if index:
            yield Piece("\n\n", False)
        yield from block_pieces(block, keep_line_breaks)


def text_of(lines: Sequence[Line], keep_line_breaks: bool = False) -> str:
    return "".join(piece.text for piece in line_pieces(lines, keep_line_breaks))


def page_text(page: Page, keep_line_breaks: bool = False) -> str:
    return "".join(piece.text for piece in page_pieces(page, keep_line_breaks))


def pages_text(pages: Iterable[Page], keep_line_breaks: bool = False) -> str:
    return "\n\n".join(page_text(page, keep_line_breaks) for page in pages if page.blocks)
