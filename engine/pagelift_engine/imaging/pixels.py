"""Small operations on pixels that several stages share."""

import math
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.geometry import Box, Quad, length, thickness
from pagelift._core.sources.source import Pixels

Mask = NDArray[np.bool_]
MID_GREY, STANDARD_DEVIATION = 128, 28
_PAPER_NOISE = 4  # grey levels, which are not to be blown up where there is no ink
_BAND_ROWS = 128
_LARGE_BYTES = 10e6
_FAINTEST_INK = 32  # grey levels away from the paper
_JUDGED_HEIGHT, _SHARP = 32, 0.38  # px; the steepest step between two, of the whole contrast


def grey(pixels: Pixels) -> Pixels:
    if pixels.ndim == 2:
        return pixels
    if not pixels.size:  # OpenCV refuses it
        return pixels[..., 0]
    return cast(Pixels, cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))


def rgb(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 3 else cast(Pixels, cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB))


def with_channels(pixels: Pixels, count: int) -> Pixels:
    """Convert to what a graph takes: RGB, or grey with a channel axis."""
    return rgb(pixels) if count > 1 else grey(pixels)[..., None]


def drop_needless_colour(pixels: Pixels) -> Pixels:
    """Convert to grey if no pixel has colour.

    PDF pages and many JPEGs come as RGB even so, which triples later work.
    """
    if pixels.ndim == 2:
        return pixels
    for top in range(0, len(pixels), _BAND_ROWS):
        red, green, blue = cv2.split(pixels[top : top + _BAND_ROWS])
        if not (np.array_equal(red, green) and np.array_equal(red, blue)):
            return pixels
    return cast(Pixels, cv2.extractChannel(pixels, 0))


def standardise(pixels: Pixels) -> Pixels:
    """Convert to grey with a fixed mean and contrast, for the built-in recogniser."""
    values = grey(pixels)
    mean, deviation = (float(each.item()) for each in cv2.meanStdDev(values))
    gain = STANDARD_DEVIATION / (deviation + _PAPER_NOISE)
    return cast(Pixels, cv2.addWeighted(values, gain, values, 0, MID_GREY - gain * mean))


def resize(pixels: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    # Each halving averages four pixels, several times as fast as OpenCV's averaging of any area.
    halvings = max(0, round(math.log2(min(pixels.shape[1] / size[0], pixels.shape[0] / size[1]))))
    if halvings > 1 and pixels.size > _LARGE_BYTES:
        # Otherwise the first step could be twice the size of the picture.
        half = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
        return resize(cast(Pixels, half), width, height)
    for left in range(halvings, -1, -1):
        step = size[0] << left, size[1] << left
        if step != pixels.shape[1::-1]:
            # Sharper methods enlarge the jaggedness too, and cost a point of accuracy on faxes.
            pixels = cast(Pixels, cv2.resize(pixels, step, interpolation=cv2.INTER_LINEAR))
    return pixels


def rescale(pixels: Pixels, scale: float) -> Pixels:
    if scale == 1:
        return pixels
    return resize(pixels, pixels.shape[1] * scale, pixels.shape[0] * scale)


def crop_to(pixels: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return pixels[top:bottom, left:right]


def straighten(pixels: Pixels, quad: Quad) -> Pixels:
    """Return the quad's content as an upright rectangle, at the page's own resolution."""
    width, height = max(1, round(length(quad))), max(1, round(thickness(quad)))
    # Cropped first, because OpenCV cannot warp from a picture over 32,767 px long.
    around = Box.around(quad).grown(3, 3)
    left = int(min(max(0, around.left), pixels.shape[1] - 1))
    top = int(min(max(0, around.top), pixels.shape[0] - 1))
    nearby = pixels[top : max(top + 1, int(around.bottom)), left : max(left + 1, int(around.right))]
    # Quads measure from pixel corners, OpenCV from pixel centres.
    matrix = cv2.getPerspectiveTransform(
        (np.array(quad) - (left, top) - 0.5).astype(np.float32),
        (np.array(Box(0, 0, width, height).quad) - 0.5).astype(np.float32),
    )
    # Beyond the picture lies paper. Repeating its edge would give tails to letters that touch it.
    is_cut = nearby.shape[0] < around.height - 2 or nearby.shape[1] < around.width - 2
    paper = np.median(nearby, axis=(0, 1)).reshape(-1).tolist() if is_cut else [0]
    warped = cv2.warpPerspective(
        nearby, matrix, (width, height), flags=cv2.INTER_LINEAR, borderValue=paper
    )
    return cast(Pixels, warped)


def paper_colour(pixels: Pixels) -> tuple[int, ...]:
    """Return the median colour along the picture's edges."""
    edges = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return tuple(np.sort(edges, axis=0, kind="stable")[len(edges) // 2].reshape(-1).tolist())


def threshold_ink(patch: Pixels, share: float = 0.45) -> Mask:
    """Mask what stands out from the paper of a small, evenly lit patch, darker or lighter.

    Ink has more than this `share` of the patch's greatest contrast.
    """
    values = grey(patch)
    if values.size == 0:
        return np.zeros(values.shape, bool)
    (paper,) = paper_colour(values)
    difference = cv2.absdiff(values, np.full_like(values, paper))
    return difference > max(_FAINTEST_INK, int(share * difference.max()))


def measure_contrast(pixels: Pixels, quad: Quad) -> float:
    """Measure between quantiles, so that the print which crosses a watermark does not count."""
    darkest, lightest = np.quantile(grey(straighten(pixels, quad)), (0.07, 0.93))
    return float(lightest - darkest)


def is_sharp(strip: Pixels) -> bool:
    """True if the letters of a straightened line have steep edges."""
    values = rescale(grey(strip), _JUDGED_HEIGHT / min(strip.shape[:2])).astype(float)
    steps = np.abs(np.diff(values, axis=int(np.argmax(values.shape))))
    darkest, lightest = np.quantile(values, (0.02, 0.98))
    return bool(np.quantile(steps, 0.98) > _SHARP * (lightest - darkest) > 0)


def inked_rows(ink: Mask) -> Mask:
    return cast(Mask, ink.any(axis=1))


def inked_columns(ink: Mask) -> Mask:
    return inked_rows(ink.T)


def find_runs(flags: Mask) -> list[tuple[int, int]]:
    """Return the start and end of each stretch of true values."""
    framed = np.zeros(len(flags) + 2, bool)
    framed[1:-1] = flags
    edges = (framed[1:] != framed[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def dilate(mask: Mask, by: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0


def open_mask(mask: Mask, height: int, width: int) -> Mask:
    """Keep the parts of the mask into which a rectangle of this size fits."""
    kernel = np.ones((height, width), np.uint8)
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, kernel) > 0


def pad_with_paper(pixels: Pixels, across: int, down: int) -> Pixels:
    """Add margins in the paper's colour."""
    colour, kind = paper_colour(pixels), cv2.BORDER_CONSTANT
    return cast(Pixels, cv2.copyMakeBorder(pixels, down, down, across, across, kind, value=colour))
