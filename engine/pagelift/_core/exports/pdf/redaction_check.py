"""Reading a redacted PDF again, before it gets its name."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
import pymupdf

from pagelift._core.document.geometry import IDENTITY, Box, Quad, mapped
from pagelift._core.document.redaction import is_covered
from pagelift._core.errors import Code, ProblemError
from pagelift._core.exports.pdf.redrawing import rendered, scaled
from pagelift._core.exports.redacting import check_text_lacks
from pagelift._core.sources.pdf import open_pdf

_RIM = 7  # of the picture's pixels, across both edges of a box, that resampling may lighten
_LIGHTEST_BLACK = 96


def check_redacted(
    path: Path, password: str | None, boxes: Sequence[Sequence[Quad]], texts: Sequence[str]
) -> Iterator[None]:
    """`boxes` are each page's, as a viewer shows it. Yields after each page."""
    with open_pdf(path) as document:
        if document.needs_pass:
            document.authenticate(password)
        for page, quads in zip(document, boxes, strict=True):
            if quads and (_has_text_in(page, quads) or not _is_black_in(page, quads)):
                raise ProblemError(Code.REDACTION_FAILED, page=page.number + 1)
            yield
        check_text_lacks("\n".join(page.get_text() for page in document), texts)


def _has_text_in(page: pymupdf.Page, quads: Sequence[Quad]) -> bool:
    words = (pymupdf.Rect(word[:4]) * page.rotation_matrix for word in page.get_text("words"))
    centres = ((box.x, box.y) for box in (Box(*word) for word in words))
    return any(is_covered(Box(x, y, x + 0.1, y + 0.1).quad, quads) for x, y in centres)


def _is_black_in(page: pymupdf.Page, quads: Sequence[Quad]) -> bool:
    picture = page.get_image_info()[0]  # it covers the page
    scale = math.sqrt(picture["width"] * picture["height"] / page.rect.get_area())
    pixels = rendered(page, scale, with_notes=False)
    inside = np.zeros(pixels.shape[:2], np.uint8)
    for quad in quads:
        corners = mapped(quad, scaled(IDENTITY, scale, scale))
        cv2.fillConvexPoly(inside, np.round(corners).astype(np.int32), 1)
    core = cv2.erode(inside, np.ones((_RIM, _RIM), np.uint8), borderValue=0) > 0
    return bool(pixels[core].max(initial=0) <= _LIGHTEST_BLACK)
