"""Reading what the detector found, whichever way each piece runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
from pagelift_engine.pipeline.cascade import KANA, Cascade
from pagelift_engine.pipeline.crew import Crew
from pagelift_engine.pipeline.reading import Reading
from pagelift_engine.pipeline.words import line_of

# The recogniser loses spaces and confuses letters when the ink fills its input's height.
_HEADROOM, _ELBOW_ROOM = 0.12, 0.1
_ACCENTED = re.compile("[À-ž]")
_MARK_ROOM = 0.2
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
    cascade: Cascade
    crew: Crew
    pixels: Pixels
    _glances: dict[Quad, Attempt] = field(default_factory=dict, init=False)

    def read(self, quads: Sequence[Quad], report: Report = lambda _: None) -> list[list[Line]]:
        """For each quad its lines: usually one, none if it holds no text, several if stacked."""
        # The longest go first, so that no core is left with one while the others are idle.
        by_length = sorted(quads, key=length, reverse=True)
        found = dict(zip(by_length, self.crew.each(self._lines, by_length, report), strict=True))
        texts = {quad: "".join(line.text for line in lines) for quad, lines in found.items()}
        if any(len(KANA.findall(text)) > 1 for text in texts.values()):
            # On a Japanese page every ideograph from the quick recogniser is suspect.
            again = [q for q, t in texts.items() if any(map(is_unspaced, t)) and not KANA.search(t)]
            careful = replace(self, cascade=replace(self.cascade, sure=1))
            found.update(zip(again, self.crew.each(careful._lines, again), strict=True))
        return [found[quad] for quad in quads]

    def read_upright(self, quads: Sequence[Quad]) -> list[Line | None]:
        """For each quad the one line that it is known to hold."""
        return self.crew.each(lambda quad: _line(self.attempt(quad)), quads)

    def glance(self, quad: Quad) -> Attempt:
        """The quick recogniser's reading alone, which a later attempt builds on."""
        self._glances[quad] = glance = self._glance(quad)
        return glance

    def attempt(self, quad: Quad) -> Attempt:
        glance = self._glances.get(quad) or self._glance(quad)
        strip, first = glance.strip, glance.reading
        # The tail of a letter in the line above is easily taken for an accent.
        if _ACCENTED.search(first.text) and _erase_neighbours(strip):
            first = self.cascade.quick.read(strip)
        return Attempt(glance.quad, strip, self.cascade.revise(strip, first))

    def _glance(self, quad: Quad) -> Attempt:
        strip = straightened(self.pixels, padded(quad, _ELBOW_ROOM, _HEADROOM))
        reading = self.cascade.quick.read(strip)
        if _ends_on_a_mark(strip, reading):
            quad = section(quad, 0, 1 + _MARK_ROOM * thickness(quad) / length(quad))
            strip = straightened(self.pixels, padded(quad, _ELBOW_ROOM, _HEADROOM))
            reading = self.cascade.quick.read(strip)
        return Attempt(quad, strip, reading)

    def _lines(self, quad: Quad) -> list[Line]:
        attempts = self._read_tall(quad) if is_tall(quad) else [self._read_wide(quad)]
        return [line for attempt in attempts if (line := _line(attempt))]

    def _read_wide(self, quad: Quad) -> Attempt:
        usual = self.attempt(quad)
        if usual.reading.confidence < 0.8 and length(quad) > 3 * thickness(quad):
            flipped = self.glance(turned(quad, 2))
            if flipped.reading.confidence > _SURE and len(flipped.reading.text) > 3:
                return self.attempt(turned(quad, 2))
        return usual

    def _read_tall(self, quad: Quad) -> list[Attempt]:
        if stack := self.read_stack(quad):
            return stack
        attempts = [self.attempt(turned(quad, way)) for way in (0, 1, 3)]
        best = max(attempts, key=lambda attempt: attempt.reading.evidence)
        if len(best.reading.text) < 2:
            return [attempts[0]]  # a lone character stands upright; turned, a dash would be a 1
        careful = self.cascade.careful
        if vertical.is_column(best.strip, best.reading, careful):
            reading = vertical.with_punctuation(best.strip, careful.read(best.strip), careful)
            return [best._replace(reading=reading)]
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


def _ends_on_a_mark(strip: Pixels, reading: Reading) -> bool:
    """The detector tends to cut through a final stop or comma, which then look alike."""
    if not reading.characters or (last := reading.characters[-1]).text not in ".,:;":
        return False
    room: float = (1 - last.position) * strip.shape[1] / strip.shape[0]
    return room < _MARK_ROOM and last.confidence < _SURE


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
