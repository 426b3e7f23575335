"""Chinese and Japanese set in columns.

Straightened, a column is a line whose characters lie on their left sides. The recogniser reads
such a line about as well as an ordinary one, but it leaves out the punctuation.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import (
    Mask,
    find_runs,
    inked_columns,
    inked_rows,
    pad_with_paper,
    threshold_ink,
)
from pagelift_engine.ocr.recogniser import Recogniser
from pagelift_engine.text.reading import Character, Reading

_SAMPLES = 6
_HAIRLINE = 0.25  # of the darkest ink
_ROUND = 0.72  # of a stop's length is its width
_BY_SHAPE = 0.9  # the confidence of a sign that the recogniser did not read in its line
_MISREAD = {"’": "，", "°": "。"}
# A round bracket alone is often read as a C. A real C would lie on its side.
_BRACKETS = {sign: sign for sign in "「」『』《》〈〉【】〔〕（）"} | dict(
    zip("C()<>", "（（）〈〉", strict=True)
)
_SMALL_KANA = dict(
    zip(
        "つやゆよツヤユヨアイウエオっゃゅょッャュョァィゥェォ",
        "っゃゅょッャュョァィゥェォ" * 2,
        strict=True,
    )
)
_GLIDES, _BEFORE_GLIDES = "ゃゅょ", "きぎしじちぢにひびぴみり"
# In pitches, the distance from one character's centre to the next.
_ROOM_FOR_SIGN = 1.4
_TOUCHING = 1.15  # a longer run of ink is more than one glyph
_STROKE_GAP = 0.2  # between the strokes of one glyph
_SMALL_KANA_INSET = 0.1  # from the column's left edge
_DASH_LENGTH, _DASH_THICKNESS = 0.6, 0.3
_CORNER_LENGTH, _LARGEST_SMALL_KANA = 0.5, 0.8
_SMALLEST_STOP, _LARGEST_STOP = 0.15, 0.45


def is_column(strip: Pixels, reading: Reading, recogniser: Recogniser) -> bool:
    """True if the characters, each on its own, read better when stood up.

    Those of an ordinary line do not read at all when turned.
    """
    squares = [c for c in reading.characters if is_unspaced(c.text) and c.text.isalpha()]
    if len(squares) < max(2, len(reading.text) / 2):
        return False
    height, width = strip.shape[:2]
    lying = standing = 0.0
    for character in squares[:: -(-len(squares) // _SAMPLES)]:
        left = max(0, round(character.position * width - 0.4 * height))
        square = strip[:, left : left + round(0.8 * height) + 1]
        first, second = recogniser.read(square), recogniser.read(np.rot90(square, -1))
        lying += first.confidence * (first.text == character.text)
        standing += second.confidence * (second.text == character.text)
    return standing > 0.5 * lying and standing > 0.5


def add_punctuation(strip: Pixels, reading: Reading, recogniser: Recogniser) -> Reading:
    """Turn each patch of ink between characters into a sign, a guess, or a doubt beside it."""
    height, width = strip.shape[:2]
    characters = [
        c._replace(text=_MISREAD.get(c.text, c.text)) for c in reading.characters if c.text != " "
    ]
    centres = [character.position * width for character in characters]
    pitch = min(float(np.quantile(np.diff(centres), 0.4)), 0.8 * height)
    is_japanese = any("ぁ" <= character <= "ヿ" for character in reading.text)
    nearly_read = [c for c in reading.omitted if c.text.isalpha()]
    ink = threshold_ink(strip, _HAIRLINE)
    characters = _shrink_kana(characters, ink, pitch)
    skipped = []
    for start, end in _find_unread_patches(ink, centres, pitch):
        patch, position = strip[:, max(0, start - 2) : end + 2], (start + end) / 2 / width
        if sign := (
            _tell_corner_quote(ink[:, start:end], pitch)
            or _tell_sign_by_shape(ink[:, start:end], pitch, is_japanese)
            or _read_bracket(patch, recogniser)
            or (_read_small_kana(patch, pitch, recogniser) if is_japanese else None)
        ):
            characters.append(Character(sign, position, _BY_SHAPE))
        elif near := [c for c in nearly_read if start < c.position * width < end]:
            characters.append(max(near, key=lambda c: c.confidence)._replace(is_suspect=True))
        elif end - start > _SMALLEST_STOP * pitch:
            skipped.append(position)
    for position in skipped:  # a bracket or a small kana that could not be told
        nearest = min(characters, key=lambda character: abs(character.position - position))
        characters[characters.index(nearest)] = nearest._replace(is_suspect=True)
    return Reading(tuple(sorted(characters, key=lambda character: character.position)))


def _find_unread_patches(
    ink: Mask, centres: Sequence[float], pitch: float
) -> Iterator[tuple[int, int]]:
    """Yield the columns of each glyph that lies between the characters with these centres."""
    runs = find_runs(inked_columns(ink))
    # CTC places a character only roughly, so look where two of them leave room for a third.
    for before, after in pairwise([-pitch / 2, *centres, ink.shape[1] + pitch]):
        if after - before <= _ROOM_FOR_SIGN * pitch:
            continue
        low, high = round(before + pitch / 2), round(after - pitch / 2)
        patches: list[tuple[int, int]] = []
        for start, end in runs:
            if end - start > _TOUCHING * pitch:
                start, end = max(start, low), min(end, high)
            if start < end and low < (start + end) / 2 < high:
                is_close = patches and start - patches[-1][1] < _STROKE_GAP * pitch
                if is_close and end - patches[-1][0] < pitch:
                    start, _ = patches.pop()
                patches.append((start, end))
        yield from patches


def _shrink_kana(characters: Sequence[Character], ink: Mask, pitch: float) -> list[Character]:
    """Make a kana small, as a guess, if it keeps to the right of its column, the strip's top."""
    centres = np.array([character.position for character in characters]) * ink.shape[1]
    squares = (ink[:, max(0, round(x - 0.45 * pitch)) : round(x + 0.45 * pitch)] for x in centres)
    bottoms = [np.flatnonzero(inked_rows(square)).max(initial=0) for square in squares]
    limit = np.quantile(bottoms, 0.75) - _SMALL_KANA_INSET * pitch
    result = list(characters)
    for place in np.flatnonzero(np.less(bottoms, limit)).tolist():
        seen, before = characters[place], characters[max(0, place - 1)].text
        small = _SMALL_KANA.get(seen.text, seen.text)
        if small != seen.text and (small not in _GLIDES or before in _BEFORE_GLIDES):
            result[place] = seen._replace(text=small, is_suspect=True)
    return result


