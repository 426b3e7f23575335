"""Finding doubtful words and typing over them."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from pagelift._core.document.packed import pack
from pagelift._core.edits.boxes import delete
from pagelift._core.edits.lines import rewrite_lines
from pagelift._core.lexicon.personal_words import load_personal_words
from pagelift_app.window.features.setup.word_list_dialog import WordListDialog
from pagelift_resources import SAMPLE
from tests.pages import LINES, WORDS, scan, scanned_pdf, typed_pdf


def doubt(user, number, **alternatives):
    """Make just these words doubtful, whatever this machine's precision made of the page."""
    open_page = user.view.open_page.document.pages[number - 1]
    user.wait(lambda: open_page.page)

    def doubted(_, line):
        words = (
            replace(w, doubtful=w.text in alternatives, alternatives=alternatives.get(w.text, ()))
            for w in line.words
        )
        return [replace(line, words=tuple(words))]

    page = replace(rewrite_lines(open_page.page, doubted), corrected=False)
    user.window.workspace.put({open_page: replace(open_page.record, page=pack(page))})


@pytest.fixture
def editor(user):
    return user.window.features.review_tools.proofreader.editor


@pytest.fixture
def letter(user, save):
    user.open(save(scanned_pdf(scan(), scan(["A second invoice"]))))
    doubt(user, 1, quick=("quack", "quirk"), bank=())
    doubt(user, 2, second=())


def test_no_suggestion_looks_like_the_reading_or_like_another(user, editor, save):
    user.open(save(typed_pdf("The tenant's key")))
    doubt(user, 1, **{"tenant's": ("tenant’s", "tenant’z", "tenant'z", "tenants")})
    user.press("F8")
    offered = [button.text() for button in editor.findChildren(QPushButton) if button.isVisible()]
    assert [text for text in offered if text.startswith("tenant")] == ["tenant’z", "tenants"]


@pytest.mark.usefixtures("letter")
def test_f8_walks_the_document_and_enter_accepts(user, editor, tmp_path):
    assert user.window.commands.next_doubt.iconText() == "Next Doubtful Word (2)"
    user.press("F8")
    assert editor.field.selectedText() == "quick"
    user.wait(lambda: user.darkest(editor.magnifier) < 100)
    user.type("slow")
    user.press("Return")
    assert editor.field.selectedText() == "bank"
    user.press("Return")
    assert (user.view.open_page.position, editor.field.selectedText()) == (2, "second")
    user.type("2nd")
    user.press("Return")
    assert editor.isHidden()
    assert user.window.status.currentMessage() == "No doubtful words are left in this document."
    text = user.export("txt", tmp_path / "out.txt").read_text()
    assert text.split() == ["The", "slow", *WORDS[2:], "A", "2nd", "invoice"]


def test_a_word_is_corrected_everywhere_and_added_to_the_word_list(user, editor, save):
    user.open(save(scanned_pdf(scan(["Dear Smyth, hello"]), scan(["From Smyth with thanks"]))))
    doubt(user, 1, **{"Smyth,": ()})
    doubt(user, 2, Smyth=(), thanks=())
    pages = user.view.open_page.document.pages
    user.press("F8")
    assert user.button("Accept Everywhere")
    user.type("Smith,")
    user.click("Correct Everywhere")
    user.wait(lambda: editor.isVisible() and editor.field.text() == "thanks")
    assert [page.page.text for page in pages] == ["Dear Smith, hello", "From Smith with thanks"]
    user.press("Shift+Return")
    assert (load_personal_words(), pages[1].result.doubts) == ({"thanks"}, 0)
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert [page.result.doubts for page in pages] == [1, 2]

    user.choose("word_list")
    dialog = user.dialog(WordListDialog)
    assert dialog.words.toPlainText() == "thanks"
    dialog.words.clear()
    user.click("Save", dialog)
    assert load_personal_words() == set()


@pytest.mark.usefixtures("letter")
def test_skipping_going_back_and_leaving_change_nothing(user, editor):
    for key, expected in [
        ("F8", "quick"),
        ("F8", "bank"),
        ("Shift+F8", "quick"),
        ("Shift+F8", "second"),
    ]:
        user.press(key)
        assert editor.field.selectedText() == expected
    user.type("junk")
    user.press("Esc")
    assert editor.isHidden()
    assert user.copy() == "A second invoice"
    assert not user.window.commands.undo.isEnabled()


@pytest.mark.usefixtures("letter")
def test_other_readings_are_offered_and_undo_goes_back_to_the_page(user, editor):
    user.press("F8")
    user.press("Down")
    assert editor.field.text() == "quack"
    user.click("quirk")
    user.press("F8")
    assert user.view.open_page.position == 2
    assert user.copy("Ctrl+Shift+C").startswith("The quirk brown")
    user.press("Ctrl+Z")
    assert (user.view.open_page.position, user.page().words[1].text) == (1, "quick")
    user.press("Ctrl+Shift+Z")
    assert user.page().words[1].text == "quirk"


@pytest.mark.usefixtures("letter")
def test_doubts_are_marked_until_the_page_is_checked(user, editor):
    def is_underlined():
        marks = user.view.text.extraSelections()
        looks = {mark.cursor.selectedText(): mark.format.underlineStyle().name for mark in marks}
        return looks.get("quick") == "WaveUnderline"

    red, _, blue = user.colour_at("quick")
    assert (red > blue, is_underlined()) == (True, True)
    user.press("Ctrl+K")
    assert (user.view.open_page.result.doubts, is_underlined()) == (0, False)
    user.press("F8")
    assert editor.field.text() == "second"


