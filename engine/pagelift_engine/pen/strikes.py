"""Strokes through words. A recogniser often reads straight past one, so only the ink can tell.

Print has no straight line longer than its line is high. Where blurred letters run together into
one, it is fainter between the letters than in them, and ends inside the word.
"""

import math
import re
from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Word
from pagelift_engine.imaging.components import Component, Labels
from pagelift_engine.imaging.pixels import Mask
from pagelift_engine.pen.canvas import LINE_HEIGHT, Canvas, group_boxes

_Points = NDArray[np.complex64]
"""As x + iy, so that a product turns them."""

_DEGREES = range(-80, 81, 4)  # an upright line is a rule, or a scanner's streak
_FLAT = 14  # degrees
# In heights of a word.
_STRAIGHT, _STRAIGHT_CAPITALS, _STRAIGHT_IDEOGRAPHS = 0.95, 1.2, 2.2
_CORE = 0.25  # above and below the band that a stroke must cross
# In a canvas's pixels.
_LOWEST_WORD, _TALLEST_WORD = 0.8 * LINE_HEIGHT, 3 * LINE_HEIGHT
_BESIDE, _CLEAR = 3, 4  # from a stroke's middle to its edge, and to the paper
_LONGEST_RUN = 80  # to either side
# As shares of a stroke's darkness.
_EVEN, _EVEN_IF_CRISP = 0.72, 0.6
_LEAST_BESIDE, _MOST_BESIDE = 0.06, 0.6
_PAPER, _FADED = 0.35, 0.55
# The share of a stroke that has paper on both sides.
_BARE_IF_FLAT, _BARE_IF_STEEP = 0.1, 0.25
_RUN_TOGETHER = 0.35  # the share of words with touching letters, below which print is crisp

_PROBES = 1, -1, 0.5, -0.5, 0.75, -0.75, 0.25, -0.25  # the likeliest to miss the ink come first
_STEPS = np.linspace(-1, 1, 33, dtype=np.float32)
_JOINED = re.compile("[\u0600-\u0aff]")  # Arabic and northern India's letters hang on a line


def find_strikes(canvas: Canvas, components: list[Component], labels: Labels) -> list[Box]:
    """Return the boxes of strokes through words. `components` and `labels` are the canvas's ink."""
    words = [word for word in canvas.words if is_level(word.quad)]
    pieces = list(_find_straight_pieces(canvas, words, *_find_seeds(words, components, labels)))
    return [Box.union(pieces[n] for n in group) for group in group_boxes(pieces, _CLEAR)]


def _reach(word: Word) -> float:
    """Return half the length of the shortest straight line that is no part of the word's print."""
    straight = _STRAIGHT_CAPITALS if word.text.isupper() and word.text.isalpha() else _STRAIGHT
    straight = _STRAIGHT_IDEOGRAPHS if is_unspaced(word.text[0]) else straight
    return straight * min(max(word.box.height, _LOWEST_WORD), _TALLEST_WORD) / 2


def _find_seeds(
    words: list[Word], components: list[Component], labels: Labels
) -> tuple[_Points, NDArray[np.intp]]:
    """Return points in the words' cores whose ink could hold a stroke, and their words' numbers."""
    extents = np.array([0, *(math.hypot(c.width, c.height) for c in components)])
    points, owners = [np.zeros(0, np.complex64)], [np.zeros(0, np.intp)]
    for number, word in enumerate(words):
        core = word.box.grown(0, -_CORE * word.box.height)
        left, top, right, bottom = (max(0, round(edge)) for edge in core)
        y, x = np.nonzero(extents[labels[top:bottom, left:right:2]] > 2 * _reach(word))
        if len(x):
            points.append((left + 2 * x + 1j * (top + y)).astype(np.complex64))
            owners.append(np.full(len(x), number))
    return np.concatenate(points), np.concatenate(owners)


def _find_straight_pieces(
    canvas: Canvas, words: list[Word], seeds: _Points, owners: NDArray[np.intp]
) -> Iterator[Box]:
    """Yield the boxes of the short, straight pieces of strokes that pass through the seeds."""
    reaches = np.array([_reach(word) for word in words], np.float32)[owners]
    widths = np.array([word.box.width for word in words])[owners]
    is_joined = np.array([bool(_JOINED.search(word.text)) for word in words], bool)[owners]
    even = _EVEN_IF_CRISP if len(np.unique(owners)) < _RUN_TOGETHER * len(words) else _EVEN
    for degrees in _DEGREES:
        way, is_flat = np.complex64(np.exp(1j * math.radians(degrees))), abs(degrees) < _FLAT
        left = np.flatnonzero(~(is_joined & is_flat))
        for share in _PROBES:
            left = left[
                _darkness_at(canvas, seeds[left] + share * way * reaches[left]) > canvas.faintest
            ]
        if not len(left):
            continue
        lines = seeds[left, None] + _STEPS * way * reaches[left, None]
        darkness = _darkness_at(canvas, lines)
        palest, usual = darkness.min(axis=1), darkness.mean(axis=1)
        # A pale pen is uneven over black print, but then it crosses the whole word.
        is_whole = _measure_run(canvas, seeds[left], way, _FADED * usual) > widths[left]
        lines = lines[(palest > canvas.faintest) & (is_whole | (palest > even * usual))]
        for start, end in lines[_is_thin(canvas, lines, way, is_flat=is_flat)][:, [0, -1]].tolist():
            yield Box.around([(start.real, start.imag), (end.real, end.imag)]).grown(2, 2)


def _is_thin(canvas: Canvas, lines: _Points, way: np.complex64, *, is_flat: bool) -> Mask:
    """Flag the lines that are thin.

    A flat one must also have letters below it, as no dash, underline or row of serifs has.
    """
    darkness = _darkness_at(canvas, lines)
    near, far = (
        np.array([_darkness_at(canvas, lines + side * distance * way) for side in (1j, -1j)])
        for distance in (_BESIDE, _CLEAR)
    )
    beside = near.mean(axis=2) / darkness.mean(axis=1)
    bare = (far.max(axis=0) < _PAPER * darkness).mean(axis=1)
    is_thin: Mask = beside.max(axis=0) < _MOST_BESIDE
    is_thin &= bare >= (_BARE_IF_FLAT if is_flat else _BARE_IF_STEEP)
    if is_flat:
        is_thin &= beside[0] > _LEAST_BESIDE
    return is_thin


def _measure_run(
    canvas: Canvas, starts: _Points, way: np.complex64, least: NDArray[Any]
) -> NDArray[Any]:
    """Return how far ink darker than `least` goes on from each start, both ways together."""
    steps = np.outer((-1, 1), np.arange(1, _LONGEST_RUN)) * way
    is_ink = (
        _darkness_at(canvas, starts[:, None, None] + steps)
        > least.clip(canvas.faintest)[:, None, None]
    )
    return cast(NDArray[Any], is_ink.cumprod(axis=2).sum(axis=(1, 2)))


def _darkness_at(canvas: Canvas, points: NDArray[Any]) -> NDArray[np.uint8]:
    width = canvas.darkness.shape[1]
    places = (points.imag + 0.5).astype(np.intp) * width + (points.real + 0.5).astype(np.intp)
    return cast(NDArray[np.uint8], canvas.darkness.take(places, mode="clip"))
