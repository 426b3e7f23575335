"""A user's round, short enough to be run under Wine after every change."""

from tests.app.cli.conftest import pagelift
from tests.app.window.conftest import user
from tests.pages import WORDS, scan, words_of

__all__ = ["pagelift", "user"]


def test_a_pattern_is_read_and_messages_name_files_in_any_script(pagelift, save, tmp_path):
    save(scan(), "发票 1.png")
    save(b"", "空.png")
    done = pagelift("read", "*.png", "-o", "结果")
    assert (done.returncode, "空.png is empty" in done.stderr) == (1, True)
    assert (tmp_path / "结果" / "发票 1.txt").read_text("utf-8").split() == WORDS


def test_a_dropped_scan_is_read_in_the_window(user, save):
    assert words_of(user.open(save(scan(), "发票.png"))) == WORDS
