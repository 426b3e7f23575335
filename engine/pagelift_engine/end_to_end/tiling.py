"""Cutting a picture into the square tiles that the encoder takes."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from pagelift._geometry import Box
from pagelift._sources.source import Pixels

_LETTER_HEIGHT = 24  # pixels; the model starts to loop on much smaller print
_FEWEST_ALONG = 2  # and on a lone tile, however large its print


class Grid(NamedTuple):
    rows: int
    columns: int


def grid_for(frame: Box, letter_height: float, tile_size: int, most_along: int) -> Grid:
    """The fewest tiles that show the print large enough."""
    longest = max(frame.height, frame.width)
    wanted = math.ceil(longest / letter_height * _LETTER_HEIGHT / tile_size)
    along = min(max(wanted, _FEWEST_ALONG), most_along)
    return Grid(*(math.ceil(along * side / longest) for side in (frame.height, frame.width)))


def tiles_of(pixels: Pixels, grid: Grid, size: int) -> list[Pixels]:
    """Row by row, and then the whole picture as one. It is stretched to fill them."""

    def stretched(picture: Image.Image, rows: int, columns: int) -> Image.Image:
        return picture.resize((columns * size, rows * size), Image.Resampling.LANCZOS)

    sheet = stretched(Image.fromarray(pixels), *grid).convert("RGB")
    tiles = [
        sheet.crop((column * size, row * size, (column + 1) * size, (row + 1) * size))
        for row in range(grid.rows)
        for column in range(grid.columns)
    ]
    return [np.asarray(tile) for tile in (*tiles, stretched(sheet, 1, 1))]
