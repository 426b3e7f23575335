"""Whether a block is set in a serif, a sans or a monospaced face."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.page import Line
from pagelift._core.document.style import Face
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, part, scaled
from pagelift_engine.styles.measure import coverage

_WORKING_HEIGHT = 64  # px; hairlines need more than stems do
_TELLING_LETTERS = 14
_INKED = 0.3  # of full ink
_THINNER = 0.3  # a quantile of the level strokes
_SERIF = 0.62  # the most that they measure in a serif face, as a share of the upright strokes
_FEWEST_WORDS, _SHORTEST_WORD = 6, 2
_EVEN_PITCH = 0.2  # letters by which a monospaced word's width misses its length


def faces_of(blocks: Sequence[Sequence[Line]], pixels: Pixels) -> list[Face]:
    """A block with too little text to tell takes the page's commonest face."""
    found = [_face(lines, pixels) for lines in blocks]
    votes: Counter[Face] = Counter()
    for face, lines in zip(found, blocks, strict=True):
        if face:
            votes[face] += sum(len(line.text) for line in lines)
    usual: Face = votes.most_common(1)[0][0] if votes else "sans"
    return [face or usual for face in found]


def _face(lines: Sequence[Line], pixels: Pixels) -> Face | None:
    if _is_monospaced(lines):
        return "mono"
    longest = max(lines, key=lambda line: sum(map(str.isalpha, line.text)))
    patch = part(pixels, longest.box)
    if sum(map(str.isalpha, longest.text)) < _TELLING_LETTERS or not patch.size:
        return None
    ink = coverage(scaled(grey(patch), min(1.0, _WORKING_HEIGHT / longest.box.height)))
    if ink is None:
        return None
    bars, stems = _run_masses(ink.T), _run_masses(ink)
    return "serif" if np.quantile(bars, _THINNER) < _SERIF * np.median(stems) else "sans"


def _is_monospaced(lines: Sequence[Line]) -> bool:
    words = [w for line in lines for w in line.words if w.text.isascii() and w.text.isalpha()]
    sizes = np.array([(len(w.text), w.box.width) for w in words if len(w.text) >= _SHORTEST_WORD])
    if len(sizes) < _FEWEST_WORDS or np.ptp(sizes[:, 0]) < _SHORTEST_WORD:
        return False
    lengths, widths = sizes.T
    pitch, padding = np.polyfit(lengths, widths, 1)
    misses = abs(widths - pitch * lengths - padding)
    return bool(np.quantile(misses, 0.75) < _EVEN_PITCH * pitch)


def _run_masses(ink: NDArray[np.float32]) -> NDArray[np.float32]:
    """How much ink each run along the rows holds, its faint edges included."""
    flat = np.pad(ink, ((0, 0), (1, 0))).ravel()
    is_inked = flat > _INKED
    starts = np.flatnonzero(is_inked[1:] & ~is_inked[:-1])
    return np.add.reduceat(flat * (is_inked | np.roll(is_inked, 1) | np.roll(is_inked, -1)), starts)
