"""Every ordinary kind of PDF gives its text, once."""

import io
import struct

import pymupdf
import pytest
from PIL import Image

from tests.pages import (
    LINES,
    WORDS,
    assert_boxes_sit_on_ink,
    encoded,
    html_page,
    picture_of,
    scan,
    scanned_pdf,
    typed_page,
    words_of,
)


def test_a_good_text_layer_is_used_as_it_is(read):
    lines = ["Il1 O0 rn „exact“ ¡yes!", "Договор аренды заключён в Москве", "Tất cả mọi người"]
    page = read(html_page("<br>".join(lines)))
    assert [line.text for line in page.lines] == lines
    assert (page.backend, page.warnings) == ("text-layer", ())


def test_ocr_can_be_forced(read):
    page = read(typed_page(), force_ocr=True)
    assert (page.backend, words_of(page)) == ("cpu", WORDS)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("is_scan", [False, True])
def test_rotation_flags_and_offset_crop_boxes(read, rotation, is_scan):
    source = scanned_pdf(scan())[0] if is_scan else typed_page()
    source.set_cropbox((12, 10, 300, 100))
    source.set_rotation(rotation)
    page = read(source)
    assert (page.backend, words_of(page)) == ("cpu" if is_scan else "text-layer", WORDS)
    assert page.width > page.height
    assert_boxes_sit_on_ink(page, picture_of(source, dpi=72))


def test_text_outside_the_crop_box_is_left_out(read):
    source = typed_page()
    source.set_cropbox((0, 0, 320, 40))
    assert read(source).text == LINES[0]


def test_mixed_page_sizes(read, save):
    document = pymupdf.open()
    for size in ((32, 11), (3200, 1100)):
        page = document.new_page(-1, *size)
        page.insert_image(page.rect, stream=encoded(scan()))
    assert [words_of(read(save(document), number)) for number in (1, 2)] == [WORDS, WORDS]


def bilevel_pdf(coding):
    """The scan as CCITT Group 4 data, which JBIG2 can also carry in a generic region."""
    image = scan(dpi=200).convert("L").point(lambda value: 255 * (value < 128)).convert("1")
    width, height = image.size
    tiff = encoded(image, "TIFF", compression="group4", strip_size=2**24)
    tags = Image.open(io.BytesIO(tiff)).tag_v2
    data = tiff[tags[273][0] :][: tags[279][0]]
    decoder = f"/CCITTFaxDecode/DecodeParms<</K -1/Columns {width}/Rows {height}>>"
    if coding == "jbig2":
        page_information = struct.pack(">IIIIBH", width, height, 0, 0, 0, 0)
        region = struct.pack(">IIIIBB", width, height, 0, 0, 0, 1) + data
        data = b"".join(
            struct.pack(">IBBBI", number, kind, 0, 1, len(body)) + body
            for number, (kind, body) in enumerate([(48, page_information), (38, region)])
        )
        decoder = "/JBIG2Decode"
    document = scanned_pdf(scan())
    xref = document[0].get_images()[0][0]
    document.update_stream(xref, data, compress=False)
    colour = "/ImageMask true" if coding == "mask" else "/ColorSpace/DeviceGray"
    document.update_object(
        xref,
        f"<</Subtype/Image/Width {width}/Height {height}/BitsPerComponent 1{colour}"
        f"/Length {len(data)}/Filter{decoder}>>",
    )
    return document


@pytest.mark.parametrize("coding", ["ccitt", "jbig2", "mask"])
def test_bilevel_scans(read, coding):
    page = read(bilevel_pdf(coding))
    assert (words_of(page), page.warnings) == (WORDS, ())


def test_a_filled_form(read):
    source = typed_page(["Name:"])
    field = pymupdf.Widget()
    field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "name"
    field.rect = pymupdf.Rect(70, 20, 220, 37)
    field.field_value, field.text_fontsize = "Alice Novak", 12
    source.add_widget(field)
    assert read(source).text == "Name: Alice Novak"


def test_text_drawn_as_curves(read):
    drawing = pymupdf.open(stream=typed_page().get_svg_image().encode(), filetype="svg")
    page = read(drawing.convert_to_pdf())
    assert (page.backend, words_of(page)) == ("cpu", WORDS)


