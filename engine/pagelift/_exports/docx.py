"""A Word document of real headings, paragraphs, lists and tables."""

import io
from datetime import UTC, datetime

import docx
from docx.document import Document as WordDocument

from pagelift._document import Block, Document, Table, text_of
from pagelift._lists import items_of

_STYLES = {
    "heading": "Heading 1",
    "caption": "Caption",
    "header": "Header",
    "footer": "Footer",
    "formula": "macro",  # fixed width; Word's equation editor takes the LaTeX as it is
}


def to_docx(document: Document, keep_line_breaks: bool) -> bytes:
    output = docx.Document()
    # The template names its library as the author and is dated 2013.
    properties = output.core_properties
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    for index, page in enumerate(document.pages):
        if index:
            output.add_page_break()  # type: ignore[no-untyped-call]
        for block in page.blocks:
            _add_block(output, block, keep_line_breaks)
    content = io.BytesIO()
    output.save(content)
    return content.getvalue()


def _add_block(output: WordDocument, block: Block, keep_line_breaks: bool) -> None:
    if block.table:
        _add_table(output, block.table)
    elif block.kind == "list":
        for has_bullet, text in items_of(block, keep_line_breaks):
            # Word would renumber a numbered list, so printed numbers stay text.
            output.add_paragraph(text, "List Bullet" if has_bullet else "List")
    else:
        output.add_paragraph(text_of(block.lines, keep_line_breaks), _STYLES.get(block.kind))


def _add_table(output: WordDocument, table: Table) -> None:
    grid = output.add_table(table.rows, table.columns, "Table Grid")
    slots = [row.cells for row in grid.rows]
    for cell in table.cells:
        slot = slots[cell.row][cell.column]
        if cell.row_span * cell.column_span > 1:
            last = slots[cell.row + cell.row_span - 1][cell.column + cell.column_span - 1]
            slot = slot.merge(last)
        slot.text = cell.text
    output.add_paragraph()  # Word would fuse two tables that touch
