"""What belongs in no sentence and no cell: stamps, watermarks and show-through."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from pagelift._core.document.geometry import angle, locate_in_quad, thickness
from pagelift._core.document.page import Block, Line, Word
from pagelift._core.document.rows import order_top_to_bottom
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.imaging.pixels import grey, measure_contrast, straighten
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text import placing
from pagelift_engine.text.evidence import legibility_of
from pagelift_engine.text.page_text import PageText

_WATERMARK = 2.2  # line heights
_PALE = 0.42  # of the text's contrast
_SAMPLES = _FEWEST_TILES = 3


def set_overprints_apart(text: PageText, reader: PageReader) -> PageText:
    """Read the stamps and watermarks that were lifted off, and take out those that were not."""
    overprints = reader.image.origin.overprints
    lifted = [
        order_top_to_bottom(lines) for lines in map(reader.read_overprint, overprints) if lines
    ]
    watermarks = _find_watermarks(text.lines, reader.image)
    rest = [line for line in text.lines if line not in watermarks]
    if tiles := _find_tiled_watermark(rest, reader.image):
        lifted.append(
            order_top_to_bottom(
                placing.rewrite_words(rest, lambda w: w if id(w) in tiles else None)
            )
        )
        rest = placing.rewrite_words(rest, lambda word: None if id(word) in tiles else word)
    blocks = [Block(kind="paragraph", content=n) for n in (*lifted, *((n,) for n in watermarks))]
    return replace(text, lines=rest, apart=(*text.apart, *blocks))


def _find_watermarks(lines: Sequence[Line], image: PageImage) -> list[Line]:
    """Find the large lines that other lines run through."""

    def is_crossed(line: Line) -> bool:
        centres = (
            (word.box.x, word.box.y)
            for other in lines
            if thickness(other.quad) < 0.6 * thickness(line.quad)
            for word in other.words
        )
        crossing = sum(all(0.1 < s < 0.9 for s in locate_in_quad(line.quad, c)) for c in centres)
        return crossing >= (1 if 15 < abs(angle(line.quad)) < 75 else 3)

    large = (line for line in lines if thickness(line.quad) > _WATERMARK * image.line_height)
    return [line for line in large if len(line.text) > 2 and is_crossed(line)]


def _find_tiled_watermark(lines: Sequence[Line], image: PageImage) -> set[int]:
    """Return the ids of the words of a small, pale, slanting watermark that is tiled all over."""
    slanting = [
        n
        for n in lines
        if n.origin == "ocr" and not placing.is_level(n) and abs(angle(n.quad)) < 75
    ]
    pale = Counter(n.text for n in slanting if all(_is_pale(word, image) for word in n.words))
    if max(pale.values(), default=0) < _FEWEST_TILES:
        return set()
    pale_words = (word for line in lines for word in line.words if _is_pale(word, image))
    return set(map(id, [*pale_words, *(word for line in slanting for word in line.words)]))


def _is_pale(word: Word, image: PageImage) -> bool:
    contrasts = image.ink.contrast[image.ink.numbers_within(word.box)]
    return bool(contrasts.max(initial=0) < _PALE * image.contrast)


def drop_show_through(text: PageText, reader: PageReader) -> PageText:
    """Drop pale print that reads better in a mirror, since it is on the back of the paper."""
    lines, image = text.lines, reader.image

    def is_pale(word: Word) -> bool:
        # Dark letters that have run into a band or a rule are no components of their own.
        limit = _PALE * image.contrast
        return _is_pale(word, image) and measure_contrast(image.pixels, word.quad) < limit

    pale = [n for n in lines if n.origin == "ocr" and all(map(is_pale, n.words))]
    if not pale or median(map(legibility_of, pale)) > 0.93:
        return text
    votes = 0.0
    for line in sorted(pale, key=lambda line: -line.box.width)[:_SAMPLES]:
        strip = grey(straighten(image.pixels, line.quad))
        mirrored = reader.read_picture(np.ascontiguousarray(strip[:, ::-1]))
        votes += (_evidence(mirrored) if mirrored else 0) - max(0, _evidence(line))
    if votes < 1:
        return text
    recognised = (word for line in lines if line.origin == "ocr" for word in line.words)
    return text.with_lines(placing.remove_words(lines, list(filter(is_pale, recognised))))


def _evidence(line: Line) -> float:
    return sum(map(str.isalnum, line.text)) * (legibility_of(line) - 0.8)
