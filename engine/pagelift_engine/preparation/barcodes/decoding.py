"""Decoding, with zxing-cpp."""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

import cv2
import numpy as np
import zxingcpp
from zxingcpp import BarcodeFormat, ContentType, TextMode

from pagelift._core.document.geometry import Box, Point, Quad
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import paper_colour
from pagelift_engine.preparation.barcodes.view import CodeView

# Not the dialects of Code 39, which would rewrite a plain text that happens to fit them.
_LINEAR = [
    BarcodeFormat.Code128,
    BarcodeFormat.Code39Std,
    BarcodeFormat.Code93,
    BarcodeFormat.Codabar,
    BarcodeFormat.ITF,
    BarcodeFormat.EANUPC,
    BarcodeFormat.DataBar,
]
_MATRIX = [
    BarcodeFormat.QRCode,
    BarcodeFormat.DataMatrix,
    BarcodeFormat.PDF417,
    BarcodeFormat.Aztec,
]
_FORMATS = zxingcpp.BarcodeFormats([*_LINEAR, *_MATRIX])
_OBLONG = 1.5  # a QR code's longest side for its shortest, in a photo
_MOST_ZOOM, _MOST_ZOOMED_PIXELS = 3, 800_000
_DARK_GROUND = 100  # grey level, on which a code may be light
_QUIET = 0.12  # of a code, the margin around it
_RIM, _EVENED, _ALONG_BARS = 4, 40, 7  # px


class Symbol(NamedTuple):
    format: str
    text: str
    """Empty if it is damaged beyond repair."""
    quad: Quad
    """In the view. That of a linear code spans only the rows that were decoded."""
    is_linear: bool


def decode_symbols(view: CodeView, likely: Box | None) -> list[Symbol]:
    """Decode the view's codes. Where one is `likely`, poor print gets further, slower tries."""
    symbols = list(_read(view.values, (0, 0), 1))
    if symbols:
        likely = Box.union([view.core, *(Box.around(symbol.quad) for symbol in symbols)])
    if whole := [symbol for symbol in symbols if symbol.text]:
        return whole
    if likely:
        across, down = (_QUIET * side + 3 * _RIM for side in (likely.width, likely.height))
        box = Box(*map(round, likely.grown(across, down)))
        for values, zoom in _render_variants(view, box):
            if whole := [symbol for symbol in _read(values, box[:2], zoom) if symbol.text]:
                return whole
    return symbols


def _render_variants(view: CodeView, box: Box) -> Iterator[tuple[Pixels, int]]:
    """Yield pictures and their zooms for fine, unevenly lit, blurred, speckled or faded print."""
    zoom = int(np.clip(math.sqrt(_MOST_ZOOMED_PIXELS / box.area), 1, _MOST_ZOOM))
    large = view.render(box, zoom)
    yield large, zoom
    if view.grain.is_barred:
        large = cast(Pixels, cv2.blur(large, (1, _ALONG_BARS * zoom)))
    yield _even_light(large, zoom), zoom
    yield from ((_sharpen(large, radius * zoom), zoom) for radius in (1, 3))
    yield cast(Pixels, cv2.GaussianBlur(large, (0, 0), 0.8 * zoom)), zoom
    values, square = view.render(box, 1), np.ones((2, 2), np.uint8)
    yield from ((cast(Pixels, change(values, square)), 1) for change in (cv2.erode, cv2.dilate))


def _even_light(values: Pixels, zoom: int) -> Pixels:
    around = cv2.blur(values, (_EVENED * zoom,) * 2)
    return cast(Pixels, cv2.addWeighted(values, 3, around, -3, 128))


def _sharpen(values: Pixels, radius: float) -> Pixels:
    return cast(Pixels, cv2.addWeighted(values, 3, cv2.GaussianBlur(values, (0, 0), radius), -2, 0))


def is_unmistakable(kind: BarcodeFormat, quad: Quad) -> bool:
    """True if a damaged symbol is surely a code. Three bold letters can pass for a QR's corners."""
    sides = list(map(math.dist, quad, (*quad[1:], quad[0])))
    is_square = max(sides) < _OBLONG * min(sides)
    return kind == BarcodeFormat.PDF417 or (kind == BarcodeFormat.QRCode and is_square)


def _is_visible(character: str) -> bool:
    return character.isprintable() and not character.isspace()


def _read(values: Pixels, start: Point, zoom: int) -> Iterator[Symbol]:
    is_on_dark = paper_colour(values)[0] < _DARK_GROUND

    def read(mode: TextMode) -> list[zxingcpp.Barcode]:
        return zxingcpp.read_barcodes(
            values, _FORMATS, try_invert=is_on_dark, text_mode=mode, return_errors=True
        )

    results = read(TextMode.Plain)
    if any(result.content_type == ContentType.GS1 for result in results):
        results = read(TextMode.HRI)  # as it is printed, with its keys in brackets
    inner = Box(0, 0, *values.shape[::-1]).grown(-_RIM * zoom, -_RIM * zoom)
    for result in results:
        place, is_linear = result.position, result.symbology not in _MATRIX
        corners = place.top_left, place.top_right, place.bottom_right, place.bottom_left
        # A piece of an ITF code is a valid one too.
        is_cut = not all(inner.holds(corner.x, corner.y) for corner in corners)
        if is_cut and result.symbology == BarcodeFormat.ITF:
            continue
        a, b, c, d = (
            (start[0] + corner.x / zoom, start[1] + corner.y / zoom) for corner in corners
        )
        if not (result.valid or is_unmistakable(result.format, (a, b, c, d))):
            continue
        text = result.text if result.valid and any(map(_is_visible, result.text)) else ""
        yield Symbol(result.format.name, text, (a, b, c, d), is_linear)
