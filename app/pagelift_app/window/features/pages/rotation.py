"""Turning pages. They show turned at once, and are then read in their new rotation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pagelift._core.storage.store import PageRecord
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.history import History, Step
from pagelift_app.window.session.open_document import OpenPage
from pagelift_app.window.session.workspace import Workspace
from pagelift_app.window.widgets import dialogs

_States = Mapping[OpenPage, tuple[PageRecord | None, int | None]]
"""Each page's record, and its quarter turns."""


class Rotator(QObject):
    def __init__(
        self, window: QWidget, commands: Commands, workspace: Workspace, history: History
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._history = window, workspace, history
        commands.bind(
            {
                commands.rotate_left: partial(self._ask, -1),
                commands.rotate_right: partial(self._ask, 1),
            }
        )

    def _ask(self, quarters: int) -> None:
        open_pages = self._workspace.selection
        rotate = partial(self._rotate, open_pages, quarters)
        if any(open_page.has_work and open_page.result for open_page in open_pages):
            question = self.tr(
                "A page that is rotated is read again, which replaces your corrections there. "
                "Undo brings them back while the document stays open."
            )
            dialogs.confirm(self._window, question, self.tr("Read Again"), rotate)
        else:
            rotate()

    def _rotate(self, open_pages: Sequence[OpenPage], quarters: int) -> None:
        other: _States = {
            own: (own.record, (own.quarter_turns + quarters) % 4) for own in open_pages
        }

        def swap() -> None:
            """What was read meanwhile is kept, so that redoing needs no further reading."""
            nonlocal other
            wanted = other
            other = {own: (own.record, own.read_options.quarter_turns) for own in open_pages}
            self._enter(wanted)

        swap()
        self._history.add(Step(self.tr("rotating"), open_pages, swap, swap, selects=True))

    def _enter(self, states: _States) -> None:
        self._workspace.put({own: record for own, (record, _) in states.items() if record})
        for open_page, (_, turns) in states.items():
            open_page.read_options = replace(open_page.read_options, quarter_turns=turns)
        self._workspace.read([open_page for open_page in states if not open_page.result])
        origins = {open_page.document.origin for open_page in states if open_page.is_listed}
        self._workspace.rearranged.emit(list(origins))
