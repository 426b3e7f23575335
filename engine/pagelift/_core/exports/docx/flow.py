"""Items under one another, with the white between them as it was. Nothing is positioned."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Cell, Table
from pagelift._core.edits.grid import Grid
from pagelift._core.exports.docx.arrangement import Band, Group, bands_of, box_around
from pagelift._core.exports.docx.items import Item, Paragraph, Picture, PlacedTable, paragraphs_of
from pagelift._core.exports.docx.markup import spacer, tag, twips
from pagelift._core.exports.docx.paragraphs import Frame, ParagraphWriter
from pagelift._core.exports.docx.wide_tables import MOST_COLUMNS, split_columns

_PADDING = 1.5  # points at a cell's sides
_RULE_WIDTH = 0.5
_EMPTY_LINE = 8
_EDGES = {"t": "top", "l": "left", "b": "bottom", "r": "right"}
_OTHER_SIDE = str.maketrans("lr", "rl")
Drawing = Callable[[Picture, bool], str]
"""Gives a picture's markup: behind the text at its place on the page, or else in the line."""


def paragraphs_in(cell: Cell) -> list[Paragraph]:
    return list(paragraphs_of(cell.lines, "paragraph", (), keep_line_breaks=False))


class Flow:
    def __init__(self, writer: ParagraphWriter, drawing: Drawing, frame: Frame, top: float) -> None:
        self._writer, self._drawing, self._frame = writer, drawing, frame
        self.bottom = top
        """How far down the page Word will have come."""
        self.start = ""
        """A property for the next paragraph."""
        self._parts: list[str] = []
        self._ends_in_paragraph = False

    def markup(self) -> str:
        """Word lets nothing end with a table."""
        if not self._ends_in_paragraph:
            self._add_space(self.bottom)
        return "".join(self._parts)

    def add_all(self, items: Sequence[Item]) -> None:
        for band in bands_of(items, may_have_columns=False):
            self.add_band(band)

    def add_band(self, band: Band) -> None:
        if len(band.groups) > 1:
            self._add_side_by_side(band.groups)
            return
        (group,) = band.groups
        for item in group:
            if isinstance(item, Paragraph):
                self._add_paragraph(item)
            elif isinstance(item, PlacedTable):
                self._add_table(item.table, item.box)
            else:
                self._add_picture(item, is_behind=band.is_floating)

    def beside(self, frame: Frame) -> "Flow":
        """Another one that begins where this one has come to."""
        return Flow(self._writer, self._drawing, frame, self.bottom)

    def _append(self, markup: str, height: float, *, is_paragraph: bool = True) -> None:
        self._parts.append(markup)
        self.bottom += height
        self.start, self._ends_in_paragraph = "", is_paragraph

    def _add_space(self, until: float, content: str = "") -> None:
        height = max(1, until - self.bottom)
        self._append(spacer(height, content, before=self.start), height)

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        gap = max(0, round(paragraph.top - self.bottom))
        markup, height = self._writer.write(paragraph, self._frame, gap, self.start)
        self._append(markup, gap + height)

    def _add_picture(self, picture: Picture, *, is_behind: bool) -> None:
        run = tag("r", self._drawing(picture, is_behind))
        if is_behind:
            self._add_space(self.bottom, run)
            return
        gap = max(0, picture.box.top - self.bottom)
        properties = (
            self.start
            + tag("bidi") * self._frame.is_leftwards
            + tag("spacing", before=twips(gap))
            + tag("ind", left=twips(picture.box.left - self._frame.left), right=-twips(_PADDING))
            + tag("rPr", tag("sz", val=2))
        )
        self._append(tag("p", tag("pPr", properties) + run), gap + picture.box.height + 1)

    def _add_side_by_side(self, groups: Sequence[Group]) -> None:
        """In a table without rules, as a typist would."""
        if self.start or (self._parts and not self._ends_in_paragraph):
            self._add_space(self.bottom)
        if len(groups) > MOST_COLUMNS:  # each run becomes a table inside this one
            groups = [[item for group in run for item in group] for run in split_columns(groups)]
        lefts = (box_around(group).left for group in groups[1:])
        edges = [self._frame.left, *lefts, self._frame.right]
        flows = [self.beside(self._frame._replace(left=a, right=b)) for a, b in pairwise(edges)]
        cells = ""
        for flow, group, (left, right) in zip(flows, groups, pairwise(edges), strict=True):
            flow.add_all(group)
            cells += tag("tc", tag("tcPr", _width("tcW", right - left)) + flow.markup())
        height = max(flow.bottom for flow in flows) - self.bottom
        self._append(self._table(edges, tag("tr", cells), 0), height, is_paragraph=False)

    def _add_table(self, table: Table, box: Box) -> None:
        self._add_space(box.top)
        grid = Grid.of(table)
        xs, ys = grid.edges("column"), grid.edges("row")
        slots: list[list[tuple[int, Cell]]] = [[] for _ in range(table.rows)]
        for cell in table.cells:
            for row in range(cell.row, cell.row + cell.row_span):
                slots[row].append((cell.column, cell))
        rows, total = "", 0.0
        for row, (top, bottom) in enumerate(pairwise(ys)):
            cells = [
                self._cell(cell, row, xs, top)
                for _, cell in sorted(slots[row], key=lambda slot: slot[0])
            ]
            least = max(1, bottom - top - _RULE_WIDTH)
            properties = tag("trHeight", val=twips(least), hRule="atLeast")
            properties += tag("tblHeader") * (row < table.header_rows < table.rows)
            rows += tag("tr", tag("trPr", properties) + "".join(markup for markup, _ in cells))
            total += max(bottom - top, *(height for _, height in cells))
        self._append(self._table(xs, rows, _PADDING), total, is_paragraph=False)

    def _cell(self, cell: Cell, row: int, xs: Sequence[float], top: float) -> tuple[str, float]:
        """Also gives the height that it asks of this row."""
        left, right = xs[cell.column], xs[cell.column + cell.column_span]
        is_shaded, is_leftwards = cell.shading is not None, self._frame.is_leftwards
        frame = Frame(left + _PADDING, right - _PADDING, True, is_shaded, is_leftwards)
        flow = Flow(self._writer, self._drawing, frame, top + _RULE_WIDTH)
        for paragraph in paragraphs_in(cell) if row == cell.row else ():
            flow._add_paragraph(paragraph)
        ruled = "tlbr" if cell.rules is None else cell.rules
        ruled = ruled.translate(_OTHER_SIDE) if is_leftwards else ruled
        rules = (
            tag(edge, val="single", sz=round(8 * _RULE_WIDTH), color="auto")
            for initial, edge in _EDGES.items()
            if initial in ruled
        )
        properties = (
            _width("tcW", right - left)
            + tag("gridSpan", val=cell.column_span) * (cell.column_span > 1)
            + tag("vMerge", val="restart" if row == cell.row else "continue") * (cell.row_span > 1)
            + tag("tcBorders", "".join(rules))
            + (tag("shd", val="clear", fill=f"{cell.shading:06X}") if frame.is_shaded else "")
        )
        # An empty cell gets an ordinary paragraph, so that what is typed there can be seen.
        spacing = tag("spacing", line=twips(_EMPTY_LINE), lineRule="exact")
        content = flow.markup() if flow._parts else tag("p", tag("pPr", spacing))
        height = max(flow.bottom - top, _EMPTY_LINE) if cell.row_span == 1 else 0
        return tag("tc", tag("tcPr", properties) + content), height

    def _table(self, edges: Sequence[float], rows: str, padding: float) -> str:
        properties = (
            tag("bidiVisual") * self._frame.is_leftwards
            + _width("tblW", edges[-1] - edges[0])
            + _width("tblInd", edges[0] - self._frame.left)
            + tag("tblLayout", type="fixed")
            + tag("tblCellMar", _width("left", padding) + _width("right", padding))
        )
        columns = "".join(tag("gridCol", w=twips(b - a)) for a, b in pairwise(edges))
        return tag("tbl", tag("tblPr", properties) + tag("tblGrid", columns) + rows)


def _width(name: str, points: float) -> str:
    return tag(name, w=twips(points), type="dxa")
