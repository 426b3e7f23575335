"""Many kinds of page, as read and as edited, in every format with every option."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pagelift._core.document.geometry import Box
from pagelift._core.document.packed import pack
from pagelift._core.edits import boxes
from pagelift._core.edits.redaction import black_out
from pagelift._core.sources.source_file import SourceFile
from tests.edits import edited, sample_page
from tests.exporting import faults_in_exports
from tests.forms import claim, fed
from tests.pages import html_page, picture_of, scan, table_page, typed_numerals, typed_page
from tests.photos import curled_photo

ROWS = [("No", "Item", "Sum"), ("1", "Toner", "54.00"), ("2", "Paper", "9.50"), ("", "Total", None)]
SOURCES = {
    "typed table": lambda: table_page(ROWS),
    "typed table of 70 columns": lambda: typed_numerals(4, 70),
    "scanned table": lambda: picture_of(table_page(ROWS, "open"), 100),
    "sideways and skewed": lambda: scan().rotate(93, Image.BICUBIC, True, fillcolor="white"),
    "curled photo": curled_photo,
    "form": lambda: fed(claim("Ada Lund", "21/03/2026", "1,325.05", is_paid=True)),
    "several scripts": lambda: html_page('<p>发票号码 &lt;b&gt;</p><p dir="rtl">כל בני האדם</p>'),
    "blank scan": lambda: Image.new("L", (300, 200), 255),
    "blank PDF": lambda: typed_page([]),
}
EDITS = {
    "emptied": lambda page: boxes.delete(page, set(range(len(page.lines)))),
    "all black": lambda page: black_out(page, [Box(0, 0, page.width, page.height).quad]),
}


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        *((source, None) for source in SOURCES),
        *((source, edit) for source in ("typed table", "scanned table") for edit in EDITS),
    ],
)
def test_a_page_that_was_read(source, edit, read, save, tmp_path):
    page = read(path := save(SOURCES[source]()))
    assert bool(page.tables) or "table" not in source
    pages = [pack(EDITS[edit](page) if edit else page)]
    assert list(faults_in_exports(SourceFile.at(path), pages, tmp_path)) == []


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_page_after_any_edits(data, save, tmp_path):
    page = sample_page()
    for _ in range(6):
        page = data.draw(edited(page))
    file = SourceFile.at(save(Image.new("L", (page.width, page.height), 255)))
    assert list(faults_in_exports(file, [pack(page)], tmp_path)) == []
