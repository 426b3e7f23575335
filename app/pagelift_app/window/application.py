"""Starting Qt and the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from pagelift import __version__
from pagelift_app.window import look
from pagelift_app.window.main_window import MainWindow


def run(files: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Pagelift")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(look.logo())
    if sys.platform != "darwin":
        application.setStyle("Fusion")  # follows the system's light or dark scheme everywhere
    window = MainWindow()
    window.show()
    window.open_paths(files)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: window.close())
    # Python runs signal handlers only while it runs Python code.
    heartbeat = QTimer(interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    return application.exec()
