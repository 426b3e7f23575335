"""Selecting, finding and looking."""

import numpy as np
from PySide6.QtGui import QColor, QImage, QPalette, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
)

from pagelift_resources import SAMPLE
from tests.pages import PROSE, html_page, picture_of, scan, scanned_pdf, typed_page


def test_dragging_on_the_scan_selects_words_in_both_panes(user, save):
    user.open(save(scan().rotate(180)))
    user.drag_on_scan("20417", "lazy")
    assert user.copy().split() == ["lazy", "dog.", "Invoice", "20417"]
    assert user.view.text.textCursor().selectedText().split() == user.copy().split()
    assert user.is_highlighted("Invoice")
    assert not user.is_highlighted("March.")


def test_selecting_in_the_text_highlights_the_scan_and_copies_exactly(user, save):
    user.open(save(scan()))
    pane = user.view.text
    ends = []
    for position in (len("The qu"), len("The quick brown")):
        cursor = QTextCursor(pane.document())
        cursor.setPosition(position)
        ends.append(pane.cursorRect(cursor).center())
    user.drag(pane.viewport(), *ends)
    assert [user.is_highlighted(word) for word in ("The", "quick", "brown", "fox")] == [
        False,
        True,
        True,
        False,
    ]
    assert user.copy() == "ick brown"


def test_a_wide_table_scrolls_with_its_amounts_whole_while_prose_wraps(user, save):
    amounts = [[f"{7 + row}{column},345,678.90" for column in range(9)] for row in range(3)]
    cells = ("".join(f"<td>{text}</td>" for text in row) for row in amounts)
    grid = "".join(f"<tr>{row}</tr>" for row in cells)
    css = "td {border: 1px solid black; padding: 4px} table {border-collapse: collapse}"
    user.open(save(html_page(f"<p>{PROSE}</p><table>{grid}</table>", (1000, 260), css)))
    pane = user.view.text
    prose, amount = (pane.document().find(text).block() for text in ("committee", amounts[1][1]))
    assert (amount.text(), amount.layout().lineCount()) == (amounts[1][1], 1)
    assert prose.layout().boundingRect().width() <= pane.viewport().width()
    assert pane.horizontalScrollBar().maximum() > 0


def test_markup_in_a_document_stays_text(user, save):
    user.open(save(typed_page(["<b>bold</b> &amp; <img src=x>"])))
    assert user.view.text.toPlainText() == "<b>bold</b> &amp; <img src=x>"


def test_finding_across_pages(user, save):
    user.open(save(scanned_pdf(scan(), scan(["Nothing here"]), scan(["A second invoice"]))))
    user.copy("Ctrl+Shift+C")
    user.press("Ctrl+F")
    find_bar = user.window.find_bar
    QTest.keyClicks(find_bar.field, "INVOICE")
    user.wait(lambda: find_bar.count.text() == "1 of 2")
    user.press("Return")
    assert (user.view.open_page.position, user.view.text.textCursor().selectedText()) == (
        3,
        "invoice",
    )
    user.press("F3")
    assert user.view.open_page.position == 1
    QTest.keyClicks(find_bar.field, "x")
    user.wait(lambda: find_bar.count.text() == "Not found")
    user.press("Esc")
    assert find_bar.isHidden()


def test_boxes_are_quiet_until_the_pointer_a_tool_or_the_user_calls_for_them(user, save):
    def boxed():
        colours = [user.colour_at(word) for word in ("quick", "Please")]
        return [blue > red for red, _, blue in colours]

    user.open(save(scan()))
    user.wait(lambda: user.view.scan.has_picture)
    user.point_at((3, 3))
    assert boxed() == [False, False]
    user.point_at("lazy")
    assert boxed() == [True, False]
    user.press("Shift+F7")
    assert boxed() == [True, True]
    user.press("F4")
    assert boxed() == [True, False]
    user.press("Ctrl+B")
    assert boxed() == [True, True]


def test_a_zoomed_pdf_is_drawn_sharp(user, save):
    def blur():
        image = (
            user.view.scan.viewport()
            .grab()
            .toImage()
            .convertToFormat(QImage.Format.Format_Grayscale8)
        )
        values = np.array(image.constBits())
        return ((values > 60) & (values < 190)).sum() / max(1, (values <= 60).sum())

    user.open(save(typed_page()))
    before = user.view.scan.zoom
    for _ in range(11):
        user.press("Ctrl+=")
    box = user.page().words[1].box
    user.view.scan.centerOn(box.x, box.y)
    assert user.view.scan.zoom > 10 * before
    enlarged = blur()  # the new drawing cannot arrive before the event loop runs
    user.wait(lambda: 0 < blur() < 0.7 * enlarged)


def test_choices_and_geometry_are_remembered(user, save):
    path = save(picture_of(html_page(PROSE)))
    user.open(path)
    assert user.copy() == PROSE
    user.window.commands.keep_line_breaks.trigger()
    user.window.resize(700, 500)
    user.window.close()
    user.start()
    assert (user.window.width(), user.window.height()) == (700, 500)
    assert user.open(path).lines[0].text == user.copy().splitlines()[0]


def test_icons_follow_a_change_to_dark(user):
    def lightness():
        image = user.window.commands.open.icon().pixmap(20).toImage()
        colours = (image.pixelColor(x, y) for x in range(20) for y in range(20))
        return max(colours, key=QColor.alpha).lightness()

    light = QApplication.palette()
    assert lightness() < 100
    QApplication.setPalette(QPalette(QColor("#303030")))
    try:
        user.wait(lambda: lightness() > 200)
    finally:
        QApplication.setPalette(light)


def test_every_control_has_a_name_for_screen_readers(user):
    user.open(SAMPLE)
    user.press("Ctrl+F")
    for kind in (QAbstractButton, QAbstractScrollArea, QComboBox, QLineEdit):
        for control in user.window.findChildren(kind):
            is_part_of_another = isinstance(control.parent(), QLineEdit)
            if control.isVisible() and not is_part_of_another:
                assert control.accessibleName() or control.text(), control
