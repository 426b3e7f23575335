"""From a line's characters to its words, each with a box on its ink."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from pagelift._document import Line, Word
from pagelift._geometry import Quad, section
from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import Mask, ink_of, inked_columns, runs
from pagelift_engine.pipeline.doubt import DOUBTFUL_ALONE, alternatives_of, confidence_of
from pagelift_engine.pipeline.reading import Character, Reading
from pagelift_engine.pipeline.spelling import settled

_REACH = 0.7  # how far a letter's ink can lie from its centre, in line heights
_PADDING = 0.08
_SURE_SPACE = 1.15  # between the centres of two letters
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def line_of(reading: Reading, strip: Pixels, quad: Quad) -> Line:
    """`reading` must hold some text, and `strip` be the straightened `quad`."""
    height, width = strip.shape[:2]
    # The middle of the line, away from underlines and the neighbouring lines.
    inked = inked_columns(ink_of(strip)[height // 6 : height - height // 6])
    groups = _groups(_spaced(settled(_narrowed(reading.characters)), inked, height))
    extents = [(group[0].position * width, group[-1].position * width) for _, group in groups]
    borders = [0.0, *(_border(inked, a[1], b[0]) for a, b in pairwise(extents)), width]
    aside = Reading((), reading.omitted, tuple(_narrowed(reading.overruled)))
    words = []
    for (spaced, group), (first, last), (start, end) in zip(
        groups, extents, pairwise(borders), strict=True
    ):
        around = aside.between(start / width, end / width)
        own = Reading(tuple(group), around.omitted, around.overruled)
        confidence = confidence_of(own)
        start, end = max(start, first - _REACH * height), min(end, last + _REACH * height)
        columns = np.flatnonzero(inked[int(start) : int(end) + 1]) + int(start)
        if columns.size:
            start = max(start, float(columns[0]) - _PADDING * height)
            end = min(end, float(columns[-1]) + 1 + _PADDING * height)
        words.append(
            Word(
                text="".join([character.text for character in group]),
                quad=section(quad, start / width, end / width),
                confidence=confidence,
                doubtful=confidence < DOUBTFUL_ALONE,
                alternatives=alternatives_of(own, confidence),
                space_before=spaced,
            )
        )
    return Line(words=tuple(words), quad=quad, confidence=reading.confidence)


def _narrowed(characters: Sequence[Character]) -> Sequence[Character]:
    """Full-width brackets and colons belong with Chinese and Japanese; elsewhere they are slips."""
    wide = [c.text for c in characters if not c.text.isascii()]
    if not wide or any(is_unspaced(text) and text.isalpha() for text in wide):
        return characters
    return [c._replace(text=c.text.translate(_FULL_WIDTH)) for c in characters]


def _spaced(characters: Sequence[Character], inked: Mask, height: int) -> Iterator[Character]:
    """With the spaces that the recogniser leaves out because it does not expect them so wide."""
    yield characters[0]
    for previous, character in pairwise(characters):
        start, end = int(previous.position * len(inked)), int(character.position * len(inked))
        is_far = end - start > _SURE_SPACE * height and inked[start:end].mean() < 0.4
        if is_far and not is_unspaced(previous.text) and not is_unspaced(character.text):
            yield Character(" ", (previous.position + character.position) / 2, 1.0)
        yield character


def _groups(characters: Iterable[Character]) -> list[tuple[bool, list[Character]]]:
    """Each word's characters, and whether a space comes before them."""
    groups: list[tuple[bool, list[Character]]] = []
    for previous, character in pairwise([Character(" ", 0, 1), *characters]):
        if character.text.isspace():
            continue
        if previous.text.isspace():
            groups.append((True, []))
        elif not (pair := previous.text + character.text).isascii() and any(map(is_unspaced, pair)):
            groups.append((False, []))
        groups[-1][1].append(character)
    return groups


def _border(inked: Mask, after: float, before: float) -> float:
    """The middle of the widest gap in the ink between two letters' centres."""
    gaps = runs(~inked[int(after) : int(before)])
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, before - int(after)))
    return max(after, int(after) + (start + end) / 2)