def test_a_scan_with_a_typed_stamp_yields_both_once(read):
    source = scanned_pdf(scan())[0]
    source.insert_text((20, 103), "Received by accounts", fontsize=11)
    page = read(source)
    assert words_of(page) == [*WORDS, "Received", "by", "accounts"]
    assert [line.origin for line in page.lines] == ["ocr", "ocr", "ocr", "text-layer"]


def test_a_watermark_does_not_hide_the_scan_beneath(read):
    source = scanned_pdf(scan())[0]
    source.insert_text((40, 85), "COPY", fontsize=80, fill_opacity=0.2)
    text = "".join(words_of(read(source)))
    assert (text.count("COPY"), text.replace("COPY", "")) == (1, "".join(WORDS))


def test_a_typed_page_with_a_picture_of_text_yields_both_once(read):
    source = typed_page(size=(320, 220))
    source.insert_image((0, 110, 320, 220), stream=encoded(scan(["Only in the picture"])))
    assert words_of(read(source)) == [*WORDS, "Only", "in", "the", "picture"]


@pytest.mark.parametrize("known", [3, 2])
def test_an_earlier_invisible_layer_is_used_and_completed(read, known):
    source = typed_page(LINES[:known], render_mode=3)
    source.insert_image(source.rect, stream=encoded(scan()))
    page = read(source)
    assert words_of(page) == WORDS
    assert sum(line.origin == "text-layer" for line in page.lines) == known


def test_a_layer_of_plain_ascii_garbage_is_not_believed(read):
    shifted = ["".join(chr(ord(c) + 1) if c.isalpha() else c for c in line) for line in LINES]
    source = typed_page(shifted, render_mode=3)
    source.insert_image(source.rect, stream=encoded(scan()))
    page = read(source)
    assert (page.backend, words_of(page)) == ("cpu", WORDS)


def test_text_that_does_not_show_is_left_out(read):
    source = typed_page()
    source.insert_text((20, 103), "white on white", color=(1, 1, 1))
    source.insert_text((20.3, 32), LINES[0], fontsize=12)  # printed twice to look bold
    assert words_of(read(source)) == WORDS


def page_in_a_font_of_no_height(lines, top):
    """Blue print in a font of 0.12 pt with glyphs 100 times as large, as old TeX tools wrote."""
    page = typed_page([" "])
    document, helvetica = page.parent, page.get_fonts()[0][0]
    codes = range(32, 127)
    widths = [pymupdf.get_text_length(chr(code), "helv", 100) for code in codes]
    glyphs = ""
    for code, width in zip(codes, widths, strict=True):
        drawing = f"{width} 0 0 -25 100 95 d1 BT /F 100 Tf <{code:x}> Tj ET"
        document.update_object(xref := document.get_new_xref(), "<<>>")
        document.update_stream(xref, drawing.encode())
        glyphs += f"/uni{code:04X} {xref} 0 R"
    names = "".join(f"/uni{code:04X}" for code in codes)
    font = (
        "<</Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 -25 100 95]/FirstChar 32/LastChar 126"
        f"/Widths[{' '.join(map(str, widths))}]/Encoding<</Differences[32{names}]>>"
        f"/CharProcs<<{glyphs}>>/Resources<</Font<</F {helvetica} 0 R>>>>>>"
    )
    document.xref_set_key(page.xref, "Resources", f"<</Font<</T {font}>>>>")
    shown = " ".join(f"({line}) '" for line in lines)
    content = f"0 0 0.5 rg BT /T 0.12 Tf 24 TL 20 {110 - top} Td {shown} ET"
    document.update_stream(page.get_contents()[0], content.encode())
    return page


@pytest.mark.parametrize("top", [8, 8.15, 8.3])  # the boxes round to one row of pixels, or to none
@pytest.mark.parametrize("lines", [LINES, ["No 12 of 40", "to be 17"]])
def test_text_that_claims_to_have_no_height_is_read_from_the_picture(read, lines, top):
    source = page_in_a_font_of_no_height(lines, top)
    page = read(source)
    assert words_of(page) == " ".join(lines).split()
    assert_boxes_sit_on_ink(page, picture_of(source, dpi=72))
