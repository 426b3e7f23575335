import struct
import zlib

import pymupdf
import pytest

from pagelift._core.errors import Code, ProblemError
from pagelift._core.sources.file_types import MAX_GIGABYTES
from pagelift._core.sources.source import MAX_PAGES
from tests.pages import WORDS, encoded, scan, scanned_pdf, typed_page, words_of


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(ProblemError) as raised:
            read(content, **options)
        return raised.value.problem.code

    return refusal


def test_files_that_are_no_scans(refusal, tmp_path):
    assert refusal(b"") == Code.EMPTY
    assert refusal(b"PK\x03\x04 a spreadsheet") == Code.FOREIGN
    assert refusal(b"BMW owners' club, minutes of the meeting") == Code.FOREIGN
    assert refusal(b"%PDF-1.7\nand nothing else") == Code.DAMAGED
    assert refusal(tmp_path / "gone.pdf") == Code.NOT_FOUND


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP", "AVIF", "JPEG2000"])
@pytest.mark.parametrize("share", [0.01, 0.5])
def test_truncated_pictures(refusal, kind, share):
    content = encoded(scan(), kind)
    assert refusal(content[: int(share * len(content))]) == Code.DAMAGED


def test_passwords(read, refusal, save):
    path = save(
        typed_page(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sésame", owner_pw="x"
    )
    assert refusal(path) == Code.PASSWORD_NEEDED
    assert refusal(path, password="open") == Code.PASSWORD_WRONG
    assert words_of(read(path, password="sésame")) == WORDS


def test_a_pdf_cut_short_yields_the_pages_that_it_can(read, refusal, save):
    content = scanned_pdf(scan(), scan(["Second page"]), scan(["Third page"])).tobytes()
    path = save(content[: int(0.36 * len(content))])
    assert (words_of(page := read(path)), page.warnings) == (WORDS, ())
    assert refusal(path, number=2) == Code.DAMAGED


def test_a_page_that_lost_a_picture_says_so(read):
    source = typed_page(size=(320, 220))
    xref = source.insert_image((0, 110, 320, 220), stream=encoded(scan(), "JPEG"))
    source.parent.update_stream(xref, b"no JPEG at all", compress=False)
    source.parent.xref_set_key(xref, "Filter", "/DCTDecode")
    page = read(source)
    assert (words_of(page), page.warnings) == (WORDS, ("partly-damaged",))


def test_too_many_pixels_are_refused_from_the_header_alone(refusal):
    png = bytearray(encoded(scan()))
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert refusal(bytes(png)) == Code.TOO_MANY_PIXELS
    document = scanned_pdf(scan())
    for side in ("Width", "Height"):
        document.xref_set_key(document[0].get_images()[0][0], side, "60000")
    assert refusal(document) == Code.TOO_MANY_PIXELS


def test_too_many_pages(refusal):
    kids = "3 0 R " * (MAX_PAGES + 1)
    content = (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        f"2 0 obj<</Type/Pages/Count {MAX_PAGES + 1}/Kids[{kids}]>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R>>endobj\n"
        f"{MAX_PAGES + 9} 0 obj null endobj\ntrailer<</Root 1 0 R>>"
    )
    assert refusal(content.encode()) == Code.TOO_MANY_PAGES


def test_too_large_a_file(refusal, save):
    path = save(typed_page())
    with path.open("r+b") as stream:
        stream.truncate(MAX_GIGABYTES * 10**9 + 1)  # sparse: it takes no room
    assert refusal(path) == Code.FILE_TOO_LARGE
    path.unlink()


def test_a_page_that_is_not_there(refusal):
    assert refusal(scan(), number=2) == Code.NO_SUCH_PAGE
