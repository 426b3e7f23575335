"""CSV after RFC 4180, in UTF-8 with the byte order mark that Excel needs to know it."""

import csv
import io

from pagelift._document import Table
from pagelift._exports.spreadsheet import defused


def to_csv(table: Table, delimiter: str) -> bytes:
    return delimited(table, delimiter).encode("utf-8-sig")


def delimited(table: Table, delimiter: str, line_end: str = "\r\n") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end)
    writer.writerows(map(defused, row) for row in table.grid)
    return text.getvalue()
