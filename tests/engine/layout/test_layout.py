from collections import Counter
from itertools import count

import pymupdf
import pytest

from tests.pages import PROSE, html_page, picture_of, typed_page

OTHER = (
    "Several members asked whether the old machines could be sold, and the chair promised to "
    "obtain a written estimate from two dealers in time for the next meeting."
)


def article(columns):
    page = pymupdf.open().new_page()
    page.insert_text(
        (50, 80), "Minutes of the annual meeting of members", fontname="hebo", fontsize=22
    )
    paragraphs, width = [], 510 / columns
    for column in range(columns):
        for row, text in enumerate((PROSE, OTHER)):
            paragraphs.append(f"Point {len(paragraphs) + 1} was heard. {text}")
            left, top = 50 + column * width, 110 + 40 * columns * row
            page.insert_textbox(
                (left, top, left + width - 18, top + 200), paragraphs[-1], fontsize=10
            )
    page.insert_text((290, 810), "17", fontsize=9)
    return page, paragraphs


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("is_scan", [False, True])
def test_paragraphs_come_whole_and_column_by_column(read, columns, is_scan):
    source, paragraphs = article(columns)
    page = read(picture_of(source) if is_scan else source)
    assert [block.text for block in page.blocks[1:-1]] == paragraphs
    assert [block.kind for block in page.blocks] == [
        "heading",
        *["paragraph"] * 2 * columns,
        "footer",
    ]


def test_every_line_appears_exactly_once(read):
    image = picture_of(article(2)[0])
    with_layout, without = (
        Counter(n.text for n in read(image, layout=f).lines) for f in (True, False)
    )
    assert with_layout == without


def test_hyphens_are_mended_and_chinese_gets_no_spaces(read):
    english = ["The board approved the complete docu-", "ment without any further discussion."]
    assert "complete document without" in read(picture_of(typed_page(english))).text
    chinese = (
        "为了做好今年的各项工作，请各部门在月底以前提交年度计划，并且说明需要的人员和经费。" * 2
    )
    assert read(picture_of(html_page(chinese), dpi=200)).text == chinese


def test_a_list_keeps_its_items(read):
    items = ["Sign the form", PROSE, "Keep a copy"]
    html = f"<p>{OTHER}</p><ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"
    last = read(picture_of(html_page(html, (420, 300)))).blocks[-1]
    assert (last.kind, last.text) == (
        "list",
        "\n".join(f"{n}. {t}" for n, t in enumerate(items, 1)),
    )


def test_an_address_keeps_its_lines(read):
    address = ["Maria Lindqvist", "14 Harbour Street", "Leeds LS1 4AP"]
    assert list(filter(None, read(picture_of(typed_page(address))).text.splitlines())) == address


@pytest.mark.parametrize(
    "fields",
    [
        [("Espresso", "2.40"), ("Cheese sandwich", "5.90"), ("Water", "1.50"), ("TOTAL", "9.80")],
        [("Name:", "Alice Novak"), ("Date of birth:", "4 May 1980"), ("Town:", "Leeds")],
    ],
    ids=["receipt", "form"],
)
def test_a_label_stays_on_the_line_of_its_value(read, fields):
    source = typed_page(["Corner Cafe", *(label for label, _ in fields)], size=(320, 400))
    for index, (_, value) in enumerate(fields, 1):
        source.insert_text((210, 32 + 24 * index), value, fontsize=12)
    rows = [" ".join(row.split()) for row in read(picture_of(source)).text.splitlines() if row]
    assert rows == ["Corner Cafe", *map(" ".join, fields)]


def test_a_headline_parts_two_sets_of_columns(read):
    page, paragraphs = article(2)
    page.insert_text(
        (50, 330), "Report of the treasurer on the past year", fontname="hebo", fontsize=22
    )
    later = [f"Point {number} was heard. {OTHER}" for number in (5, 6)]
    for left, text in zip((50, 305), later, strict=True):
        page.insert_textbox((left, 350, left + 237, 500), text, fontsize=10)
    texts = [block.text for block in read(page).blocks if block.kind == "paragraph"]
    assert texts == [*paragraphs, *later]


def test_a_paragraph_flows_round_a_picture_and_its_caption(read):
    page, words = pymupdf.open().new_page(-1, 420, 300), f"{PROSE} {OTHER} {PROSE}".split()
    page.draw_rect((250, 62, 390, 140), fill=(0.3,) * 3)
    page.insert_text((280, 156), "THE OLD MILL", fontsize=8)
    for row in count():
        width = 215 if 3 <= row < 11 else 360
        fitting = max(
            n
            for n in range(len(words) + 1)
            if pymupdf.get_text_length(" ".join(words[:n]), "tiro", 11) < width
        )
        page.insert_text((30, 26 + 14 * row), " ".join(words[:fitting]), fontname="tiro")
        if not (words := words[fitting:]):
            break
    texts = [block.text for block in read(picture_of(page)).blocks]
    assert texts == [f"{PROSE} {OTHER} {PROSE}", "THE OLD MILL"]


def test_what_runs_along_the_left_margin_comes_first_and_from_the_top(read):
    source, _ = article(1)
    for top, text in ((300, "Board papers"), (600, "Not for the press")):
        source.insert_text((25, top), text, rotate=90)
    texts = [block.text for block in read(source).blocks]
    assert texts[:2] == ["Board papers", "Not for the press"]
