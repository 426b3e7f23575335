"""Digging in redacted results as a curious recipient would."""

import dataclasses
import io
import zipfile

import pymupdf
import pytest
from msgspec.structs import replace
from PIL import Image

from pagelift import PageliftError
from pagelift._core.document.geometry import Box
from pagelift._core.edits.redaction import black_out
from pagelift._core.exports.formats import FORMATS
from pagelift._core.exports.pdf import draw_page
from tests.pages import encoded, picture_of, scan, scanned_pdf, table_page, typed_page
from tests.pdf_tools import needs_poppler, run, text_of

pytestmark = needs_poppler
SECRET = "Quillfeather"
LETTER = (f"Dear Mrs {SECRET}, thank you.", "The amount is due on 15 March.")


def assert_nothing_to_dig_up(path, read, password=""):
    raw = run("qpdf", f"--password={password}", "--qdf", "--object-streams=disable", path, "-")
    spellings = [SECRET.encode(), SECRET.encode("utf-16-be")]
    for spelling in (*spellings, *(own.hex().encode() for own in spellings)):
        assert spelling.lower() not in raw.lower()
    for key in (b"/Annots", b"/Thumb", b"/EmbeddedFile", b"/Outlines", b"/AcroForm", b"/Prev"):
        assert key not in raw
    kept = text_of(path, "-upw", password)
    assert SECRET not in kept
    assert "thank you" in kept
    run("pdfimages", "-upw", password, "-png", path, path.with_suffix(""))
    seen = " ".join(read(own).text for own in path.parent.glob(f"{path.stem}-*.png"))
    assert "due on 15 March" in seen
    assert not any(SECRET[start : start + 4] in seen for start in range(len(SECRET) - 3))


def with_hiding_places(page, path):
    document = page.parent
    page.insert_text((20, 100), SECRET, render_mode=3)
    page.insert_text((20, 400), SECRET)  # beyond the page
    page.insert_text((200, 100), SECRET, oc=document.add_ocg(SECRET, on=False))
    page.add_text_annot((290, 80), SECRET)
    page.insert_link({"kind": pymupdf.LINK_URI, "from": page.rect, "uri": f"mailto:{SECRET}"})
    document.embfile_add("note.txt", SECRET.encode())
    document.set_toc([[1, SECRET, 1]])
    document.set_xml_metadata(f"<x>{SECRET}</x>")
    document.xref_set_key(page.xref, "PieceInfo", f"<</Own({SECRET})>>")
    thumbnail = page.insert_image((0, 500, 9, 509), stream=encoded(scan(LETTER, 100)))
    document.xref_set_key(page.xref, "Thumb", f"{thumbnail} 0 R")
    document.save(path)
    with pymupdf.open(path) as again:
        again.set_metadata({"author": SECRET})
        again.saveIncr()
    return path


@pytest.mark.parametrize("kind", ["typed", "scanned", "compact"])
def test_a_pdf_keeps_nothing(kind, document, read, tmp_path):
    page = typed_page(LETTER) if kind == "typed" else scanned_pdf(scan(LETTER, 200), dpi=200)[0]
    original = document(with_hiding_places(page, tmp_path / "letter.pdf"))
    (path,) = original.export(tmp_path / "out.pdf", redact=SECRET, compact=kind == "compact")
    assert_nothing_to_dig_up(path, read)


@pytest.mark.parametrize("tidy", [False, True])
def test_a_crooked_sideways_photo(tidy, document, read, tmp_path):
    photo = scan(LETTER, 200).rotate(94, Image.BICUBIC, True, fillcolor="white")
    original = document(encoded(photo, "JPEG", comment=SECRET))
    assert_nothing_to_dig_up(*original.export(tmp_path / "o.pdf", redact=SECRET, tidy=tidy), read)


def test_a_locked_pdf_stays_locked(document, read, save, tmp_path):
    locked = save(typed_page(LETTER), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw")
    (path,) = document(locked, password="pw").export(tmp_path / "out.pdf", redact=SECRET)
    assert pymupdf.open(path).needs_pass
    assert_nothing_to_dig_up(path, read, "pw")


def test_no_other_format_holds_it(document, tmp_path):
    rows = [["No", "Name", "Fee"], ["1", f"Ann {SECRET}", "4.50"], ["2", "Tom Baker", "7.25"]]
    original = document(picture_of(table_page(rows)), f"{SECRET} fees.png")
    page = replace(original.pages[0], embedded_fields=(("issuer", SECRET),))
    original = dataclasses.replace(original, pages=(page,))
    for kind in set(FORMATS) - {"pdf"}:
        content = original.export(tmp_path / f"out.{kind}", redact=[SECRET])[0].read_bytes()
        if kind in ("docx", "xlsx"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(archive.read, archive.namelist()))
        assert SECRET.encode() not in content, kind
        assert all(own.encode() in content for own in ("Baker", "███")), kind


def test_a_word_files_pictures_are_black_there_too(document, read, tmp_path):
    original = document(scan(LETTER, 200).rotate(92, Image.BICUBIC, True, fillcolor="white"))
    page = original.pages[0]
    page = replace(page, figures=(Box(0, 0, page.width, page.height),))
    original = dataclasses.replace(original, pages=(page,))
    (path,) = original.export(tmp_path / "out.docx", redact=SECRET)
    with zipfile.ZipFile(path) as archive:
        (name,) = (own for own in archive.namelist() if "media" in own)
        picture = Image.open(io.BytesIO(archive.read(name))).convert("L")
    place = next(word.box for word in page.words if SECRET in word.text)
    assert picture.crop(place).getextrema()[1] < 40


def test_what_would_still_hold_the_text_is_refused(document, tmp_path):
    pages = pymupdf.open()
    for text in ("Signed by Ann", "Lee in March"):
        typed_page([text], document=pages)
    original = document(pages, pages=(1, 2))
    for name in ("out.txt", "out.pdf", "out.docx", "out.json", "out.hocr"):
        with pytest.raises(PageliftError, match="would still hold “Ann Lee”"):
            original.export(tmp_path / name, redact="Ann Lee")
    with pytest.raises(PageliftError, match=r"page 2 of .* was not read"):
        dataclasses.replace(original, pages=original.pages[:1]).export(
            tmp_path / "out.pdf", redact="Ann"
        )
    assert not list(tmp_path.glob("out*"))


def test_a_box_that_was_not_painted_is_noticed(document, tmp_path, monkeypatch):
    original = document(scan(LETTER))
    page = black_out(original.pages[0], [Box(20, 20, 200, 80).quad])
    monkeypatch.setattr(draw_page, "paint_black", lambda *_: None)
    with pytest.raises(PageliftError, match="did not hide everything"):
        dataclasses.replace(original, pages=(page,)).export(tmp_path / "out.pdf")
    assert not (tmp_path / "out.pdf").exists()
