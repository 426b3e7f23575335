"""What kind of block each line belongs to, as PyMuPDF's bundled layout model sees it.

The model takes a PDF page, so it is shown one that holds our lines, and the scan beside it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pymupdf

from pagelift._core.document.geometry import Box, Matrix, mapped
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import BlockKind, Line
from pagelift._core.document.rows import box_of
from pagelift._core.sources.mupdf_lock import MUPDF
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, part, scaled
from pagelift_engine.layout.model import layout_model
from pagelift_engine.text.placing import usual_height

_LINE_HEIGHT = 12.0  # points, as on the pages that the model learnt from
_LETTER_PAGE, _MARGIN = Box(0, 0, 612, 792), 60  # points
_LARGEST_PAGE = 1.2 * _LETTER_PAGE.height
_SHORTEST_PAGE = 0.5 * _LETTER_PAGE.height
_WIDEST_TEXT = 0.9  # of the page's width; more leaves no margins
_FONT_SIZE = 0.8  # of a line's height
_BASELINE = 0.3  # font sizes under a line's middle
_NARROWEST_LINE = 3  # height to width
_LONGEST_PAGE = 160  # line heights
_USEFUL_LINE_COUNTS = range(4, 1000)
_KINDS: dict[str, BlockKind] = {
    "title": "heading",
    "section-header": "heading",
    "list-item": "list",
    "table": "table",
    "caption": "caption",
    "picture": "figure",
    "formula": "formula",
    "page-header": "header",
    "page-footer": "footer",
}


class Region(NamedTuple):
    kind: BlockKind
    box: Box


def find_regions(lines: Sequence[Line], pixels: Pixels) -> list[Region]:
    """Nothing for a page that is unlike any the model knows; geometry alone must do there."""
    height, width = pixels.shape[:2]
    unit = usual_height(lines)
    if len(lines) not in _USEFUL_LINE_COUNTS or max(width, height) > _LONGEST_PAGE * unit:
        return []
    scale = min(_LINE_HEIGHT / unit, _LARGEST_PAGE / max(width, height))
    picture = scaled(grey(pixels), scale)
    height, width = picture.shape
    # A tight crop is put on a whole page, or the model takes its edges for running heads.
    text = box_of(lines)
    is_crop = text.width * scale > _WIDEST_TEXT * width or height < _SHORTEST_PAGE
    frame = Box(0, 0, width, height)
    if is_crop:
        frame = Box(
            0,
            0,
            max(_LETTER_PAGE.width, width + 2 * _MARGIN),
            max(_LETTER_PAGE.height, height + 4 * _MARGIN),
        )
    x, y = (frame.width - width) // 2, 2 * _MARGIN * is_crop
    paper = np.full((round(frame.height), round(frame.width)), 255, np.uint8)
    part(paper, Box(x, y, x + width, y + height))[:] = picture
    with MUPDF, pymupdf.open() as document:
        page = document.new_page(width=frame.width, height=frame.height)
        _lay_over(page, lines, ((scale, 0, x), (0, scale, y), (0, 0, 1)))
        groups = layout_model().groups(page, paper)
    return [
        Region(
            _KINDS.get(name, "paragraph"), Box(*((np.array(box) - (x, y, x, y)) / scale).tolist())
        )
        for name, box in groups
    ]


@cache
def _advance(character: str) -> float:
    return float(pymupdf.get_text_length(character, "helv", 1))


def _lay_over(page: pymupdf.Page, lines: Sequence[Line], to_page: Matrix) -> None:
    page.insert_text((0, 0), " ", fontname="helv")  # gives the page its font and a stream to add to
    commands = []
    for line in lines:
        box = Box.around(mapped(line.quad, to_page))
        # The model sees only the pattern of letters, digits and marks.
        text = "".join("nn" if is_unspaced(c) else c if c.isascii() else "n" for c in line.text)
        size = _FONT_SIZE * min(box.height, _NARROWEST_LINE * box.width)
        stretch = box.width / max(size * sum(map(_advance, text)), 1e-3)
        baseline = page.rect.height - box.y - _BASELINE * size
        commands.append(
            f"BT 3 Tr /helv {size:.2f} Tf {stretch:.4f} 0 0 1 {box.left:.2f} {baseline:.2f} Tm "
            f"<{text.encode().hex()}> Tj ET"
        )
    stream = page.get_contents()[-1]
    page.parent.update_stream(
        stream, page.parent.xref_stream(stream) + "\n".join(["", *commands]).encode()
    )
