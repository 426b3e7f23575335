import textwrap

import pymupdf
import pytest

from pagelift._core.sources.symbol_fonts import map_signs
from pagelift_engine.recognition.marks.raised import match_part
from tests.drawing import blank_page, both_ways, rows, source, write
from tests.pages import PROSE, html_page, picture_of


@both_ways
def test_raised_and_lowered_digits(read, is_scan):
    page = html_page(
        "<p>Each flask holds 4.2 × 10<sup>12</sup> spores of it.</p>"
        "<p>The error stays under 3 × 10<sup>-4</sup> at noon.</p>"
        "<p>They lent £917<sup>3</sup>, and it gives off CO<sub>2</sub> daily.</p>"
        "<p>Her 21<sup>st</sup> try, at 40° and 75%, was the clerk's best.</p>"
    )
    assert " ".join(read(source(page, is_scan)).text.split()) == (
        "Each flask holds 4.2 × 10¹² spores of it. The error stays under 3 × 10⁻⁴ at noon. "
        "They lent £917³, and it gives off CO₂ daily. "
        "Her 21st try, at 40° and 75%, was the clerk's best."
    )


@pytest.mark.parametrize("is_form", [False, True])
def test_a_square_as_high_as_a_capital_is_a_bullet_unless_on_a_form(read, is_form):
    items = ["Bring two pens and a ruler", "Leave all bags outside", "Take the first free seat"]
    page = blank_page(height=130)
    for index, item in enumerate(items):
        y, is_empty = 40 + 18 * index, is_form and index
        page.draw_rect((30, y - 9, 39, y), color=0, fill=None if is_empty else 0, width=0.6)
        write(page, 50, y, item)
    result = read(source(page, is_scan=True))
    if is_form:
        assert "•" not in result.text
    else:
        assert rows(result) == [f"• {item}" for item in items]


def test_fractions(read):
    lines = ["Cut 6¾ yards at 12% less", "Bonds pay 4¼% or 31½ pence"]
    for font in ("tiro", "hebo"):
        page = blank_page(height=90)
        for index, line in enumerate(lines):
            write(page, 30, 35 + 26 * index, line, font, 12)
        assert read(source(page, True)).text.split() == " ".join(lines).split()


@both_ways
def test_bullets_blanks_and_leaders(read, is_scan):
    page = blank_page(height=240)
    page.draw_circle((34, 36.5), 1.8, fill=0)
    write(page, 46, 40, "bring two pens and a ruler to the hall", "tiro")
    page.draw_rect((32, 51, 35.5, 54.5), fill=0)
    write(page, 46, 56, "leave all bags outside", "tiro")
    end = write(page, 30, 100, "Water boils at ", "tiro")
    page.draw_line((end, 101), (end + 70, 101), width=0.5)
    write(page, end + 73, 100, "degrees near the sea.", "tiro")
    for index, (title, number) in enumerate([("Preface", "7"), ("Early years", "19")]):
        end = write(page, 30, 150 + 18 * index, title, "tiro")
        write(page, end + 3, 150 + 18 * index, ". " * int((340 - end) / 5.5), "tiro")
        write(page, 348, 150 + 18 * index, number, "tiro")
    result = read(source(page, is_scan, 0.4))
    assert rows(result) == [
        "• bring two pens and a ruler to the hall",
        "• leave all bags outside",
        "Water boils at ___ degrees near the sea.",
        "Preface 7",
        "Early years 19",
    ]
    assert "Early years\t19" in result.text


@both_ways
def test_a_drop_cap_and_a_spaced_heading(read, is_scan):
    page, x = blank_page(), 30
    for letter in "ANNUAL REVIEW":
        x = write(page, x, 36, letter, "tibo", 13) + 4.5
    end = write(page, 30, 88, "T", "tiro", 36)
    for index, row in enumerate(textwrap.wrap(PROSE[1:], 56)):
        write(page, end + 3 if index < 2 else 30, 73 + 15 * index, row, "tiro", 11.5)
    text = read(source(page, is_scan)).text
    assert text.split()[:5] == ["ANNUAL", "REVIEW", "The", "committee", "reviewed"]


@both_ways
def test_a_box_for_each_character(read, is_scan):
    page = blank_page(height=120)
    for y, label, value, pitch in [(30, "Account", "7101146", 16), (70, "Code", "KM4817", 19)]:
        write(page, 30, y + 13, label)
        for index, character in enumerate(value + "  "):
            page.draw_rect((110 + pitch * index, y, 126 + pitch * index, y + 19), width=0.6)
            write(page, 114 + pitch * index, y + 14, character, "cour", 13)
    assert rows(read(source(page, is_scan, 0.5))) == ["Account 7101146", "Code KM4817"]


