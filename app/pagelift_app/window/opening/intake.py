"""Dropping, opening, pasting and recent files."""

import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from pagelift._files import Stamp, stamp_of, write_atomically
from pagelift._formats import is_copy, scans_in
from pagelift._problems import Code, Problem
from pagelift._wording import printable
from pagelift_app.window import dialogs
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.keeping.keeper import Keeper
from pagelift_app.window.opening.admission import Admission
from pagelift_app.window.sheets import OpenDocument
from pagelift_resources import SAMPLE

_MOST_FILES = 30  # nobody looks through more; they are offered as a batch


class _Found(NamedTuple):
    stamp: Stamp
    is_copy: bool


def can_open(data: QMimeData) -> bool:
    return data.hasImage() or bool(paths_in(data))


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Intake(QObject):
    flooded = Signal(list)
    """These paths hold too many files to open unasked."""
    captured = Signal(OpenDocument)

    def __init__(self, context: Context, keeper: Keeper) -> None:
        super().__init__(context)
        self._context, self._keeper = context, keeper
        self._workspace, self._preferences = context.workspace, context.preferences
        self._shows_next = False
        self._stamps: dict[Path, Stamp] = {}
        self._captures: set[Path] = set()
        # Readable by the user alone, and removed with the window.
        self._scratch = tempfile.TemporaryDirectory(prefix="pagelift-", ignore_cleanup_errors=True)
        self._numbers = count(1)
        self._admission = Admission(context, Path(self._scratch.name))
        self._admission.admitted.connect(self._add)
        do = context.commands
        do.recent.aboutToShow.connect(self._list_recent)
        connect(
            {
                do.open: lambda: dialogs.choose_scans(
                    context.window, self._preferences.folder(), self._open_chosen
                ),
                do.open_folder: self._choose_folder,
                do.paste: lambda: self.open_data(
                    QApplication.clipboard().mimeData() or QMimeData()
                ),
                do.sample: lambda: self.open_paths([SAMPLE]),
                do.close: lambda: self._close(context.sheet.document),
            }
        )

    def close(self) -> None:
        self._scratch.cleanup()

    def open_paths(self, paths: Sequence[Path], *, however_many: bool = False) -> None:
        def take(found: dict[Path, _Found | None]) -> None:
            if len(found) > _MOST_FILES and not however_many:
                self.flooded.emit(list(paths))
            else:
                self._open_all(found)

        self._context.courier.run(partial(_expanded, paths), take)

    def open_data(self, data: QMimeData) -> None:
        if paths := paths_in(data):
            self.open_paths(paths)
        elif data.hasImage() and not (image := QImage(data.imageData())).isNull():
            self._open_image(image, self.tr("Pasted image {number}"))
        else:
            message = self.tr("The clipboard holds no picture or file; copy one and paste again.")
            self._context.warned.emit(message)

    def open_capture(self, image: QImage) -> None:
        self._captures.add(self._open_image(image, self.tr("Screen capture {number}")))

    def _open_image(self, image: QImage, name: str) -> Path:
        path = Path(self._scratch.name, name.format(number=next(self._numbers)) + ".png")
        save = partial(_save, image, path)
        self._context.courier.run(save, lambda _: self.open_paths([path]), self._context.warn)
        return path

    def _choose_folder(self) -> None:
        title, start = self.tr("Open a folder of scans"), self._preferences.folder()
        dialogs.choose_folder(
            self._context.window, title, start, lambda path: self._open_chosen([path])
        )

    def _list_recent(self) -> None:
        menu, paths = self._context.commands.recent, self._preferences.recent_files()
        menu.clear()
        for path in paths:
            label = f"{printable(path.name)}  —  {printable(path.parent.name)[:24]}"
            menu.addAction(label.replace("&", "&&"), partial(self.open_paths, [path]))
        menu.addSeparator()
        clear = menu.addAction(
            self.tr("Clear the List"), partial(self._preferences.drop_recent_files, paths)
        )
        clear.setEnabled(bool(paths))

    def _open_chosen(self, paths: Sequence[Path]) -> None:
        self._preferences.set("folder", str(paths[0].parent))
        self.open_paths(paths)

    def _open_all(self, files: dict[Path, _Found | None]) -> None:
        self._shows_next = True
        for path, found in files.items():
            twin = self._document_at(path)
            if found is None:
                self._context.warn(Problem(Code.NO_SCANS_IN_FOLDER), printable(path.name))
            elif twin and self._stamps[path] == found.stamp:
                self._show(twin)
            elif twin:  # the scanner has written a new file under the same name
                self._close(twin, then=partial(self._open, path, found))
            else:
                self._open(path, found)

    def _open(self, path: Path, found: _Found) -> None:
        self._stamps[path] = found.stamp
        (self._admission.open_copy if found.is_copy else self._admission.open_scan)(path)

    def _close(self, document: OpenDocument, then: Callable[[], object] = lambda: None) -> None:
        def close() -> None:
            self._workspace.remove(document)
            then()

        self._context.typing_ends.emit()
        if self._keeper.guard([document], close):
            close()

    def _document_at(self, path: Path) -> OpenDocument | None:
        return next((own for own in self._workspace.documents if own.path == path), None)

    def _add(self, document: OpenDocument) -> None:
        if self._document_at(document.path):
            return
        if not document.is_temporary and document.path != SAMPLE:
            self._preferences.add_recent_file(document.path)
        self._workspace.add(document)
        self._shows_next |= document.file.password is not None
        self._show(document)
        if document.path in self._captures:
            self.captured.emit(document)

    def _show(self, document: OpenDocument) -> None:
        """Only the first of those that the user just brought."""
        if self._shows_next:
            self._shows_next = False
            self._context.wanted.emit(document.sheets[0])


def _expanded(paths: Sequence[Path]) -> dict[Path, _Found | None]:
    """A folder without scans has None."""
    found: dict[Path, _Found | None] = {}
    for given in map(Path.absolute, paths):
        members = list(scans_in(given)) if os.path.isdir(given) else [given]  # noqa: PTH112
        found |= {path: _Found(stamp_of(path), is_copy(path)) for path in members}
        if not members:
            found[given] = None
    return found


def _save(image: QImage, path: Path) -> None:
    content = QBuffer()
    image.save(content, "PNG")  # type: ignore[call-overload]
    write_atomically(path, bytes(content.data().data()))
