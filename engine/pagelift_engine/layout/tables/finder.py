"""From a page's lines to its tables."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Matrix, inverse
from pagelift._core.document.page import Block, Line, Table
from pagelift._core.edits.lines import moved
from pagelift._core.values.numerals import is_amount
from pagelift_engine.imaging.rules import Rules
from pagelift_engine.layout.material import Material
from pagelift_engine.layout.regions import Region
from pagelift_engine.layout.tables.amount_columns import amount_columns
from pagelift_engine.layout.tables.phrases import cut_at_gaps
from pagelift_engine.layout.tables.search import Search
from pagelift_engine.text.placing import moved_table, sideways_part, usual_height

_FEWEST_STRAY_AMOUNTS = 4  # a letter or a receipt's end may well set three under one another


def find_tables(material: Material, regions: Sequence[Region]) -> tuple[list[Table], list[Line]]:
    """The tables, and the lines that belong to none."""
    tables: list[Table] = []
    rest = list(material.lines)
    for way in (1, -1):
        if sideways := sideways_part(rest, way):
            to_level: Matrix = (0, way, 0), (-way, 0, 0), (0, 0, 1)
            level = [moved(line, to_level) for line in sideways]
            found = Search(level, [], material.rules.mapped(to_level), []).tables()
            tables += [moved_table(each.table, inverse(to_level)) for each in found]
            taken = {id(sideways[index]) for each in found for index in each.lines}
            rest = [line for line in rest if id(line) not in taken]
    if not rest:
        return tables, rest
    search = Search(rest, material.strays, material.rules, regions)
    return [*tables, *(each.table for each in search.tables())], search.rest()


def has_stray_amounts(blocks: Sequence[Block]) -> bool:
    """Whether a column of amounts is in no table, and so would be missing from a spreadsheet."""
    lines = [n for block in blocks if block.kind not in ("table", "figure") for n in block.lines]
    if not lines:
        return False
    unit = usual_height(lines)
    return any(
        sum(is_amount(phrase.text) for phrase in column) >= _FEWEST_STRAY_AMOUNTS
        for column in amount_columns(cut_at_gaps(lines, Rules(), unit), unit)
    )
