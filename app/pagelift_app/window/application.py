"""Starting Qt and the window."""

import gc
import logging
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QLocale, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pagelift import __version__
from pagelift._log import log_crash
from pagelift_app.window import look
from pagelift_app.window.instance import Instance
from pagelift_app.window.language import chosen_language, install_language
from pagelift_app.window.main_window import MainWindow
from pagelift_app.window.preferences import Preferences


def run(files: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    instance = Instance()
    if not instance.claim(files):
        return 0
    logging.getLogger("pagelift").info("The window of version %s opens", __version__)
    sys.excepthook = _log_and_show
    window = open_window(application, Preferences())
    window.open_paths(files)
    instance.asked_to_open.connect(window.come_forward)
    if sys.platform == "darwin":
        application.installEventFilter(_Finder(window))
    # Screen capture hides the window, which is no reason to quit.
    application.setQuitOnLastWindowClosed(False)
    window.closed.connect(lambda: application.exit())

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close_regardless))
    # Python runs signal handlers only while it runs Python code.
    heartbeat = QTimer(interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    try:
        return application.exec()
    finally:
        instance.release()


def open_window(application: QApplication, preferences: Preferences) -> MainWindow:
    sys.setswitchinterval(0.001)  # background threads hand back the interpreter sooner
    application.setApplicationName("Pagelift")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("pagelift")
    application.setWindowIcon(look.logo())
    if sys.platform != "darwin":
        application.setStyle("Fusion")  # follows the system's light or dark scheme everywhere
    language = chosen_language(preferences.text("language", ""), QLocale.system())
    install_language(application, language)
    window = MainWindow(preferences)
    window.show()
    gc.freeze()  # or every full collection would stall to look through all of Qt's classes
    return window


class _Finder(QObject):
    """macOS passes the files to open as events, not as arguments."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.come_forward([Path(event.file())])
        return False


def _log_and_show(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    log_crash(error)
    sys.__excepthook__(kind, error, trace)
