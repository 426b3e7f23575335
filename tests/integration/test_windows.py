"""A user's round, short enough to be run under Wine after every change."""

import shutil
import sys

from pagelift._core.models import installed
from tests.app.cli.conftest import pagelift
from tests.app.window.conftest import user
from tests.pages import WORDS, html_page, picture_of, scan, words_of

__all__ = ["pagelift", "user"]


def test_a_pattern_is_read_and_messages_name_files_in_any_script(pagelift, save, tmp_path):
    save(scan(), "发票 1.png")
    save(b"", "空.png")
    done = pagelift("read", "*.png", "-o", "结果")
    assert (done.returncode, "空.png is empty" in done.stderr) == (1, True)
    assert (tmp_path / "结果" / "发票 1.txt").read_text("utf-8").split() == WORDS


def test_a_dropped_scan_is_read_in_the_window(user, save):
    assert words_of(user.open(save(scan(), "发票.png"))) == WORDS


def test_a_language_loads_from_a_folder_with_any_name(
    pagelift, home, language_files, save, tmp_path, monkeypatch
):
    # Only Linux allows a byte that is no UTF-8, as a name from an old disk may have.
    folder = tmp_path / ("Müller 王芳" + "\udcfc" * (sys.platform == "linux"))
    shutil.copytree(home / "models", folder / "models")
    monkeypatch.setenv("PAGELIFT_HOME", str(folder))
    installed.take_from(language_files)
    text = "Договор аренды заключён между сторонами"
    picture = picture_of(html_page(text, css="* {font-family: sans-serif}"), 200)
    done = pagelift("read", save(picture), "--language", "ru")
    assert (done.returncode, done.stdout.strip()) == (0, text)
