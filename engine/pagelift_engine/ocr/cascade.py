"""The recognisers as one: the quick one reads everything, the careful one what it is unsure of.

The quick one is built in. It hands lines with ideographs to a quick one of PP-OCRv6.
"""

import re
from dataclasses import dataclass, replace

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.sources.source import Pixels
from pagelift_engine.ocr.fusion import fused
from pagelift_engine.ocr.recogniser import Recogniser
from pagelift_engine.ocr.routing import has_ideographs, unsure_spans
from pagelift_engine.text.reading import Reading

# The quick recogniser of ideographs lacks these, and the Japanese forms of many ideographs.
KANA = re.compile("[ぁ-ヺ]")
_SURE_KANA, _MAY_BE_HAN = 0.8, 0.05
_SAME_PLACE = 0.33  # line heights


@dataclass(frozen=True)
class Cascade:
    sure: float
    """The confidence from which a quick one's word stands. At 0 the careful one reads only what
    the quick ones have no letters for, at 1 everything."""
    quick: Recogniser
    ideographic: Recogniser | None = None
    careful: Recogniser | None = None
    """Both are None where PP-OCRv6 is not installed."""

    def read_quickly(self, strip: Pixels) -> Reading:
        first = self.quick.read(strip)
        if self.ideographic and has_ideographs(first):
            return replace(self.ideographic.read(strip), traits=first.traits)
        return first

    def revise(self, strip: Pixels, first: Reading) -> Reading:
        """`first` is what `read_quickly` made of the strip."""
        if not (self.careful and self.ideographic):
            return first
        if not (spans := unsure_spans(strip, first, self.sure)):
            return first
        quick = self.ideographic if has_ideographs(first) else self.quick
        alphabets = self.careful.alphabet, quick.alphabet
        reach = _SAME_PLACE * strip.shape[0] / strip.shape[1]
        reading, done = Reading(()), 0.0
        for (start, end), second in zip(spans, self.careful.read_spans(strip, spans), strict=True):
            if any(map(is_unspaced, second.text)) and not has_ideographs(first, _MAY_BE_HAN):
                continue  # among 18,000 characters, some look like any smudge or ornament
            if KANA.search(second.text) and second.confidence > _SURE_KANA:
                return second if (start, end) == (0, 1) else self.careful.read(strip)
            reading += first.between(done, start)
            reading += fused(second, first.between(start, end), alphabets, reach)
            done = end
        return reading + first.between(done, 1)
