"""Removing the text that an earlier recognition hid on a page."""

from typing import Any

import pymupdf
from pymupdf import mupdf

_FILLED, _STROKED, _BOTH, _INVISIBLE = range(4)  # text rendering modes


def remove_hidden_text(page: pymupdf.Page) -> None:
    spans = page.get_texttrace()
    if spans and _lies_under_a_picture(page):
        _remove_text(page, everything=True)
    elif any(span["type"] == _INVISIBLE or not span["opacity"] for span in spans):
        _remove_text(page, everything=False)


def _lies_under_a_picture(page: pymupdf.Page) -> bool:
    """Some scanners print the text and then cover it with the scan."""
    marks = page.get_bboxlog()
    printed = [index for index, (kind, _) in enumerate(marks) if kind == "fill-text"]
    later = marks[printed[-1] :] if printed else []
    area = abs(page.rect)
    if not any(kind == "fill-image" and abs(pymupdf.Rect(box)) > 0.8 * area for kind, box in later):
        return False
    # The picture may be a transparent watermark, so try it on a copy and look.
    with pymupdf.open() as trial:
        trial.insert_pdf(page.parent, from_page=page.number, to_page=page.number)
        before = trial[0].get_pixmap().samples
        _remove_text(trial[0], everything=True)
        return bool(trial[0].get_pixmap().samples == before)


def _remove_text(page: pymupdf.Page, *, everything: bool) -> None:
    # Redacting would do the same, but it also removes the links and notes that it touches.
    sieve = _Sieve(everything)
    options = pymupdf._make_PdfFilterOptions(recurse=1, instance_forms=1, sanitize=1, sopts=sieve)
    own = mupdf.pdf_page_from_fz_page(page.this)
    mupdf.pdf_filter_page_contents(own.doc(), own, options)


class _Sieve(mupdf.PdfSanitizeFilterOptions2):  # type: ignore[misc]
    def __init__(self, everything: bool) -> None:
        super().__init__()
        self._everything = everything
        self.use_virtual_text_filter()

    def text_filter(self, *glyph: Any) -> bool:
        """Whether to drop it."""
        *_, mode, fill, stroke = glyph
        opacity = {_FILLED: fill, _STROKED: stroke, _BOTH: fill + stroke, _INVISIBLE: 0}
        return self._everything or not opacity.get(mode, 1)
