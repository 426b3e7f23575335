"""Setting a scan upright, level and flat, and measuring the result."""

from collections.abc import Sequence
from functools import partial
from itertools import compress

import numpy as np

from pagelift._core.document.barcode import Barcode
from pagelift._core.document.geometry import (
    Box,
    Quad,
    invert_matrix,
    length,
    map_quad,
    thickness,
    turn_quad,
)
from pagelift._core.progress import Report, report_between
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.source import Scan
from pagelift_engine.imaging.ink import find_ink
from pagelift_engine.imaging.page_image import Origin, PageImage, measure_page
from pagelift_engine.imaging.pixels import grey, measure_contrast
from pagelift_engine.ocr.toolkit import Ocr
from pagelift_engine.preparation.barcodes.lift import drop_duplicates
from pagelift_engine.preparation.deskew import (
    Deskew,
    as_plain_matrix,
    find_deskew,
    measure_tilt,
    tilts_of,
)
from pagelift_engine.preparation.glyphs import find_glyphs
from pagelift_engine.preparation.orientation import find_quarter_turns
from pagelift_engine.preparation.photos.flatten import Flattening, find_flattening
from pagelift_engine.preparation.streaks import find_streaks
from pagelift_engine.preparation.survey import Survey, survey_scan

_MOST_PIXELS_IN_COLOUR = 9e6
_EXACT, _ACROSS = 0.01, 15  # degrees
_WATERMARK_SIZE, _WATERMARK_CONTRAST = 2.2, 0.5  # of the usual line's height, and the darkest's ink


def prepare(scan: Scan, options: ReadOptions, ocr: Ocr, report: Report) -> PageImage:
    survey = survey_scan(scan, ocr, report_between(report, 0, 0.7), force_ocr=options.force_ocr)
    watermarks = _find_watermarks(survey)
    typed = [line for line in survey.typed if line.quad not in watermarks]
    lines = [quad for quad in survey.lines if quad not in watermarks]
    if (turns := options.quarter_turns) is None:
        turns = find_quarter_turns(ocr.reader_of(survey.ink.pixels), lines, typed)
    # Text that a program set level is level, whatever lies across it.
    quads = [line.quad for line in typed]
    is_set_level = survey.is_mostly_typed and any(abs(tilts_of(quads)) < _EXACT)
    deskew = find_deskew(survey.ink.pixels, [] if is_set_level else [*lines, *quads], turns)
    # Typed text lies where the picture has it, so such a page is not flattened.
    lines = [] if survey.typed else lines
    if flattening := find_flattening(scan.pixels, lines, find_glyphs(survey.ink), deskew):
        flat = flattening.apply(scan)
        in_photo = survey.barcodes
        survey = survey_scan(flat, ocr, report_between(report, 0.7, 1), force_ocr=True)
        codes = _merge_barcodes(in_photo, survey.barcodes, flattening, scan)
        return _measure_flat_page(survey._replace(barcodes=codes), flattening, scan, flat.dpi)
    return _set_upright(survey, deskew, scan)


def _find_watermarks(survey: Survey) -> set[Quad]:
    """Find the pale or large lines that run across the others. They must not decide the angle."""
    quads = [*survey.lines, *(line.quad for line in survey.typed)]
    if not quads or np.ptp(tilts := tilts_of(quads)) < _ACROSS:
        return set()
    heights = np.array([min(length(quad), thickness(quad)) for quad in quads])
    contrasts = np.array([measure_contrast(survey.ink.pixels, quad) for quad in quads])
    is_print = heights < _WATERMARK_SIZE * np.quantile(heights, 0.5, method="lower")
    is_print &= contrasts >= _WATERMARK_CONTRAST * np.quantile(contrasts, 0.9)
    if not is_print.any():
        return set()
    tilt, _ = measure_tilt(list(compress(quads, is_print)))
    return set(compress(quads, ~is_print & (abs(tilts - tilt) > _ACROSS)))


def _set_upright(survey: Survey, deskew: Deskew, scan: Scan) -> PageImage:
    matrix, ink = as_plain_matrix(deskew.matrix), survey.ink
    is_slightly_turned = deskew.is_warped and deskew.is_slight
    if is_slightly_turned and ink.pixels.shape[0] * ink.pixels.shape[1] > _MOST_PIXELS_IN_COLOUR:
        ink = find_ink(deskew.apply(grey(ink.pixels)))  # a second copy in colour costs too much
    elif deskew.is_warped or deskew.quarter_turns:
        ink = find_ink(deskew.apply(ink.pixels))
    origin = Origin(
        transform=deskew.to_source(scan.scale),
        dpi=scan.dpi,
        is_damaged=scan.is_damaged,
        typed=deskew.move(survey.typed),
        hidden=deskew.move(scan.hidden_text),
        pictures=[Box.around(map_quad(box.quad, matrix)) for box in scan.pictures],
        overprints=[
            overprint._replace(to_page=as_plain_matrix(deskew.matrix @ overprint.to_page))
            for overprint in survey.overprints
        ],
        barcodes=[code.moved(partial(map_quad, matrix=matrix)) for code in survey.barcodes],
        shading=[Box.around(map_quad(box.quad, matrix)) for box in survey.shading],
        streaks=[map_quad(box.quad, matrix) for box in find_streaks(survey.ink, survey.lines)],
        sharp=(survey.ink.pixels, invert_matrix(matrix)) if is_slightly_turned else None,
        detection_scale=None if deskew.is_slight else survey.scale,
    )
    lines = [turn_quad(map_quad(quad, matrix), -deskew.quarter_turns) for quad in survey.lines]
    return measure_page(ink, lines, origin)


def _merge_barcodes(
    in_photo: Sequence[Barcode], flat: Sequence[Barcode], flattening: Flattening, scan: Scan
) -> list[Barcode]:
    """Merge the photo's codes with the flat picture's, since some are legible in only one."""
    photo = Box(0, 0, *scan.pixels.shape[1::-1])

    def is_real(code: Barcode) -> bool:
        """False for a code beyond the photo, where its last pixels are drawn out into stripes."""
        place = Box.around(map_quad(flattening.bend.quad(code.quad), flattening.to_photo))
        return photo.holds(place.x, place.y) and flattening.frame.holds(code.box.x, code.box.y)

    moved = (code.moved(flattening.from_photo) for code in in_photo)
    return drop_duplicates(filter(is_real, [*flat, *moved]))


def _measure_flat_page(
    survey: Survey, flattening: Flattening, scan: Scan, dpi: float | None
) -> PageImage:
    """Make the page from a `survey` of the flat picture. `scan` is the photo."""
    origin = Origin(
        transform=as_plain_matrix(
            np.diag([1 / scan.scale, 1 / scan.scale, 1]) @ flattening.to_photo
        ),
        bend=flattening.bend,
        dpi=dpi,
        is_damaged=scan.is_damaged,
        overprints=survey.overprints,
        barcodes=survey.barcodes,
    )
    return measure_page(survey.ink, survey.lines, origin)
