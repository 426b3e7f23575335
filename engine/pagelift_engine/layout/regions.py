"""What kind of block each line belongs to, as PyMuPDF's bundled layout model sees it.

The model takes a PDF page, so it is shown one: the scan with our lines laid over it. Its
interface is barely documented; PyMuPDF is pinned, and only this module knows the interface.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pymupdf

from pagelift._document import BlockKind, Line
from pagelift._geometry import Box
from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, scaled
from pagelift_engine.layout.rows import box_of
from pagelift_engine.lines import moved, usual_height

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
    with pymupdf.open() as document:
        page = document.new_page(width=sheet.width, height=sheet.height)
        pixmap = pymupdf.Pixmap(pymupdf.csGRAY, width, height, picture.tobytes(), False)
        page.insert_image((x, y, x + width, y + height), pixmap=pixmap)
        _lay_over(page, [moved(line, ((scale, 0, x), (0, scale, y), (0, 0, 1))) for line in lines])
        groups = _model().predict(page, return_raw=True)
    return [
        Region(
            _KINDS.get(group["class_name"], "paragraph"),
            Box(*((np.array(group["group_bbox"][:4]) - (x, y, x, y)) / scale).tolist()),
        )
        for group in groups
    ]


@cache
def _model() -> Any:
    import pymupdf.layout
    from pymupdf.layout.onnx.BoxRFDGNN import BoxRFDGNN

    # Importing loads a copy of the model for PyMuPDF's own use, which would only take memory.
    pymupdf._get_layout = None
    model = BoxRFDGNN()
    model.table_grid_extractor = None  # our own grids know ruling lines and merged cells
    return model


def _lay_over(page: pymupdf.Page, lines: Sequence[Line]) -> None:
    page.insert_font("helv")
    commands = []
    for line in lines:
        box = line.box
        # The model sees only the pattern of letters, digits and marks.
        text = "".join("nn" if is_unspaced(c) else c if c.isascii() else "n" for c in line.text)
        size = 0.8 * min(box.height, 3 * box.width)
        stretch = box.width / max(pymupdf.get_text_length(text, "helv", size), 1e-3)
        baseline = page.rect.height - box.y - 0.3 * size
        commands.append(
            f"BT 3 Tr /helv {size:.2f} Tf {stretch:.4f} 0 0 1 {box.left:.2f} {baseline:.2f} Tm "
            f"<{text.encode().hex()}> Tj ET"
        )
    stream = page.get_contents()[-1]
    page.parent.update_stream(
        stream, page.parent.xref_stream(stream) + "\n".join(["", *commands]).encode()
    )
