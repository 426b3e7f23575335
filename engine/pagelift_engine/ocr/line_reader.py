"""Reading what the detector found, whichever way each piece runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pagelift._core.document.geometry import Quad, length, slice_quad, thickness, turn_quad
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.lexicon.personal_words import load_personal_words
from pagelift._core.progress import Report, report_between
from pagelift._core.read_options import Method
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import Mask, find_runs, inked_rows, straighten, threshold_ink
from pagelift_engine.lexicon.languages import is_traditional
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.ocr import vertical
from pagelift_engine.ocr.cascade import KANA, Cascade
from pagelift_engine.ocr.routing import Frequency
from pagelift_engine.ocr.scripts.clues import ScriptClues
from pagelift_engine.ocr.scripts.page import OtherScripts
from pagelift_engine.ocr.strips import cut_strip
from pagelift_engine.ocr.thread_pool import ThreadPool
from pagelift_engine.text.reading import LineReading

_SURE = 0.9
_UNSURE = 0.8  # below it, a line may be upside down, and a stack may be a sideways line
_TALL = 1.5  # times as high as wide
_SPECK = 3  # px
_SHORTEST_FLIPPED = 3  # line heights; a shorter line may read both ways up
_LEAST_STACK_GAP, _STACK_MARGIN = 0.3, 0.2  # of the tallest value in a stack


def is_tall(quad: Quad) -> bool:
    return thickness(quad) > _TALL * length(quad)


@dataclass(frozen=True)
class LineReader:
    cascade: Cascade
    pool: ThreadPool
    pixels: Pixels
    method: Method = field(default_factory=Method)
    scripts: OtherScripts = field(default_factory=OtherScripts)
    frequency: Frequency = lambda _: 0
    """Known once all of a page's lines have had their first reading."""
    _first_readings: dict[tuple[float, ...], LineReading] = field(default_factory=dict)

    def read(
        self, quads: Sequence[Quad], report: Report = lambda _: None
    ) -> list[list[ScriptClues]]:
        """Return each quad's readings: usually one, and several if values are stacked in it."""
        # The longest go first, so that no core is left with one while the others are idle.
        by_length = sorted(quads, key=length, reverse=True)
        wide = [quad for quad in by_length if not is_tall(quad)]
        vocabulary = self.vocabulary(
            self.pool.map(self.read_quickly, wide, report_between(report, 0, 0.4))
        )
        informed = replace(self, frequency=vocabulary.frequency)
        readings = self.pool.map(informed._read_any, by_length, report_between(report, 0.4, 1))
        found = dict(zip(by_length, readings, strict=True))
        texts = {
            quad: "".join(line.reading.text for line in lines) for quad, lines in found.items()
        }
        is_japanese = any(len(KANA.findall(text)) > 1 for text in texts.values())
        if is_japanese or is_traditional("".join(texts.values())):
            # The quick recogniser lacks many of their ideographs, and is sure of the nearest.
            again = [q for q, t in texts.items() if any(map(is_unspaced, t)) and not KANA.search(t)]
            careful = replace(self, cascade=replace(self.cascade, sure=1))
            found.update(zip(again, self.pool.map(careful._read_any, again), strict=True))
        self._first_readings.clear()
        clues = [[self.clues(line) for line in found[quad]] for quad in quads]
        self.scripts.survey([line for lines in clues for line in lines], self.pool)
        return clues

    def read_quickly(self, quad: Quad) -> LineReading:
        """Return the quick recogniser's reading alone, which `recognise` builds on."""
        if (key := _key(quad)) not in self._first_readings:
            self._first_readings[key] = self._read_first(quad)
        return self._first_readings[key]

    def recognise(self, quad: Quad) -> LineReading:
        quick = self._first_readings.get(_key(quad)) or self._read_first(quad)
        strip, first = quick.strip, quick.reading
        revised = replace(self.cascade.revise(strip, first, self.frequency), traits=first.traits)
        return LineReading(quick.quad, strip, revised, first)

    def _read_first(self, quad: Quad) -> LineReading:
        strip = cut_strip(self.pixels, quad)
        reading = self.cascade.read_quickly(strip)
        return LineReading(quad, strip, reading, reading)

    def clues(self, line: LineReading) -> ScriptClues:
        return ScriptClues(line, self.pixels)

    def vocabulary(self, found: Sequence[LineReading]) -> Vocabulary:
        texts = [line.reading.text for line in found]
        return Vocabulary.of(texts, self.method.languages, load_personal_words())

    def _read_any(self, quad: Quad) -> list[LineReading]:
        return self._read_tall(quad) if is_tall(quad) else [self._read_wide(quad)]

    def _read_wide(self, quad: Quad) -> LineReading:
        usual = self.recognise(quad)
        if usual.reading.confidence < _UNSURE and length(quad) > _SHORTEST_FLIPPED * thickness(
            quad
        ):
            flipped = self.read_quickly(turn_quad(quad, 2))
            if flipped.reading.confidence > _SURE and len(flipped.reading.text) > 3:
                return self.recognise(turn_quad(quad, 2))
        return usual

    def _read_tall(self, quad: Quad) -> list[LineReading]:
        if stack := self.read_stack(quad):
            return stack
        readings = [self.recognise(turn_quad(quad, way)) for way in (0, 1, 3)]
        best = max(readings, key=lambda line: line.reading.evidence)
        if sum(1 + is_unspaced(letter) for letter in best.reading.text) < 3:
            return [readings[0]]  # on its side, a lone 1 is a dash and a $ is 69
        careful = self.cascade.careful
        if careful and vertical.is_column(best.strip, best.reading, careful):
            reading = vertical.add_punctuation(best.strip, careful.read(best.strip), careful)
            return [best._replace(reading=reading)]
        return [best]

    def read_stack(self, quad: Quad) -> list[LineReading]:
        """Read a quad as short values under one another, or return nothing if it is no such stack.

        A column of digits is often detected as one line.
        """
        strip = straighten(self.pixels, quad)
        spans = find_stacked_spans(threshold_ink(strip))
        tallest = max((end - start for start, end in spans), default=0)
        if len(spans) < 2 or any(
            b[0] - a[1] < _LEAST_STACK_GAP * tallest for a, b in pairwise(spans)
        ):
            return []
        stack = []
        for start, end in spans:
            margin = _STACK_MARGIN * tallest
            piece = slice_quad(
                turn_quad(quad, 1), (start - margin) / len(strip), (end + margin) / len(strip)
            )
            stack.append(self.recognise(turn_quad(piece, -1)))
            reading = stack[-1].reading
            if reading.confidence < _UNSURE or any(map(is_unspaced, reading.text)):
                return []
        return stack


def find_stacked_spans(ink: Mask) -> list[tuple[int, int]]:
    """Return the bands of a tall strip's ink, without rules and the neighbours cut by its ends."""
    spans = find_runs(inked_rows(ink) & ~ink.all(axis=1))
    half = max((end - start for start, end in spans), default=0) / 2
    return [(a, b) for a, b in spans if b - a > (half if a == 0 or b == len(ink) else _SPECK)]


def _key(quad: Quad) -> tuple[float, ...]:
    """Round a quad, so that it is the same after going to the upright page and back."""
    return tuple(round(value, 3) for corner in quad for value in corner)
