"""The steps before recognition, which change the pixels that it sees."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box
from pagelift_engine.ink.blobs import Ink, find_ink
from pagelift_engine.ink.dot_matrix import with_dots_joined
from pagelift_engine.ink.overprint import Overprint, lifted

_MOST_PIXELS = 40e6  # a larger scan is not copied


def cleaned(ink: Ink, letter: float | None, typed: Sequence[Box]) -> tuple[Ink, list[Overprint]]:
    """Measures again only if there was something to clean. `letter` is the print's height."""
    if ink.pixels.shape[0] * ink.pixels.shape[1] > _MOST_PIXELS:
        return ink, []
    if (joined := with_dots_joined(ink)) is not None:
        return find_ink(joined), []
    pixels, overprints = lifted(ink.pixels, letter, typed) if letter else (ink.pixels, [])
    return find_ink(pixels) if overprints else ink, overprints
