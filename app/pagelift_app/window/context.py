"""What the parts of one window share."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from pagelift._client import ENGINE
from pagelift._keeping.store import Store
from pagelift._problems import Problem
from pagelift_app.window import wording
from pagelift_app.window.background import RENDERER, Courier, Helper
from pagelift_app.window.commands import Commands
from pagelift_app.window.preferences import Preferences
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.workspace import Workspace


class Context(QObject):
    said = Signal(str)
    """In passing."""
    warned = Signal(str)
    """Until the user dismisses it."""
    wanted = Signal(Sheet)
    """Show this page."""
    typing_ends = Signal()
    """What is half typed must reach its page now."""

    def __init__(self, window: QMainWindow, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.preferences, self.courier, self.store = preferences, Courier(), Store()
        self.engine, self.renderer = Helper(ENGINE, self.courier), Helper(RENDERER, self.courier)
        self.workspace = Workspace(self.engine, self.preferences.method())
        self.commands = Commands(window)
        self.commands.starting.connect(self.typing_ends)

    @property
    def sheet(self) -> Sheet:
        """For the commands that are enabled only while a page is shown."""
        assert self.workspace.current
        return self.workspace.current

    def warn(self, problem: Problem, name: str = "") -> None:
        self.warned.emit(wording.describe(problem, name))

    def close(self) -> None:
        for part in (self.courier, self.engine, self.renderer, self.store):
            part.close()
