"""What a PDF holds besides its pages, as poppler and veraPDF see it after an export."""

import os
import re

import pymupdf
import pytest
from PIL import Image, ImageCms

from pagelift._core.document.packed import pack
from pagelift._core.errors import Code
from pagelift._core.exports.options import ExportOptions
from pagelift._core.exports.plan import ExportPlan, ReadFile
from pagelift._core.exports.write_files import write_files
from pagelift._core.sources.source_file import SourceFile
from tests.integration.test_searchable_pdf import image_streams, pytestmark, run  # noqa: F401
from tests.pages import block, encoded, line, page_of, scan, typed_page
from tests.pdf_tools import assert_valid_pdfa, needs_verapdf

PAGE = page_of(block(line("New heading", top=100)), block(line("Name Sum due", top=200)))
PDF_A_1 = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" pdfaid:part="1"
pdfaid:conformance="B"/></rdf:RDF></x:xmpmeta><?xpacket end="w"?>"""


@pytest.fixture
def export(save, tmp_path):
    def export(*contents, name="out.pdf"):
        files = tuple(
            ReadFile(SourceFile.at(save(content)), "", (pack(PAGE),)) for content in contents
        )
        write_files(ExportPlan(files, "pdf", ExportOptions(), os.fsencode(tmp_path / name)))
        run("qpdf", "--check", tmp_path / name)
        return tmp_path / name

    return export


def new_object(document, source=""):
    document.update_object(xref := document.get_new_xref(), f"<<{source}>>")
    return xref


def tagged_scan():
    document = pymupdf.open()
    page = document.new_page(width=800, height=1000)
    page.insert_text((0, 0), "x", fontname="helv")
    texts = {"H1": (0, 885, "Old headlng"), "TH": (0, 785, "Narne"), "TD": (50, 785, "Surn due")}
    content = "/Figure <</MCID 0>> BDC 0 0 9 9 re f EMC " + "".join(
        f"/{tag} <</MCID {mark}>> BDC BT 3 Tr /helv 14 Tf {x} {y} Td ({text}) Tj ET EMC "
        for mark, (tag, (x, y, text)) in enumerate(texts.items(), 1)
    )
    document.update_stream(page.get_contents()[0], content.encode())
    root, top = new_object(document), new_object(document)
    extras = {"H1": "/ActualText(Old headlng)", "TH": "/Alt(Narne of the payer)"}
    elements = " ".join(
        f"{new_object(document, f'/S/{tag}/P {top} 0 R/Pg {page.xref} 0 R/K {mark}{extra}')} 0 R"
        for mark, tag in enumerate(["Figure", *texts])
        for extra in [extras.get(tag, "")]
    )
    document.update_object(top, f"<</S/Document/P {root} 0 R/K[{elements}]>>")
    document.update_object(
        root, f"<</Type/StructTreeRoot/K {top} 0 R/ParentTree<</Nums[0[{elements}]]>>>>"
    )
    document.xref_set_key(page.xref, "StructParents", "0")
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
    document.xref_set_key(document.pdf_catalog(), "MarkInfo", "<</Marked true>>")
    return document


@pytest.mark.parametrize(
    ("copies", "excerpt", "pdfa", "is_lost"),
    [(1, (), False, False), (1, (1,), False, True), (2, (), False, True), (1, (), True, True)],
)
def test_the_loss_of_tags_is_told(save, tmp_path, copies, excerpt, pdfa, is_lost):
    (document := tagged_scan()).new_page()
    files = (ReadFile(SourceFile.at(save(document)), "a.pdf", (pack(PAGE),), excerpt),) * copies
    path = tmp_path / "out.pdf"
    written = write_files(ExportPlan(files, "pdf", ExportOptions(pdfa=pdfa), os.fsencode(path)))
    with pymupdf.open(path) as result:
        assert ("StructTreeRoot" not in result.xref_get_keys(result.pdf_catalog())) == is_lost
    assert (Code.TAGS_LOST in [notice.code for notice in written.notices]) == is_lost


def test_an_excerpt_keeps_no_text_from_the_tags_of_other_pages(save, tmp_path):
    (document := tagged_scan()).new_page()
    files = (ReadFile(SourceFile.at(save(document)), "a.pdf", (), excerpt=(2,)),)
    write_files(ExportPlan(files, "pdf", ExportOptions(), os.fsencode(path := tmp_path / "a.pdf")))
    with pymupdf.open(path) as result:
        assert b"payer" not in result.tobytes(expand=255)


def test_new_text_takes_the_tags_of_the_old_time_after_time(export):
    first = export(tagged_scan())
    for path in (first, export(first, name="again.pdf")):
        tree = run("pdfinfo", "-struct-text", path).decode()
        tagged = re.findall(r'(H1|TH|TD).*\n\s*"(.*?) ?"\n(?!\s*")', tree)
        assert tagged == [("H1", "New heading"), ("TH", "Name"), ("TD", "Sum due")]
        assert b"Narne of the payer" in path.read_bytes()
        assert b"ActualText" not in path.read_bytes()


def test_text_from_a_picture_goes_with_the_picture_and_not_with_printed_text(export):
    document = tagged_scan()
    page = document[0]
    (xref,), content = page.get_contents(), page.read_contents()
    page.insert_image((0, 0, 9, 9), stream=encoded(scan()))
    picture = f"q 800 0 0 1000 0 0 cm /{page.get_images()[0][7]} Do Q".encode()
    content = content.replace(b"0 0 9 9 re f", picture).replace(b"3 Tr", b"0 Tr")
    document.update_stream(xref, content.replace(b"85 Td", b" Td"))
    page.set_contents(xref)
    tree = run("pdfinfo", "-struct-text", export(document)).decode()
    figure, _, printed = tree.partition("H1")
    assert re.findall('"(.+)"', figure) == ["New heading", "Name Sum due"]
    assert re.findall('"(.+)"', printed) == ["Old headlng", "Narne", "Surn due"]


def test_combining_keeps_every_attachment(export, tmp_path):
    parts = [typed_page().parent for _ in range(3)]
    for number, part in enumerate(parts):
        part.embfile_add("发票.xml" if number else "a.xml", f"invoice {number}".encode())
    parts[0][0].add_file_annot((9, 9), b"on the page", "note.txt")
    catalogue, key = parts[2].pdf_catalog(), "Names/EmbeddedFiles"
    leaf = new_object(parts[2], "/Names" + parts[2].xref_get_key(catalogue, f"{key}/Names")[1])
    parts[2].xref_set_key(catalogue, key, f"<</Kids[{leaf} 0 R]>>")
    path, contents = export(scan(), *parts), []
    for number in "1234":
        run("pdfdetach", "-save", number, "-o", tmp_path / "attachment", path)
        contents.append((tmp_path / "attachment").read_text())
    assert sorted(contents) == ["invoice 0", "invoice 1", "invoice 2", "on the page"]


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_photo_leaves_its_position_behind(export, options):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = "SECRET datum of the GPS position"
    notes = {"exif": exif, "xmp": b"SECRET GPSLatitude", "comment": "SECRET"}
    photo = encoded(scan(), "JPEG", **notes, **options) + b"\xff\xd8 a SECRET second picture"
    assert photo.count(b"SECRET") == 4
    assert image_streams(export(photo)) == [encoded(scan(), "JPEG", **options)]


@pytest.fixture
def archived(save):
    document = pymupdf.open()
    document.new_page(width=800, height=1000).draw_rect((9, 9, 99, 99))
    profile = new_object(document, "/N 3")
    content = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    content[8:10] = b"\2\0"  # PDF/A-1 knows no later version
    document.update_stream(profile, bytes(content))
    intent = f"/S/GTS_PDFA1/OutputConditionIdentifier(sRGB)/DestOutputProfile {profile} 0 R"
    document.xref_set_key(document.pdf_catalog(), "OutputIntents", f"[<<{intent}>>]")
    document.set_xml_metadata(PDF_A_1)
    return save(document)


def test_the_font_claims_to_be_no_subset_which_pdf_a_1_would_want_listed(export, archived):
    (font,) = run("pdffonts", export(archived)).decode().splitlines()[2:]
    assert font.split()[-5:-2] == ["yes", "no", "yes"]  # embedded, subset, mapped to Unicode


@needs_verapdf
def test_pdf_a_1_stays_valid(export, archived):
    assert_valid_pdfa("1b", archived, export(archived))


@pytest.mark.parametrize("place", ["paperclip", "tree", None])
def test_pdfa_says_that_an_attachment_is_lost_wherever_it_hangs(save, tmp_path, place):
    document = typed_page().parent
    if place == "paperclip":
        document[0].add_file_annot((9, 9), b"on the page", "note.txt")
    elif place == "tree":
        document.embfile_add("a.xml", b"invoice")
        catalogue, key = document.pdf_catalog(), "Names/EmbeddedFiles"
        leaf = new_object(document, "/Names" + document.xref_get_key(catalogue, f"{key}/Names")[1])
        document.xref_set_key(catalogue, key, f"<</Kids[{leaf} 0 R]>>")
    files = (ReadFile(SourceFile.at(save(document)), "", (pack(PAGE),)),)
    plan = ExportPlan(files, "pdf", ExportOptions(pdfa=True), os.fsencode(tmp_path / "out.pdf"))
    codes = [notice.code for notice in write_files(plan).notices]
    assert (Code.PDFA_LOST_ATTACHMENTS in codes) == bool(place)


@pytest.mark.parametrize("kind", ["comment", "link", "typed note"])
def test_pdfa_says_that_what_a_picture_cannot_show_is_lost(save, tmp_path, kind):
    page, place = typed_page(), pymupdf.Rect(9, 9, 90, 30)
    if kind == "comment":
        page.add_text_annot(place.tl, "Ask Tom")
    elif kind == "link":
        page.insert_link({"kind": pymupdf.LINK_GOTO, "from": place, "page": 0})
    else:
        page.add_freetext_annot(place, "Ask Tom")
    files = (ReadFile(SourceFile.at(save(page)), "", (pack(PAGE),)),)
    plan = ExportPlan(files, "pdf", ExportOptions(pdfa=True), os.fsencode(tmp_path / "out.pdf"))
    codes = [notice.code for notice in write_files(plan).notices]
    assert (Code.PDFA_LOST_COMMENTS in codes) == (kind != "typed note")


@needs_verapdf
@pytest.mark.parametrize(
    "claim",
    [
        'pdfaid:part="3" pdfaid:conformance="A"/>',
        "><pdfaid:part>3</pdfaid:part><pdfaid:conformance>A</pdfaid:conformance></rdf:Description>"
        '<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">'
        "<pdfuaid:part>1</pdfuaid:part></rdf:Description>",
    ],
)
def test_an_excerpt_without_tags_claims_only_what_it_is(archived, save, tmp_path, claim):
    document = pymupdf.open(archived)
    document.new_page()
    document.set_xml_metadata(PDF_A_1.replace('pdfaid:part="1"\npdfaid:conformance="B"/>', claim))
    files = (ReadFile(SourceFile.at(save(document)), "", (pack(PAGE),), excerpt=(1,)),)
    write_files(ExportPlan(files, "pdf", ExportOptions(), os.fsencode(path := tmp_path / "a.pdf")))
    assert "pdfuaid:part" not in pymupdf.open(path).get_xml_metadata()
    assert_valid_pdfa("3b", path)
    assert_valid_pdfa("0", path)  # against what it claims
