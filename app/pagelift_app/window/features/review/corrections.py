"""Applying edits to pages, each as one step that can be undone."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagelift._core.checks.marks import with_tables_checked
from pagelift._core.document.packed import pack
from pagelift._core.document.page import Page
from pagelift._core.edits.redaction import without_covered_words
from pagelift._core.storage.store import PageRecord
from pagelift_app.window.session.history import History, Step
from pagelift_app.window.session.open_document import OpenPage
from pagelift_app.window.session.workspace import Workspace

Edit = Callable[[Page], Page]
_Records = Mapping[OpenPage, PageRecord]


class Corrections(QObject):
    about_to_edit = Signal()

    def __init__(self, parent: QObject, workspace: Workspace, history: History) -> None:
        super().__init__(parent)
        self._workspace, self.history = workspace, history
        workspace.read_again.connect(self._remember_reading)

    def apply(self, open_page: OpenPage, label: str, edit: Edit) -> None:
        self.about_to_edit.emit()
        if open_page.record and (page := open_page.page) and (edited := edit(page)) != page:
            self.put(
                label,
                {open_page: replace(open_page.record, page=pack(with_tables_checked(edited)))},
            )

    def amendable(self, open_page: OpenPage, label: str) -> Callable[[Edit], None]:
        """Each edit given to the result is made to the page as it is now. They share one step."""
        record, page = open_page.record, open_page.page
        assert record
        assert page
        after: dict[OpenPage, PageRecord] = {}

        def amend(edit: Edit) -> None:
            if (edited := edit(page)) != page or after:
                put = self._workspace.put if after else partial(self.put, label)
                after[open_page] = replace(record, page=pack(with_tables_checked(edited)))
                put(after)

        return amend

    def put_if_unchanged(self, label: str, before: _Records, after: _Records) -> bool:
        """For edits worked out from `before`. False if one of their pages has changed since."""
        self.about_to_edit.emit()
        if any(open_page.record is not before[open_page] for open_page in after):
            return False
        if after:
            self.put(label, after)
        return True

    def put(self, label: str, records: _Records) -> None:
        self._push(
            label,
            {open_page: open_page.record for open_page in records if open_page.record},
            {open_page: _without_covered_words(own) for open_page, own in records.items()},
        )

    def _remember_reading(self, open_page: OpenPage, earlier: PageRecord) -> None:
        assert open_page.record
        # A rotation has been a step from the moment that the user asked for it.
        if open_page.record.quarter_turns == earlier.quarter_turns and not earlier.may_be_blank:
            self._push(
                self.tr("reading again"), {open_page: earlier}, {open_page: open_page.record}
            )

    def _push(self, label: str, before: _Records, after: _Records) -> None:
        """Pages are immutable, so a step is just what they were and what they became."""
        if any(open_page.is_listed for open_page in after):
            put = self._workspace.put
            put(after)
            self.history.add(Step(label, list(after), partial(put, before), partial(put, after)))


def _without_covered_words(record: PageRecord) -> PageRecord:
    """Any edit may have read or typed under a black box."""
    if not record.page.is_redacted:
        return record
    return replace(record, page=pack(without_covered_words(record.page.unpack())))