def test_unread_ink_is_a_stop_with_a_suggestion(user, save, editor):
    user.open(save(scan()))
    doubt(user, 1)
    page, open_page = user.page(), user.view.open_page
    lacking = replace(delete(page, {1}), unread=(page.lines[1].box,))
    user.window.workspace.put({open_page: replace(open_page.record, page=pack(lacking))})
    user.press("F8")
    assert (editor.isVisible(), editor.field.text()) == (True, "")
    user.wait(lambda: user.button(LINES[1]))
    user.click(LINES[1])
    assert (user.copy().split(), user.page().unread) == (WORDS, ())


def test_a_word_a_line_and_a_selection_are_edited_in_place(user, save, editor):
    user.open(save(scan()))
    user.double_click(user.view.scan.viewport(), user.place_of("fox"))
    composed = QInputMethodEvent()
    composed.setCommitString("狐狸")
    QApplication.sendEvent(editor.field, composed)
    user.press("Return")
    user.double_click(user.view.text.viewport(), user.view.text.rect_of(range(1, 2)).center())
    user.type("slow")
    user.press("Return")
    user.click_on_scan("20417")
    user.press("Shift+F2")
    assert editor.field.selectedText() == LINES[1]
    user.type("Paid.")
    user.press("Return")
    user.drag_on_scan("full", "amount")
    user.type("rest")
    user.click_on_scan((5, 5))  # going elsewhere keeps what was typed
    assert " ".join(user.copy().split()) == (
        "The slow brown 狐狸 jumps over the lazy dog. Paid. Please pay the rest by bank transfer."
    )


def test_cells_are_edited_in_the_grid(user, tmp_path):
    user.open(SAMPLE)
    user.view.tabs.setCurrentWidget(user.view.tables)
    grid, last = user.view.tables.grid, user.page().tables[0].rows - 1
    for row, column, text in [(1, 0, "00999"), (last, 3, "1.00")]:
        place = grid.visualItemRect(grid.item(row, column)).center()
        user.drag(grid.viewport(), place, place)
        user.type(text)
        user.press("Return")
        user.wait(lambda: text in user.page().text)  # noqa: B023
    assert (grid.currentRow(), grid.currentColumn()) == (last, 3)
    rows = user.export("csv", tmp_path / "out.csv").read_text().splitlines()
    assert (rows[1][:6], rows[-1][-5:]) == ("00999,", ",1.00")


def test_replacing_one_and_all_across_pages(user, save):
    user.open(save(scanned_pdf(scan(), scan(["Then the end"]))))
    original = user.copy("Ctrl+Shift+C")
    user.press("Ctrl+H")
    find_bar = user.window.find_bar
    user.type("the")
    QTest.keyClicks(find_bar.replacement, "a")
    user.click("Whole words")
    user.wait(lambda: find_bar.count.text() == "1 of 4")
    user.click("Replace")
    assert (user.page().text[:7], find_bar.count.text()) == ("a quick", "1 of 3")
    user.click("Replace All")
    user.wait(lambda: find_bar.count.text() == "Not found")
    user.press("Esc")
    assert user.copy("Ctrl+Shift+C").endswith("Then a end")
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.copy("Ctrl+Shift+C") == original


@pytest.mark.parametrize("key", ["F5", "Ctrl+R"])
def test_reading_again_asks_before_it_replaces_corrections(user, save, key):
    user.open(save(scan()))
    user.retype("fox", "cat")
    corrected = user.page()
    user.press(key)
    user.click("Cancel", user.dialog(QMessageBox))
    assert user.page() == corrected
    user.press(key)
    user.click("Read Again", user.dialog(QMessageBox))
    assert not user.page().corrected
    user.press("Ctrl+Z")
    assert user.page() == corrected


def test_a_correction_calls_off_a_reading_that_would_discard_it(user, save):
    user.open(save(scan()))
    box = user.place_of("fox")
    user.press("F5")
    user.double_click(user.view.scan.viewport(), box)
    user.type("cat")
    QTest.keyClick(QApplication.focusWidget(), "\r")
    user.open(save(scan(["Another file"])))
    assert "cat" in user.window.workspace.documents[0].pages[0].page.text


@pytest.mark.parametrize("key", ["F8", "Ctrl+K", "Ctrl+Return", "Ctrl+=", "PgDown"])
def test_a_command_keeps_what_is_being_typed_in_a_cell(user, key):
    user.open(SAMPLE)
    doubt(user, 1, scan=(), WelcomeView=())
    user.click_on_scan("00417")
    user.view.tables.edit_current()
    user.type("777")
    user.press(key)
    user.press("Return")
    assert "777" in user.page().tables[0].grid[1] + user.page().tables[0].grid[2]


def test_redo_while_typing_keeps_the_typing(user, save):
    user.open(save(scan()))
    user.retype("fox", "cat")
    user.press("Ctrl+Z")
    user.double_click(user.view.scan.viewport(), user.place_of("lazy"))
    user.type("idle")
    user.press("Ctrl+Shift+Z")
    assert "fox jumps over the idle" in user.page().text


@pytest.mark.parametrize("pane", ["scan", "text"])
def test_an_input_method_types_over_the_selection(user, save, pane):
    user.open(save(scan()))
    user.click_on_scan("fox")
    composed, widget = QInputMethodEvent(), getattr(user.view, pane)
    composed.setCommitString("狐狸")
    widget.setFocus()
    assert widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    QApplication.sendEvent(widget, composed)
    user.press("Return")
    assert "brown 狐狸 jumps" in user.page().text


@pytest.mark.parametrize("close", ["close", "force_close"])
def test_closing_the_window_keeps_what_is_being_typed(user, save, close):
    user.open(path := save(scan()))
    user.double_click(user.view.scan.viewport(), user.place_of("fox"))
    user.type("cat")
    getattr(user.window, close)()
    user.start()
    assert "brown cat" in user.open(path).text
