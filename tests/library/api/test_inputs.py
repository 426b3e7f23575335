"""What `read` takes besides a path, and which pages it gives."""

import io
import pickle
import tempfile
import zipfile

import numpy as np
import pymupdf
import pytest
from PIL import ExifTags, Image

import pagelift
from tests.containers import eml
from tests.pages import WORDS, scan, scanned_pdf, typed_pdf

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture(scope="module")
def reader(home):
    with pagelift.Reader() as reader:
        yield reader


def encoded(picture, kind="PNG", **options):
    picture.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def texts_in(pdf):
    with pymupdf.open(pdf) as document:
        return [page.get_text().strip() for page in document]


@pytest.mark.parametrize(
    "make",
    [
        encoded,
        lambda picture: memoryview(encoded(picture, "JPEG")),
        lambda picture: io.BytesIO(encoded(picture, "TIFF")),
        lambda picture: picture.convert("P"),
        lambda picture: picture.convert("CMYK"),
        lambda picture: np.asarray(picture.convert("RGBA")),
        lambda picture: np.asarray(picture.convert("RGB"))[:, :, ::-1],
        lambda picture: np.asarray(picture.convert("RGB")) / 255,
        lambda picture: np.asarray(picture.convert("L"), np.uint16)[:, :, None] * 257,
        lambda picture: np.asarray(picture.convert("L")) > 128,
    ],
)
def test_a_picture_in_memory_reads_like_its_file(reader, make):
    document = reader.read(make(scan()))
    assert (document.source, document.text.split()) == ("document", WORDS)


def test_a_stream_that_was_just_written_is_read_from_its_start(reader):
    scan().save(stream := io.BytesIO(), "PNG")
    assert reader.read(stream).text.split() == WORDS


def test_a_picture_that_breaks_off_is_damaged(reader):
    with pytest.raises(pagelift.PageliftError, match="damaged"):
        reader.read(Image.open(io.BytesIO(encoded(scan())[:2000])))


def test_a_reader_from_before_a_fork_refuses_and_does_not_hang(reader, monkeypatch):
    monkeypatch.setattr(reader, "_process", -1)
    with pytest.raises(RuntimeError, match="forked"):
        reader.read(scan())


def test_an_opened_picture_keeps_its_name_resolution_and_orientation(reader, save):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = save(scan().rotate(90, expand=True), "turned.jpg", dpi=(200, 200), exif=exif)
    with Image.open(path) as picture:
        assert reader.read(picture).to_dict() == reader.read(path).to_dict()


def test_bytes_export_a_pdf_and_leave_no_copy_on_disk(reader, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    content = scanned_pdf(scan()).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="key")
    document = pickle.loads(pickle.dumps(reader.read(content, password="key")))
    assert "key" not in repr(document)
    (path,) = document.export(tmp_path / "out.pdf")
    with pymupdf.open(path) as pdf:
        assert pdf.authenticate("key")
        assert pdf[0].get_text().split() == WORDS
    assert list(temporary.iterdir()) == []


def test_an_archive_in_memory_stands_for_its_only_document(reader, tmp_path):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("letter.pdf", typed_pdf("Enclosed").tobytes())
    (path,) = reader.read(stream.getvalue()).export(tmp_path / "out.pdf")
    assert texts_in(path) == ["Enclosed"]


def test_what_a_mail_holds_besides_its_scan_is_named(reader, save, caplog):
    mail = eml({"a.pdf": typed_pdf("Enclosed").tobytes(), "prices.xlsx": b"a workbook"})
    path = save(mail, "in.eml")
    for source in (mail, path, *pagelift.documents_in(path)):
        assert reader.read(source).text == "Enclosed"
    assert ["prices.xlsx" in message for message in caplog.messages] == [True] * 3


@pytest.mark.parametrize("name", ["mine.pdf", "document"])
def test_the_file_behind_a_file_object_is_never_replaced(reader, save, name):
    path = save(typed_pdf("Mine"), "mine.pdf")
    with path.open("rb") as stream, open(stream.fileno(), "rb", closefd=False) as nameless:
        document = reader.read(stream if name == path.name else nameless)
    with pytest.raises(pagelift.PageliftError) as raised:
        document.export(path)
    assert (document.source, raised.value.code) == (name, "would-overwrite-input")


@pytest.mark.parametrize(
    ("source", "kind", "message"),
    [
        (b"", pagelift.PageliftError, "^document is empty"),
        (b"no scan", pagelift.PageliftError, "^document is not a PDF"),
        (io.StringIO("text"), TypeError, "binary mode"),
        (None, TypeError, "not NoneType"),
        (np.zeros((3, 40, 60), np.uint8), ValueError, r"not \(3, 40, 60\)"),
        (np.zeros((0, 60), np.uint8), ValueError, "no pixels"),
        (np.full((9, 9), "a"), ValueError, "array of numbers"),
    ],
)
def test_what_is_no_document_is_refused_in_words(reader, source, kind, message):
    with pytest.raises(kind, match=message):
        reader.read(source)


