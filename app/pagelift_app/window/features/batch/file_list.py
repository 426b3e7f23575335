"""Each file of a batch with what became of it."""

import html
from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from pagelift._core.batch.inputs import Input
from pagelift._core.batch.journal import FileRecord
from pagelift._core.batch.results import Result
from pagelift._core.files import printable
from pagelift_app.window.session import error_messages
from pagelift_app.window.widgets import theme

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_NAME, _STATE, _REMARKS = range(3)


class FileListModel(QAbstractTableModel):
    def __init__(self, items: Iterable[Input], records: Iterable[FileRecord]) -> None:
        super().__init__()
        self._results: dict[Input, Result | None] = dict.fromkeys(items)
        self._results |= {record.item: record.result for record in records}
        self.items = list(self._results)
        self._current: Input | None = None

    def counts(self) -> Counter[str]:
        return Counter(result.state if result else "waiting" for result in self._results.values())

    def in_state(self, state: str) -> list[Input]:
        return [
            item
            for item, own in self._results.items()
            if (own.state if own else "waiting") == state
        ]

    def record(self, item: Input, result: Result | None) -> None:
        if item not in self._results:
            self.beginInsertRows(_ROOT, len(self.items), len(self.items))
            self.items.append(item)
            self.endInsertRows()
        self._results[item] = result
        self._repaint()

    def set_current(self, item: Input | None) -> None:
        if item != self._current:
            self._current = item
            if item and item not in self._results:
                self.record(item, None)
            self._repaint()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        titles = self.tr("File"), self.tr("Outcome"), self.tr("Remarks")
        return titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> object:
        if role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.ToolTipRole,
            Qt.ItemDataRole.ForegroundRole,
        ):
            return None
        item = self.items[index.row()]
        result = self._results.get(item)
        if role == Qt.ItemDataRole.ForegroundRole:
            is_failure = index.column() == _STATE and result and result.state == "failed"
            return theme.legible(theme.FAILURE) if is_failure else None
        lines = self._lines(item, result, index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return "".join(f"<p>{html.escape(line)}</p>" for line in lines[:12])
        return " ".join(lines[:12])

    def _lines(self, item: Input, result: Result | None, column: int) -> list[str]:
        if column == _NAME:
            return [printable(item.name)]
        if result is None:
            state = self.tr("Reading…") if item == self._current else self.tr("Waiting")
            return [state] if column == _STATE else []
        if column == _STATE:
            states = {
                "done": self.tr("✓ Done"),
                "skipped": self.tr("Skipped"),
                "failed": self.tr("✗ Failed"),
            }
            return [states[result.state]]
        name = printable(item.path.name)
        return [
            error_messages.describe(
                r.trouble,
                error_messages.page_name(name, r.page, result.page_count) if r.page else name,
            )
            for r in sorted(result.remarks, key=lambda remark: not remark.is_failure)
        ]

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0, _STATE), self.index(len(self.items) - 1, _REMARKS))
