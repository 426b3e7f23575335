"""From a line's characters to its words, each with a box on its ink."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from pagelift._core.document.geometry import Quad, section
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import Mask, ink_of, inked_columns, runs
from pagelift_engine.pipeline.confidence import alternatives_of, confidence_of
from pagelift_engine.pipeline.doubt import WordsRead
from pagelift_engine.pipeline.reading import Character, Reading

_REACH = 0.7  # how far a letter's ink can lie from its centre, in line heights
_PADDING = 0.08
_SURE_SPACE = 1.15  # between the centres of two letters
_MOST_INK_IN_SPACE = 0.4  # of the columns between those centres


def words_of(reading: Reading, strip: Pixels, quad: Quad) -> WordsRead:
    """`reading` must hold some text, and `strip` be the straightened `quad`."""
    height, width = strip.shape[:2]
    # The middle of the line, away from underlines and the neighbouring lines.
    inked = inked_columns(ink_of(strip)[height // 6 : height - height // 6])
    groups = _groups(_spaced(reading.characters, inked, height))
    extents = [(group[0].position * width, group[-1].position * width) for _, group in groups]
    borders = [0.0, *(_border(inked, a[1], b[0]) for a, b in pairwise(extents)), width]
    aside = Reading((), reading.omitted, reading.overruled)
    words, readings = [], []
    for (spaced, group), (first, last), (start, end) in zip(
        groups, extents, pairwise(borders), strict=True
    ):
        around = aside.between(start / width, end / width)
        choices = tuple(
            c for c in reading.choices if group[0].position <= c.first <= group[-1].position
        )
        readings.append(own := Reading(tuple(group), around.omitted, around.overruled, (), choices))
        start, end = max(start, first - _REACH * height), min(end, last + _REACH * height)
        columns = np.flatnonzero(inked[int(start) : int(end) + 1]) + int(start)
        if columns.size:
            start = max(start, float(columns[0]) - _PADDING * height)
            end = min(end, float(columns[-1]) + 1 + _PADDING * height)
        words.append(
            Word(
                text="".join([character.text for character in group]),
                quad=section(quad, start / width, end / width),
                confidence=confidence_of(own),
                alternatives=alternatives_of(own),
                space_before=spaced,
            )
        )
    return WordsRead(Line(words=tuple(words), quad=quad, confidence=reading.confidence), readings)


def _spaced(characters: Sequence[Character], inked: Mask, height: int) -> Iterator[Character]:
    """With the spaces that the recogniser leaves out because it does not expect them so wide."""
    yield characters[0]
    for previous, character in pairwise(characters):
        start, end = int(previous.position * len(inked)), int(character.position * len(inked))
        is_far = end - start > _SURE_SPACE * height and inked[start:end].mean() < _MOST_INK_IN_SPACE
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
