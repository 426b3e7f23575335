"""An Excel workbook with a sheet for each table."""

import io
from collections.abc import Sequence
from functools import cache
from typing import Any

import xlsxwriter

from pagelift._document import Table
from pagelift._exports.spreadsheet import numbers_of
from pagelift._joining import is_unspaced

_TEXT_FORMAT = "@"
_NARROWEST, _WIDEST = 8, 60  # characters


def to_xlsx(tables: Sequence[Table]) -> bytes:
    content = io.BytesIO()
    # In memory, so that no document text passes through temporary files.
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:

        @cache
        def style(number_format: str, is_merged: bool) -> Any:
            look = {"num_format": number_format, "text_wrap": number_format == _TEXT_FORMAT}
            centred = {"align": "center", "valign": "vcenter"} if is_merged else {"valign": "top"}
            return workbook.add_format(look | centred)

        for index, table in enumerate(tables, 1):
            sheet = workbook.add_worksheet(f"Table {index}")
            for column, width in enumerate(_column_widths(table)):
                sheet.set_column(column, column, width)
            for cell, number in zip(table.cells, numbers_of(table), strict=True):
                is_merged = cell.row_span * cell.column_span > 1
                look = style(number.number_format if number else _TEXT_FORMAT, is_merged)
                if is_merged:
                    last = cell.row + cell.row_span - 1, cell.column + cell.column_span - 1
                    sheet.merge_range(cell.row, cell.column, *last, "", look)
                if number:
                    sheet.write_number(cell.row, cell.column, float(number.value), look)
                elif cell.text:
                    sheet.write_string(cell.row, cell.column, cell.text, look)
    return content.getvalue()


def _column_widths(table: Table) -> list[int]:
    widths = [_NARROWEST] * table.columns
    for cell in table.cells:
        needed = (len(cell.text) + sum(map(is_unspaced, cell.text))) // cell.column_span + 2
        for column in range(cell.column, cell.column + cell.column_span):
            widths[column] = min(_WIDEST, max(widths[column], needed))
    return widths
