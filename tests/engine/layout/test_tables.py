from itertools import product

import pymupdf
import pytest
from PIL import Image, ImageOps

from tests.pages import PROSE, grid_of, picture_of, table_page

ORDER = [
    ["Code", "Description", "Qty", "Price", "Change"],
    ["00417", "Copy paper", "1", "4.50", "-3"],
    ["00952", "Archive boxes with|reinforced lids", "8", "23.60", "+4.5%"],
    ["01306", "Envelopes", "", "18.75", "-"],
    ["01877", "Toner", "7", "122.00", "12"],
]
STAFF = [["Name", "Department", "City"], ["Berg", "Finance", "Oslo"], ["Reid", "Sales", "Leeds"]]


def among_text(*tables, style="ruled"):
    page = pymupdf.open().new_page()
    for index, rows in enumerate(tables):
        page.insert_textbox((20, 60 + 220 * index, 560, 130 + 220 * index), PROSE, fontsize=11)
        table_page(rows, style, page, top=120 + 220 * index)
    return page


def tight_crop(page):
    image = picture_of(page)
    return image.crop(ImageOps.invert(image).getbbox())


FORMS = {
    "scan": picture_of,
    "skewed": lambda page: picture_of(page).rotate(
        1.3, Image.Resampling.BICUBIC, fillcolor="white"
    ),
    "text layer": lambda page: page,
}


@pytest.mark.parametrize("style", ["ruled", "open", "shaded", "borderless"])
@pytest.mark.parametrize("form", [*FORMS, "tight crop"])
def test_tables_are_found_with_every_cell_in_its_place(read, style, form):
    is_crop = form == "tight crop"
    source = (
        tight_crop(table_page(ORDER, style))
        if is_crop
        else FORMS[form](among_text(ORDER, style=style))
    )
    (table,) = read(source).tables
    assert table.grid == grid_of(ORDER)


def test_several_tables_stand_in_order_among_the_text(read):
    page = read(picture_of(among_text(ORDER, STAFF)))
    assert [block.kind for block in page.blocks] == ["paragraph", "table", "paragraph", "table"]
    assert [table.grid for table in page.tables] == [grid_of(ORDER), STAFF]


def test_merged_cells_hold_their_value_once(read):
    rows = [
        ["Code", "Item", "Amounts", None],
        *(row[:4] for row in ORDER[1:]),
        ["Total", None, None, "168.85"],
    ]
    source = among_text(rows)
    # Rub out the rule under the first quantity, and the second quantity.
    source.draw_rect((246, 158, 314, 178), color=None, fill=(1, 1, 1))
    (table,) = read(picture_of(source)).tables
    merged = {
        (c.text, c.row_span, c.column_span) for c in table.cells if c.row_span + c.column_span > 2
    }
    assert merged == {("Amounts", 1, 2), ("1", 2, 1), ("Total", 1, 3)}
    covered = [
        slot
        for c in table.cells
        for slot in product(
            range(c.row, c.row + c.row_span), range(c.column, c.column + c.column_span)
        )
    ]
    assert sorted(covered) == list(product(range(6), range(4)))


def test_a_line_that_crosses_a_rule_is_split(read):
    page = pymupdf.open().new_page(-1, 220, 120)
    rows = [[f"{7000 + 111 * (3 * row + column)}" for column in range(3)] for row in range(4)]
    for row, column in product(range(4), range(3)):
        left, top = 20 + 29 * column, 20 + 18 * row
        page.draw_rect((left, top, left + 29, top + 18), width=0.5)
        page.insert_text((left + 3.3, top + 13), rows[row][column], fontsize=10)
    assert read(picture_of(page, dpi=200)).tables[0].grid == rows


def test_an_empty_row_keeps_its_place(read):
    rows = [*STAFF[:2], ["", "", ""], STAFF[2]]
    assert read(picture_of(among_text(rows))).tables[0].grid == rows


def test_a_box_around_prose_is_no_table(read):
    page = pymupdf.open().new_page(-1, 400, 200)
    page.draw_rect((15, 15, 385, 185))
    page.insert_textbox((25, 25, 375, 180), f"{PROSE} {PROSE}", fontsize=11)
    assert read(picture_of(page)).tables == ()


def test_a_name_that_meets_the_next_column_s_number_keeps_to_its_cell(read):
    names = ["Ostley", "Harbin and Daughters Limited", "Pruett", "Vane", "Corder Tools", "Ilsley"]
    rows = [
        ["Supplier", "Account", "Town"],
        *([n, f"{70412 + 913 * i}", "Leeds"] for i, n in enumerate(names)),
    ]
    page = pymupdf.open().new_page(-1, 420, 200)
    xs = 30, 30 + pymupdf.get_text_length(names[1], fontsize=10), 280
    for number, row in enumerate(rows):
        for x, text in zip(xs, row, strict=True):
            page.insert_text((x, 40 + 15 * number), text, fontsize=10)
    assert read(page).tables[0].grid == rows


def test_an_amount_whose_last_digit_wraps_is_one_amount(read):
    rows = [
        ["Item", "Total"],
        ["Nails", "81,204,550.1|7"],
        ["Wire", "9.40"],
        ["Glue", "72,913,008.6|2"],
    ]
    (table,) = read(table_page(rows)).tables
    assert table.grid == [[text.replace("|", "") for text in row] for row in rows]


def test_a_pale_name_that_is_tiled_over_a_table_leaves_each_cell_right_or_marked(read):
    page = pymupdf.open().new_page(-1, 480, 260)
    for x, y in product(range(20, 440, 110), range(40, 260, 65)):
        turn = pymupdf.Point(x, y), pymupdf.Matrix(22)
        page.insert_text((x, y), "Keswick 2210", fontsize=10, color=(0.8,) * 3, morph=turn)
    table_page(ORDER, page=page, top=70)
    (table,) = read(picture_of(page)).tables
    wrong = [cell for cell in table.cells if cell.text != grid_of(ORDER)[cell.row][cell.column]]
    assert (table.rows, table.columns) == (5, 5)
    assert len(wrong) <= 2  # where it runs through their print
    assert all(cell.doubtful for cell in wrong)


def test_rows_above_the_first_title_of_a_ruled_grid_belong_to_it(read):
    rows = [
        ["Staff of the parent company at the end of the year", "14"],
        ["Staff of all its subsidiaries at the end of the year", "203"],
        ["Staff who were paid for some part of the year", "217"],
        ["By profession", None],
        ["Profession", "Staff"],
        *([name, str(count)] for name, count in (("Sales", 61), ("Design", 98), ("Office", 58))),
    ]
    page = pymupdf.open().new_page(-1, 595, 300)
    for number, (label, count) in enumerate(rows):
        top = 40 + 22 * number
        page.draw_rect((40, top, 550, top + 22), width=0.5)
        page.insert_text((46 if count else 260, top + 15), label, fontsize=10)
        if count:
            page.draw_line((300, top), (300, top + 22), width=0.5)
            page.insert_text((544 - 5.6 * len(count), top + 15), count, fontsize=10)
    (table,) = read(picture_of(page)).tables
    assert table.grid == grid_of(rows)


@pytest.mark.parametrize("style", ["open", "borderless"])
def test_spaces_that_line_up_are_no_gutter(read, style):
    rows = [["Sample", "Weight", "Code"]]
    rows += [[f"Jar {n}", f"{n}.{n}4 ± 0.{n}1", f"ISBN: 978-{n}04"] for n in range(2, 8)]
    (table,) = read(table_page(rows, style)).tables
    assert table.grid == rows
