"""What kind of block each line belongs to, as PyMuPDF's bundled layout model sees it.

The model takes a PDF page, so it is shown one that holds our lines, and the scan beside it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pymupdf

from pagelift._document import BlockKind, Line
from pagelift._geometry import Box, Matrix, mapped
from pagelift._joining import is_unspaced
from pagelift._sources.mupdf_lock import MUPDF
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, part, scaled
from pagelift_engine.layout.network import network
from pagelift_engine.layout.rows import box_of
from pagelift_engine.lines import usual_height

_LINE_HEIGHT = 12.0  # points, as on the pages that the model learnt from
_SHEET, _MARGIN = Box(0, 0, 612, 792), 60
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
    scale = min(_LINE_HEIGHT / unit, 1.2 * _SHEET.height / max(width, height))
    picture = scaled(grey(pixels), scale)
    height, width = picture.shape
    # A tight crop is put on a whole sheet, or the model takes its edges for running heads.
    text = box_of(lines)
    is_crop = text.width * scale > 0.9 * width or height < 0.5 * _SHEET.height
    sheet = Box(0, 0, width, height)
    if is_crop:
        sheet = Box(
            0, 0, max(_SHEET.width, width + 2 * _MARGIN), max(_SHEET.height, height + 4 * _MARGIN)
        )
    x, y = (sheet.width - width) // 2, 2 * _MARGIN * is_crop
    paper = np.full((round(sheet.height), round(sheet.width)), 255, np.uint8)
    part(paper, Box(x, y, x + width, y + height))[:] = picture
    with MUPDF, pymupdf.open() as document:
        page = document.new_page(width=sheet.width, height=sheet.height)
        _lay_over(page, lines, ((scale, 0, x), (0, scale, y), (0, 0, 1)))
        groups = network().groups(page, paper)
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
        size = 0.8 * min(box.height, 3 * box.width)
        stretch = box.width / max(size * sum(map(_advance, text)), 1e-3)
        baseline = page.rect.height - box.y - 0.3 * size
        commands.append(
            f"BT 3 Tr /helv {size:.2f} Tf {stretch:.4f} 0 0 1 {box.left:.2f} {baseline:.2f} Tm "
            f"<{text.encode().hex()}> Tj ET"
        )
    stream = page.get_contents()[-1]
    page.parent.update_stream(
        stream, page.parent.xref_stream(stream) + "\n".join(["", *commands]).encode()
    )
