import numpy as np
import pymupdf
import pytest
from PIL import Image

from pagelift._core.document.geometry import Box
from pagelift._core.exports.pdf.pictures import add_picture_page
from pagelift._core.sources import picture


@pytest.mark.parametrize("suffix", ["png", "jpg", "tif"])
def test_a_huge_colour_picture_is_halved_and_keeps_its_frame(save, monkeypatch, suffix):
    image, exif = Image.new("RGB", (800, 600), "white"), Image.Exif()
    image.paste("red", (0, 0, 400, 200))
    exif[0x0112] = 6
    path = save(image, f"poster.{suffix}", exif=exif, dpi=(144, 144))
    whole = picture.PictureSource(path).scan(1)
    monkeypatch.setattr(picture, "_MOST_PIXELS_IN_COLOUR", 100_000)
    source = picture.PictureSource(path)

    half = source.scan(1)
    assert (half.pixels.shape, half.scale, half.dpi) == ((400, 300, 3), 0.5, 72)
    assert np.abs(half.pixels - whole.pixels[::2, ::2].astype(int)).mean() < 1
    assert source.bounds(1) == Box(0, 0, 600, 800)
    red, drawn = source.render(1, corner := Box(420, 20, 580, 380), 1)
    assert (drawn, red.shape, red[..., 1].max() < 30) == (corner, (360, 160, 3), True)
    assert add_picture_page(document := pymupdf.open(), path, half, 0) == 0.5
    assert document[0].rect == (0, 0, 300, 400)
