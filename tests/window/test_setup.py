"""Settings, languages, help, capture, and the second launch."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QMessageBox,
    QTreeWidget,
    QTreeWidgetItemIterator,
)

from pagelift._log import start_log
from pagelift_app.window.instance import Instance
from pagelift_app.window.language import chosen_language, install_language
from pagelift_app.window.opening.capture import Shade
from pagelift_app.window.setup.settings_dialog import SettingsDialog
from tests.faults import engines_of
from tests.pages import LINES, WORDS, encoded, scan, words_of


def test_settings_take_effect_and_are_remembered(user, save):
    user.press("Ctrl+,")
    dialog = user.dialog(SettingsDialog)
    dialog.quality.setCurrentIndex(dialog.quality.findData("fast"))
    dialog.backend.setCurrentIndex(dialog.backend.findData("cpu"))
    user.wait(lambda: dialog.reason.text() == "Using the processor, as chosen")
    dialog.reject()
    user.restart()
    assert user.window.workspace.method.quality == "fast"
    assert words_of(user.open(save(scan()))) == WORDS
    user.wait(lambda: user.window.status.backend.text() == "Using the processor, as chosen")


@pytest.mark.parametrize(
    ("setting", "system", "expected"),
    [("", "zh_CN", "zh_CN"), ("", "de_DE", "en"), ("en", "zh_CN", "en"), ("junk", "en_GB", "en")],
)
def test_the_language_follows_the_system_unless_one_is_chosen(setting, system, expected):
    assert chosen_language(setting, QLocale(system)) == expected


def test_the_window_in_chinese(user, save):
    translators = install_language(QApplication.instance(), "zh_CN")
    try:
        user.restart()
        user.drop(save(b"", "a.pdf"))
        user.wait(lambda: user.window.notices.text == "a.pdf 是空文件；请重新扫描或复制。")
        assert (len(translators), user.window.commands.open.iconText()) == (2, "打开")
    finally:
        for translator in translators:
            QApplication.removeTranslator(translator)


def test_the_sheet_of_shortcuts_lists_the_public_keys(user):
    user.press("F1")
    dialog = user.dialog(QDialog)
    keys = {row.value().text(1) for row in QTreeWidgetItemIterator(dialog.findChild(QTreeWidget))}
    assert keys >= {"Ctrl+O", "Ctrl+V", "Ctrl+Shift+C", "Ctrl+E", "F8", "Shift+F8", "Ctrl+Shift+Z"}
    dialog.reject()


def test_diagnostics_tell_of_a_killed_engine_but_not_of_the_document(user, save):
    start_log()
    user.open(save(scan(["Warming up"])))
    engines_of(os.getpid())[-1].kill()
    assert words_of(user.open(save(scan(), "salaries.png"))) == WORDS
    user.choose("diagnostics")
    user.wait(user.clipboard.text)
    assert "pagelift_engine ended with status" in user.clipboard.text()
    assert not any(secret in user.clipboard.text() for secret in ("salaries", "Invoice", "20417"))


def test_a_captured_region_of_a_scaled_screen_reaches_the_clipboard(user):
    screen = QPixmap()
    screen.loadFromData(encoded(scan(dpi=144)))
    shade = Shade(QApplication.primaryScreen(), screen)
    shade.resize(screen.size() / 2)
    shade.finished.connect(user.window.capture.taken)
    user.drag(shade, QPoint(10, 41), QPoint(300, 63))
    user.wait(user.clipboard.text)
    assert user.clipboard.text() == LINES[1]


def test_on_wayland_capture_explains_and_offers_paste(user, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    user.clipboard.setImage(QImage.fromData(encoded(scan())))
    user.press("Ctrl+Shift+X")
    user.click("Paste", user.dialog(QMessageBox))
    assert words_of(user.page()) == WORDS


def test_a_second_launch_hands_its_files_to_the_first(user, save, tmp_path):
    first = Instance()
    assert first.claim([])
    first.asked_to_open.connect(user.window.come_forward)
    save(scan(), "发票.png")
    try:
        with subprocess.Popen(
            [sys.executable, "-m", "pagelift_app", "发票.png"], cwd=tmp_path
        ) as second:
            user.wait(lambda: second.poll() is not None)
        assert (second.returncode, words_of(user.page())) == (0, WORDS)
        if sys.platform != "win32":
            assert stat.S_IMODE(Path(first.address).stat().st_mode) & 0o077 == 0
    finally:
        first.release()
