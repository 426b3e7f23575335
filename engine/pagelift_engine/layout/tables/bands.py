"""Which rows of text make one row of a table."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pagelift._document import Line
from pagelift._geometry import Box
from pagelift_engine.layout.rows import Row, are_aligned, box_of
from pagelift_engine.layout.tables.columns import columns_of
from pagelift_engine.layout.tables.phrases import is_figure
from pagelift_engine.layout.tables.rules import Rules, coverage


@dataclass(frozen=True)
class _TextRow:
    box: Box
    cells: dict[int, Line]
    """A phrase that spans columns stands under each."""

    @property
    def figures(self) -> set[int]:
        return {column for column, phrase in self.cells.items() if is_figure(phrase.text)}


def row_edges(
    rows: Sequence[Row], columns: Sequence[float], area: Box, rules: Rules, unit: float
) -> tuple[list[float], int]:
    """The edges from the table's top to its bottom, and how many of its rows are header."""
    texts = [
        _TextRow(box_of(row), {c: p for p in row for c in columns_of(p, columns)}) for row in rows
    ]
    ruled = _ruled_edges(texts, columns, rules, unit)
    header_end = _header_end(texts, ruled, area, rules, unit)
    edges = sorted({*ruled, header_end} - {area.top})
    bands = [
        [text for text in texts if top <= text.box.y < bottom]
        for top, bottom in pairwise([area.top - unit, *edges, area.bottom + unit])
    ]
    body = [len(band) for band in bands if band and band[0].box.y > header_end]
    is_ruled = (
        len(body) > 1 and (len(body) > 2 or bool(rules.down)) and max(body) < 0.6 * len(texts) + 1
    )
    for band in filter(None, bands):
        if band[0].box.y < header_end:
            starts = _header_starts(band)
        elif is_ruled and not _is_list_of_records(band):
            starts = []
        else:
            starts = _body_starts(band, columns, unit)
        edges += [(band[i - 1].box.bottom + band[i].box.top) / 2 for i in starts]
    edges.sort()
    return [area.top, *edges, area.bottom], bisect(edges, header_end + 0.3 * unit)


def _ruled_edges(
    texts: Sequence[_TextRow], columns: Sequence[float], rules: Rules, unit: float
) -> list[float]:
    """Rules that run the full width of at least one column."""
    edges: list[float] = []
    phrases = [phrase.box for text in texts for phrase in text.cells.values()]
    for y, start, end in sorted(rules.across):
        shares = (
            (min(end, right) - max(start, left)) / (right - left)
            for left, right in pairwise(columns)
        )
        if max(shares) < 0.85 or not texts[0].box.y < y < texts[-1].box.y:
            continue
        # Double rules make one edge, but an empty row keeps its place.
        if not edges or y - edges[-1] > 0.9 * unit or any(edges[-1] < box.y < y for box in phrases):
            edges.append(y)
    return edges


def _header_end(
    texts: Sequence[_TextRow], ruled: Sequence[float], area: Box, rules: Rules, unit: float
) -> float:
    """The y under the header: the first full rule, unless records come before it."""
    records = [i for i, text in enumerate(texts) if i and 0 in text.cells and text.figures - {0}]
    for y in ruled:
        count = sum(text.box.y < y for text in texts)
        if sum(i < count for i in records) > 1 or count > min(7, 0.7 * len(texts)):
            break
        if coverage(rules.across, y - 0.3 * unit, y + 0.3 * unit, area.left, area.right) > 0.9:
            return y
    first = records[0] if records else 0
    if not 0 < first <= 4 or any(
        len(text.cells) == 1 and 0 in text.cells for text in texts[:first]
    ):
        first = 1
    # Without figures or a rule, nothing sets a header apart from the rows under it.
    if first == len(texts) or texts[0].cells.keys() == {0} or (first == 1 and not records):
        return area.top
    above, below = texts[first - 1].box, texts[first].box
    return next((y for y in ruled if above.y < y < below.y), (above.bottom + below.top) / 2)


def _header_starts(band: Sequence[_TextRow]) -> list[int]:
    """Headings wrap freely. A new row begins only beneath one that heads several others."""
    starts = []
    for index, (above, below) in enumerate(pairwise(band), 1):
        stacked = {(p, below.cells[c]) for c, p in above.cells.items() if c in below.cells}
        heads_several = len({upper for upper, _ in stacked}) < len(stacked) or (
            len(above.cells) < len(below.cells)
            and not any(are_aligned(upper.box, lower.box) for upper, lower in stacked)
            and len(above.cells.keys() - {0}) > (not stacked)
        )
        is_record = 0 in above.cells and 0 in below.cells and _has_values(below)
        if heads_several or (is_record and not _has_values(above)):
            starts.append(index)
    return starts


def _has_values(text: _TextRow) -> bool:
    return len(text.figures - {0}) >= max(1, 0.5 * (len(text.cells) - 1))


def _is_list_of_records(band: Sequence[_TextRow]) -> bool:
    """Whether rules enclose a group of rows, each with its own label and figures."""
    labelled = [t for t in band if _has_values(t) and min(t.cells) < min(t.figures - {0})]
    return len(labelled) > 1 and len(labelled) > 0.5 * len(band)


def _body_starts(band: Sequence[_TextRow], columns: Sequence[float], unit: float) -> list[int]:
    starts = []
    current = dict(band[0].cells)
    # Where rows are padded, the lines of one cell stand closer together than two rows do.
    drops = [b.box.y - a.box.y for a, b in pairwise(band) if 0 in b.cells and len(b.cells) > 1]
    tight = 0.8 * median(drops) if len(drops) > 1 else 0
    for index, (above, text) in enumerate(pairwise(band), 1):
        following = band[index + 1] if index + 1 < len(band) else None
        if _continues(text, above, current, following, columns, tight, unit):
            current |= text.cells
        else:
            starts.append(index)
            current = dict(text.cells)
    return starts


def _continues(
    text: _TextRow,
    above: _TextRow,
    current: dict[int, Line],
    following: _TextRow | None,
    columns: Sequence[float],
    tight: float,
    unit: float,
) -> bool:
    """Whether `text` belongs to the table row whose latest phrases are `current`."""
    stacked = [(current[c], phrase, c) for c, phrase in text.cells.items() if c in current]
    if not stacked:
        # Figures set midway beside a label of two lines.
        return text.box.top < above.box.bottom - 0.25 * unit
    if any(is_figure(upper.text) or is_figure(lower.text) for upper, lower, _ in stacked):
        return False
    gap = min(lower.box.y - upper.box.y for upper, lower, _ in stacked)
    if gap < tight or gap > 1.6 * unit:
        return gap < tight
    if len(stacked) == len(text.cells) >= len(current) > 1:
        return False
    if following and len(text.cells) == 1 and following.box.y - text.box.y < 0.8 * gap:
        return False  # it stands nearer to the next row
    if 0 not in text.cells:
        return len(stacked) == len(text.cells)
    return all(_goes_on(upper, lower, columns[c + 1]) for upper, lower, c in stacked)


def _goes_on(upper: Line, lower: Line, right_edge: float) -> bool:
    if upper.text.endswith(":"):
        return False
    is_mid_sentence = (
        lower.text[0].islower()
        or lower.text[0] == "("
        or upper.text.endswith(("-", ",", "/", "&", " and", " of"))
    )
    return is_mid_sentence and not (
        upper.text[0].islower()
        and upper.box.right + lower.words[0].box.width < right_edge - 2 * upper.box.height
    )
