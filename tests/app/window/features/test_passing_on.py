"""Pages that are dragged out as a PDF, and parts of them that are copied as a picture."""

import tempfile
from pathlib import Path

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageQt
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QMessageBox

from pagelift_app.window.features.export import drag_out
from pagelift_app.window.features.storage.storage_dialog import StorageDialog
from tests.app.window.features.test_pages import before, click, drag, texts
from tests.pages import scan, typed_pdf

LETTER = ("Dear Hollis, the keys", "are with the porter today")


@pytest.fixture
def dropped(monkeypatch, tmp_path_factory):
    """Collect the files that another program gets from a drag."""
    paths = []

    def drop(drag, actions):
        assert actions == Qt.DropAction.CopyAction
        paths.extend(Path(url.toLocalFile()) for url in drag.mimeData().urls())

    monkeypatch.setattr(drag_out, "_PATIENCE_SECONDS", 120)
    monkeypatch.setattr(QDrag, "exec", drop)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))
    return paths


def pull_out(user, index):
    drag(user, index, QPoint(600, 200))
    user.wait(lambda: not user.window.features.exporter.running)


def texts_in(path):
    with pymupdf.open(path) as document:
        return [page.get_text().strip() for page in document]


def test_a_page_is_dragged_out_alone_and_its_file_stays_until_it_is_forgotten(user, save, dropped):
    user.open(save(typed_pdf("One", "Two"), "file.pdf"))
    assert texts(user) == [["One", "Two"]]
    pull_out(user, 1)
    assert (dropped[0].name, texts_in(dropped[0])) == ("file (selected pages).pdf", ["Two"])
    user.press("Ctrl+W")
    user.restart()
    assert texts_in(dropped[0]) == ["Two"]
    user.choose("storage")
    dialog = user.dialog(StorageDialog)
    user.wait(dialog.list.topLevelItemCount)
    dialog.list.selectAll()
    user.click("Forget", dialog)
    user.click("Forget", user.dialog(QMessageBox))
    user.wait(lambda: not dropped[0].exists())


def test_blacking_out_deletes_a_file_that_was_dragged_before_a_restart(user, save, dropped):
    user.open(path := save(scan(LETTER, 200), "letter.png"))
    pull_out(user, 0)
    user.restart()
    user.open(path)
    assert dropped[0].exists()
    user.click_on_scan("Hollis,")
    user.press("Shift+F9")
    user.wait(lambda: not dropped[0].exists())


def test_nothing_that_is_blacked_out_stays_in_a_dragged_file(user, save, dropped, tmp_path):
    user.open(save(scan(LETTER, 200), "letter.png"))
    pull_out(user, 0)
    assert "Hollis" in texts_in(dropped[0])[0]
    user.click_on_scan("Hollis,")
    user.press("Shift+F9")
    user.wait(lambda: not dropped[0].exists())
    pull_out(user, 0)
    (text,) = texts_in(dropped[1])
    assert (dropped[1].name, "porter" in text, "Hollis" in text) == (
        "letter (redacted).pdf", True, False,
    )  # fmt: skip
    user.restart()
    user.open(tmp_path / "letter.png")
    assert dropped[1].exists()


@pytest.mark.parametrize("is_only_in_exports", [False, True])
def test_a_name_that_holds_a_blacked_out_word_is_not_passed_on(
    user, save, dropped, is_only_in_exports, tmp_path
):
    user.open(path := save(scan(LETTER, 200), "To_Hollis2.png"))
    if is_only_in_exports:
        user.choose("only_in_exports")
    user.click_on_scan("Hollis,")
    user.press("Shift+F9")
    user.restart()
    user.open(path)
    pull_out(user, 0)
    assert dropped[0].name == "Document (redacted).pdf"
    warnings = []
    user.window.services.notifier.warned.connect(lambda text, _: warnings.append(text))
    for name in ("porter.txt", "hollis.txt"):
        user.export("txt", tmp_path / name)
    assert [text.partition(";")[0] for text in warnings] == [
        "The name “hollis” may give away what is blacked out"
    ]


def test_pages_that_return_to_the_list_are_moved(user, save, monkeypatch):
    user.open(save(typed_pdf("One", "Two")))
    texts(user)
    viewport, place = user.window.page_list.viewport(), before(user, 0).toTuple()
    monkeypatch.setattr(
        QDrag, "exec", lambda drag, _: user.drop_data(drag.mimeData(), viewport, place)
    )
    click(user, 1)
    pull_out(user, 1)
    assert texts(user) == [["Two", "One"]]


def copied_picture(user):
    user.clipboard.clear()
    user.choose("copy_picture")
    user.wait(lambda: not user.clipboard.image().isNull())
    return ImageQt.fromqimage(user.clipboard.image()).convert("L")


def test_a_selection_is_copied_as_an_upright_picture_with_its_black_boxes(user, save, read):
    page = user.open(save(scan(LETTER, 200).transpose(Image.Transpose.ROTATE_90)))
    user.drag_on_scan("are", "today")
    assert read(copied_picture(user)).text == LETTER[1]
    box = user.box_of("Hollis,")
    user.click_on_scan("Hollis,")
    user.press("Shift+F9")
    user.wait(lambda: user.page().redactions)
    whole = copied_picture(user)
    assert whole.size == (page.width, page.height)
    assert np.asarray(whole.crop(tuple(box))).max() == 0
