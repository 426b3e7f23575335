"""Coming back as Pagelift was left: the same files, and the place in them."""

import os
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject

from pagelift_app.window.features.finding.navigator import Navigator
from pagelift_app.window.session.arrangement import pages_in
from pagelift_app.window.session.open_document import OpenSource
from pagelift_app.window.session.preferences import Preferences
from pagelift_app.window.session.workspace import Workspace
from pagelift_app.window.views.page_view import PageView


class _Session(msgspec.Struct, frozen=True):
    """Stored in the settings under these field names."""

    paths: tuple[bytes, ...] = ()
    current: bytes = b""
    page: int = 0
    """Among the pages of all that file's documents, from 0."""
    place: float = 0.0


class LastSession(QObject):
    def __init__(
        self, view: PageView, workspace: Workspace, preferences: Preferences, navigator: Navigator
    ) -> None:
        super().__init__(view)
        self._view, self._workspace, self._preferences = view, workspace, preferences
        self._navigator = navigator
        try:
            self._last = msgspec.json.decode(preferences.text("session", "{}"), type=_Session)
        except msgspec.DecodeError:
            self._last = _Session()
        workspace.documents_changed.connect(self.save)  # so that it outlasts a crash

    def save(self) -> None:
        """Not pasted pictures, which go with the window, nor files that ask for a password."""
        arrangement, current = self._workspace.arrangement, self._workspace.current
        kept = (own for own in arrangement if not own.is_temporary and own.file.password is None)
        session = _Session(tuple(os.fsencode(own.path) for own in kept))
        if current and current.is_listed:
            origin = current.document.origin
            page = list(pages_in(arrangement[origin])).index(current)
            session = _Session(session.paths, os.fsencode(origin.path), page, self._view.scan.place)
        self._preferences.set("session", msgspec.json.encode(session).decode())

    def restore(self) -> None:
        if paths := [Path(os.fsdecode(own)) for own in self._last.paths]:
            self._navigator.open(paths, Path(os.fsdecode(self._last.current)), self._return_to)

    def _return_to(self, origin: OpenSource) -> None:
        for open_page in list(pages_in(self._workspace.arrangement[origin]))[self._last.page :][:1]:
            self._workspace.show_requested.emit(open_page)
            self._view.scan.scroll_to(self._last.place)
