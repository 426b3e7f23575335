"""Chinese and Japanese set in columns.

Straightened, a column is a line whose characters lie on their left sides. The recogniser reads
such a line about as well as an ordinary one, but it leaves out the punctuation.
"""

from itertools import pairwise
from typing import cast

import cv2
import numpy as np

from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import Mask, ink_of, inked_columns, inked_rows, paper_colour, runs
from pagelift_engine.pipeline.reading import Character, Reading
from pagelift_engine.pipeline.recognition import Recogniser

_SAMPLES = 6
_BY_SHAPE = 0.9  # the confidence of a sign that the recogniser did not read in its line
_MISREAD = {"’": "，", "°": "。"}
_BRACKETS = dict(zip("「」『』《》（）()", "「」『』《》（）（）", strict=True))


def is_column(strip: Pixels, reading: Reading, recogniser: Recogniser) -> bool:
    """Whether the characters, each on its own, read better when stood up.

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


def with_punctuation(strip: Pixels, reading: Reading, recogniser: Recogniser) -> Reading:
    """Add a sign for each patch of ink that lies between the characters that were read."""
    height, width = strip.shape[:2]
    characters = [
        c._replace(text=_MISREAD.get(c.text, c.text)) for c in reading.characters if c.text != " "
    ]
    centres = [character.position * width for character in characters]
    pitch = min(float(np.quantile(np.diff(centres), 0.4)), 0.8 * height)
    is_japanese = any("ぁ" <= character <= "ヿ" for character in reading.text)
    ink = ink_of(strip)
    patches = runs(inked_columns(ink))
    # CTC places a character only roughly, so look where two of them leave room for a third.
    for before, after in pairwise([-pitch / 2, *centres, width + pitch / 2]):
        for start, end in patches if after - before > 1.4 * pitch else ():
            if before + 0.2 * pitch < start and end < after - 0.4 * pitch:
                sign = _sign_by_shape(ink[:, start:end], pitch, is_japanese)
                if sign := sign or _bracket(strip[:, max(0, start - 2) : end + 2], recogniser):
                    characters.append(Character(sign, (start + end) / 2 / width, _BY_SHAPE))
                    before = end + 0.3 * pitch
    return Reading(tuple(sorted(characters, key=lambda character: character.position)))


def _sign_by_shape(ink: Mask, pitch: float, is_japanese: bool) -> str | None:
    rows = np.flatnonzero(inked_rows(ink))
    height, width = rows[-1] - rows[0] + 1, ink.shape[1]
    if width > 0.6 * pitch and height < 0.3 * pitch:
        return "ー" if is_japanese else "—"
    # Stops and commas stand to the right of a column, which is the top of the strip.
    if not 0.15 * pitch < max(width, height) < 0.45 * pitch or rows.mean() > len(ink) / 2:
        return None
    paper_parts, _ = cv2.connectedComponents(
        np.pad(~ink, 1, constant_values=True).view(np.uint8), connectivity=4
    )
    has_hole = paper_parts > 2
    return "。" if has_hole else "、" if is_japanese else "，"


def _bracket(patch: Pixels, recogniser: Recogniser) -> str | None:
    """Brackets turn with the column, so in the strip they look as they do in a row."""
    margin = len(patch) // 3
    room = cv2.copyMakeBorder(
        patch, 0, 0, margin, margin, cv2.BORDER_CONSTANT, value=paper_colour(patch)
    )
    text = recogniser.read(cast(Pixels, room)).text
    return _BRACKETS.get(text)