@both_ways
def test_a_listing_keeps_its_lines_and_indentation(read, is_scan):
    code = ["while (queue.size) {", "  item = queue.pop();", "  if (item.ready) {"]
    code += ["    send(item);", "  }", "}"]
    page = blank_page()
    write(page, 30, 30, "The loop below empties the queue.", "tiro")
    for index, line in enumerate(code):
        write(page, 30, 60 + 14 * index, line, "cour", 10)
    found = read(source(page, is_scan)).blocks[-1].text.splitlines()
    assert [len(n) - len(n.lstrip()) for n in found[:4]] == [0, 2, 2, 4]
    assert found[1] == code[1]


def test_a_break_in_a_rule_makes_no_blank(read):
    page = blank_page()
    end = write(page, 30, 40, "Total for the year 69.4", "tiro")
    page.draw_line((20, 43), (end + 5, 43), width=0.5)
    page.draw_line((end + 6, 43), (end + 60, 43), width=0.5)
    assert read(source(page, True)).text == "Total for the year 69.4"


def test_a_raised_mark_keeps_both_its_brackets(read):
    page = blank_page()
    end = write(page, 30, 40, "Basic earnings per common share")
    write(page, end + 0.5, 35.5, "(2)", size=7)
    assert read(source(page, True)).text.endswith("share⁽²⁾")


def test_typed_sentences_with_addresses_are_no_listing(read):
    lines = [
        "Please send the signed form to ann.lee@example.org and",
        "a copy to sales@example.org before the end of May, or",
    ]
    lines += ["use www.example.org/forms if that suits you any better."]
    page = blank_page()
    for index, line in enumerate(lines):
        write(page, 30, 60 + 14 * index, line, "cour", 10)
    assert read(page).text == " ".join(lines)


def test_symbol_fonts_give_their_signs():
    assert map_signs("ABCDEF+Wingdings-Regular")["\uf0fe"] == "☒"
    assert map_signs("Wingdings 2")["P"] == "✓"
    assert not map_signs("Helvetica")


def test_each_item_keeps_its_dash(read):
    page, items = blank_page(), ["Budget", "Staff and rooms", "Dates", "Any other business"]
    write(page, 30, 30, "The meeting will deal with these matters:", size=14)
    for index, item in enumerate(items):
        write(page, 50, 56 + 24 * index, "-", size=14)
        write(page, 68, 56 + 24 * index, item, size=14)
    found = rows(read(source(page, True)))[1:]
    assert [row.replace("–", "-") for row in found] == [f"- {item}" for item in items]


def test_the_ruling_of_a_notebook_is_no_blank(read):
    page, lines = blank_page(), ["Buy flour and eggs", "Ring the plumber", "Post the letters"]
    for index in range(7):
        page.draw_line((15, 41.5 + 22 * index), (385, 41.5 + 22 * index), color=(0.5,) * 3)
    for index, line in enumerate(lines):
        write(page, 40, 40 + 22 * index, line, "hebo", 13)
    assert rows(read(picture_of(page, 72))) == lines


def test_a_speck_under_a_space_is_no_underscore(read):
    page, words = blank_page(height=70), "Use fresh reagent for each trial"
    write(page, 30, 40, words, "helv")
    x = 30 + pymupdf.get_text_length("Use fresh", "helv", 11)
    page.draw_line((x - 1, 44), (x + 4, 44), width=0.7)
    assert read(source(page, True)).text.strip() == words


@pytest.mark.parametrize(
    ("part", "word", "text"),
    [("So", "so²", "so"), ("0", "CH2O", "O"), ("1O", "1015", "10"), ("Sol", "5ω¹", "Sol")],
)
def test_the_letters_beside_a_raised_digit_stay_as_the_word_had_them(part, word, text):
    assert match_part(part, word) == text


def test_a_days_large_number_is_no_drop_cap(read):
    page = blank_page(height=110)
    end = write(page, 30, 58, "5", "tiro", 36)
    rows = ["9:00 the council meets in the hall and", "the library opens its doors to all who"]
    for index, row in enumerate([*rows, "wish to read about the coming year."]):
        write(page, end + 5, 43 + 15 * index, row, "tiro", 11.5)
    assert "9:00" in read(source(page, True)).text.split()
