"""What makes the window calm and plain to use."""

from collections import Counter

import pytest
from PySide6.QtCore import QObject, QPoint, Qt, QUrl, Slot
from PySide6.QtGui import QAction, QDesktopServices, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QToolBar, QToolButton

from pagelift_app.window.features.export.export_dialog import ExportDialog
from pagelift_app.window.features.setup.manual import Manual
from pagelift_app.window.features.setup.settings_dialog import SettingsDialog
from pagelift_app.window.widgets.colour_scheme import use_colour_scheme
from tests.app.window.user import LEFT, NO_KEYS
from tests.pages import scan, table_page, typed_pdf


class Desktop(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url)


@pytest.fixture
def desktop():
    QDesktopServices.setUrlHandler("file", handler := Desktop(), "open")
    yield handler
    QDesktopServices.unsetUrlHandler("file")


def test_an_export_is_a_job_that_is_remembered_and_ends_at_its_file(user, save, tmp_path, desktop):
    user.open(save(scan()))
    for name, button, result in (("a.docx", "Open", "a.docx"), ("b.docx", "Show in Folder", "")):
        user.press("Ctrl+E")
        dialog = user.dialog(ExportDialog)
        if name == "a.docx":
            user.click("Word", dialog)
        assert (user.button("Word", dialog).isChecked(), dialog.kind) == (True, "docx")
        assert dialog.original_look.isVisible()
        dialog.accept()
        user.answer(QFileDialog, tmp_path / name)
        user.click(button, user.window.export_banner)
        assert desktop.opened[-1] == QUrl.fromLocalFile(str(tmp_path / result))
        assert user.window.export_banner.isHidden()


def test_documents_fold(user, save):
    user.open(save(typed_pdf("One", "Two")))
    user.open(save(typed_pdf("Other")))
    page_list, (first, second) = user.window.page_list, user.window.workspace.documents
    unfolded = page_list.rect_of(second).top()
    QTest.mouseClick(
        page_list.viewport(), LEFT, NO_KEYS, QPoint(10, page_list.rect_of(first).center().y())
    )
    QApplication.processEvents()
    assert page_list.rect_of(second).top() == page_list.rect_of(first).bottom() + 1
    user.press("PgUp")
    QApplication.processEvents()
    assert (user.page().text, page_list.rect_of(second).top()) == ("Two", unfolded)
    page_list.setFocus()
    user.press("Left")
    assert page_list.is_folded(first)
    user.press("Right")
    assert not page_list.is_folded(first)


def test_a_document_closes_from_a_list_that_is_scrolled(user, save):
    user.open(save(typed_pdf("Other")))
    user.open(save(typed_pdf(*"abcdefghij")))
    user.window.page_list.scrollToBottom()
    user.press("Ctrl+W")
    assert (user.window.page_list.count(), user.page().text) == (2, "Other")


def test_an_error_stays_with_its_document_and_none_pile_up(user, save, tmp_path):
    warnings = user.window.warnings
    for name in ("a.pdf", "b.pdf"):
        user.drop(save(b"", name))
        user.wait(lambda name=name: warnings.text == f"{name} is empty; scan or copy it again.")
    user.open(first := save(typed_pdf("One")))
    assert warnings.text == ""
    user.press("Ctrl+Shift+S")
    user.answer(QFileDialog, tmp_path / "copy.pagelift")
    user.wait(lambda: user.window.export_banner.text)
    first.write_bytes(typed_pdf("Changed").tobytes())
    user.press("Ctrl+=")
    user.wait(lambda: "was replaced" in warnings.text)
    user.open(save(typed_pdf("Two")))
    assert warnings.text == ""
    user.press("PgUp")
    assert "was replaced" in warnings.text
    user.press("Ctrl+W")
    assert warnings.text == ""


@pytest.mark.parametrize("mode", ["F4", "Shift+F7", "F7", "F9"])
def test_tools_have_labels(user, save, mode):
    user.open(save(typed_pdf("One")))
    user.press(mode)
    bars = [bar for bar in user.window.findChildren(QToolBar) if bar is not user.view.bar]
    buttons = [b for bar in bars for b in bar.findChildren(QToolButton) if b.defaultAction()]
    styles = {button.toolButtonStyle() for button in buttons if button.isVisible()}
    assert styles == {Qt.ToolButtonStyle.ToolButtonTextBesideIcon}