@pytest.mark.parametrize(
    ("pages", "expected"),
    [(2, [2]), ([3, 1], [3, 1]), ("3,1-2", [3, 1, 2]), (range(2, 10**12), [2, 3]), ((1, 1), [1])],
)
def test_chosen_pages_are_all_that_any_result_holds(reader, save, tmp_path, pages, expected):
    document = reader.read(save(typed_pdf("Leaf 1", "Leaf 2", "Leaf 3")), pages=pages)
    texts = [f"Leaf {number}" for number in expected]
    assert [(page.number, page.text) for page in document.pages] == [
        *zip(expected, texts, strict=True)
    ]
    assert texts_in(*document.export(tmp_path / "out.pdf")) == texts


def test_pages_that_cannot_be_meant_are_refused(reader, save):
    path = save(typed_pdf("Only"), "one.pdf")
    for pages in (0, [], [-1], range(2), "a"):
        with pytest.raises(ValueError, match="page"):
            reader.read(path, pages=pages)
    with pytest.raises(pagelift.PageliftError, match=r"one\.pdf has no page 4"):
        reader.read(path, pages=[4])


def test_a_name_that_begins_on_a_page_left_out_is_blacked_out(reader, save, tmp_path):
    path = save(typed_pdf("The tenant is Rosalind", "Featherstone of Leeds"))
    document = reader.read(path, pages=[2])
    (result,) = document.export(tmp_path / "out.txt", redact="Rosalind Featherstone")
    text = result.read_text("utf-8")
    assert ("Leeds" in text, "Featherstone" in text, "tenant" in text) == (True, False, False)


@pytest.mark.parametrize(("name", "count"), [("To Rosalind.txt", 1), ("tenant.txt", 0)])
def test_a_file_name_that_holds_a_blacked_out_word_is_warned_of(reader, save, caplog, name, count):
    path = save(typed_pdf("The tenant is Rosalind Featherstone"))
    reader.read(path).export(path.with_name(name), redact="Rosalind Featherstone")
    assert caplog.text.count("may give away") == count


def test_a_name_across_pages_is_blacked_out_whatever_their_order(reader, save, tmp_path):
    path = save(typed_pdf("The tenant is Rosalind", "Featherstone of Leeds"))
    document = reader.read(path, pages=[2, 1])
    (result,) = document.export(tmp_path / "out.txt", redact="Rosalind Featherstone")
    words = [word for word in result.read_text("utf-8").split() if word.isalpha()]
    assert words == ["of", "Leeds", "The", "tenant", "is"]


def test_a_name_from_a_front_onto_its_back_is_blacked_out(reader, save, tmp_path):
    fronts, backs = ["The tenant is Rosalind", "Third"], ["Fourth", "Featherstone of Leeds"]
    path = save(typed_pdf(*fronts, *backs, "Another letter"))
    document = reader.read(path, pages="1-4", interleave=True)
    (result,) = document.export(tmp_path / "out.txt", redact="Rosalind Featherstone")
    words = [word for word in result.read_text("utf-8").split() if word.isalpha()]
    assert words == ["The", "tenant", "is", "of", "Leeds", "Third", "Fourth"]


def test_a_later_file_in_the_place_of_the_original_may_be_replaced(reader, save):
    path = save(typed_pdf("Mine"), "mine.pdf")
    with path.open("rb") as stream:
        document = reader.read(stream)
    path.write_bytes(b"Another file, as if it had been given the number of a deleted one")
    assert document.export(path, format="txt") == [path]


def test_progress_counts_the_pages_and_may_stop_the_reading(reader, save):
    path, calls = save(typed_pdf("One", "Two", "Three")), []
    reader.read(path, pages="2-3", progress=lambda *counts: calls.append(counts))
    assert calls == [(0, 2), (1, 2), (2, 2)]
    with pytest.raises(ZeroDivisionError):
        reader.read(path, progress=lambda done, total: 1 / (1 - done))
    assert reader.read(path, pages=3).text == "Three"


def test_a_failed_page_costs_only_itself_on_request(reader, save, caplog):
    first, second = scan(["First side"]), scan(["Second side"])
    whole = encoded(first, "TIFF", save_all=True, append_images=[second])
    path = save(whole[: -len(whole) // 4], "cut.tif")
    with pytest.raises(pagelift.PageliftError, match=r"cut\.tif \(page 2\)"):
        reader.read(path)
    document = reader.read(path, skip_failed_pages=True)
    assert document.text == "First side"
    assert {n: error.code for n, error in document.failed_pages.items()} == {2: "damaged"}
    document.export(path.with_suffix(".txt"))
    assert caplog.messages == [str(document.failed_pages[2])] * 2
    with pytest.raises(pagelift.PageliftError, match="page 2"):
        reader.read(path, pages=2, skip_failed_pages=True)
