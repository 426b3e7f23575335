"""A Word document of real headings, paragraphs, lists and tables, in Word's own look."""

import re
from typing import cast

from docx.document import Document as WordDocument
from docx.enum.table import WD_TABLE_DIRECTION
from docx.enum.text import WD_BREAK
from docx.oxml.parser import OxmlElement
from docx.oxml.table import CT_Tbl
from docx.oxml.text.paragraph import CT_P
from docx.shared import Length
from docx.table import Table as WordTable
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from pagelift._core.document import bidi
from pagelift._core.document.lists import items_of
from pagelift._core.document.page import Block, Cell, Document, Table, text_of
from pagelift._core.document.runs import text_in
from pagelift._core.document.signs import LOWERED, RAISED, levelled
from pagelift._core.exports.docx.package import new_document, saved
from pagelift._core.exports.docx.wide_tables import split_table
from pagelift._core.exports.xml_text import xml_text

_SHIFTED = re.compile(f"([{RAISED}]+|[{LOWERED}]+)")
_STYLES = {
    "heading": "Heading 1",
    "caption": "Caption",
    "header": "Header",
    "footer": "Footer",
    "formula": "macro",  # fixed width; Word's equation editor takes the LaTeX as it is
}


def to_plain_docx(document: Document, keep_line_breaks: bool) -> bytes:
    output = new_document(code for page in document.pages for code in page.languages)
    body = _Body(output)
    for index, page in enumerate(document.pages):
        if index:
            body.add_paragraph().add_run().add_break(WD_BREAK.PAGE)
        for block in page.blocks:
            _add_block(body, block, keep_line_breaks)
    return saved(output)


class _Body:
    """Adds at the end. python-docx looks through all the body for it, and all styles for each."""

    def __init__(self, output: WordDocument) -> None:
        self._output, self._width = output, output._block_width
        self._end = output.element.body.sectPr
        self._style_ids = {style.name: style.style_id for style in output.styles}

    def add_paragraph(self, text: str = "", style: str | None = None) -> Paragraph:
        element = cast(CT_P, OxmlElement("w:p"))
        self._end.addprevious(element)
        if style:
            element.style = self._style_ids[style]
        paragraph = Paragraph(element, self._output)
        _write(paragraph, text)
        return paragraph

    def add_table(self, rows: int, columns: int, is_leftwards: bool) -> list[list[_Cell]]:
        element = CT_Tbl.new_tbl(rows, columns, self._width)
        element.tblStyle_val = self._style_ids["Table Grid"]
        element.bidiVisual_val = WD_TABLE_DIRECTION.RTL if is_leftwards else None
        self._end.addprevious(element)
        table = WordTable(element, self._output)
        return [[_Cell(slot, table) for slot in row.tc_lst] for row in element.tr_lst]


def _write(paragraph: Paragraph, text: str) -> None:
    """Raised and lowered digits become Word's own, which every font has."""
    if is_leftwards := bidi.is_right_to_left(text):
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for stretch in filter(None, _SHIFTED.split(xml_text(text))):
        is_mixed = is_leftwards or bidi.has_right_to_left(stretch)
        parts = bidi.directed_parts(stretch, is_leftwards) if is_mixed else [(stretch, False)]
        for part, is_turned in parts:
            run = paragraph.add_run(levelled(part))
            if stretch[0] in RAISED:
                run.font.superscript = True
            elif stretch[0] in LOWERED:
                run.font.subscript = True
            if is_turned:
                run.font.rtl = True


def _add_block(body: _Body, block: Block, keep_line_breaks: bool) -> None:
    if block.table:
        for part in split_table(block.table):
            _add_table(body, part)
    elif block.kind == "list":
        for has_bullet, runs in items_of(block, keep_line_breaks):
            # Word would renumber a numbered list, so printed numbers stay text.
            body.add_paragraph(text_in(runs), "List Bullet" if has_bullet else "List")
    else:
        body.add_paragraph(text_of(block.lines, keep_line_breaks), _STYLES.get(block.kind))


def _add_table(body: _Body, table: Table) -> None:
    slots = body.add_table(table.rows, table.columns, table.is_leftwards)
    for cell in table.cells:
        _write(slots[cell.row][cell.column].paragraphs[0], cell.text)
        if cell.row_span * cell.column_span > 1:
            _merge(slots, cell)
    body.add_paragraph()  # Word would fuse two tables that touch


def _merge(slots: list[list[_Cell]], cell: Cell) -> None:
    """python-docx's own merging counts the rows of the whole table for each cell."""
    for down, row in enumerate(slots[cell.row : cell.row + cell.row_span]):
        first, *covered = (slot._tc for slot in row[cell.column : cell.column + cell.column_span])
        first.grid_span = cell.column_span
        first.width = Length((first.width or 0) * cell.column_span)
        if cell.row_span > 1:
            first.vMerge = "continue" if down else "restart"
        for slot in covered:
            slot.getparent().remove(slot)
