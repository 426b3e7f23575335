"""A first look at a scan as it lies: its ink, its typed text and where its other lines are."""

from collections.abc import Sequence
from typing import NamedTuple

from pagelift._core.document.barcode import Barcode
from pagelift._core.document.geometry import Box, Quad
from pagelift._core.document.page import Line
from pagelift._core.progress import Report
from pagelift._core.sources.source import Scan
from pagelift_engine.imaging.ink import Ink, find_ink
from pagelift_engine.imaging.page_image import Overprint
from pagelift_engine.ocr.toolkit import Ocr
from pagelift_engine.preparation import glyphs, text_layer
from pagelift_engine.preparation.barcodes.lift import lift_barcodes
from pagelift_engine.preparation.dot_matrix import join_dots
from pagelift_engine.preparation.halftone import Halftones, find_halftones
from pagelift_engine.preparation.overprint import lift_overprints
from pagelift_engine.text.typed import drop_typed_quads

_TYPED_ON_A_SCAN = 0.2  # of the letters on a page; so few are a stamp or a watermark
_MOST_CLEANED_PIXELS = 40e6  # a larger scan is not copied


class Survey(NamedTuple):
    """What a first look found on a scan. Positions are pixels of the scan."""

    ink: Ink
    """The ink with dot-matrix print joined, and without the `overprints` and the `barcodes`."""
    overprints: Sequence[Overprint]
    barcodes: Sequence[Barcode]
    typed: Sequence[Line]
    is_mostly_typed: bool
    scale: float | None
    """The scale of detection. None if the typed text accounts for all that looks like print."""
    lines: Sequence[Quad]
    """The detected lines that are left to recognise."""
    shading: Sequence[Box] = ()
    """The dotted areas, which have been smoothed."""


def survey_scan(scan: Scan, ocr: Ocr, report: Report, *, force_ocr: bool) -> Survey:
    ink, overprints = find_ink(scan.pixels), list[Overprint]()
    printed = glyphs.find_glyphs(ink)
    pixels, barcodes = lift_barcodes(ink, glyphs.small_text_height(printed))
    if barcodes:
        ink = find_ink(pixels)
        printed = glyphs.find_glyphs(ink)
    halftones = None
    claimed = sum(len(typed.line.text) for typed in scan.text_layer)
    if is_a_scan := force_ocr or claimed <= _TYPED_ON_A_SCAN * len(printed):
        boxes = [typed.line.box for typed in scan.text_layer]
        ink, overprints, halftones = _clean(ink, glyphs.small_text_height(printed), boxes)
    typed = (
        []
        if force_ocr
        else text_layer.find_trusted_lines(scan.text_layer, ocr.reader_of(scan.pixels))
    )
    overprints = [o for o in overprints if not any(o.box.holds(n.box.x, n.box.y) for n in typed)]
    untyped = text_layer.drop_typed_ink(ink, typed)
    if typed and not len(glyphs.keep_in_rows(glyphs.find_glyphs(untyped))):
        return Survey(ink, overprints, barcodes, typed, not is_a_scan, None, [])
    letter = glyphs.measure_letters(halftones.outside(untyped) if halftones else untyped)
    scale = ocr.detection_scale(scan.pixels, letter)
    plain = halftones.whiten(ink.pixels) if halftones else ink.pixels
    lines = drop_typed_quads(ocr.find_lines(plain, scale, report), typed)
    is_typed, shading = bool(typed) and not is_a_scan, halftones.boxes if halftones else []
    return Survey(ink, overprints, barcodes, typed, is_typed, scale, lines, shading)


def _clean(
    ink: Ink, letter: float | None, typed: Sequence[Box]
) -> tuple[Ink, list[Overprint], Halftones | None]:
    """Join dot-matrix print, or smooth dotted shading and lift stamps and watermarks.

    `letter` is the print's height.
    """
    if ink.pixels.shape[0] * ink.pixels.shape[1] > _MOST_CLEANED_PIXELS:
        return ink, [], None
    if (joined := join_dots(ink)) is not None:
        return find_ink(joined), [], None
    if halftones := find_halftones(ink.pixels):
        letter = glyphs.measure_letters(halftones.outside(ink))
        ink = find_ink(halftones.smooth(ink.pixels, letter))
    pixels, overprints = lift_overprints(ink.pixels, letter, typed) if letter else (ink.pixels, [])
    return find_ink(pixels) if overprints else ink, overprints, halftones
