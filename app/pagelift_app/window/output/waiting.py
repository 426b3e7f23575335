"""Putting off a command until its pages are read."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject

from pagelift_app.window.context import Context
from pagelift_app.window.sheets import Sheet


class Waiting(QObject):
    """It holds one command; a newer one takes its place."""

    def __init__(self, context: Context, message: str) -> None:
        super().__init__(context)
        self._context, self.message = context, message
        self._wish: tuple[Sequence[Sheet], Callable[[], object]] | None = None
        context.workspace.changed.connect(self._check)

    def once_read(self, sheets: Sequence[Sheet], act: Callable[[], object]) -> None:
        self._context.typing_ends.emit()
        self._wish = sheets, act
        self._check()
        if self._wish:
            self._context.said.emit(self.message)

    def give_up(self) -> None:
        self._wish = None

    def _check(self) -> None:
        if not self._wish or any(sheet.is_pending for sheet in reversed(self._wish[0])):
            return
        (sheets, act), self._wish = self._wish, None
        documents = dict.fromkeys(sheet.document for sheet in sheets)
        if all(document in self._context.workspace.documents for document in documents):
            act()
            for document in documents:
                self._mention_gaps([sheet for sheet in sheets if sheet.document is document])

    def _mention_gaps(self, sheets: Sequence[Sheet]) -> None:
        if gaps := sum(sheet.record is None for sheet in sheets):
            message = self.tr(
                "{name}: {count} of {total} pages were not read, so their text is missing."
            )
            name = sheets[0].document.name
            self._context.warned.emit(message.format(name=name, count=gaps, total=len(sheets)))
