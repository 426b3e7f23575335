"""Open a 1,000-page PDF in the real window, and scroll, turn pages and search while it is read.

    xvfb-run python tests/benchmarks/long_pdf.py CORPUS [--pages N] [--quality NAME]

A timer asks to run every 5 ms; a stall is the time between two of its runs. It reads with the
models of PAGELIFT_HOME, in a home of its own.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from itertools import count, pairwise
from pathlib import Path

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from fresh_home import fresh_home
from pagelift._core.read_options import Method
from pagelift_app.window.application import open_window
from pagelift_app.window.session.preferences import Preferences

MAKE_PDF = """
import sys
from pathlib import Path
from long_documents import scans_of, write_pdf
write_pdf(sys.argv[1], scans_of(Path(sys.argv[2]), int(sys.argv[3])))
"""


class Stopwatch:
    def __init__(self):
        self._ticks, self._peak, self._process = [], 0, psutil.Process()
        self._timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def measure(self, name, is_done, act=lambda: None):
        started = time.monotonic()
        self._ticks, self._peak = [started], 0
        actor = QTimer(interval=30)
        actor.timeout.connect(lambda: QApplication.exit() if is_done() else act())
        actor.start()
        QApplication.exec()
        stalls = sorted(1000 * (b - a) for a, b in pairwise(self._ticks))
        print(
            f"{name:26}{time.monotonic() - started:7.2f} s; stalls: 99% under "
            f"{stalls[int(0.99 * len(stalls))]:3.0f} ms, longest {stalls[-1]:3.0f} ms, "
            f"{sum(stall > 100 for stall in stalls)} over 100 ms; window {self._peak / 1e6:.0f} MB",
            flush=True,
        )

    def _tick(self):
        self._ticks.append(time.monotonic())
        self._peak = max(self._peak, self._process.memory_info().rss)


def run(path, quality):
    application, preferences = QApplication([]), Preferences()
    preferences.set_method(Method(quality=quality))
    window = open_window(application, preferences)
    QApplication.processEvents()
    watch, steps, view = Stopwatch(), count(), window.view

    def browse():
        step, bar = next(steps), window.page_list.verticalScrollBar()
        if step % 400 >= 100:
            return  # a reader pauses, too
        bar.setValue((bar.value() + 60) % max(1, bar.maximum()))
        view.scan.scroll_by(0, 25)
        if step % 40 == 0:
            open_pages = view.open_page.document.pages
            window.page_list.choose(open_pages[step * 7 % len(open_pages)])

    def is_read():
        return view.open_page and not any(
            open_page.is_pending for open_page in window.workspace.pages()
        )

    window.open_paths([path])
    watch.measure("First page shown", lambda: view.open_page and view.scan.has_picture)
    watch.measure("Read while browsing", is_read, browse)
    window.commands.find.trigger()
    window.find_bar.field.setText("total")
    watch.measure(
        "Searched", lambda: window.find_bar.search.matches() and window.find_bar.search.is_done
    )
    QApplication.clipboard().clear()
    window.commands.copy_document.trigger()
    watch.measure("Copied", QApplication.clipboard().text)
    window.commands.close.trigger()
    window.open_paths([path])
    watch.measure("Reopened with all its text", is_read)
    window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", default="1000")
    parser.add_argument("--quality", default="balanced")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        pdf = Path(scratch, "long.pdf")
        # In another process, whose memory is not the window's.
        making = [sys.executable, "-c", MAKE_PDF, pdf, chosen.corpus.absolute(), chosen.pages]
        subprocess.run(making, cwd=Path(__file__).parent, check=True)
        with fresh_home():
            run(pdf, chosen.quality)
