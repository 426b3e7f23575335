"""A scan as its upright page: the pixels of any part, given in the page's coordinates."""

from dataclasses import dataclass
from typing import Self, cast

import cv2
import numpy as np

from pagelift._geometry import Box, Matrix, mapped, turned
from pagelift._sources.source import Pixels, Scan
from pagelift_engine.imaging import paper_colour, part, scaled, straightened

_LONGEST_SIDE = 4096  # twice what the model sees


@dataclass(frozen=True)
class Sheet:
    scan: Scan
    transform: Matrix
    """The page's."""

    @classmethod
    def turned_by(cls, scan: Scan, quarter_turns: int) -> tuple[Self, Box]:
        """Also returns the page's bounds."""
        height, width = scan.pixels.shape[:2]
        page = Box(0, 0, height, width) if quarter_turns % 2 else Box(0, 0, width, height)
        source = Box(0, 0, width / scan.scale, height / scan.scale)
        origin, across, _, down = np.array(turned(source.quad, -quarter_turns))
        columns = (across - origin) / page.width, (down - origin) / page.height, origin
        x_row, y_row = map(tuple, np.transpose(columns).tolist())
        return cls(scan, cast(Matrix, (x_row, y_row, (0.0, 0.0, 1.0)))), page

    def cut(self, box: Box, margin: float = 0) -> Pixels:
        """The margin is blank paper, so that nothing outside the box is read."""
        corners = np.array(mapped(box.quad, self.transform)) * self.scan.scale
        height, width = self.scan.pixels.shape[:2]
        origin = np.floor(corners.min(axis=0)).clip(0, (width - 1, height - 1))
        end = np.maximum(np.ceil(corners.max(axis=0)), origin + 1)
        shrink = min(1.0, _LONGEST_SIDE / float(np.ptp(corners, axis=0).max() + 1))
        nearby = scaled(part(self.scan.pixels, Box(*origin, *end)), shrink)
        a, b, c, d = map(tuple, ((corners - origin) * shrink).tolist())
        pixels = straightened(nearby, (a, b, c, d))
        rim, paper = round(margin * pixels.shape[1] / max(box.width, 1)), paper_colour(pixels)
        framed = cv2.copyMakeBorder(pixels, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=paper)
        return cast(Pixels, framed)
