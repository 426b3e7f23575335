"""Tables that run on from one page to the next."""

from difflib import SequenceMatcher

from msgspec.structs import replace

from pagelift._document import Document, Page, Table
from pagelift._geometry import Box

# A running head, a page number or "continued" may stand between the parts; a paragraph may not.
_MOST_WORDS_BETWEEN = 12
_COLUMN_DRIFT = 0.06  # of the table's width


def joined_tables(document: Document) -> list[Table]:
    """Every table in order, each continuation added to its beginning without its header."""
    tables: list[Table] = []
    previous: Page | None = None
    for page in document.pages:
        own = list(page.tables)
        if previous and own and _runs_on(previous, page, tables[-1]):
            tables[-1] = _extended(tables[-1], own.pop(0))
        tables += own
        previous = page if page.tables else None
    return tables


def _runs_on(before: Page, after: Page, beginning: Table) -> bool:
    last, first = before.tables[-1], after.tables[0]
    if after.number != before.number + 1 or last.columns != first.columns:
        return False
    if max(_words_before_table(before, -1), _words_before_table(after, 1)) > _MOST_WORDS_BETWEEN:
        return False
    if _repeated_rows(beginning, first):
        return True
    edges, other_edges = _column_edges(last), _column_edges(first)
    return not _has_own_header(first) and all(
        abs(edge - other_edges.get(column, edge)) < _COLUMN_DRIFT for column, edge in edges.items()
    )


def _words_before_table(page: Page, direction: int) -> int:
    words = 0
    for block in page.blocks[::direction]:
        if block.table:
            break
        if block.kind not in ("header", "footer"):
            words += sum(len(line.words) for line in block.lines)
    return words


def _column_edges(table: Table) -> dict[int, float]:
    box = Box.around(table.quad)
    return {cell.column: (cell.quad[0][0] - box.left) / box.width for cell in table.cells}


def _has_own_header(table: Table) -> bool:
    """Whether a row without digits stands over a column that is otherwise all figures."""
    first, *rest = ([any(map(str.isdigit, text)) for text in row] for row in table.grid)
    return bool(rest) and not any(first) and any(map(all, zip(*rest, strict=True)))


def _repeated_rows(beginning: Table, continuation: Table) -> int:
    count = 0
    for first, second in zip(beginning.grid[:4], continuation.grid[:-1], strict=False):
        a, b = ("".join("".join(row).casefold().split()) for row in (first, second))
        # A misread letter is forgiven. Rows whose figures differ are data, however alike.
        same_digits = [*filter(str.isdigit, a)] == [*filter(str.isdigit, b)]
        if not same_digits or SequenceMatcher(None, a, b).ratio() < 0.9:
            break
        count += 1
    # No cut through a merged cell.
    while any(cell.row < count < cell.row + cell.row_span for cell in continuation.cells):
        count -= 1
    return count


def _extended(beginning: Table, continuation: Table) -> Table:
    dropped = _repeated_rows(beginning, continuation)
    shift = beginning.rows - dropped
    added = (replace(c, row=c.row + shift) for c in continuation.cells if c.row >= dropped)
    return replace(beginning, rows=continuation.rows + shift, cells=(*beginning.cells, *added))
