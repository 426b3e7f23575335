"""From a page's lines to its tables."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box, is_level, turned
from pagelift._core.document.page import Block, Line, Table
from pagelift._core.document.rows import box_of, inside
from pagelift._core.sources.source import Pixels
from pagelift_engine.layout.line_parts import ReadQuads, usual_height
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.amount_columns import amount_columns
from pagelift_engine.layout.tables.numerals import is_amount
from pagelift_engine.layout.tables.phrases import cut_at_gaps
from pagelift_engine.layout.tables.rules import Rules
from pagelift_engine.layout.tables.search import Search
from pagelift_engine.layout.tables.views import View

_FEWEST_SIDEWAYS = 6  # lines
_SIDEWAYS_SHARE = 0.6  # of the lines in their area
_LETTER_GAP = 0.3  # line heights
_FEWEST_STRAY_AMOUNTS = 4  # a letter or a receipt's end may well set three under one another


def find_tables(
    lines: Sequence[Line], regions: Sequence[Region], pixels: Pixels, read: ReadQuads
) -> tuple[list[Table], list[Line]]:
    """The tables, and the lines that belong to none."""
    tables: list[Table] = []
    rest = list(lines)
    for way in (1, -1):
        if own := _set_sideways(rest, way):
            view = View(own, pixels, read, way)
            level = _read_level(view)
            found = Search(list(level), [], view.pixels, view.read).tables()
            tables += [view.on_page(each.table) for each in found]
            sources = list(level.values())
            taken = {id(own[i]) for each in found for line in each.lines for i in sources[line]}
            rest = [line for line in rest if id(line) not in taken]
    if not rest:
        return tables, rest
    search = Search(rest, regions, pixels, read)
    return [*tables, *(each.table for each in search.tables())], search.rest()


def has_stray_amounts(blocks: Sequence[Block]) -> bool:
    """Whether a column of amounts is in no table, and so would be missing from a spreadsheet."""
    lines = [n for block in blocks if block.kind not in ("table", "figure") for n in block.lines]
    if not lines:
        return False
    unit = usual_height(lines)
    return any(
        sum(is_amount(phrase.text) for phrase in column) >= _FEWEST_STRAY_AMOUNTS
        for column in amount_columns(cut_at_gaps(lines, Rules((), ()), unit), unit)
    )


def _set_sideways(lines: Sequence[Line], way: int) -> list[Line]:
    """Those in the part of the page where the text runs down (1) or up (-1)."""
    sideways = [line for line in lines if is_level(turned(line.quad, -way))]
    if len(sideways) < _FEWEST_SIDEWAYS:
        return []
    own = inside(box_of(sideways), lines)
    return own if len(sideways) >= _SIDEWAYS_SHARE * len(own) else []


def _read_level(view: View) -> dict[Line, list[int]]:
    """A short numeral may have been read on its head, or as a stack of upright digits.

    Each line comes with the indices of the view's lines that it stands for.
    """
    lines = {line: [index] for index, line in enumerate(view.lines) if is_level(line.quad)}
    pieces: list[tuple[Box, list[int]]] = []
    for index, line in sorted(enumerate(view.lines), key=lambda pair: pair[1].box.left):
        if line not in lines:
            reach = line.box.grown(_LETTER_GAP * line.box.height, -line.box.height / 4)
            box, indices = next((p for p in pieces if p[0].shared_area(reach)), (line.box, []))
            pieces = [p for p in pieces if p[1] is not indices]
            pieces.append((Box.union([box, line.box]), [*indices, index]))
    again = view.read([box.quad for box, _ in pieces])
    return lines | {line: own for line, (_, own) in zip(again, pieces, strict=True) if line}
