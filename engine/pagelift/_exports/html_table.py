"""A table as HTML, which spreadsheets paste as cells."""

from html import escape

from pagelift._document import Table
from pagelift._exports.spreadsheet import numbers_of

# Excel's and LibreOffice's ways of saying "this cell is text": zeros stay and nothing is run.
_AS_TEXT = r''' style="mso-number-format:'\@'" sdnum="1033;0;@"'''


def to_html_table(table: Table) -> str:
    rows = [""] * table.rows
    for cell, number in zip(table.cells, numbers_of(table), strict=True):
        attributes = f' rowspan="{cell.row_span}"' * (cell.row_span > 1)
        attributes += f' colspan="{cell.column_span}"' * (cell.column_span > 1)
        if number:
            # The value itself, so that the spreadsheet's locale cannot misread the text.
            value = f"{number.value.normalize():f}"
            attributes += f' x:num="{value}" sdval="{value}" sdnum="1033;0;{number.number_format}"'
        elif cell.text:
            attributes += _AS_TEXT
        rows[cell.row] += f"<td{attributes}>{escape(cell.text)}</td>"
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head>'
        '<meta http-equiv="content-type" content="text/html; charset=utf-8"></head>'
        f"<body><table>{body}</table></body></html>"
    )
