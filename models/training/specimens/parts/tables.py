"""Setting a table's content in a look, within a width."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from training.specimens.draft import Draft
from training.specimens.parts.table_content import Merged, Placed, Row, TableContent
from training.specimens.parts.table_look import TableLook, table_look
from training.specimens.typesetting.code import (
    AUTO,
    BOTTOM,
    CENTRE,
    LEFT,
    LINE_BREAK,
    NONE,
    Code,
    call,
    degrees,
    fr,
    joined,
    plus,
    pt,
)
from training.specimens.typesetting.palette import WHITE, Area, BlockKey, CellKey, Style

_SIGN_FIRST = re.compile(r"([$£€¥₹])\s?(.+)")
_UNBREAKABLE = re.compile(r"[^\s\u3000-\u9fff]+|.")
_NARROWEST_TEXT = 16  # characters; longer text wraps before the type is made smaller
_SMALLEST = 6  # pt
_FIXED_WIDTH = "mono", "typewriter", "dot-matrix"


def table(draft: Draft, content: TableContent, width: float, look: TableLook | None = None) -> Code:
    return _TableSetter(draft, content, width, look or table_look(draft)).code()


class _TableSetter:
    def __init__(self, draft: Draft, content: TableContent, width: float, look: TableLook) -> None:
        self._draft, self._look = draft, look
        self._content = content if look.has_verticals else _without_unseen_spans(content)
        self._key = BlockKey("table", header_rows=content.header_rows)
        self._lengths = [self._least_length(column) for column in range(len(content.columns))]
        style = draft.body(look.scale)
        letter = 0.62 if style.family.kind in _FIXED_WIDTH else 0.55
        self._ems = [letter * length + 2 * look.side_padding for length in self._lengths]
        self._style = replace(style, size=max(_SMALLEST, min(style.size, width / sum(self._ems))))
        self._width = width
        self._stroke = draft.rule(look.thickness, look.rule_colour, look.dash)

    def code(self) -> Code:
        look, size = self._look, self._style.size
        cells = [(cell.row, self._cell(cell)) for cell in self._content.cells()]
        header = [code for row, code in cells if row < self._content.header_rows]
        grid = call(
            "table",
            *([call("table.header", *header, repeat=look.repeats_header)] if header else []),
            *(code for _, code in cells[len(header) :]),
            columns=list(self._widths()),
            stroke=NONE,
        )
        leading = pt(size * min(self._draft.house.pitch - 1, 2 * look.top_padding))
        settings = [
            call("set par", leading=leading),
            call("set text", size=pt(size), hyphenate=False),
        ]
        return call("block", joined([*settings, grid]))

    def _least_length(self, column: int) -> int:
        """How many characters the column must hold without a break."""
        is_text, lengths = self._content.columns[column] == "text", [1]
        for cell in self._content.cells():
            if cell.column == column and cell.column_span == 1:
                row = self._content.rows[cell.row]
                word = max(map(_length, _UNBREAKABLE.findall(cell.text)), default=0)
                line = max(map(_length, cell.text.split("\n")))
                limit = 0 if row.kind == "header" else _NARROWEST_TEXT if is_text else line
                lengths.append(max(word, min(line, limit)) + 2 * row.indent * is_text)
        return max(lengths)

    def _widths(self) -> Iterator[Code]:
        """Columns are as wide as they need, or the room that is left goes mostly to text."""
        spare = self._width / self._style.size - sum(self._ems)
        kinds = self._content.columns
        if not self._look.is_full_width and spare > len(kinds):
            yield from [AUTO] * len(kinds)
            return
        text_share = self._draft.between(2, 12)
        shares = [text_share if kind == "text" else 1 for kind in kinds]
        for ems, share in zip(self._ems, shares, strict=True):
            yield fr(ems + max(0, spare) * share / sum(shares))

    def _cell(self, cell: Placed) -> Code:
        look, size, row = self._look, self._style.size, self._content.rows[cell.row]
        key = CellKey(self._key, cell.row, cell.column, cell.row_span, cell.column_span)
        indent = 1.1 * row.indent * (cell.column == 0)
        inset = {
            "left": pt(size * (look.side_padding + indent)),
            "right": pt(size * look.side_padding),
            "y": pt(size * look.top_padding),
        }
        text = joined(self._text(key, cell, self._style_of(row)))
        is_heading = row.kind == "header"
        if is_heading and look.turns_headings and cell.column and cell.column_span == 1:
            text = call("rotate", degrees(-90), call("box", text), reflow=True)
        elif not is_heading and "\n" not in cell.text:
            text = call("par", text, hanging_indent=pt(look.hang * size))
        return call(
            "table.cell",
            text,
            rowspan=cell.row_span,
            colspan=cell.column_span,
            fill=self._draft.palette.paint(look.fill(self._content, cell), Area(key)),
            stroke=dict.fromkeys(look.ruled_sides(self._content, cell), self._stroke),
            align=self._alignment(cell),
            inset=inset,
            breakable=False,
        )

    def _style_of(self, row: Row) -> Style:
        look = self._look
        if row.kind == "header":
            colour = WHITE if look.has_dark_header else self._style.colour
            return replace(self._style, bold=look.has_bold_header, colour=colour)
        return replace(self._style, bold=row.kind != "body" and look.has_bold_totals)

    def _alignment(self, cell: Placed) -> Code:
        look = self._look
        sides = {
            "text": look.text_alignment,
            "code": look.code_alignment,
            "number": look.number_alignment,
        }
        side = sides[self._content.columns[cell.column]]
        if self._content.rows[cell.row].kind != "header":
            return plus(LEFT if cell.column_span > 1 else side, look.vertical_alignment)
        if cell.column_span > 1:
            return plus(look.header_alignment or CENTRE, BOTTOM)
        is_low = self._content.header_rows > 1 or not look.has_verticals
        return plus(look.header_alignment or side, BOTTOM if is_low else look.vertical_alignment)

    def _text(self, key: CellKey, cell: Placed, style: Style) -> Iterator[Code]:
        draft, look, text = self._draft, self._look, cell.text
        row = self._content.rows[cell.row]
        is_number = self._content.columns[cell.column] == "number" and row.kind != "header"
        if is_number and look.breaks_numbers and len(text) == self._lengths[cell.column] > 7:
            yield from (
                draft.run(key, text[:-1], style),
                LINE_BREAK,
                draft.run(key, text[-1], style),
            )
        elif is_number and look.has_far_signs and (signed := _SIGN_FIRST.fullmatch(text)):
            yield from (
                draft.run(key, signed[1], style),
                call("h", fr(1)),
                draft.run(key, signed[2], style),
            )
        elif text:
            yield joined(
                (draft.run(key, f"{line} ", style) for line in text.split("\n")), LINE_BREAK
            )
            if look.has_leaders and cell.column == 0 and row.kind == "body":
                yield leader(draft, key, style)


def leader(draft: Draft, owner: BlockKey | CellKey, style: Style) -> Code:
    dots = call("repeat", draft.run(owner, ".", style, "leader"), gap=pt(0.15 * style.size))
    return call("box", dots, width=fr(1))


def _without_unseen_spans(content: TableContent) -> TableContent:
    """Without rules between columns, a label in the body is in one column and spans nothing."""
    first_text = next((n for n, kind in enumerate(content.columns) if kind == "text"), 0)
    rows = []
    for row in content.rows:
        entries = list(row.entries)
        if row.kind != "header" and Merged.LEFT in entries:
            label = entries[0]
            entries = ["" if entry is Merged.LEFT else entry for entry in ["", *entries[1:]]]
            entries[
                first_text if row.entries[first_text] is Merged.LEFT and row.kind == "total" else 0
            ] = label
        rows.append(row._replace(entries=entries))
    return TableContent(content.columns, rows)


def _length(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
