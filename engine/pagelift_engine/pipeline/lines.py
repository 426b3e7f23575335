"""Reading what the detector found, whichever way each piece runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._document import Line
from pagelift._geometry import Quad, length, padded, section, thickness, turned
from pagelift._joining import is_unspaced
from pagelift._server import Report
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import ink_of, inked_rows, paper_colour, runs, straightened
from pagelift_engine.pipeline import vertical
from pagelift_engine.pipeline.recognition import Reading, Recogniser
from pagelift_engine.pipeline.words import line_of

# The recogniser loses spaces and confuses letters when the ink fills its input's height.
_HEADROOM, _ELBOW_ROOM = 0.12, 0.1
_ACCENTED = re.compile("[À-ž]")
_SURE = 0.9
_NOISE_BELOW = 0.55


class Attempt(NamedTuple):
    quad: Quad
    strip: Pixels
    reading: Reading


def is_tall(quad: Quad) -> bool:
    return thickness(quad) > 1.5 * length(quad)


@dataclass(frozen=True)
class LineReader:
    recogniser: Recogniser
    pixels: Pixels

    def read(self, quads: Sequence[Quad], report: Report = lambda _: None) -> list[list[Line]]:
        """For each quad its lines: usually one, none if it holds no text, several if stacked."""
        return self.recogniser.each(self._lines, quads, report)

    def read_upright(self, quads: Sequence[Quad]) -> list[Line | None]:
        """For each quad the one line that it is known to hold."""
        return self.recogniser.each(lambda quad: _line(self.attempt(quad)), quads)

    def attempt(self, quad: Quad) -> Attempt:
        strip = straightened(self.pixels, padded(quad, _ELBOW_ROOM, _HEADROOM))
        reading = self.recogniser.read(strip)
        # The tail of a letter in the line above is easily taken for an accent.
        if _ACCENTED.search(reading.text) and _erase_neighbours(strip):
            reading = self.recogniser.read(strip)
        return Attempt(quad, strip, reading)

    def _lines(self, quad: Quad) -> list[Line]:
        attempts = self._read_tall(quad) if is_tall(quad) else [self._read_wide(quad)]
        return [line for attempt in attempts if (line := _line(attempt))]

    def _read_wide(self, quad: Quad) -> Attempt:
        usual = self.attempt(quad)
        if usual.reading.confidence < 0.8 and length(quad) > 3 * thickness(quad):
            flipped = self.attempt(turned(quad, 2))
            if flipped.reading.confidence > _SURE and len(flipped.reading.text) > 3:
                return flipped
        return usual

    def _read_tall(self, quad: Quad) -> list[Attempt]:
        if stack := self.read_stack(quad):
            return stack
        attempts = [self.attempt(turned(quad, way)) for way in (0, 1, 3)]
        best = max(attempts, key=lambda attempt: attempt.reading.evidence)
        if len(best.reading.text) < 2:
            return [attempts[0]]  # a lone character stands upright; turned, a dash would be a 1
        if vertical.is_column(best.strip, best.reading, self.recogniser):
            return [
                best._replace(
                    reading=vertical.with_punctuation(best.strip, best.reading, self.recogniser)
                )
            ]
        return [best]

    def read_stack(self, quad: Quad) -> list[Attempt]:
        """Short values under one another, as in a column of digits, are often found as one."""
        strip = straightened(self.pixels, quad)
        spans = [span for span in runs(inked_rows(ink_of(strip))) if span[1] - span[0] > 3]
        tallest = max((end - start for start, end in spans), default=0)
        if len(spans) < 2 or any(b[0] - a[1] < 0.3 * tallest for a, b in pairwise(spans)):
            return []
        stack = []
        for start, end in spans:
            margin = 0.2 * tallest
            piece = section(
                turned(quad, 1), (start - margin) / len(strip), (end + margin) / len(strip)
            )
            stack.append(self.attempt(turned(piece, -1)))
            reading = stack[-1].reading
            if reading.confidence < 0.8 or any(map(is_unspaced, reading.text)):
                return []
        return stack


def _erase_neighbours(strip: Pixels) -> bool:
    """Paint out what reaches in from the lines above and below, and say if there was any."""
    height = len(strip)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(strip).view(np.uint8))
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    intrudes = ((top == 0) & (bottom < 0.27 * height)) | ((bottom == height) & (top > 0.8 * height))
    intrudes[0] = False
    fringe = cv2.dilate(intrudes[labels].view(np.uint8), np.ones((3, 3), np.uint8))
    strip[fringe > 0] = paper_colour(strip)
    return bool(intrudes.any())


def _line(attempt: Attempt) -> Line | None:
    if attempt.reading.confidence < _NOISE_BELOW:
        return None
    return line_of(attempt.reading, attempt.strip, padded(attempt.quad, _ELBOW_ROOM, 0))
