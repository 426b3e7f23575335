"""Laying out made-up words on painted rules."""

from dataclasses import replace

import pytest

from pagelift._core.document.geometry import Box
from pagelift._core.read_options import ReadOptions
from pagelift_engine.imaging.marks import Mark
from pagelift_engine.layout.lay_out import lay_out
from pagelift_engine.styles.finder import add_styles
from pagelift_engine.text.placing import make_lone_line, make_sign
from tests.engine.stages.painting import Paper


def table(rows):
    paper = Paper()
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if text:
                paper.write(110 + 250 * column, 132 + 50 * row, text)
    return paper


def ruled(rows):
    paper, bottom = table(rows), 100 + 50 * len(rows)
    for y in range(100, bottom + 1, 50):
        paper.fill(100, y, 852, y + 2)
    for x in range(100, 851, 250):
        paper.fill(x, 100, x + 2, bottom)
    return paper


def test_a_stray_counts_in_a_table_s_cell_and_nowhere_else():
    paper = ruled([["Item", "Count", "Price"], ["Ink", "", "4.50"], ["Pens", "8", "9.00"]])
    strays = [
        make_lone_line(make_sign("7", Box(360, 156, 376, 188))),
        make_lone_line(make_sign("–", Box(360, 400, 376, 432))),
    ]
    (block,) = lay_out(replace(paper.text, strays=strays), paper.image, ReadOptions()).blocks
    assert block.table.grid[1] == ["Ink", "7", "4.50"]


def test_a_speck_between_two_lines_is_no_dash():
    paper = table([["Item", "Count", "Price"], ["Ink", "", "4.50"], ["Pens", "8", "9.00"]])
    nil, speck = (make_sign("-", Box(x, y, x + 16, y + 32)) for x, y in ((360, 156), (400, 181)))
    text = replace(paper.text, strays=[make_lone_line(nil), make_lone_line(speck)])
    (block,) = lay_out(text, paper.image, ReadOptions()).blocks
    assert block.table.grid[1:] == [["Ink", "-", "4.50"], ["Pens", "8", "9.00"]]


@pytest.mark.parametrize("amount", ["1,234.50", "SEK 1,234.50", "1 234,50 zł"])
def test_whatever_the_library_takes_for_an_amount_makes_a_table(amount):
    rows = [[name, "12 March 2026", amount] for name in ("Rent", "Heating", "Water", "Cleaning")]
    paper = table(rows)
    (block,) = lay_out(paper.text, paper.image, ReadOptions()).blocks
    assert block.table.grid == rows


def test_a_leader_becomes_a_tab():
    paper = Paper()
    end = paper.write(100, 160, "Preface")
    paper.write(610, 160, "17")
    text = replace(paper.text, marks=[Mark("leader", Box(end + 10, 136, 600, 163))])
    (block,) = lay_out(text, paper.image, ReadOptions()).blocks
    assert (block.text, block.lines[0].box.right) == ("Preface\t17", end)


def test_styles_are_measured_on_the_page():
    paper = ruled([["Item", "Count", "Price"], ["Ink", "3", "4.50"], ["Pens", "8", "9.00"]])
    paper.pixels[102:150, 102:850] = paper.pixels[102:150, 102:850].clip(max=200)
    (block,) = add_styles(lay_out(paper.text, paper.image, ReadOptions()), paper.image).blocks
    assert [cell.shading is not None for cell in block.table.cells] == [True] * 3 + [False] * 6
    assert {cell.rules for cell in block.table.cells} == {"tblr"}
    assert len({word.style.size for line in block.lines for word in line.words}) == 1
