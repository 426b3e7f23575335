from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from tests.pages import table_page, typed_page


def put_caret_after(user, text):
    pane = user.view.text
    pane.setFocus()
    cursor = pane.document().find(text)
    cursor.clearSelection()
    pane.setTextCursor(cursor)


def said(user):
    user.view.text.finish_typing()
    return user.page().text


def test_the_text_pane_is_an_editor_and_the_boxes_follow(user, save):
    path = save(typed_page(["The fox naps. Dogs bark."]))
    user.open(path)
    boxes = [word.box for word in user.page().words]
    put_caret_after(user, "The")
    user.type("re a")
    user.wait(lambda: user.page().text == "There a fox naps. Dogs bark.")  # it saves itself
    user.press("Backspace")
    user.press("Backspace")
    assert said(user) == "There fox naps. Dogs bark."

    put_caret_after(user, "naps.")
    user.press("Return")
    assert said(user) == "There fox naps.\n\nDogs bark."
    put_caret_after(user, "naps.")
    user.press("Del")
    assert said(user) == "There fox naps. Dogs bark."
    assert [word.box for word in user.page().words] == boxes
    for _ in range(3):
        user.press("Ctrl+Z")
    assert user.view.text.toPlainText() == "The fox naps. Dogs bark."

    put_caret_after(user, "fox ")
    user.press("Ctrl+Shift+Right")
    user.press("Ctrl+X")
    assert user.clipboard.text() == "naps"
    user.clipboard.setText("<b>sleeps</b>\x07")
    user.press("Ctrl+V")
    for event in (QInputMethodEvent("ming", []), QInputMethodEvent()):
        event.setCommitString("" if event.preeditString() else "名")
        QApplication.sendEvent(user.view.text, event)
    user.restart()
    assert user.open(path).text == "The fox <b>sleeps</b>名. Dogs bark."


def test_typing_over_everything_empties_a_table_and_keeps_it(user, save):
    page = table_page([["Item", "Price"], ["Tea", "2.50"], ["Milk", "1.20"]], top=60)
    page.insert_text((20, 20), "Our prices")
    user.open(save(page))
    put_caret_after(user, "Tea")
    user.type("pot")
    assert "Teapot\t2.50" in said(user)
    user.view.text.moveCursor(QTextCursor.MoveOperation.Start)
    user.press("Ctrl+Shift+End")
    user.type("Gone")
    assert said(user).strip() == "Gone"
    assert user.page().tables[0].rows == 3
    user.press("Ctrl+Z")
    assert "Teapot" in user.page().text


def test_no_letter_of_what_is_typed_ends_up_under_a_black_box(user, save):
    user.open(save(typed_page(["The fox naps"])))
    user.click_on_scan("fox")
    user.press("Shift+F9")
    put_caret_after(user, "The")
    user.type("n")
    user.press("Del")
    user.press("Del")  # the word is now joined to the black box
    user.type("secret")
    assert said(user) == "███ naps"
