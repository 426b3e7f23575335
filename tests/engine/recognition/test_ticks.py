import pymupdf

from tests.drawing import blank_page, both_ways, rows, source, write
from tests.pages import table_page


def draw_box(page, x, y, mark="", side=10):
    page.draw_rect((x, y - side + 1, x + side, y + 1), width=0.7)
    if mark == "cross":
        page.draw_line((x + 2, y - side + 3), (x + side - 2, y - 1))
        page.draw_line((x + 2, y - 1), (x + side - 2, y - side + 3))
    elif mark == "tick":
        draw_tick(page, x + 2, y - 1, 1.3 * side)


def draw_tick(page, x, y, size=8):
    corners = [(x, y - 0.35 * size), (x + 0.25 * size, y), (x + 0.9 * size, y - size)]
    page.draw_polyline(corners, width=1.1, closePath=False)


@both_ways
def test_drawn_boxes_are_read_with_their_labels(read, is_scan):
    page = blank_page()
    for index, (mark, label) in enumerate([("tick", "Rail"), ("", "Ferry"), ("cross", "Hotel")]):
        draw_box(page, 30, 40 + 24 * index, mark)
        write(page, 48, 40 + 24 * index, f"{label} costs were paid", "tiro")
    end = write(page, 30, 130, "DO YOU HOLD 800 BONDS?", "hebo")
    for x, mark, label in [(end + 10, "", "Yes"), (end + 60, "cross", "No")]:
        draw_box(page, x, 130, mark, side=9)
        write(page, x + 13, 130, label)
    assert rows(read(source(page, is_scan, 1.2))) == [
        "☒ Rail costs were paid",
        "☐ Ferry costs were paid",
        "☒ Hotel costs were paid",
        "DO YOU HOLD 800 BONDS? ☐ Yes ☒ No",
    ]


def test_form_fields_show_their_state(read):
    page = blank_page()
    for index, (label, is_on) in enumerate([("Send a copy", True), ("Keep it", False)]):
        field = pymupdf.Widget()
        field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_CHECKBOX, label
        field.rect = pymupdf.Rect(30, 30 + 24 * index, 42, 42 + 24 * index)
        field.field_value, field.border_color, field.border_width = is_on, (0, 0, 0), 1
        page.add_widget(field)
        write(page, 50, 40 + 24 * index, label)
    assert rows(read(page)) == ["☒ Send a copy", "☐ Keep it"]


@both_ways
def test_signs_stay_in_their_cells_and_a_pen_tick_is_no_part_of_an_amount(read, is_scan):
    grid = [["Item", "Fee", "Sent", "Paid"], ["Lamp", "41.20", "", ""], ["Desk", "7.95", "", ""]]
    page = table_page([*grid, ["Sofa", "310.00", "", ""]])
    draw_tick(page, 116, 55)
    draw_tick(page, 275, 55)
    write(page, 275, 74, "7", "zadb")
    write(page, 275, 94, "3", "zadb")
    for index, mark in enumerate(["", "cross", ""]):
        draw_box(page, 345, 54 + 20 * index, mark, side=9)
    (table,) = read(source(page, is_scan)).tables
    assert table.grid[1:] == [
        ["Lamp", "41.20", "✓", "☐"],
        ["Desk", "7.95", "✗", "☒"],
        ["Sofa", "310.00", "✓", "☐"],
    ]


def test_square_ideographs_and_boxed_digits_are_not_tick_boxes(read):
    page = blank_page()
    write(page, 30, 40, "中国人口回到出口区，日期见图。", "china-s", 14)
    draw_box(page, 30, 80, side=14)
    write(page, 34, 78, "7")
    write(page, 52, 78, "Sign on the back of the form")
    text = read(source(page, True)).text
    assert "人口回到出口区" in text
    assert not {"☐", "☒"} & set(text)
