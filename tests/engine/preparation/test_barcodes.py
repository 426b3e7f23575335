"""Finding barcodes on a scan, and what is read around them."""

import io
import random
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from zxingcpp import BarcodeFormat

import pagelift
from pagelift._core.document.geometry import Box, map_quad
from pagelift_engine.imaging.ink import find_ink
from pagelift_engine.preparation.barcodes.candidates import Candidate
from pagelift_engine.preparation.barcodes.decoding import is_unmistakable
from pagelift_engine.preparation.barcodes.lift import lift_barcodes
from pagelift_engine.preparation.barcodes.shapes import find_bars
from pagelift_engine.preparation.barcodes.view import CodeView
from tests import photos
from tests.barcodes import code_picture, decoded, draw_code, letter, separator_sheet
from tests.pages import LINES, PROSE, WORDS, html_page, picture_of, table_page, typed_page
from tests.stacks import scanned

CODES = {
    "QRCode": "Grüße, 合同",
    "DataMatrix": "A-4711",
    "PDF417": "Ann Lee\r\n12 High Street",
    "Aztec": "Ticket 0815",
    "Code128": "INV-2026/17",
    "Code39": "A/B12",
    "Code93": "BOX 12",
    "Codabar": "A40156B",
    "ITF": "12345678901231",
    "EAN13": "4006381333931",
    "EAN8": "96385074",
}


def paper_with(*placed):
    paper = Image.new("L", (900, 900), "white")
    for picture, corner in placed:
        paper.paste(picture, corner)
    return paper


def lift(picture):
    return lift_barcodes(find_ink(np.array(picture)), None)


@pytest.mark.parametrize("kind", CODES)
def test_each_kind_is_decoded_at_any_angle_and_leaves_blank_paper(kind):
    for degrees in (0, 90, random.Random(kind).uniform(5, 355)):
        code = code_picture(kind, CODES[kind], 3 if kind.startswith(("Cod", "I", "P")) else 4)
        turned = code.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
        paper = paper_with((turned, (110, 130)))
        pixels, (found,) = lift(scanned(paper))
        assert (found.format, found.text) == (kind, CODES[kind])
        assert found.box == pytest.approx(ImageOps.invert(paper).getbbox(), abs=22)
        assert pixels.min() > 170


def test_codes_that_stand_close_together_are_all_found():
    texts = ["A-1", "A-2", "A-3"]
    bars = [(code_picture("Code128", t, 2), (50, 50 + 108 * n)) for n, t in enumerate(texts)]
    paper = paper_with(*bars, (code_picture("QRCode", "B", 4), (250, 60)))
    assert sorted(code.text for code in lift(paper).codes) == [*texts, "B"]


@pytest.mark.parametrize("scale", [2, 6, 40])
def test_a_picture_may_be_nothing_but_a_code(scale):
    assert [code.text for code in lift(code_picture("QRCode", "Hi", scale)).codes] == ["Hi"]


def test_bars_may_be_as_low_as_a_line_of_text():
    page = draw_code(typed_page(LINES, (595, 842)), "Code128", "Low", (100, 300, 200, 311))
    ink = find_ink(np.array(picture_of(page, 300).convert("L")))
    assert [code.text for code in lift_barcodes(ink, 24).codes] == ["Low"]


def test_a_light_code_on_a_dark_ground_is_decoded():
    paper = ImageOps.invert(paper_with((code_picture("QRCode", "Night", 5), (300, 300))))
    assert [code.text for code in lift(paper).codes] == ["Night"]


def test_a_blurred_qr_code_is_known_by_its_corners():
    paper = paper_with((code_picture("QRCode", "Too blurred to be read " * 3, 3), (300, 300)))
    pixels, (found,) = lift(scanned(paper, blur=2.1))
    assert (found.text, pixels.min() > 170) == ("", True)


@pytest.mark.parametrize(("width", "is_code"), [(110, True), (210, False)])
def test_what_cannot_be_decoded_is_a_qr_code_only_if_it_is_square(width, is_code):
    assert is_unmistakable(BarcodeFormat.QRCode, Box(0, 0, width, 100).quad) == is_code


