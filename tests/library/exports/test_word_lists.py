"""Numbered clauses in Word files: what LibreOffice counts must be what was printed."""

import io
import random

import docx
import pytest
from msgspec.structs import replace

from pagelift._core.exports.formats import export
from pagelift._core.exports.options import ExportOptions
from tests.pages import PROSE, document_of
from tests.word import BODY, a4_page, draw_with_office, needs_office, set_text

OUTLINES = {  # a space before a number indents it
    "decimal": "1.|1.1|1.2| (a)| (b)|  (i)|  (ii)| (c)|2.|2.1| (a)| (b)|2.2",
    "deep": "1| 1.1|  1.1.1|  1.1.2| 1.2|2| 2.1|  2.1.1",
    "skipped": "1.|1.1|1.3|1.4|2.|2.1|4.|4.1|4.2|5.",
    "restarted": "1.| a)| b)|2.|3.|1.|2.| a)",
    "excerpt": "7.3|7.4|8.|8.1|9.1|9.2|10.",
    "articles": "Article 1| A.|  i.|  ii.| B.|Article 2| A.| B.",
    "sections": "ARTICLE I|Section 1.01|Section 1.02| (a)| (b)|ARTICLE II|Section 2.01",
    "ninth letter": " (g)| (h)|  (i)|  (ii)| (i)| (j)",
    "passed over": "1.|1.1| (a)| (b)|2.| (a)| (b)|2.1|2.2",
    "parts": "II.4.2|II.4.3| (a)| (b)|II.5.1",
    "paragraphs": "§ 1|(1)|(2)|§ 2|(1)",
}


def page_of_clauses(outline, number=1):
    blocks = []
    for row, mark in enumerate(outline.split("|")):
        left = 60 + 30 * (len(mark) - len(mark.lstrip()))
        is_heading = left == 60 and "(" not in mark and "." not in mark.rstrip(".")
        style, kind = (replace(BODY, bold=True), "heading") if is_heading else (BODY, "list")
        blocks.append(set_text(f"{mark} Terms", left, 60 + 18 * row, kind=kind, style=style))
    return a4_page(number, *blocks)


def export_word(*pages, **options):
    return export(document_of(*pages), "docx", ExportOptions(**options))[0]


def numbering_of(content):
    paragraphs = (
        paragraph for paragraph in docx.Document(io.BytesIO(content)).paragraphs if paragraph.text
    )
    found = ((paragraph.text, paragraph._p.pPr.numPr) for paragraph in paragraphs)
    return [
        text if numbering is None else (numbering.numId.val, numbering.ilvl.val)
        for text, numbering in found
    ]


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("decimal", "0112233201221"),
        ("deep", "01221012"),
        ("articles", "01221011"),
        ("paragraphs", "01101"),
    ],
)
@pytest.mark.parametrize("plain_docx", [False, True])
def test_an_outline_is_one_list_that_word_counts_by_itself(name, levels, plain_docx):
    found = numbering_of(export_word(page_of_clauses(OUTLINES[name]), plain_docx=plain_docx))
    assert found == [(found[0][0], int(level)) for level in levels]


@pytest.mark.parametrize("plain_docx", [False, True])
def test_a_chinese_number_takes_its_last_character_along(plain_docx):
    page = page_of_clauses("第一章| 第一条| 第二条|第二章")
    content = export_word(page, plain_docx=plain_docx)
    assert [level for _, level in numbering_of(content)] == [0, 1, 1, 0]
    assert {p.text for p in docx.Document(io.BytesIO(content)).paragraphs if p.text} == {"Terms"}


@needs_office
@pytest.mark.parametrize("plain_docx", [False, True])
def test_every_number_is_drawn_as_it_was_printed(tmp_path, plain_docx):
    outlines, chance = list(OUTLINES.values()), random.Random(1)
    everything = "|".join(outlines).split("|")
    outlines += ["|".join(chance.sample(everything, 30)) for _ in range(4)]
    outlines += ["|".join(clause for clause in everything[:45] if chance.random() < 0.7)]
    pages = [page_of_clauses(outline, number) for number, outline in enumerate(outlines, 1)]
    content = export_word(*pages, plain_docx=plain_docx)
    assert [entry for entry in numbering_of(content) if isinstance(entry, str)] == []
    found = [
        word[4]
        for page in draw_with_office(content, tmp_path)
        for word in page.get_text("words", sort=True)
    ]
    printed = [word.text for page in pages for word in page.words]
    in_order = sum(len(page.words) for page in pages[: len(OUTLINES)])
    assert found[:in_order] == printed[:in_order]
    # A "2" that counts on from "1." is taken to have lost its stop.
    assert [text.rstrip(".") for text in found] == [text.rstrip(".") for text in printed]


def test_what_only_looks_like_a_number_stays_text():
    texts = "A. Smith wrote", "12 March 2026", "1.5 million were sold", "Section 2 describes it"
    blocks = [set_text(text, 60, 100 + 30 * row) for row, text in enumerate(texts)]
    assert numbering_of(export_word(a4_page(1, *blocks))) == list(texts)


def test_clauses_take_their_indents_from_one_style_whatever_the_scan_shows():
    centred = "A clause that happens to end as far from the right as it begins"
    blocks = []
    for row, (text, error) in enumerate([(PROSE, 0), (centred, 2), (PROSE, -2), (PROSE, 1)]):
        top = 100 + 60 * row
        blocks += [
            set_text(f"1.{row + 1}", 120 + error, top),
            set_text(text, 150 - error, top, 380),
        ]
    output = docx.Document(io.BytesIO(export_word(a4_page(1, set_text(PROSE, 60, 50), *blocks))))
    clauses = output.paragraphs[1:]
    assert [clause.text for clause in clauses] == [PROSE, centred, PROSE, PROSE]
    assert {(clause.style.name, clause.alignment, clause._p.pPr.ind) for clause in clauses} == {
        ("Clause 1", None, None)
    }
    style = output.styles["Clause 1"].paragraph_format
    assert (style.left_indent.pt, style.first_line_indent.pt) == pytest.approx((90, -30), abs=2)
