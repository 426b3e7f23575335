"""Telling text from noise, and a page that was read from one that was guessed at."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from pagelift._core.document.geometry import Quad, length, thickness
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, PageWarning
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import ink_of, straightened

_POOR_SHARE = 0.3
_LEAST_POOR_LENGTH = 6  # line heights; less is a smudge or a signature
_SURE = 0.9  # the confidence of a line that shows the page to hold ideographs
_SURE_ALONE = 0.95  # that of ideographs on a page without such a line
_LEGIBLE = 0.88  # the confidence below which a line was guessed at
_THINNEST = 0.4  # of the usual line height; anything less is a dotted line
_LOWEST_LETTER = 0.25  # of its line's height
_FEWEST_LETTERS = 0.6  # for each line height of length; with fewer, letters were left out


def without_noise(lines: Sequence[Line]) -> list[Line]:
    """Among 18,000 characters, some look like any smudge or logo. Believe those only in company."""

    def is_ideographic(line: Line) -> bool:
        return all(is_unspaced(word.text[0]) for word in line.words)

    def is_sure(line: Line) -> bool:
        return line.confidence > _SURE and len(set(line.text)) > 1

    has_company = any(is_sure(line) and any(map(is_unspaced, line.text)) for line in lines)
    return [
        line
        for line in lines
        if has_company or not is_ideographic(line) or line.confidence > _SURE_ALONE
    ]


def warnings_of(
    pixels: Pixels,
    quads: Sequence[Quad],
    found: Sequence[Sequence[Line]],
    layer: Sequence[Line],
    *,
    is_foreign: bool,
) -> tuple[PageWarning, ...]:
    """Whether much of the detected text was read unsurely or not at all.

    `is_foreign` says that some of it is in a script that no installed language has.
    """
    poor, total = 0.0, sum(_span(line.quad) for line in layer)
    heights = [thickness(line.quad) for lines in (layer, *found) for line in lines]
    thinnest = _THINNEST * median(heights or [0])
    for quad, lines in zip(quads, found, strict=True):
        if (span := _span(quad)) > 3 and min(length(quad), thickness(quad)) > thinnest:
            total += span
            if not _is_legible(lines, span):
                span *= _lettered_share(straightened(pixels, quad))
                poor += 0 if _is_legible(lines, span) else span
    is_poor = poor > max(_LEAST_POOR_LENGTH, _POOR_SHARE * total)
    warnings: dict[PageWarning, bool] = {"read-poorly": is_poor, "other-script": is_foreign}
    return tuple(warning for warning, applies in warnings.items() if applies)


def _span(quad: Quad) -> float:
    short, long = sorted((length(quad), thickness(quad)))
    return long / max(short, 1.0)


def _lettered_share(strip: Pixels) -> float:
    """Of a line's length. The rest is dot leaders or a blank, where there is nothing to read."""
    side = min(strip.shape[:2])
    ink = ink_of(strip).sum(axis=int(len(strip) > side)) > _LOWEST_LETTER * side
    return float((np.convolve(ink, np.ones(side), "same") > 0).mean())


def _is_legible(lines: Sequence[Line], span: float) -> bool:
    # Ordinary print has about two letters, or one ideograph, for each line height.
    letters = sum(1 + is_unspaced(c) for line in lines for c in line.text if c.isalnum())
    return letters > _FEWEST_LETTERS * span and all(line.confidence > _LEGIBLE for line in lines)