def test_print_tables_and_hatching_are_no_codes_and_are_not_copied():
    hatching = paper_with()
    for x in range(100, 500, 8):
        ImageDraw.Draw(hatching).rectangle((x, 100, x + 3, 200), "black")
    pages = (
        html_page(f"<b>{PROSE}</b>"),
        html_page("<h1>ILLINOIS MILLINERY IIII 1111 |||| HILLHILL</h1>", (700, 100)),
        table_page([["1", "11", "111"]] * 4),
    )
    narrow = picture_of(html_page("<b>SUBTOTAL INCLUDING GST 0001506648064</b>"), 300)
    for picture in (
        hatching,
        narrow.resize((narrow.width // 3, narrow.height)),
        Image.new("L", (9, 9)),
        *map(picture_of, pages),
    ):
        ink = find_ink(np.array(picture))
        pixels, codes = lift_barcodes(ink, None)
        assert not codes
        assert pixels is ink.pixels


@pytest.mark.parametrize("is_scan", [False, True])
def test_a_code_is_no_text_and_the_number_below_bars_is(read, is_scan):
    page = letter(LINES, "QRCode", "https://example.org/a")
    draw_code(page, "Code128", "70418265", (20, 130, 150, 170))
    page.insert_text((60, 179), "70418265")
    result = read(picture_of(page, 200).rotate(90, expand=True) if is_scan else page)
    assert result.text.split() == [*WORDS, "70418265"]
    assert {code.text for code in result.barcodes} == {"https://example.org/a", "70418265"}
    assert not result.unread
    square = next(code.box for code in result.barcodes if code.format == "QRCode")
    zoom = result.width / 320
    assert (square.x / zoom, square.y / zoom) == pytest.approx((245, 165), abs=2)


@pytest.mark.parametrize("kind", ["QRCode", "Code128"])
def test_a_damaged_code_stays_as_a_picture_and_is_reported(read, kind):
    page = letter(LINES, kind, "A text that is lost")
    stain = (232, 155, 265, 190) if kind == "QRCode" else (190, 150, 194, 190)
    page.draw_rect(stain, fill=(0, 0, 0))
    result = read(picture_of(page, 200))
    assert result.text.split() == WORDS
    assert not result.barcodes
    ((box,), (figure,)) = map(Box.around, result.unread_barcodes), result.figures
    assert figure.shared_area(box) == pytest.approx(box.area)


def test_a_number_that_touches_blurred_bars_stays():
    paper = paper_with((code_picture("Code39", "158", 7).crop((0, 0, 580, 140)), (100, 100)))
    ImageDraw.Draw(paper).text((320, 225), "158", "black", font_size=60)
    pixels, (found,) = lift(scanned(paper, blur=2))
    assert found.text == "158"
    assert (pixels[:235].min() > 170, pixels[255:270, 330:350].min() < 140) == (True, True)


def test_a_sheet_with_only_a_code_is_not_blank_nor_warned_of(read):
    page = draw_code(typed_page([], (595, 842)), "DataMatrix", "7", (20, 20, 40, 40))
    result = read(picture_of(page))
    assert ([code.text for code in result.barcodes], result.blank) == (["7"], False)
    assert (result.text, result.warnings) == ("", ())
    assert read(picture_of(separator_sheet("A-17"))).text == "A-17"


def test_a_code_keeps_its_place_on_a_curled_photo(save, monkeypatch):
    page = html_page(f"<p style='margin-right:90px'>{PROSE}</p>" * 3, (420, 260))
    draw_code(page, "QRCode", "Curled", (315, 90, 405, 180))
    monkeypatch.setattr(photos, "printed_page", lambda: page)
    document = pagelift.read(save(photos.curled_photo()))
    (result,) = document.pages
    (code,) = result.barcodes
    box = Box.around(map_quad(code.quad, result.transform))
    assert document._reading.pages[0].bend
    assert (code.text, isinstance(code, pagelift.Barcode)) == ("Curled", True)
    assert tuple(photos.on_paper(box.x, box.y)) == pytest.approx((360, 135), abs=4)


def test_word_keeps_a_code_as_a_picture_that_still_scans(save, tmp_path):
    document = pagelift.read(save(picture_of(letter(LINES, "QRCode", "Kept"), 200)))
    with zipfile.ZipFile(*document.export(tmp_path / "out.docx")) as archive:
        (content,) = (archive.read(name) for name in archive.namelist() if "media/" in name)
    assert decoded(Image.open(io.BytesIO(content))) == ["Kept"]


def test_a_candidate_that_is_one_cell_thick_along_its_stripes_is_no_code():
    pixels = np.full((200, 200), 255, np.uint8)
    pixels[90:120:4] = 0
    view = CodeView(pixels, Candidate(Box(80, 96, 120, 104), np.ones((1, 5), bool), 24))
    assert view.grain.is_barred
    assert find_bars(view.values, view.core) is None
