"""A page in few bytes: black and white, with JPEG patches where colour or tone matters.

The black and white is fax-coded, which stores every letter as it is and so cannot swap two.
"""

from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np
import pymupdf
from PIL import Image

from pagelift._core.document.geometry import Box, Quad
from pagelift._core.document.page import Page
from pagelift._core.exports.pdf.pictures import add_jpeg, add_lossless
from pagelift._core.exports.pdf.redrawing import Picture
from pagelift._core.sources.source import Pixels

_INK_DPI = 300  # a coarser scan is enlarged first, or its letters would turn ragged
_PATCH_DPI, _PATCH_QUALITY = 200, 60
_SURVEY_DPI = 100  # at which colour and tone are looked for
_COLOURED = 28  # levels between a pixel's channels
_LIGHTEST_TONE, _DARKEST_TONE = 238, 60
# In pixels of the survey.
_COLOUR_FRINGE, _TONE_WIDTH, _PATCH_GAP, _SMALLEST_PATCH = 3, 11, 15, 12
_MOST_PATCHES = 0.7  # of the page; beyond it, one picture is smaller
_LIGHTEST_INK, _LIGHTEST_WORD = 215, 240  # lighter is show-through, unless it was read
_INK_SHARE = 0.42  # of the way from the paper to the darkest ink nearby
_CLEAR = 0.98  # the mean confidence of a line's letters
_NEARBY = 0.02  # inches


def unclear_print(page: Page) -> list[Quad]:
    """The lines that were hard to read. Without their greys they would be harder."""
    return [line.quad for line in page.lines if line.confidence < _CLEAR]


def compact_pictures(
    document: pymupdf.Document,
    pixels: Pixels,
    dpi: float,
    words: Sequence[Quad],
    unclear: Sequence[Quad],
) -> list[Picture]:
    """`pixels` have white paper."""
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    patches = _patches(pixels, dpi, unclear)
    if sum(box.area for box in patches) > _MOST_PATCHES * whole.area:
        return [_patch(document, pixels, whole, dpi)]
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    for box in patches:
        grey[_window(box)] = 255
    ink = Image.fromarray(_black_and_white(cast(Pixels, grey), dpi, words))
    return [
        Picture(add_lossless(document, ink), whole),
        *(_patch(document, pixels, box, dpi) for box in patches),
    ]


def _black_and_white(grey: Pixels, dpi: float, words: Sequence[Quad]) -> Pixels:
    """Each stroke is cut at its own depth, so that pencil survives beside print."""
    zoom = max(1.0, round(_INK_DPI / dpi, 1))
    fine = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    reach = 2 * max(1, round(_NEARBY * dpi * zoom / 2)) + 1
    darkest = cv2.erode(cv2.blur(fine, (2, 2)), np.ones((reach, reach), np.uint8))
    lightest = np.full_like(fine, _LIGHTEST_INK)
    for quad in words:
        cv2.fillConvexPoly(lightest, np.round(np.array(quad) * zoom).astype(int), _LIGHTEST_WORD)
    limit = cv2.convertScaleAbs(darkest, alpha=_INK_SHARE, beta=255 * (1 - _INK_SHARE))
    return np.where((fine < limit) & (darkest < lightest), np.uint8(0), np.uint8(255))


def _patches(pixels: Pixels, dpi: float, unclear: Sequence[Quad]) -> list[Box]:
    """Around logos, stamps, signatures, shading, photographs and unclear print."""
    zoom = min(1.0, _SURVEY_DPI / dpi)
    size = max(1, round(pixels.shape[1] * zoom)), max(1, round(pixels.shape[0] * zoom))
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    # Blurred, so that the opposite fringes which a scanner gives to black letters cancel out.
    soft = cv2.blur(small, (_COLOUR_FRINGE, _COLOUR_FRINGE))
    is_coloured = np.ptp(soft, axis=2) > _COLOURED
    # Tone is grey that is wider than a stroke, and that print does not explain.
    grey, square = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), np.ones((_TONE_WIDTH,) * 2, np.uint8)
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square)
    tone = cv2.inRange(ground, np.array(_DARKEST_TONE), np.array(_LIGHTEST_TONE))
    marked = (is_coloured | (cv2.morphologyEx(tone, cv2.MORPH_OPEN, square) > 0)).astype(np.uint8)
    for quad in unclear:
        cv2.fillConvexPoly(marked, np.round(np.array(quad) * zoom).astype(int), 1)
    joined = cv2.dilate(marked, np.ones((_PATCH_GAP, _PATCH_GAP), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    sizes = np.bincount(labels[marked > 0], minlength=count)
    across, down = pixels.shape[1] / size[0], pixels.shape[0] / size[1]
    return [
        Box(*map(round, (x * across, y * down, (x + width) * across, (y + height) * down)))
        for x, y, width, height, _ in stats[sizes >= _SMALLEST_PATCH].tolist()
    ]


def _patch(document: pymupdf.Document, pixels: Pixels, box: Box, dpi: float) -> Picture:
    image, zoom = Image.fromarray(pixels[_window(box)]), min(1.0, _PATCH_DPI / dpi)
    image.thumbnail((max(1, box.width * zoom), max(1, box.height * zoom)))
    return Picture(add_jpeg(document, image, _PATCH_QUALITY), box)


def _window(box: Box) -> tuple[slice, slice]:
    return slice(int(box.top), int(box.bottom)), slice(int(box.left), int(box.right))
