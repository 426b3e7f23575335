"""A page in a Qt text document, and where each of its words stands there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import groupby

from PySide6.QtGui import (
    QColor,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextTableCellFormat,
    QTextTableFormat,
)

from pagelift._core.document.page import Page, Piece, Table, page_pieces
from pagelift._core.document.runs import styled_pieces
from pagelift._core.document.style import Style
from pagelift_app.window.views.text_formats import TextFormats

LINE_SEPARATOR = "\u2028"  # breaks a line without starting a paragraph
CELL_MARKS = "\ufdd0\ufdd1"  # Qt's, before each cell and after a table
_WHITE = re.compile(rf"[\s{CELL_MARKS}]*")


class WordPlaces:
    """Positions are Qt's, which counts in UTF-16."""

    def __init__(self, starts: list[int], ends: list[int]) -> None:
        self._starts, self._ends = starts, ends

    @classmethod
    def find(cls, page: Page, text: str, keep_line_breaks: bool) -> "WordPlaces | None":
        """None if the text is not the page's."""
        starts, ends, index = [], [0], 0
        for word in (piece.text for piece in page_pieces(page, keep_line_breaks) if piece.is_word):
            start = index if text.startswith(word, index) else _past_white(text, index)
            if not text.startswith(word, start):
                return None
            starts.append(ends[-1] + start - index)
            ends.append(starts[-1] + len(word.encode("utf-16-le")) // 2)
            index = start + len(word)
        return cls(starts, ends[1:]) if _past_white(text, index) == len(text) else None

    def span_of(self, passage: range) -> tuple[int, int]:
        return self._starts[passage[0]], self._ends[passage[-1]]

    def touched(self, start: int, end: int) -> range:
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))

    def word_at(self, position: int) -> range:
        word = bisect_right(self._starts, position) - 1
        return range(word, word + 1) if word >= 0 and position <= self._ends[word] else range(0)

    def is_inside_word(self, position: int) -> bool:
        word = bisect_left(self._starts, position) - 1
        return word >= 0 and position < self._ends[word]


def _past_white(text: str, index: int) -> int:
    white = _WHITE.match(text, index)
    assert white
    return white.end()


def write_page(document: QTextDocument, page: Page, keep_line_breaks: bool) -> None:
    cursor, formats = QTextCursor(document), TextFormats(page, document.defaultFont())
    cursor.beginEditBlock()
    for block in page.blocks:
        if block.table:
            _write_table(cursor, block.table, formats)
            continue
        spacing = QTextBlockFormat()
        spacing.setTopMargin(10)
        spacing.setLeftMargin(24 if block.kind == "formula" else 0)
        if not cursor.atBlockStart():
            cursor.insertBlock()
        cursor.setBlockFormat(spacing)
        pieces = styled_pieces(block.lines, formats.fallback(block.kind), keep_line_breaks)
        _write(cursor, pieces, formats)
    cursor.endEditBlock()


def _write_table(cursor: QTextCursor, table: Table, formats: TextFormats) -> None:
    frame = QTextTableFormat()
    frame.setBorderCollapse(True)
    frame.setBorder(1)
    frame.setBorderBrush(QColor(140, 140, 140))
    frame.setCellPadding(4)
    frame.setTopMargin(10)
    frame.setBottomMargin(12)
    ruled = QTextTableCellFormat()
    ruled.setBorder(1)
    ruled.setBorderBrush(frame.borderBrush())
    ruled.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
    grid = cursor.insertTable(table.rows, table.columns, frame)
    for cell in table.cells:
        grid.cellAt(cell.row, cell.column).setFormat(ruled)
        if cell.row_span * cell.column_span > 1:
            grid.mergeCells(cell.row, cell.column, cell.row_span, cell.column_span)
    for cell in table.cells:
        inside = grid.cellAt(cell.row, cell.column).firstCursorPosition()
        _write(inside, styled_pieces(cell.lines, formats.fallback("table")), formats)
    cursor.movePosition(QTextCursor.MoveOperation.End)


def _write(
    cursor: QTextCursor, pieces: Iterable[tuple[Piece, Style]], formats: TextFormats
) -> None:
    for style, alike in groupby(pieces, key=lambda styled: styled[1]):
        text = "".join(piece.text for piece, _ in alike)
        cursor.insertText(text.replace("\n", LINE_SEPARATOR), formats.of(style))
