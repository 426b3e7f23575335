"""The sheet that a template's named areas fill, with one row for each file."""

from collections.abc import Iterable

from pagelift._batch.inputs import Input
from pagelift._batch.order import Order, Result
from pagelift._document import Block, Cell, Document, Page, Table
from pagelift._edits.text import typed_line
from pagelift._exports.formats import Format, export
from pagelift._files import write_atomically
from pagelift._geometry import Box
from pagelift._wording import printable


def sheet_of(order: Order, results: Iterable[tuple[Input, Result]], kind: Format) -> bytes:
    """A file that failed keeps its row, empty, so that it is not overlooked."""
    assert order.template
    fields = order.template.fields
    rows = [("File", *fields)]
    rows += [(printable(item.name), *(r.values or [""] * len(fields))) for item, r in results]
    quad = Box(0, 0, 1, 1).quad
    cells = tuple(
        Cell(row=row, column=column, quad=quad, lines=tuple(filter(None, [typed_line(text, quad)])))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    )
    table = Table(rows=len(rows), columns=len(rows[0]), quad=quad, cells=cells)
    page = Page(number=1, width=1, height=1, backend="", blocks=(Block(kind="table", table=table),))
    (content,) = export(Document(source="", pages=(page,)), kind, order.exporting)
    return content


def write_sheets(order: Order, results: Iterable[tuple[Input, Result]]) -> None:
    results = list(results)
    for kind in order.row_formats:
        assert order.destination
        assert order.template
        path = order.destination / f"{order.template.name}.{kind}"
        write_atomically(path, sheet_of(order, results, kind))
