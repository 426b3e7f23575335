"""What is left when everything else is accounted for, and looks like writing."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift_engine.ink import placing
from pagelift_engine.ink.blobs import Blob, box_around
from pagelift_engine.ink.inked_page import InkedPage

# In line heights.
_SMALLEST_LETTER, _LARGEST_LETTER = 0.3, 3
_WORD_REACH = 0.3, 0.15  # along and across: boxes clip first letters, accents and tails
_BESIDE = 3
_CELLS_PER_LINE = 4  # the resolution at which letters are grouped
# In heights of a row's tallest letter.
_ROW_SCATTER = 0.6  # of the letters' centres, up and down
_WIDEST_PITCH = 2
_ROW_MARGIN = 0.2

_FEWEST_LETTERS = 3
_SHORTEST_ORNAMENT = 16  # the digits of an account number are all of a size too
_PALEST_ALONE = 0.7  # of the text's contrast
_MOST_PATCHES = 12  # more are shown as one, since nobody would go through them


def unread_ink(lines: Sequence[Line], figures: Sequence[Box], page: InkedPage) -> list[Box]:
    ink, (along, across) = page.ink, (reach * page.unit for reach in _WORD_REACH)
    words = (word.box.grown(along, across) for line in lines for word in line.words)
    is_left = ~ink.covered([*words, *figures, *page.spent]) & page.is_clear_of_the_edges()
    is_left &= (ink.height > _SMALLEST_LETTER * page.unit) & (
        ink.height < _LARGEST_LETTER * page.unit
    )
    is_left &= (ink.width < 6 * ink.height) & (ink.height < 8 * ink.width) & (ink.area >= 6)
    patches = [
        box_around(group).grown(*[_ROW_MARGIN * box_around(group).height] * 2)
        for group in _groups(ink.where(is_left), page.unit)
        if _is_a_row(group) or _is_a_lone_character(group, lines, page)
    ]
    return patches if len(patches) <= _MOST_PATCHES else [Box.union(patches)]


def _groups(blobs: Sequence[Blob], unit: float) -> Iterator[list[Blob]]:
    if not blobs:
        return
    centres = np.array([(blob.box.x, blob.box.y) for blob in blobs])
    columns, rows = ((centres - centres.min(axis=0)) / unit * _CELLS_PER_LINE).astype(int).T
    cells = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    for blob, row, column in zip(blobs, rows.tolist(), columns.tolist(), strict=True):
        # Large handwriting is also widely spaced.
        further = max(0, round((blob.box.height / unit - 1) * _CELLS_PER_LINE))
        cells[
            max(0, row - further // 2) : row + further // 2 + 1,
            max(0, column - further) : column + further + 1,
        ] = 1
    reach = np.ones((_CELLS_PER_LINE - 1, 2 * _CELLS_PER_LINE - 1), np.uint8)
    labels = cv2.connectedComponents(cv2.dilate(cells, reach))[1]
    groups: dict[int, list[Blob]] = {}
    for blob, label in zip(blobs, labels[rows, columns].tolist(), strict=True):
        groups.setdefault(label, []).append(blob)
    yield from groups.values()


def _is_a_row(blobs: Sequence[Blob]) -> bool:
    size = max(blob.box.height for blob in blobs)
    centres = Box.around((blob.box.x, blob.box.y) for blob in blobs)
    return (
        len(blobs) >= _FEWEST_LETTERS
        and not _is_an_ornament(blobs)
        and centres.height < _ROW_SCATTER * size
        and size < centres.width < _WIDEST_PITCH * size * len(blobs)
    )


def _is_an_ornament(blobs: Sequence[Blob]) -> bool:
    """A row of one sign, such as asterisks, or the bars of a code."""
    sizes = np.array([(blob.box.width, blob.box.height) for blob in blobs])
    usual = np.median(sizes, axis=0)
    are_alike = (abs(sizes - usual) <= 0.1 * usual + 1).all(axis=1).mean() > 0.8
    are_bars = np.median([blob.solidity for blob in blobs]) > 0.75
    return bool(are_bars or (are_alike and len(blobs) >= _SHORTEST_ORNAMENT))


def _is_a_lone_character(blobs: Sequence[Blob], lines: Sequence[Line], page: InkedPage) -> bool:
    """As dark and as high as the text, and in a row with some: a number or a sign, not a speck."""
    box, reach = box_around(blobs), _BESIDE * page.unit
    return (
        len(blobs) < _FEWEST_LETTERS
        and 0.8 < box.height / page.letter < 1.7
        and all(page.ink.contrast[b.number] > _PALEST_ALONE * page.contrast for b in blobs)
        and all(0.15 < b.solidity < 0.75 and b.box.width > 0.25 * b.box.height for b in blobs)
        and any(find(lines, box, reach) for find in (placing.previous_line, placing.next_line))
    )
