"""Finding lines of text with a DB detector (Liao et al., 2020, arXiv:1911.08947)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import cast

import cv2
import numpy as np

from pagelift._core.document.geometry import Box, Quad
from pagelift._core.progress import Report
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, paper_colour, rgb, scaled
from pagelift_engine.runtimes.interface import Graph

_USUAL_AREA = 1.2e6
_LEAST_AREA = 0.6e6
_MAX_ENLARGEMENT = 2.0
_TILE_AREA = 1.3e6  # bounds the detector's memory; half of it costs tables their accuracy
_CONTEXT = 64  # px that a tile sees beyond the part of the map that it fills
_MARGIN = 16  # the detector misses text that touches the edge
_FAINTEST_MARK = 12  # grey levels
_STRIDE = 32
_BLANK_TILE = 8  # grey levels between its darkest and its lightest pixel
_THINNEST_SIDE = 256  # px


def fitted_scale(pixels: Pixels, letter_height: float | None, wanted_height: float) -> float:
    """The scale at which to detect: as small as the page's text allows."""
    area = pixels.shape[0] * pixels.shape[1]
    if letter_height is None:
        # With nothing to go by, a thin strip must not be shrunk to nothing.
        return min(1.0, max(math.sqrt(_USUAL_AREA / area), _THINNEST_SIDE / min(pixels.shape[:2])))
    least = min(1.0, math.sqrt(_LEAST_AREA / area))
    most = _MAX_ENLARGEMENT if area < 2 * _USUAL_AREA else 1.0
    return min(most, max(least, wanted_height / letter_height))


@dataclass(frozen=True)
class Detector:
    graph: Graph
    longest_tile: int
    pixel_threshold: float
    box_threshold: float
    unclip_ratio: float

    def detect(self, pixels: Pixels, scale: float, report: Report) -> list[Quad]:
        """Unsorted quads, each starting at its corner nearest the top left."""
        small = scaled(pixels, scale)
        to_page = np.array(pixels.shape[1::-1]) / small.shape[1::-1]
        paper = paper_colour(small)
        left, top, across, down = _marked_area(small)
        if not across:
            return []
        small, origin = (
            small[top : top + down, left : left + across],
            np.array([left, top]) - _MARGIN,
        )
        height, width = (side + 2 * _MARGIN for side in small.shape[:2])
        padded = cv2.copyMakeBorder(
            small,
            _MARGIN,
            _MARGIN + -height % _STRIDE,
            _MARGIN,
            _MARGIN + -width % _STRIDE,
            cv2.BORDER_CONSTANT,
            value=paper,
        )
        return [
            cast(Quad, tuple(map(tuple, ((np.array(quad) + origin) * to_page).tolist())))
            for quad in self._quads(self._text_map(cast(Pixels, padded), report))
        ]

    def _text_map(self, pixels: Pixels, report: Report) -> Pixels:
        """How likely each pixel is to be text, from 0 to 255.

        Tiles are joined here, before any box is drawn, so no line is cut or found twice.
        """
        height, width = pixels.shape[:2]
        text_map = np.zeros((height, width), np.uint8)
        columns = _spans(width, self.longest_tile)
        rows = _spans(height, min(self.longest_tile, _TILE_AREA / columns[0][1]))
        tiles = list(product(rows, columns))
        for index, ((top, bottom), (left, right)) in enumerate(tiles):
            report(index / len(tiles))
            y, x = max(0, top - _CONTEXT), max(0, left - _CONTEXT)
            tile = pixels[y : bottom + _CONTEXT, x : right + _CONTEXT]
            if np.ptp(tile) > _BLANK_TILE:
                found = self.graph(rgb(tile))[0][0]
                text_map[top:bottom, left:right] = (
                    found[top - y : bottom - y, left - x : right - x] * 255
                )
        return text_map

    def _quads(self, text_map: Pixels) -> Iterator[Quad]:
        is_text = (text_map > self.pixel_threshold * 255).view(np.uint8)
        contours, _ = cv2.findContours(is_text, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        for contour in contours:
            (x, y), (width, height), degrees = cv2.minAreaRect(contour)
            left, top, across, down = cv2.boundingRect(contour)
            if max(width, height) < 2 * min(width, height):
                # Too short to have a direction of its own.
                width, height, degrees = across - 1, down - 1, 0
                x, y = left + width / 2, top + height / 2
            if min(width, height) < 2:
                continue
            inside = np.zeros((down, across), np.uint8)
            cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-left, -top))
            score = cv2.mean(text_map[top : top + down, left : left + across], inside)[0]
            if score >= self.box_threshold * 255:
                # The model marks only each line's core; this is the paper's offset back out.
                offset = width * height * self.unclip_ratio / (2 * (width + height))
                yield _rectangle(x + 0.5, y + 0.5, width + 2 * offset, height + 2 * offset, degrees)


def _marked_area(pixels: Pixels) -> tuple[int, int, int, int]:
    """The left, top, width and height of all but the blank margins."""
    contrast = cv2.morphologyEx(grey(pixels), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    left, top, width, height = cv2.boundingRect((contrast > _FAINTEST_MARK).view(np.uint8))
    return left, top, width, height


def _spans(size: int, longest: float) -> list[tuple[int, int]]:
    """Cut `size`, a multiple of the stride, into even parts that are multiples too.

    With its context, none is longer than `longest`.
    """
    count = 1 if size <= longest else math.ceil(size / (longest - 2 * _CONTEXT - _STRIDE))
    return list(pairwise(round(size * i / count / _STRIDE) * _STRIDE for i in range(count + 1)))


def _rectangle(x: float, y: float, width: float, height: float, degrees: float) -> Quad:
    quarters = round(degrees / 90)
    if quarters % 2:
        width, height = height, width
    radians = math.radians(degrees - 90 * quarters)
    cos, sin = math.cos(radians), math.sin(radians)
    a, b, c, d = (
        (x + dx * cos - dy * sin, y + dx * sin + dy * cos)
        for dx, dy in Box(-width / 2, -height / 2, width / 2, height / 2).quad
    )
    return a, b, c, d
