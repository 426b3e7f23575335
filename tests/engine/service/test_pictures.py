"""Every ordinary kind of picture gives the text of a clean scan."""

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.pages import (
    LINES,
    WORDS,
    assert_boxes_sit_on_ink,
    encoded,
    picture_of,
    scan,
    typed_page,
    words_of,
)


@pytest.fixture
def check(read, save):
    def check(content, shown=None):
        # Every file gets the same wrong name: only its content may count.
        page = read(save(content, "picture.dat"))
        assert (words_of(page), page.warnings) == (WORDS, ())
        assert_boxes_sit_on_ink(page, shown or scan())
        return page

    return check


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF", "AVIF", "JPEG2000"])
def test_file_formats(check, kind):
    check(encoded(scan(), kind))


def test_heic(check, request):
    # scan() encoded once with pillow-heif: the decoder that we ship cannot write.
    check(request.path.with_name("scan.heic").read_bytes())


@pytest.mark.parametrize("compression", ["group3", "group4"])
def test_each_page_of_a_fax(read, save, compression):
    first, second = (scan(n, 200).convert("1", dither=Image.Dither.NONE) for n in (LINES, ["Two"]))
    path = save(first, "fax.tif", compression=compression, save_all=True, append_images=[second])
    assert [words_of(read(path, number)) for number in (1, 2)] == [WORDS, ["Two"]]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientations(check, orientation):
    undo = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}
    stored = scan().transpose(Image.Transpose(undo[orientation])) if orientation > 1 else scan()
    exif = Image.Exif()
    exif[0x0112] = orientation
    page = check(encoded(stored, "JPEG", exif=exif, quality=90))
    assert (page.width, page.height) == scan().size


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "PNG"), ("1", "PNG"), ("CMYK", "JPEG"), ("CMYK", "TIFF")]
)
def test_colour_modes(check, mode, kind):
    check(encoded(scan().convert(mode, dither=Image.Dither.NONE), kind))


@pytest.mark.parametrize("bits", [12, 16])
def test_deep_grey(check, bits):
    values = (np.asarray(scan().convert("L"), np.uint16) // 2 + 100) << (bits - 8)
    check(encoded(Image.fromarray(values)))


@pytest.mark.parametrize("colour", ["black", "white"])
def test_text_on_transparency(check, colour):
    image = Image.new("RGBA", scan().size, colour)
    image.putalpha(ImageOps.invert(scan().convert("L")))
    check(encoded(image))


def test_light_text_on_dark(check):
    check(encoded(ImageOps.invert(scan())))


def test_non_square_fax_pixels(check):
    square = scan(dpi=204)
    squat = square.resize((square.width, square.height * 98 // 204), Image.Resampling.BOX)
    page = check(encoded(squat, "TIFF", dpi=(204, 98)), square)
    assert page.dpi == 204


@pytest.mark.parametrize("dpi", [(0, 0), (1, 1), (60000, 60000), (1, 300), (72, 4000)])
def test_absurd_resolutions_are_ignored(check, dpi):
    assert check(encoded(scan(), "JPEG", dpi=dpi, quality=90)).dpi is None


@pytest.mark.parametrize("text", [LINES[0], "6090 8096", "SWIMS", "pod", "NOON 1961"])
def test_an_upright_strip_is_never_flipped(read, text):
    image = scan([text])
    assert read(image.crop(ImageOps.invert(image).getbbox())).text == text


def test_small_print_on_a_large_sheet(read):
    sheet = Image.new("L", (7000, 5000), 255)
    sheet.paste(scan(["Site plan"], dpi=900), (200, 100))
    sheet.paste(scan(dpi=90), (6000, 4500))
    assert words_of(read(sheet)) == ["Site", "plan", *WORDS]


def test_a_screenshot_50000_pixels_tall(read):
    tall = Image.new("L", (360, 50_000), 255)
    # Closely set where the first tiles meet, then thinly, to keep the test quick.
    tops = [*range(3000, 4600, 31), *range(5000, 49_970, 1499)]
    for top in tops:
        strip = picture_of(typed_page([f"Entry {top} saved"], size=(200, 40)), dpi=96)
        tall.paste(strip.crop((0, 26, 260, 50)), (10, top))
    page = read(tall)
    assert [line.text for line in page.lines] == [f"Entry {top} saved" for top in tops]
    assert [line.box.y for line in page.lines] == pytest.approx([t + 12 for t in tops], abs=6)
