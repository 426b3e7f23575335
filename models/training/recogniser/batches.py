"""Lines of similar width, stacked for one step of training."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from training.specimens.lines.glyphs import Pixels
from training.specimens.lines.stream import HEIGHT, Line

_WIDTH_STEP = 32  # few distinct shapes let torch reuse its kernels


class Batch(NamedTuple):
    """Grey lines, padded on the right with their paper, with their true widths and texts."""

    pixels: Pixels
    widths: list[int]
    texts: list[str]


def batches(lines: Iterator[Line], total_width: int) -> Iterator[Batch]:
    """Yield batches whose padded lines are about `total_width` pixels long together."""
    waiting: dict[int, list[Line]] = {}
    for line in lines:
        width = -(-line.pixels.shape[1] // _WIDTH_STEP) * _WIDTH_STEP
        waiting.setdefault(width, []).append(line)
        if (len(waiting[width]) + 0.5) * width >= total_width:
            yield _stacked(waiting.pop(width), width)
    yield from (_stacked(rest, width) for width, rest in waiting.items())


def _stacked(lines: list[Line], width: int) -> Batch:
    pixels = np.empty((len(lines), 1, HEIGHT, width), np.uint8)
    widths = [line.pixels.shape[1] for line in lines]
    for (picture,), line, used in zip(pixels, lines, widths, strict=True):
        picture[:, :used] = line.pixels
        picture[:, used:] = np.median(line.pixels[::3, -24:])
    return Batch(pixels, widths, [line.text for line in lines])
