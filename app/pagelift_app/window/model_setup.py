"""The first run: getting the recognition files, by download or from a folder."""

import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from pagelift._models import download, store
from pagelift._problems import CancelledError, Problem
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.background import Courier
from pagelift_app.window.banner import Banner
from pagelift_models import HUB


class ModelSetup(Banner):
    installed = Signal()

    def __init__(self, courier: Courier) -> None:
        super().__init__()
        self._courier = courier
        self._called_off = threading.Event()

    def begin(self) -> None:
        """Start the download, unless it is under way or its failure is on show."""
        if self.isHidden():
            self._download()

    def import_from(self, folder: str) -> None:
        self.say(self.tr("Looking for the recognition files…"), look.ACCENT, {})
        self._courier.run(partial(store.import_from, Path(folder)), self._finish, self._fail)

    def _download(self) -> None:
        missing = store.missing()
        called_off = self._called_off = threading.Event()

        def report(share: float) -> None:
            if called_off.is_set():
                raise CancelledError
            self._courier.post(lambda: None if called_off.is_set() else self.show_progress(share))

        message = self.tr(
            "Downloading the recognition files ({size} MB) from {host}. This is needed once; "
            "your documents stay on this computer."
        ).format(size=download.megabytes(missing), host=download.host())
        self.say(message, look.ACCENT, {self.tr("Cancel"): self._cancel})
        self.show_progress(0)
        self._courier.run(
            partial(download.fetch, missing, report),
            self._finish,
            lambda problem: None if called_off.is_set() else self._fail(problem),
        )

    def _cancel(self) -> None:
        self._called_off.set()
        self._offer(self.tr("The download was stopped."))

    def _finish(self, _: None) -> None:
        self.hide()
        self.installed.emit()

    def _fail(self, problem: Problem) -> None:
        self._offer(wording.describe(problem))

    def _offer(self, cause: str) -> None:
        remedy = self.tr(
            "Pagelift needs them to read. Try again, or bring them from another computer."
        )
        choices = {
            self.tr("Try again"): self._download,
            self.tr("Which files?"): self._list_files,
            self.tr("Choose folder…"): self._choose_folder,
        }
        self.say(f"{cause} {remedy}", look.WARNING, choices)

    def _list_files(self) -> None:
        steps = self.tr(
            "On any computer with internet, save each of these files into one folder. Their names "
            "do not matter. Bring the folder here, for example on a USB stick, and click "
            "“Choose folder”."
        )
        addresses = [file.url(HUB) for file in store.missing()]
        dialogs.show_list(self, self.tr("Recognition files"), steps, addresses)

    def _choose_folder(self) -> None:
        title = self.tr("Choose the folder with the recognition files")
        dialogs.choose_folder(self, title, "", self.import_from)
