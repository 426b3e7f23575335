"""Ink that is no part of the text, and ink that is left over."""

import textwrap

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from pagelift._core.document.geometry import Box
from tests.drawing import blank_page, both_ways, source, write
from tests.pages import PROSE, picture_of, typed_page

TEXT = f"{PROSE} The sum of 4,906.18 is due then. {PROSE}"
ROWS = textwrap.wrap(TEXT, 62)


def prose_page(height=150):
    page = blank_page(height=height)
    for index, row in enumerate(ROWS):
        write(page, 55, 30 + 16 * index, row, "tiro")
    return page


def write_slanted(page, text, x, y, size, degrees, colour):
    turn = pymupdf.Point(x, y), pymupdf.Matrix(degrees)
    write(page, x, y, text, "hebo", size, morph=turn, color=colour, overlay=False)


@pytest.mark.parametrize("colour", [(0.85, 0.1, 0.15), (0.3, 0.25, 0.8)], ids=["red", "violet"])
def test_text_is_read_through_a_stamp(read, colour):
    stamp = blank_page(height=150)
    stamp.draw_oval((105, 35, 275, 115), color=colour, width=2.5)
    write_slanted(stamp, "APPROVED", 128, 92, 23, 9, colour)
    page = read(ImageChops.multiply(picture_of(prose_page(), 200), picture_of(stamp, 200)))
    assert [block.text for block in page.blocks] == [TEXT, "APPROVED"]


@both_ways
def test_a_watermark_stands_apart(read, is_scan):
    page = prose_page(220)
    write_slanted(page, "DUPLICATE", 80, 190, 48, 32, (0.78,) * 3)
    assert [block.text for block in read(source(page, is_scan)).blocks] == [TEXT, "DUPLICATE"]


@both_ways
def test_line_numbers_stand_apart_but_a_list_keeps_its_own(read, is_scan):
    page = prose_page()
    for index in range(len(ROWS)):
        write(page, 28, 30 + 16 * index, str(index + 11), size=9)
    text, numbers = read(source(page, is_scan)).blocks
    assert (text.text, numbers.kind, numbers.lines[0].text) == (TEXT, "footer", "11")


@both_ways
def test_line_numbers_in_a_gutter_do_not_join_the_columns(read, is_scan):
    page, rows = blank_page(400, 320), textwrap.wrap(" ".join([PROSE] * 12), 36)[:48]
    for index, row in enumerate(rows):
        column, place = divmod(index, 24)
        write(page, 20 + 192 * column, 30 + 11 * place, row, "cour", 8)
    for number in (5, 10, 15, 20):
        write(page, 198, 19 + 11 * number, str(number), size=7)
    *columns, numbers = read(source(page, is_scan)).blocks
    assert " ".join(block.text for block in columns).split() == " ".join(rows).split()
    assert numbers.kind == "footer"
    assert numbers.text.split() == ["5", "10", "15", "20"]


def test_numbered_items_keep_their_numbers(read):
    items = [f"{n} Send the signed form to the office" for n in range(1, 6)]
    assert read(typed_page(items, (320, 160))).text.split() == " ".join(items).split()


def test_show_through_gives_no_text(read):
    front = picture_of(prose_page(260), 200)
    back = ImageChops.offset(ImageOps.mirror(front), 0, 290).filter(ImageFilter.GaussianBlur(0.8))
    page = read(ImageChops.multiply(front, back.point(lambda value: 200 + value * 55 // 255)))
    assert (page.text, page.unread) == (TEXT, ())


def test_a_signature_with_loops_like_letters_is_a_figure(read):
    image = picture_of(prose_page(300), 200)
    turns = np.linspace(0, 16 * np.pi, 800)
    loops = np.interp(turns, [0, 14, 20, 32, 38, 50], [16, 16, 36, 36, 16, 16])
    xs, ys = 220 + 7 * turns + 20 * np.sin(turns), 640 - loops * (1 - np.cos(turns))
    ImageDraw.Draw(image).line(list(zip(xs, ys, strict=True)), fill=(20, 30, 110), width=3)
    page = read(image)
    assert (page.text, len(page.figures)) == (TEXT, 1)


def test_a_photo_and_a_signature_are_figures(read):
    image = picture_of(prose_page(300), 200)
    noise = np.random.default_rng(3).integers(0, 200, (9, 12), np.uint8)
    image.paste(Image.fromarray(noise).resize((360, 270), Image.Resampling.BICUBIC), (150, 450))
    turns = np.linspace(0, 44, 600)
    xs = 680 + 6 * turns + 22 * np.sin(turns * 1.1)
    ys = 600 + 30 * np.cos(turns) * np.cos(turns / 7)
    ImageDraw.Draw(image).line(list(zip(xs, ys, strict=True)), fill=(20, 30, 110), width=3)
    page = read(image)
    assert (page.text, page.unread) == (TEXT, ())
    photo, signature = page.figures
    assert photo.shared_area(Box(150, 450, 510, 720)) > 0.85 * max(photo.area, 360 * 270)
    assert signature.holds(800, 600)


def test_dot_matrix_print_is_joined(read):
    rows = {
        "0": "0E11111111110E",
        "1": "040C040404040E",
        "2": "0E11010204081F",
        "3": "1F02040201110E",
        "5": "1F101E0101110E",
        "8": "0E11110E11110E",
        "9": "0E11110F01020C",
    }
    lines = ["985 31208 5593", "2039 88 159302", "38 90215 82951"]
    image = Image.new("L", (620, 240), 255)
    draw = ImageDraw.Draw(image)
    for down, line in enumerate(lines):
        for across, digit in enumerate(line):
            for y, bits in enumerate(bytes.fromhex(rows.get(digit, ""))):
                for x in (x for x in range(5) if bits & 16 >> x):
                    draw.circle((50 + 36 * across + 6 * x, 30 + 66 * down + 6 * y), 2, fill=40)
    assert read(image).text.split() == " ".join(lines).split()


@pytest.mark.parametrize(("shade", "colour", "font"), [(0.67, 0, "helv"), (0.3, 1, "hebo")])
def test_rows_on_dotted_shading_are_read(read, shade, colour, font):
    page, rows = blank_page(), ["Office supplies 418.20", "Water rates 96.75", "Repairs 1,304.00"]
    for n, row in enumerate(rows * 2):
        if n % 2:
            page.draw_rect((10, 16 + 21 * n, 310, 37 + 21 * n), color=None, fill=(shade,) * 3)
        write(page, 20, 30 + 21 * n, row, font, 9, color=(colour * (n % 2),) * 3)
    scanned = picture_of(page, 300).convert("L")
    down, across = np.indices(scanned.size[::-1]) * 2 * np.pi / 7
    screen = 128 + 63 * (np.cos(across + down) + np.cos(across - down))
    dotted = Image.fromarray(np.asarray(scanned) > screen).convert("L")
    assert read(dotted).text.split() == " ".join(rows * 2).split()
