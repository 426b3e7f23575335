"""Writing that lies in no word: initials in a corner, a note in the margin or between lines."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, is_level
from pagelift._core.document.line_wrap import is_unspaced
from pagelift_engine.imaging.components import Component, Labels
from pagelift_engine.imaging.pixels import Mask, crop_to, dilate, open_mask
from pagelift_engine.pen.canvas import Canvas, group_boxes

_Outline = NDArray[Any]

# In a canvas's pixels.
_SMALLEST_LETTER = 10
_THINNEST = 3  # anything thinner is a speck, or what is left of a rule
_GAP = 6  # between the parts of one mark
_EDGE = 16  # where a scan is ragged
_RULE = 50
_LEAST_WAY = 33  # that the pen went

_ASCENT = 0.22  # of a word's height, above and below its small letters
_OF_PRINT = 0.3  # the share of a component that lies among small letters, if it is one itself
_WINDING = 1.3  # the pen's way, of the mark's length
_ROUND = 0.12  # the scatter of a ring's radius


def find_handwriting(canvas: Canvas, components: list[Component], labels: Labels) -> Iterator[Box]:
    """Yield the boxes of loose writing. `components` and `labels` are of the canvas's ink."""
    loose = list(_find_loose_ink(canvas, components, labels))
    inner = Box(0, 0, *labels.shape[::-1]).grown(-_EDGE, -_EDGE)
    for group in group_boxes([box for box, _ in loose], _GAP):
        box = Box.union(loose[number][0] for number in group)
        if Box.union([inner, box]) == inner and _is_written([loose[n][1] for n in group]):
            yield box


def _find_loose_ink(
    canvas: Canvas, components: list[Component], labels: Labels
) -> Iterator[tuple[Box, _Outline]]:
    """Yield the box and the outline of each piece of ink that belongs to no word and no rule."""
    in_words, among_letters = np.zeros((2, *labels.shape), bool)
    for word in canvas.words:
        crop_to(in_words, word.box.grown(2, 1))[:] = True
        has_small_letters = is_level(word.quad) and not is_unspaced(word.text[0])
        ascent = _ASCENT * word.box.height * has_small_letters
        crop_to(among_letters, word.box.grown(2, -ascent))[:] = True
    printed = np.bincount(labels[among_letters], minlength=len(components) + 1).tolist()
    for component in components:
        if max(component.width, component.height) < _SMALLEST_LETTER:
            continue
        is_print = printed[component.number] >= _OF_PRINT * component.area
        if is_print and in_words[component.window].all():
            continue
        shape = labels[component.window] == component.number
        rules = _find_rules(shape) if max(shape.shape) > _RULE else np.zeros_like(shape)
        shape &= ~rules
        if is_print or rules.any():  # letters may touch a rule
            shape &= ~in_words[component.window]
        corner = component.left, component.top
        for outline in cv2.findContours(
            shape.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE, offset=corner
        )[0]:
            left, top, width, height = cv2.boundingRect(outline)
            if min(width, height) > _THINNEST:
                yield Box(left, top, left + width, top + height), outline


def _find_rules(shape: Mask) -> Mask:
    thick = dilate(np.pad(shape, 2), 1)
    return (open_mask(thick, 1, _RULE) | open_mask(thick, _RULE, 1))[2:-2, 2:-2]


def _is_written(outlines: list[_Outline]) -> bool:
    """False for a scratch, a fold, a staple, a smudge and the rim of a punched hole."""
    way = sum(cv2.arcLength(cv2.approxPolyDP(outline, 1, True), True) for outline in outlines) / 2
    points = np.concatenate(outlines).reshape(-1, 2)
    short, long = sorted(cv2.minAreaRect(points)[1])
    radii = np.linalg.norm(points - cv2.minEnclosingCircle(points)[0], axis=1)
    is_ring = radii.std() < _ROUND * radii.mean()
    return short >= _SMALLEST_LETTER and way > max(_LEAST_WAY, _WINDING * long) and not is_ring
