"""Applying edits to pages, each as one step that can be undone."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from pagelift._core.checks.marks import check_tables
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.document.packed import pack
from pagelift._core.document.page import Page
from pagelift._core.edits.redaction import drop_covered_words
from pagelift._core.edits.telling_names import note_hidden_name
from pagelift._core.storage.store import PageRecord
from pagelift_app.window.session.history import History
from pagelift_app.window.session.open_document import OpenDocument, OpenPage
from pagelift_app.window.session.steps import Step

Edit = Callable[[Page], Page]
_Records = Mapping[OpenPage, PageRecord]


class Corrections(QObject):
    about_to_edit = Signal()
    name_hidden = Signal(OpenDocument)
    """The text that the document is named after, such as its barcode, was just blacked out."""

    def __init__(self, parent: QObject, history: History) -> None:
        super().__init__(parent)
        self._history = history

    def apply(self, open_page: OpenPage, label: str, edit: Edit) -> None:
        self.about_to_edit.emit()
        if open_page.record and (page := open_page.page) and (edited := edit(page)) != page:
            self.put(
                label,
                {open_page: replace(open_page.record, page=pack(check_tables(edited)))},
            )

    def begin_amending(self, open_page: OpenPage, label: str) -> Callable[[Edit], None]:
        """Return a function that edits the page as it is now.

        Each call replaces the edit before, and all share one step.
        """
        record, page = open_page.record, open_page.page
        assert record
        assert page
        step: Step | None = None

        def amend(edit: Edit) -> None:
            nonlocal step
            if (edited := edit(page)) != page or step:
                amended = replace(record, page=pack(check_tables(edited)))
                step = self.put(label, {open_page: amended}, continuing=step)

        return amend

    def put_if_unchanged(self, label: str, before: _Records, after: _Records) -> bool:
        """Put edits that were worked out from `before`.

        Return False, and change nothing, if one of their pages has changed since.
        """
        self.about_to_edit.emit()
        if any(open_page.record is not before[open_page] for open_page in after):
            return False
        if after:
            self.put(label, after)
        return True

    def put(self, label: str, records: _Records, continuing: Step | None = None) -> Step | None:
        """Put the records as a step, unless their pages have been closed or deleted meanwhile."""
        if not any(open_page.is_listed for open_page in records):
            return None
        covered = {
            page: _note_hidden_name(page, _drop_covered_words(record))
            for page, record in records.items()
        }
        telling = {page.document for page, record in covered.items() if _hides_name(page, record)}
        step = self._history.correct(label, covered, continuing)
        for document in telling:
            self.name_hidden.emit(document)
        return step


def _hides_name(open_page: OpenPage, record: PageRecord) -> bool:
    if not (record.page.is_redacted and open_page.is_listed and (before := open_page.page)):
        return False
    name, after = letters_and_digits(open_page.document.given_name), record.page.unpack()
    texts = (letters_and_digits(code.text) for code in set(before.barcodes) - set(after.barcodes))
    marks = set(after.fingerprints) - set(before.fingerprints)
    return bool(name) and (name in texts or any(mark.fits(name) for mark in marks))


def _note_hidden_name(open_page: OpenPage, record: PageRecord) -> PageRecord:
    if not (record.page.has_boxes and open_page.is_listed and (before := open_page.page)):
        return record
    names = f"{open_page.document.stem} {Path(open_page.source.name).stem}"
    return replace(record, page=pack(note_hidden_name(before, record.page.unpack(), names)))


def _drop_covered_words(record: PageRecord) -> PageRecord:
    """Remove the words under black boxes, where any edit may have read or typed some."""
    if not record.page.is_redacted:
        return record
    return replace(record, page=pack(drop_covered_words(record.page.unpack())))
