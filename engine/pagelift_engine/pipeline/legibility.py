"""Telling text from noise, and a page that was read from one that was guessed at."""

from collections.abc import Sequence
from statistics import median

from pagelift._document import Line
from pagelift._geometry import Quad, length, thickness
from pagelift._joining import is_unspaced

_POOR_SHARE = 0.3
_LEAST_POOR_LENGTH = 6  # line heights; less is a smudge or a signature


def without_noise(lines: Sequence[Line]) -> list[Line]:
    """Among 18,000 characters, some look like any smudge or logo. Believe those only in company."""

    def is_ideographic(line: Line) -> bool:
        return all(is_unspaced(word.text[0]) for word in line.words)

    def is_sure(line: Line) -> bool:
        return line.confidence > 0.9 and len(set(line.text)) > 1

    has_company = any(is_sure(line) and any(map(is_unspaced, line.text)) for line in lines)
    return [
        line for line in lines if has_company or not is_ideographic(line) or line.confidence > 0.95
    ]


def is_poor(quads: Sequence[Quad], found: Sequence[Sequence[Line]], typed: Sequence[Line]) -> bool:
    """Whether much of the detected text was read unsurely or not at all.

    Given a script that it lacks, the recogniser leaves the letters out and is sure of the
    punctuation, so confidence alone would not show it.
    """
    poor, total = 0.0, sum(_span(line.quad) for line in typed)
    heights = [thickness(line.quad) for lines in (typed, *found) for line in lines]
    thinnest = 0.4 * median(heights or [0])  # anything less is a dotted line
    for quad, lines in zip(quads, found, strict=True):
        span = _span(quad)
        if span > 3 and min(length(quad), thickness(quad)) > thinnest:
            total += span
            poor += span * (not _is_legible(lines, span))
    return poor > max(_LEAST_POOR_LENGTH, _POOR_SHARE * total)


def _span(quad: Quad) -> float:
    short, long = sorted((length(quad), thickness(quad)))
    return long / max(short, 1.0)


def _is_legible(lines: Sequence[Line], span: float) -> bool:
    # Ordinary print has about two letters, or one ideograph, for each line height.
    letters = sum(1 + is_unspaced(c) for line in lines for c in line.text if c.isalnum())
    return letters > 0.6 * span and all(line.confidence > 0.88 for line in lines)
