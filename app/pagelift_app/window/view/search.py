"""Searching a document a slice of time at once, so that a long one does not stall the window."""

import time
from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal

from pagelift._edits.replacing import Query, occurrences
from pagelift._packed import PackedPage
from pagelift._passages import PageIndex
from pagelift_app.window.sheets import OpenDocument, Sheet

_SLICE_SECONDS = 0.02


class Search(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._document: OpenDocument | None = None
        self._query: Query | str = ""
        self._indexes: dict[Sheet, tuple[PackedPage, PageIndex]] = {}
        self._found: dict[Sheet, tuple[PackedPage, list[range]]] = {}
        self._waiting: deque[Sheet] = deque()
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._advance)

    @property
    def is_done(self) -> bool:
        return not self._waiting

    def update(self, current: Sheet | None, query: Query | str) -> None:
        """A plain string finds loosely. Only the pages that have changed are searched again."""
        document = current.document if current else None
        if document is not self._document:
            self._indexes = {}
        if (document, query) != (self._document, self._query):
            self._document, self._query, self._found = document, query, {}
        sheets = current.document.sheets if current and self._text.strip() else []
        self._waiting = deque(
            sheet for sheet in sheets if sheet.result and not self._is_known(sheet)
        )
        if current and current in self._waiting:
            self._waiting.rotate(-self._waiting.index(current))
        self._advance()

    def matches_on(self, sheet: Sheet | None) -> list[range]:
        return self._found[sheet][1] if sheet and self._is_known(sheet) else []

    def matches(self) -> list[tuple[Sheet, range]]:
        sheets = self._document.sheets if self._document and self._found else []
        return [(sheet, passage) for sheet in sheets for passage in self.matches_on(sheet)]

    @property
    def _text(self) -> str:
        return self._query if isinstance(self._query, str) else self._query.text

    def _is_known(self, sheet: Sheet) -> bool:
        return sheet in self._found and self._found[sheet][0] is sheet.result

    def _advance(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._waiting and time.monotonic() < deadline:
            sheet = self._waiting.popleft()
            if result := sheet.result:
                self._found[sheet] = result, self._search(sheet, result)
        if self._waiting:
            self._timer.start()
        self.advanced.emit()

    def _search(self, sheet: Sheet, result: PackedPage) -> list[range]:
        if sheet not in self._indexes or self._indexes[sheet][0] is not result:
            self._indexes[sheet] = result, PageIndex(result.unpack())
        index = self._indexes[sheet][1]
        if isinstance(self._query, str):
            return index.find(self._query)
        return occurrences(result.unpack(), self._query) if index.may_hold(self._text) else []
