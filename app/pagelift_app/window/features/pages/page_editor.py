"""The commands on whole pages. Each is one step that can be undone."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from pagelift._core.document.interleaving import interleave_sides
from pagelift._core.errors import ProblemError
from pagelift._core.files import make_safe_stem
from pagelift_app.window.features.export.deferred_command import DeferredCommand
from pagelift_app.window.features.opening.open_files import FileOpener
from pagelift_app.window.features.pages.barcode_split import split_at_barcodes
from pagelift_app.window.features.pages.stored_lists import ListRestorer
from pagelift_app.window.session import arrangement as change
from pagelift_app.window.session.arrangement import Arrangement, InsertionPoint, Listing, pages_in
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.history import History
from pagelift_app.window.session.notifier import Notifier
from pagelift_app.window.session.open_document import OpenDocument, OpenPage, OpenSource
from pagelift_app.window.session.workspace import Workspace
from pagelift_app.window.widgets import dialogs


class PageEditor(QObject):
    def __init__(
        self,
        window: QWidget,
        commands: Commands,
        workspace: Workspace,
        history: History,
        notifier: Notifier,
        opener: FileOpener,
        restorer: ListRestorer,
    ) -> None:
        super().__init__(window)
        self._window, self._commands, self._workspace = window, commands, workspace
        self._history, self._notifier = history, notifier
        self._opener, self._restorer = opener, restorer
        self._deferred = DeferredCommand(
            self, workspace, notifier, self.tr("This will be done once every page is read.")
        )
        commands.bind(
            {
                commands.delete_pages: lambda: self._delete(workspace.selection),
                commands.move_earlier: partial(self._nudge, -1),
                commands.move_later: partial(self._nudge, 1),
                commands.insert_files: self._choose_files,
                commands.drop_blank: partial(self._find_blank, self._drop_blank),
                commands.interleave: self._interleave_shown,
                commands.split_here: lambda: self._split(workspace.selection),
                commands.split_at_blank: partial(self._find_blank, self._split_at_blank),
                commands.split_at_barcodes: self._split_at_barcodes,
                commands.split_every: self._ask_part_size,
                commands.join_previous: self._join,
                commands.rename: lambda: self.ask_name(workspace.shown_page.document),
                commands.revert_pages: self._revert,
            }
        )
        workspace.selection_changed.connect(self._update_commands)

    def move(self, open_pages: Sequence[OpenPage], place: InsertionPoint) -> None:
        moved = change.insert_pages(self._workspace.arrangement, open_pages, place)
        self._apply(self.tr("Move Pages"), moved, open_pages)

    def insert_files(self, paths: Sequence[Path], place: InsertionPoint) -> None:
        def insert(sources: Sequence[OpenSource]) -> None:
            if place.document in self._workspace.documents:
                new = [open_page for source in sources for open_page in source.pages]
                longer = change.insert_pages(self._workspace.arrangement, new, place)
                self._apply(self.tr("Insert Files"), longer, new)

        self._opener.load_paths(paths, insert)

    def interleave(self, sides: Sequence[OpenPage]) -> None:
        """Collate pages that are all fronts, followed by all backs from last to first."""
        if not sides:
            return
        try:
            in_order = interleave_sides(sides, len(sides[0].document.pages))
        except ProblemError as error:
            self._notifier.report(error.problem, sides[0].document.name)
            return
        places = {old: [new] for old, new in zip(sides, in_order, strict=True)}
        paired = change.replace_pages(self._workspace.arrangement, places)
        if self._apply(self.tr("Collate Front and Back Pages"), paired, in_order[:1]):
            message = self.tr("Front and back pages are now in order. Sheets: {count}.")
            self._notifier.inform(message.format(count=len(sides) // 2))

    def replace_pages(self, label: str, new: Mapping[OpenPage, Sequence[OpenPage]]) -> None:
        pages = [page for replacements in new.values() for page in replacements]
        self._apply(label, change.replace_pages(self._workspace.arrangement, new), pages)

    def ask_name(self, document: OpenDocument) -> None:
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(self.tr("Rename Document"))
        dialog.setLabelText(self.tr("Document &name:"))
        dialog.setTextValue(document.stem)
        dialog.resize(520, 0)
        dialog.textValueSelected.connect(lambda text: self.rename({document: text}))
        dialogs.open_once(dialog)

    def rename(self, names: Mapping[OpenDocument, str]) -> None:
        """Rename documents. An empty name brings back the one that is offered."""
        new = {
            document: make_safe_stem(name)
            for document, name in names.items()
            if name != document.stem
        }
        self._apply(
            self.tr("Rename Document"),
            change.rename_documents(self._workspace.arrangement, new),
            [],
        )

    def _update_commands(self) -> None:
        do, current = self._commands, self._workspace.current
        do.split_here.setEnabled(any(page.position > 1 for page in self._workspace.selection))
        do.join_previous.setEnabled(
            current is not None and current.document is not self._workspace.documents[0]
        )

    def _interleave_shown(self) -> None:
        selection = self._workspace.selection
        self.interleave(selection if len(selection) > 1 else selection[0].document.pages)

    def _delete(self, open_pages: Sequence[OpenPage]) -> None:
        rest = change.remove_pages(self._workspace.arrangement, open_pages)
        if self._apply_unless_emptied(self.tr("Delete Pages"), rest, open_pages):
            message = self.tr("Pages deleted: {count}. The original file is unchanged.")
            self._notifier.inform(message.format(count=len(open_pages)))

    def _nudge(self, step: int) -> None:
        """Move the selected pages by one place, and past a document's end into its neighbour."""
        open_pages, documents = self._workspace.selection, self._workspace.documents
        edge = open_pages[0 if step < 0 else -1]
        document, index = edge.document, documents.index(edge.document) + step
        after = edge.position - 2 if step < 0 else edge.position + 1
        if 0 <= after <= len(document.pages):
            self.move(open_pages, InsertionPoint(document, after))
        elif 0 <= index < len(documents):
            self.move(
                open_pages,
                InsertionPoint(documents[index], len(documents[index].pages) * (step < 0)),
            )

    def _choose_files(self) -> None:
        last = self._workspace.selection[-1]
        self._opener.choose_files(
            partial(self.insert_files, place=InsertionPoint(last.document, last.position))
        )

    def _find_blank(self, act: Callable[[list[OpenPage]], None]) -> None:
        """Call `act` with the blank pages of the current file's documents, once they are read."""
        origin = self._workspace.shown_page.document.origin

        def go_on() -> None:
            open_pages = pages_in(self._workspace.arrangement.get(origin, ()))
            if blank := [open_page for open_page in open_pages if open_page.is_blank]:
                act(blank)
            else:
                self._notifier.inform(
                    self.tr("{name} has no blank pages.").format(name=origin.name)
                )

        self._deferred.run_once_read(pages_in(self._workspace.arrangement[origin]), go_on)

    def _drop_blank(self, blank: Sequence[OpenPage]) -> None:
        rest = change.remove_pages(self._workspace.arrangement, blank)
        if self._apply_unless_emptied(self.tr("Delete Blank Pages"), rest, blank):
            self._notifier.inform(self.tr("Blank pages deleted: {count}.").format(count=len(blank)))

    def _split_at_blank(self, blank: Sequence[OpenPage]) -> None:
        parts = change.remove_pages(change.split_before(self._workspace.arrangement, blank), blank)
        self._apply_unless_emptied(self.tr("Split Document"), parts, blank)

    def _split_at_barcodes(self) -> None:
        origin = self._workspace.shown_page.document.origin

        def go_on() -> None:
            listings = self._workspace.arrangement.get(origin, ())
            if not any(page.result and page.result.has_barcode for page in pages_in(listings)):
                self._notifier.inform(self.tr("{name} has no barcodes.").format(name=origin.name))
                return
            parts = tuple(part for listing in listings for part in split_at_barcodes(listing))
            if self._apply(self.tr("Split Document"), {origin: parts}, parts[0].pages[:1]):
                message = self.tr("Documents: {count}. Separator pages left out: {pages}.")
                left_out = len(pages_in(listings)) - len(pages_in(parts))
                self._notifier.inform(message.format(count=len(parts), pages=left_out))

        self._deferred.run_once_read(pages_in(self._workspace.arrangement[origin]), go_on)

    def _split(self, firsts: Sequence[OpenPage]) -> None:
        parts = change.split_before(self._workspace.arrangement, firsts)
        self._apply(self.tr("Split Document"), parts, firsts)

    def _ask_part_size(self) -> None:
        open_pages, dialog = self._workspace.shown_page.document.pages, QInputDialog(self._window)
        dialog.setWindowTitle(self.tr("Split by Page Count"))
        dialog.setLabelText(self.tr("&Pages in each document:"))
        dialog.setInputMode(QInputDialog.InputMode.IntInput)
        dialog.setIntRange(1, len(open_pages))
        dialog.intValueSelected.connect(lambda size: self._split(open_pages[::size]))
        dialogs.open_once(dialog)

    def _join(self) -> None:
        document, documents = self._workspace.shown_page.document, self._workspace.documents
        previous = documents[documents.index(document) - 1]
        self.move(document.pages, InsertionPoint(previous, len(previous.pages)))

    def _revert(self) -> None:
        """Restore the file's original pages, which works even when undo no longer can."""
        origin = self._workspace.shown_page.document.origin
        others = {page for page in self._workspace.pages() if page.document.origin is not origin}
        open_pages = tuple(origin.get_free_page(n, others) for n in range(1, origin.page_count + 1))
        whole = Listing(self._workspace.arrangement[origin][0].document, open_pages)
        self._apply(self.tr("Restore Original Pages"), {origin: (whole,)}, open_pages[:1])

    def _apply_unless_emptied(
        self, label: str, arrangement: Arrangement, open_pages: Sequence[OpenPage]
    ) -> bool:
        """Refuse to delete all of a file's pages: a file without a list opens with them all."""
        for origin, listings in arrangement.items():
            if self._workspace.arrangement[origin] and not listings:
                message = self.tr(
                    "You cannot delete every page of {name}. Close the document instead."
                )
                self._notifier.inform(message.format(name=origin.name))
                return False
        return self._apply(label, arrangement, open_pages)

    def _apply(self, label: str, arrangement: Arrangement, open_pages: Sequence[OpenPage]) -> bool:
        workspace = self._workspace
        after = {
            origin: new
            for origin, new in arrangement.items()
            if new != workspace.arrangement[origin]
        }
        # Until a file's stored lists are back, a change would overwrite them.
        if not after or not all(map(self._restorer.is_done_with, after)):
            return False
        self._history.rearrange(label, after, list(open_pages))
        workspace.selection_requested.emit([page for page in open_pages if page.is_listed])
        return True
