"""The devices that a document can go through."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pymupdf
from numpy.typing import NDArray

Channel = Literal[
    "typed", "scanner", "copier", "fax", "dot-matrix", "thermal", "phone", "thermal-phone", "screen"
]


@dataclass(frozen=True)
class Placement:
    """Where the clean page lies in the file's page: pixels for a picture, points for a PDF."""

    width: float
    height: float

    def place(self, points: NDArray[np.floating]) -> NDArray[np.float64]:
        """Take (n, 2) points of the clean page to the file's page."""
        return np.array(points, dtype=np.float64)


@dataclass(frozen=True)
class Capture:
    """One file, with a placement for each of its pages."""

    content: bytes
    suffix: str
    placements: list[Placement]


def capture(pdf: bytes, channel: Channel, seed: int) -> Capture:
    """Send a clean PDF through a device. The same arguments give the same bytes."""
    with pymupdf.open(stream=pdf) as clean:
        placements = [Placement(page.rect.width, page.rect.height) for page in clean]
        if channel == "typed":
            return Capture(pdf, ".pdf", placements)
        scanned = pymupdf.open()
        for page in clean:
            sheet = scanned.new_page(width=page.rect.width, height=page.rect.height)
            sheet.insert_image(sheet.rect, stream=page.get_pixmap(dpi=200).tobytes("jpg"))
        return Capture(scanned.tobytes(no_new_id=True), ".pdf", placements)
