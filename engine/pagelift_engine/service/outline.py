"""Reading only what lies within the corners that a person gave."""

from collections.abc import Callable

import cv2
import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box, Quad, angle, turned
from pagelift._core.document.page import Page
from pagelift._core.sources.source import Scan
from pagelift_engine.imaging.pixels import straightened


def read_within(outline: Quad, scan: Scan, read: Callable[[Scan], Page]) -> Page:
    """`outline` is clockwise, in the source's units. A PDF's own text is not used."""
    # Turned as little as can be, since a page's quarter turns count from its source.
    corners = np.array(min((turned(outline, n) for n in range(4)), key=lambda q: abs(angle(q))))
    a, b, c, d = map(tuple, (corners * scan.scale).tolist())
    pixels = straightened(scan.pixels, (a, b, c, d))
    page = read(Scan(pixels, dpi=scan.dpi, is_damaged=scan.is_damaged))
    frame = np.array(Box(0, 0, pixels.shape[1], pixels.shape[0]).quad)
    to_source = cv2.getPerspectiveTransform(frame.astype(np.float32), corners.astype(np.float32))
    matrix = to_source @ page.transform
    return replace(page, transform=tuple(map(tuple, (matrix / matrix[2, 2]).tolist())))