@pytest.mark.parametrize("width", [940, 1170])  # as it opens on screens of 1024 and 1280
def test_a_narrow_window_hides_labels_and_no_tool(user, save, width):
    def list_styles():
        QTest.qWait(50)
        bars = [bar for bar in user.window.findChildren(QToolBar) if bar.isVisible()]
        widgets = [bar.widgetForAction(action) for bar in bars for action in bar.actions()]
        buttons = [widget for widget in widgets if isinstance(widget, QToolButton)]
        assert [button.text() for button in buttons if not button.isVisible()] == []
        return [button.toolButtonStyle() for button in buttons]

    user.open(save(typed_pdf("One")))
    roomy = list_styles()
    user.window.resize(width, 660)
    assert list_styles()[0] == Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    user.window.resize(1280, 720)
    assert list_styles() == roomy


def test_the_pane_with_the_focus_shows_it(user, save):
    user.open(save(typed_pdf("One")))
    panes = [user.window.page_list, user.view.scan, user.view.text]
    for focused in panes:
        user.focus()
        focused.setFocus()
        edges = [pane.grab().toImage().pixelColor(0, pane.height() - 30) for pane in panes]
        assert [c.blue() - c.red() > 50 for c in edges] == [pane is focused for pane in panes]


def test_dark_can_be_chosen_and_given_up(user):
    def is_dark():
        QApplication.processEvents()
        return user.window.welcome.grab().toImage().pixelColor(60, 60).lightness() < 100

    user.press("Ctrl+,")
    dialog = user.dialog(SettingsDialog)
    try:
        dialog.scheme.setCurrentText("Dark")
        assert is_dark()
        assert user.window.services.preferences.text("colour-scheme", "") == "dark"
        dialog.scheme.setCurrentIndex(0)
        assert not is_dark()
    finally:
        use_colour_scheme("")


def test_in_the_dark_an_empty_check_box_and_the_chosen_export_show(user, save):
    user.open(save(typed_pdf("One")))
    use_colour_scheme("dark")
    try:
        user.press("Ctrl+E")
        dialog = user.dialog(ExportDialog)
        user.click("Word", dialog)
        QApplication.processEvents()
        image = dialog.grab().toImage()
        box = next(b for b in dialog.findChildren(QCheckBox) if b.isVisible() and not b.isChecked())
        edge = box.mapTo(dialog, QPoint(0, box.height() // 2))
        assert max(image.pixelColor(edge + QPoint(x, 0)).lightness() for x in range(4)) > 100
        for label, is_chosen in ("Word", True), ("Excel", False):
            colour = image.pixelColor(user.button(label, dialog).mapTo(dialog, QPoint(1, 30)))
            assert (colour.blue() - colour.red() > 100) == is_chosen
    finally:
        use_colour_scheme("")


def test_long_details_wrap_so_that_the_last_amounts_show(user, save):
    details = "Standing order to Union Water"
    user.open(save(table_page([["No", "Details", "Sum"], ["1", details, "4.50"]] * 2)))
    user.view.tabs.setCurrentWidget(user.view.tables)
    grid = user.view.tables.grid
    grid.setFixedWidth(grid.horizontalHeader().length())
    user.view.tables.show_page(user.page(), keeps_place=False)
    QApplication.processEvents()
    assert grid.horizontalHeader().length() <= grid.viewport().width()


def test_help_opens_the_manual_and_its_links_lead_on(user):
    user.press("F1")
    manual = user.window.findChild(Manual)
    assert manual.isVisible()
    assert manual.text.toPlainText().startswith("Guide")
    manual.follow(QUrl("window.md#what-is-stored"))
    assert manual.contents.currentItem().text() == "The window"
    assert manual.text.verticalScrollBar().value() > 0
    manual.close()


@pytest.mark.parametrize("width", [600, 1100])
def test_the_manual_fits_its_pictures_to_its_width(user, qtbot, width):
    user.press("F1")
    manual = user.window.findChild(Manual)
    manual.resize(width, 600)
    document, room = manual.text.document(), manual.text.viewport()

    def widest_picture_fills_the_page():
        picture = document.resource(QTextDocument.ImageResource, QUrl("pictures/copy.png"))
        assert 0.85 * room.width() < picture.deviceIndependentSize().width() < room.width()
        assert manual.text.horizontalScrollBar().maximum() == 0

    qtbot.waitUntil(widest_picture_fills_the_page)
    manual.close()


def test_no_two_commands_share_a_key_but_those_of_different_tools(user):
    actions = user.window.commands.findChildren(QAction)
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert {key for key, count in keys.items() if count > 1} == {"Ctrl+J", "Ctrl+Shift+J"}
