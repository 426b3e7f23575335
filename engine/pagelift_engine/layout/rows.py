"""Grouping lines that stand side by side."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pagelift._document import Ending, Line
from pagelift._geometry import Box

Row = list[Line]


def are_level(a: Box, b: Box) -> bool:
    shorter, taller = sorted((a.height, b.height))
    return a.shared_height(b) > 0.5 * shorter and (
        taller < 2.5 * shorter or abs(a.y - b.y) < shorter
    )


def are_aligned(a: Box, b: Box) -> bool:
    """Whether one stands under the other, flush left, flush right or centred."""
    offset = min(abs(a.left - b.left), abs(a.right - b.right), abs(a.x - b.x))
    return offset < 0.4 * min(a.height, b.height)


def rows_of(lines: Iterable[Line]) -> list[Row]:
    """Top to bottom, each from left to right."""
    rows: list[list[tuple[Box, Line]]] = []
    for box, line in sorted(((line.box, line) for line in lines), key=lambda pair: pair[0].y):
        best, least = None, float("inf")
        for row in rows[-3:]:
            # The nearest member decides, so that a row may curve as receipts do.
            nearest = max((other for other, _ in row), key=box.shared_width)
            is_beside = box.shared_width(nearest) < 0.5 * min(box.width, nearest.width)
            if is_beside and are_level(box, nearest) and abs(box.y - nearest.y) < least:
                best, least = row, abs(box.y - nearest.y)
        if best is None:
            rows.append([(box, line)])
        else:
            best.append((box, line))
    return [[line for _, line in sorted(row, key=lambda pair: pair[0].left)] for row in rows]


def box_of(lines: Iterable[Line]) -> Box:
    return Box.union(line.box for line in lines)


def inside(box: Box, lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if box.holds(line.box.x, line.box.y)]


def ended(row: Sequence[Line], ending: Ending) -> list[Line]:
    return [*(replace(line, ending="gap") for line in row[:-1]), replace(row[-1], ending=ending)]


def top_to_bottom(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for row in rows_of(lines) for line in ended(row, "break"))
