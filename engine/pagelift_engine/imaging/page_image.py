"""The upright page, with all that is measured on it before anything is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._core.document.barcode import Barcode
from pagelift._core.document.bend import Bend
from pagelift._core.document.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Quad,
    length,
    map_quad,
    thickness,
)
from pagelift._core.document.page import Line
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.pixels import Mask
from pagelift_engine.imaging.rules import Rules, find_rules

# In line heights.
_LEAST_LETTER, _USUAL_CAPITAL = 0.25, 0.6
_LINES_ACROSS = 50  # in a page's width, where it has no text to tell
_RULE_REACH = 0.55  # above and below a row's middle
_STREAK_REACH = 0.15
_OBLONG = 2.2  # a box this much higher than wide holds a line that runs down, and no lone digit
_FAINTEST = 0.3  # of the text's contrast; what is fainter is dirt, or the paper amid dense print


class Overprint(NamedTuple):
    """A stamp or a watermark that was lifted off the scan."""

    picture: Pixels
    """The overprint alone, dark on white."""
    to_page: Matrix
    is_stamp: bool

    @property
    def box(self) -> Box:
        return Box.around(map_quad(Box(0, 0, *self.picture.shape[1::-1]).quad, self.to_page))


@dataclass(frozen=True, kw_only=True)
class Origin:
    """How the page relates to its scan, and what the scan brought besides pixels."""

    transform: Matrix = IDENTITY
    bend: Bend | None = None
    dpi: float | None = None
    is_damaged: bool = False
    typed: Sequence[Line] = ()
    """The lines of a PDF's own text that match what is drawn."""
    hidden: Sequence[Line] = ()
    """A PDF's invisible text, such as a scanner's. It is only a witness."""
    pictures: Sequence[Box] = ()
    overprints: Sequence[Overprint] = ()
    barcodes: Sequence[Barcode] = ()
    """The codes that were lifted off the scan. One that could not be decoded has no text."""
    shading: Sequence[Box] = ()
    """The areas that the scan had in dots."""
    streaks: Sequence[Quad] = ()
    """The lines that a dirty scanner has drawn."""
    sharp: tuple[Pixels, Matrix] | None = None
    """The pixels before a slight turn, and the map to them. Resampling twice blurs small print."""
    detection_scale: float | None = None
    """Set if the page was turned so far that its lines must be detected again."""


@dataclass(frozen=True, kw_only=True)
class PageImage:
    """An upright page with its ink, rules and sizes. Positions are pixels of that page."""

    ink: Ink
    rules: Rules
    streaks: Rules = field(default_factory=Rules)
    """What looks like rules, but lies along the origin's streaks."""
    lines: Sequence[Quad]
    """Where the first look saw print that is not typed."""
    line_height: float
    """The usual height of a line's box. Sizes are measured in it, so resolution does not matter."""
    cap_height: float
    """The usual height of a capital or a digit."""
    contrast: float
    """How far the text's ink is from the paper, in grey levels."""
    origin: Origin = field(default_factory=Origin)

    @property
    def pixels(self) -> Pixels:
        return self.ink.pixels

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self.pixels.shape[1::-1])

    @cached_property
    def is_typed(self) -> Mask:
        """Flags for those of `ink`'s components that lie in a word of a PDF's own text."""
        words = (word for line in self.origin.typed for word in line.words)
        return self.ink.centred_in(
            word.box for word in words if any(map(str.isalnum, word.text[1:]))
        )

    def are_ruled_apart(self, box: Box, other: Box) -> bool:
        """True if an upright stroke, such as a table's rule, runs between two boxes of one row."""
        left, right = min(box.right, other.right), max(box.left, other.left)
        gap = self.ink.mask(Box(left, box.y, right, box.y).grown(0, _RULE_REACH * self.line_height))
        widened = gap.size and cv2.dilate(gap.astype(np.uint8), np.ones((1, 3), np.uint8))
        return bool(gap.size and np.all(widened, axis=0).any())


def measure_page(ink: Ink, lines: Sequence[Quad], origin: Origin | None = None) -> PageImage:
    """Measure the print and the rules of an upright page, whose `lines` have been found."""
    origin = origin or Origin()
    quads = [*lines, *(line.quad for line in origin.typed)]
    unit = max(
        1.0, measure_line_height(quads) if quads else min(ink.pixels.shape[:2]) / _LINES_ACROSS
    )
    cap_height, contrast = _USUAL_CAPITAL * unit, 255.0
    if (
        is_letter := ink.centred_in(map(Box.around, quads)) & (ink.height > _LEAST_LETTER * unit)
    ).any():
        cap_height, contrast = np.percentile(
            [ink.height[is_letter], ink.contrast[is_letter]], 80, 1
        )
        ink = ink.only(ink.contrast > _FAINTEST * contrast)
    found = find_rules(ink, quads, unit) if quads else Rules()
    rules, streaks = found.part(origin.streaks, _STREAK_REACH * unit)
    return PageImage(
        ink=ink,
        rules=rules,
        streaks=streaks,
        lines=lines,
        line_height=unit,
        cap_height=float(cap_height),
        contrast=float(contrast),
        origin=origin,
    )


def measure_line_height(quads: Sequence[Quad]) -> float:
    """Return the usual height of detected lines, whichever way they run."""
    sides = [(length(quad), thickness(quad)) for quad in quads]
    return median(across if across < _OBLONG * along else along for along, across in sides)
