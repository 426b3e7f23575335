"""Carrying out a replacement as one step, however many pages it changes."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import QObject

from pagelift._edits.replacing import Query, occurrences, replaced
from pagelift._keeping.store import Record
from pagelift._packed import pack
from pagelift_app.window.context import Context
from pagelift_app.window.review.corrections import Corrections
from pagelift_app.window.sheets import Sheet

_Changes = dict[Sheet, tuple[Record, int]]


class Replacer(QObject):
    def __init__(self, context: Context, corrections: Corrections) -> None:
        super().__init__(context)
        self._context, self._corrections = context, corrections

    def replace(self, places: Mapping[Sheet, range | None], query: Query, text: str) -> None:
        records = {sheet: sheet.record for sheet in places if sheet.record and sheet.result}

        def work() -> _Changes:
            changes = {}
            for sheet, record in records.items():
                page = record.page.unpack()
                if count := 1 if places[sheet] else len(occurrences(page, query)):
                    new = pack(replaced(page, query, text, places[sheet]))
                    changes[sheet] = replace(record, page=new), count
            return changes

        def apply(changes: _Changes) -> None:
            self._context.typing_ends.emit()
            if any(sheet.record is not records[sheet] for sheet in changes):
                self.replace(places, query, text)  # a page was corrected meanwhile
                return
            if changes:
                self._corrections.put(self.tr("replacing"), {s: c[0] for s, c in changes.items()})
            self._report(sum(count for _, count in changes.values()), len(places) - len(records))

        if len(places) == 1:
            apply(work())
        else:
            self._context.courier.run(work, apply)

    def _report(self, count: int, unread: int) -> None:
        self._context.said.emit(self.tr("Places replaced: {count}.").format(count=count))
        if unread:
            message = self.tr("Nothing was replaced on the pages that are not read yet ({count}).")
            self._context.warned.emit(message.format(count=unread))
