"""Saving every result and correction at once, and bringing them back when a file is reopened."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QTimer

from pagelift._files import stamp_of
from pagelift._keeping.store import Identity, Record, digest_of
from pagelift._problems import Code, Problem, ProblemError
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.context import Context
from pagelift_app.window.sheets import OpenDocument, Sheet

_FLUSH_DELAY, _RETRY_DELAY = 1000, 5000  # milliseconds


@dataclass
class _Kept:
    identity: Identity
    stored: set[int] | None
    """The numbers of its pages in the store; None until the store could be asked."""
    unsaved: set[Sheet] = field(default_factory=set)


class Keeper(Banner):
    """It shows itself only while work is not being saved."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace, self._store = context, context.workspace, context.store
        self._kept: dict[OpenDocument, _Kept] = {}
        self._asked: set[OpenDocument] = set()
        self._is_failing = False
        self._flush_soon = QTimer(self, singleShot=True, interval=_FLUSH_DELAY)
        self._flush_soon.timeout.connect(
            lambda: context.courier.run(self._store.flush, lambda _: None)
        )
        self._retry_soon = QTimer(self, singleShot=True, interval=_RETRY_DELAY)
        self._retry_soon.timeout.connect(self._retry)
        self._workspace.added.connect(self._look_up)
        self._workspace.removed.connect(lambda document: self._kept.pop(document, None))
        self._workspace.records_changed.connect(self._keep)

    def documents_of(self, digests: Iterable[str]) -> list[OpenDocument]:
        wanted = set(digests)
        return [document for document, kept in self._kept.items() if kept.identity.digest in wanted]

    def guard(self, documents: Iterable[OpenDocument], close: Callable[[], object]) -> bool:
        """Whether they can be closed without loss. If not, asks, and on yes calls `close`."""
        self._retry()
        at_risk = [document.name for document in documents if self._has_unsaved_work(document)]
        if at_risk:
            question = self.tr(
                "Your corrections to {names} are not saved. To keep them, cancel and use "
                "File ▸ Save a Copy."
            ).format(names=", ".join(at_risk))
            dialogs.confirm(self._context.window, question, self.tr("Close Anyway"), close)
        return not at_risk

    def _has_unsaved_work(self, document: OpenDocument) -> bool:
        sheets = self._kept[document].unsaved if document in self._kept else document.sheets
        return any(sheet.has_work and sheet.record not in document.copied for sheet in sheets)

    def _look_up(self, document: OpenDocument) -> None:
        def look_up() -> tuple[_Kept, list[Record], Problem | None]:
            document.stamp, document.digest = stamp_of(document.path), digest_of(document.path)
            identity = Identity(document.digest, document.name, document.path, document.page_count)
            try:
                records, damaged = self._store.load(identity.digest)
            except ProblemError as error:
                return _Kept(identity, None), [], error.problem
            if records and not document.is_temporary:
                with contextlib.suppress(ProblemError):
                    self._store.save(identity, [])  # it may have been moved or renamed
            loss = Problem(Code.STORED_PAGES_DAMAGED, {"count": str(damaged)}) if damaged else None
            return _Kept(identity, {record.page.number for record in records}), records, loss

        def give_up(_: Problem) -> None:
            # Reading the file will fail in the same way, and say so.
            self._workspace.restore(document, [])

        self._context.courier.run(look_up, lambda found: self._restore(document, *found), give_up)

    def _restore(
        self, document: OpenDocument, kept: _Kept, records: list[Record], problem: Problem | None
    ) -> None:
        if document not in self._workspace.documents:
            return
        if problem and problem.code != Code.CANNOT_KEEP:
            self._context.warn(problem, document.name)
        for twin in self.documents_of([kept.identity.digest]):
            records += [sheet.record for sheet in twin.sheets if sheet.record]
        self._kept[document] = kept
        document.may_keep |= bool(kept.stored)  # consent was given then
        self._workspace.restore(document, records)

    def _keep(self, sheets: Sequence[Sheet]) -> None:
        document = sheets[0].document
        if not (kept := self._kept.get(document)):
            return
        if document.was_touched():
            # What is newly read from it may not belong to the content that was opened.
            sheets = [s for s in sheets if s.has_work or s.number in (kept.stored or ())]
        kept.unsaved.update(sheets)
        self._save(document)
        # The same file may be open under another name, and would overwrite this work.
        for twin in self.documents_of([kept.identity.digest]):
            pairs = ((twin.sheets[sheet.number - 1], sheet.record) for sheet in sheets)
            if stale := {own: record for own, record in pairs if record and own.record != record}:
                self._workspace.put(stale)

    def _save(self, document: OpenDocument) -> None:
        kept = self._kept[document]
        has_work = any(sheet.has_work for sheet in kept.unsaved)
        if not document.may_keep:
            if has_work and document not in self._asked:
                self._ask_consent(document)
            return
        # A screenshot that was only copied from leaves no trace.
        if not kept.unsaved or (document.is_temporary and not (has_work or kept.stored)):
            return
        try:
            if kept.stored is None:
                self._catch_up(document, kept)
            if document.is_temporary and kept.identity.path == document.path:
                kept.identity = self._store.adopt(kept.identity)
                self._context.preferences.add_recent_file(kept.identity.path)
            self._store.save(
                kept.identity, [sheet.record for sheet in kept.unsaved if sheet.record]
            )
        except ProblemError as error:
            self._fail(error.problem)
        else:
            kept.stored = {*(kept.stored or ()), *(sheet.number for sheet in kept.unsaved)}
            kept.unsaved = set()
            if not self._flush_soon.isActive():
                self._flush_soon.start()

    def _catch_up(self, document: OpenDocument, kept: _Kept) -> None:
        """Pages read while the store was out of reach must not replace its corrections."""
        records, _ = self._store.load(kept.identity.digest)
        kept.stored = {record.page.number for record in records}
        pairs = ((document.sheets[record.page.number - 1], record) for record in records)
        if earlier := {sheet: own for sheet, own in pairs if own.has_work and not sheet.has_work}:
            self._workspace.put(earlier)

    def _fail(self, problem: Problem) -> None:
        if problem.code == Code.STORE_DAMAGED:
            self._context.warn(problem)
            for document, kept in self._kept.items():
                kept.unsaved.update(sheet for sheet in document.sheets if sheet.record)
        elif self.text != (message := wording.describe(problem)):
            copy = self._context.commands.save_copy.trigger
            self.say(message, look.FAILURE, {self.tr("Save a Copy…"): copy})
        self._is_failing = True
        self._retry_soon.start()

    def _retry(self) -> None:
        was_failing, self._is_failing = self._is_failing, False
        for document in self._kept:
            self._save(document)
        if was_failing and not self._is_failing:
            self.hide()

    def _ask_consent(self, document: OpenDocument) -> None:
        def agree() -> None:
            document.may_keep = True
            self.hide()
            self._retry()

        self._asked.add(document)
        message = self.tr(
            "{name} is protected, so its text and your corrections are not stored. Stored, they "
            "could be read on this computer without the password."
        ).format(name=document.name)
        self.say(
            message, look.WARNING, {self.tr("Store Them"): agree, self.tr("Dismiss"): self.hide}
        )
