"""What was read, as a program gets it: the JSON export's objects, with its keys as attributes."""

from typing import Any

from msgspec import Struct, convert

from pagelift._core.document.geometry import Matrix, Point
from pagelift._core.document.page import BlockKind, Origin, PageWarning
from pagelift._core.document.style import Face

Corners = tuple[Point, ...]
"""Four, clockwise from the text's top left. Empty for what has no place on the page."""


class _Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A key that the JSON gains fails here until it is public in Python too."""


class Word(_Record, frozen=True):
    text: str
    quad: Corners
    confidence: float
    doubtful: bool
    alternatives: tuple[str, ...]
    bold: bool
    italic: bool
    underline: bool
    size: float | None
    face: Face | None
    colour: str | None


class Line(_Record, frozen=True):
    text: str
    quad: Corners
    confidence: float
    origin: Origin
    words: tuple[Word, ...]


class Cell(_Record, frozen=True):
    row: int
    column: int
    row_span: int
    column_span: int
    text: str
    quad: Corners
    value: str | None
    """A number such as `-102.30` or a date such as `2026-03-14`. None for text."""
    doubtful: bool


class Table(_Record, frozen=True):
    rows: int
    columns: int
    header_rows: int
    doubtful: bool
    """True if its rows or columns may be wrong. Each cell says the same of its text."""
    quad: Corners
    cells: tuple[Cell, ...]

    @property
    def grid(self) -> list[list[str]]:
        """The texts by row and column. A merged cell's text stands once, at its top left."""
        texts = {(cell.row, cell.column): cell.text for cell in self.cells}
        return [[texts.get((r, c), "") for c in range(self.columns)] for r in range(self.rows)]


class Block(_Record, frozen=True):
    kind: BlockKind
    text: str
    lines: tuple[Line, ...]
    table: Table | None = None
    quad: Corners = ()
    """A figure's area."""


class Barcode(_Record, frozen=True):
    format: str
    text: str
    quad: Corners


class Page(_Record, frozen=True):
    number: int
    width: int
    height: int
    backend: str
    dpi: float | None
    transform: Matrix
    languages: tuple[str, ...]
    warnings: tuple[PageWarning, ...]
    text: str
    lines: tuple[Line, ...]
    blocks: tuple[Block, ...]
    tables: tuple[Table, ...]
    barcodes: tuple[Barcode, ...]
    unread_barcodes: tuple[Corners, ...]
    unread: tuple[Corners, ...]
    """Ink that looks like writing but was not read."""

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for line in self.lines for word in line.words)


class Field(_Record, frozen=True):
    value: str
    text: str
    """As printed."""
    page: int
    quad: Corners
    doubtful: bool


class Item(_Record, frozen=True):
    code: str | None
    description: str | None
    quantity: str | None
    unit: str | None
    unit_price: str | None
    discount: str | None
    tax_rate: str | None
    amount: str
    page: int
    doubtful: bool


class Transaction(_Record, frozen=True):
    id: str
    date: str | None
    description: str
    amount: str
    """Negative if the money leaves the account."""
    balance: str | None
    page: int
    doubtful: bool


class Statement(_Record, frozen=True):
    currency: str | None
    account: str | None
    opening: str | None
    closing: str | None
    balanced: bool | None
    """None if there is nothing to check against, or while a date or an amount is marked."""
    faults: tuple[dict[str, str], ...]
    transactions: tuple[Transaction, ...]


def page_from_json(page: dict[str, Any]) -> Page:
    """A block holds its lines and its table themselves, where the JSON has their indices."""
    lines = convert(page["lines"], tuple[Line, ...])
    tables = convert(page["tables"], tuple[Table, ...])
    blocks = [
        block
        | {"lines": [lines[index] for index in block["lines"]]}
        | {"table": tables[block["table"]] if "table" in block else None}
        for block in page["blocks"]
    ]
    return convert(page | {"lines": lines, "tables": tables, "blocks": blocks}, Page)
