"""What the export dialog needs to know about a document's tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from pagelift._document import Document
from pagelift._exports.continued import joined_tables
from pagelift._exports.spreadsheet import would_lose_digits
from pagelift._packed import PackedPage


@dataclass(frozen=True)
class TableFacts:
    count: int
    joined_count: int
    fragile_value: str | None
    """One that Excel would change when it opens a CSV file."""


def table_facts(pages: Iterable[PackedPage]) -> TableFacts:
    """Unpacks two pages at a time, however long the document is."""
    count, joins, fragile, previous = 0, 0, None, None
    for page in map(PackedPage.unpack, pages):
        count += len(page.tables)
        texts = (cell.text for table in page.tables for cell in table.cells)
        fragile = fragile or next(filter(would_lose_digits, texts), None)
        if previous:
            joined = joined_tables(Document(source="", pages=(previous, page)))
            joins += len(previous.tables) + len(page.tables) - len(joined)
        previous = page
    return TableFacts(count, count - joins, fragile)
