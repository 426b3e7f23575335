"""Every way in: dropping, opening, pasting and recent files."""

import os
import tempfile
from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from pagelift._files import write_atomically
from pagelift._formats import SUFFIXES, scans_in
from pagelift._problems import Code, Problem
from pagelift._protocol import CountPages, Failed, Outcome, PageCount, SourceFile
from pagelift._wording import printable
from pagelift_app.window import dialogs, wording
from pagelift_app.window.background import Courier, Helper
from pagelift_app.window.preferences import Preferences
from pagelift_app.window.workspace import OpenDocument, Workspace
from pagelift_resources import SAMPLE


def can_open(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


class Intake(QObject):
    opened = Signal(OpenDocument)
    """The first document of those that the user just brought: the one to show."""
    refused = Signal(str)

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        renderer: Helper,
        courier: Courier,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._renderer = window, workspace, renderer
        self._courier, self._preferences = courier, preferences
        self._shows_next = False
        self._locked: deque[tuple[Path, Problem]] = deque()
        self._modified: dict[Path, int] = {}
        # Readable by the user alone, and removed with the window.
        self._pasted = tempfile.TemporaryDirectory(prefix="pagelift-", ignore_cleanup_errors=True)
        self._paste_numbers = count(1)

    def close(self) -> None:
        self._pasted.cleanup()

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._shows_next = True
        self._courier.run(partial(_expanded, paths), self._open_all)

    def paste(self) -> None:
        self.open_data(QApplication.clipboard().mimeData() or QMimeData())

    def open_data(self, data: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif data.hasImage() and not (image := QImage(data.imageData())).isNull():
            name = self.tr("Pasted image {number}").format(number=next(self._paste_numbers))
            path = Path(self._pasted.name, f"{name}.png")
            self._courier.run(
                partial(_save, image, path),
                lambda _: self.open_paths([path]),
                partial(self._refuse, path),
            )
        else:
            self.refused.emit(
                self.tr("The clipboard holds no picture or file; copy one and paste again.")
            )

    def choose_files(self) -> None:
        dialog = QFileDialog(self._window, self.tr("Open scans"), self._preferences.folder())
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        patterns = " ".join(f"*{s} *{s.upper()}" for s in SUFFIXES)
        dialog.setNameFilters(
            [f"{self.tr('PDFs and pictures')} ({patterns})", f"{self.tr('All files')} (*)"]
        )
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.accepted.connect(lambda: self._open_chosen(*dialog.selectedFiles()))
        dialogs.open_once(dialog)

    def choose_folder(self) -> None:
        title = self.tr("Open a folder of scans")
        dialogs.choose_folder(self._window, title, self._preferences.folder(), self._open_chosen)

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        paths = self._preferences.recent_files()
        for path in paths:
            label = f"{printable(path.name)}  —  {printable(path.parent.name)}"
            menu.addAction(label.replace("&", "&&"), partial(self.open_paths, [path]))
        menu.addSeparator()
        clear = menu.addAction(
            self.tr("Clear the List"), lambda: self._preferences.set("recent", [])
        )
        clear.setEnabled(bool(paths))

    def is_temporary(self, path: Path) -> bool:
        return path == SAMPLE or path.is_relative_to(self._pasted.name)

    def _open_chosen(self, *names: str) -> None:
        self._preferences.set("folder", str(Path(names[0]).parent))
        self.open_paths([Path(name) for name in names])

    def _open_all(self, found: dict[Path, int | None]) -> None:
        for path, modified in found.items():
            if modified is None:
                self._refuse(path, Problem(Code.NO_SCANS_IN_FOLDER))
                continue
            twin = self._open_document(path)
            if twin and self._modified[path] == modified:
                self._show(twin)
                continue
            if twin:  # the scanner has written a new file under the same name
                self._workspace.remove(twin)
            self._modified[path] = modified
            self._open(SourceFile.at(path))

    def _open_document(self, path: Path) -> OpenDocument | None:
        wanted = SourceFile.at(path).encoded_path
        return next((d for d in self._workspace.documents if d.file.encoded_path == wanted), None)

    def _open(self, file: SourceFile) -> None:
        self._renderer.ask(CountPages(file), partial(self._admit, file))

    def _admit(self, file: SourceFile, outcome: Outcome) -> None:
        if isinstance(outcome, PageCount) and not self._open_document(file.path):
            document = OpenDocument(file, printable(file.path.name), outcome.count)
            if not self.is_temporary(file.path):
                self._preferences.add_recent_file(file.path)
            self._workspace.add(document)
            self._show(document)
        elif isinstance(outcome, Failed):
            if outcome.problem.code not in (Code.PASSWORD_NEEDED, Code.PASSWORD_WRONG):
                self._refuse(file.path, outcome.problem)
                return
            self._locked.append((file.path, outcome.problem))
            if len(self._locked) == 1:
                self._ask_password()

    def _show(self, document: OpenDocument) -> None:
        if self._shows_next:
            self._shows_next = False
            self.opened.emit(document)

    def _refuse(self, path: Path, problem: Problem) -> None:
        self.refused.emit(wording.describe(problem, printable(path.name)))

    def _ask_password(self) -> None:
        path, problem = self._locked[0]
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(self.tr("Password"))
        dialog.setLabelText(wording.describe(problem, printable(path.name)))
        dialog.setTextEchoMode(QLineEdit.EchoMode.Password)
        for label in dialog.findChildren(QLabel):
            label.setTextFormat(Qt.TextFormat.PlainText)

        def answered(accepted: int) -> None:
            self._locked.popleft()
            if accepted:
                self._shows_next = True
                self._open(SourceFile.at(path, dialog.textValue()))
            else:
                self._refuse(path, Problem(Code.PASSWORD_NEEDED))
            if self._locked:
                self._ask_password()

        dialog.finished.connect(answered)
        dialogs.open_once(dialog)


def _expanded(paths: Sequence[Path]) -> dict[Path, int | None]:
    """Each file with the time of its last change, and each folder without scans with None."""
    found: dict[Path, int | None] = {}
    for given in map(Path.absolute, paths):
        members = list(scans_in(given)) if os.path.isdir(given) else [given]  # noqa: PTH112
        if not members:
            found[given] = None
        for path in members:
            try:
                found[path] = path.stat().st_mtime_ns
            except OSError:
                found[path] = 0  # opening it will say why
    return found


def _save(image: QImage, path: Path) -> None:
    content = QBuffer()
    image.save(content, "PNG")  # type: ignore[call-overload]
    write_atomically(path, bytes(content.data().data()))
