"""Shown only while work is not being saved."""

from pagelift._core.errors import Problem
from pagelift_app.window.features.storage.autosave import Autosave
from pagelift_app.window.session import error_messages
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.open_document import OpenSource
from pagelift_app.window.widgets import theme
from pagelift_app.window.widgets.banner import Banner


class AutosaveBanner(Banner):
    def __init__(self, commands: Commands, autosave: Autosave) -> None:
        super().__init__()
        self._commands, self._autosave = commands, autosave
        autosave.failed.connect(self._show_failure)
        autosave.recovered.connect(self.hide)
        autosave.consent_needed.connect(self._ask_consent)

    def _show_failure(self, problem: Problem) -> None:
        if self.text != (message := error_messages.describe(problem)):
            choices = {self.tr("Save a Copy…"): self._commands.save_copy.trigger}
            self.show_message(message, theme.FAILURE, choices)

    def _ask_consent(self, source: OpenSource) -> None:
        def agree() -> None:
            self.hide()
            self._autosave.allow_storing(source)

        message = self.tr(
            "{name} is protected, so its text and your corrections are not stored. Stored, they "
            "could be read on this computer without the password."
        ).format(name=source.name)
        choices = {self.tr("Store Them"): agree, self.tr("Dismiss"): self.hide}
        self.show_message(message, theme.WARNING, choices)