def _tell_sign_by_shape(ink: Mask, pitch: float, is_japanese: bool) -> str | None:
    rows = np.flatnonzero(inked_rows(ink))
    height, width = rows[-1] - rows[0] + 1, ink.shape[1]
    if width > _DASH_LENGTH * pitch and height < _DASH_THICKNESS * pitch:
        return "ー" if is_japanese else "—"
    # Stops and commas stand to the right of a column, which is the top of the strip.
    if (
        not _SMALLEST_STOP * pitch < max(width, height) < _LARGEST_STOP * pitch
        or rows.mean() > len(ink) / 2
    ):
        return None
    return "。" if _is_a_ring(ink) else "、" if is_japanese else "，"


def _is_a_ring(ink: Mask) -> bool:
    """True if the ink reaches all round, unlike a comma's stroke. A fine ring may be broken."""
    short, long = sorted(cv2.minAreaRect(cv2.findNonZero(ink.astype(np.uint8)))[1])
    return short > _ROUND * long


def _has_hole(ink: Mask) -> bool:
    paper = np.pad(~ink, 1, constant_values=True).view(np.uint8)
    return bool(cv2.connectedComponents(paper, connectivity=4)[0] > 2)


def _tell_corner_quote(ink: Mask, pitch: float) -> str | None:
    """Tell a quotation mark by the two strokes along its box's edges, which alone read as an L."""
    ink = ink[inked_rows(ink)]
    height, width = ink.shape
    if height < _CORNER_LENGTH * pitch or not _SMALLEST_STOP < width / pitch < _DASH_LENGTH:
        return None
    signs = "『』" if _has_hole(ink) else "「」"
    stroke = max(2, width // 2 if signs == "『』" else width // 3)
    for sign, facing in zip(signs, (ink, ink[::-1, ::-1]), strict=True):
        is_bent = facing[:, :stroke].any(axis=1).all() and facing[:stroke].any(axis=0).all()
        if is_bent and not facing[stroke + 1 :, stroke + 1 :].any():
            return sign
    return None


def _read_bracket(patch: Pixels, recogniser: Recogniser) -> str | None:
    """Read a bracket. Brackets turn with the column, so in the strip they look as in a row."""
    return _BRACKETS.get(recogniser.read(pad_with_paper(patch, len(patch) // 3, 0)).text)


def _read_small_kana(patch: Pixels, pitch: float, recogniser: Recogniser) -> str | None:
    """Read a small kana, which alone and upright reads as its full-sized form."""
    rows = np.flatnonzero(inked_rows(threshold_ink(patch, _HAIRLINE)))
    if not len(rows) or max(rows[-1] - rows[0], patch.shape[1]) > _LARGEST_SMALL_KANA * pitch:
        return None
    upright = np.ascontiguousarray(np.rot90(patch, -1))
    margin = max(0, round(pitch) - len(upright)) // 2
    return _SMALL_KANA.get(recogniser.read(pad_with_paper(upright, 0, margin)).text)
