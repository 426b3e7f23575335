"""Chinese and Japanese set in columns.

Straightened, a column is a line whose characters lie on their left sides. The recogniser reads
such a line about as well as an ordinary one, but it leaves out the punctuation.
"""

from itertools import pairwise

import numpy as np

from pagelift._joining import is_unspaced
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import ink_of, inked_columns, runs
from pagelift_engine.pipeline.recognition import Reading, Recogniser

_SAMPLES = 6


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


def as_row(strip: Pixels, reading: Reading) -> Pixels:
    """The same line with each character stood up in its place."""
    height, width = strip.shape[:2]
    ink = ink_of(strip)
    extent = np.flatnonzero(ink.any(axis=1))
    centres = [c.position * width for c in reading.characters if is_unspaced(c.text)]
    if len(centres) < 2 or not extent.size:
        return strip
    middle = (extent[0] + extent[-1]) // 2
    pitch = float(np.median([b - a for a, b in pairwise(centres)]))
    side = int(min(1.1 * (extent[-1] - extent[0] + 1), 1.05 * pitch, height))
    top = int(np.clip(middle - side // 2, 0, height - side))
    row, unexplained = strip.copy(), inked_columns(ink)
    for character in reading.characters:
        centre = character.position * width
        if is_unspaced(character.text) and character.text not in "ー「」『』（）【】〜":
            left = _square_start(ink.sum(axis=0), centre, side)
            square = strip[top : top + side, left : left + side]
            if square.shape[0] == square.shape[1]:
                row[top : top + side, left : left + side] = np.rot90(square, -1)
            unexplained[left : left + side] = False
    for start, end in runs(unexplained):
        rows = np.flatnonzero(ink[:, start:end].any(axis=1))
        # Brackets and dashes already lie as they do in a row. Stops and commas sit high.
        if rows[-1] < middle and 2 < end - start < side / 2:
            mark = slice(max(0, start - 1), end + 1)
            row[top : top + side, mark] = strip[top : top + side, mark][::-1, ::-1]
    return row


def _square_start(profile: np.ndarray, centre: float, side: int) -> int:
    """CTC places a character only roughly, so take the nearby square that cuts the least ink."""
    last = max(0, len(profile) - side - 1)
    ideal = centre - side / 2
    starts = np.clip(np.arange(int(ideal - side / 4), int(ideal + side / 4) + 1), 0, last)
    cut = profile[starts] + profile[np.minimum(starts + side, len(profile) - 1)]
    return int(starts[np.argmin(cut + 0.05 * np.abs(starts - ideal))])
