"""Finding text across the pages of a document."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from pagelift._document import Page
from pagelift._passages import PageIndex
from pagelift_app.window import look
from pagelift_app.window.actions import Actions
from pagelift_app.window.workspace import Sheet


class FindBar(QWidget):
    matches_changed = Signal()
    arrived = Signal(Sheet, object)
    """Go to this sheet and passage."""
    closed = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self._indexes: dict[Sheet, tuple[Page, PageIndex]] = {}
        self._matches: list[tuple[Sheet, range]] = []
        self._current: tuple[Sheet, range] | None = None
        self.field = QLineEdit(
            placeholderText=self.tr("Find in this document"), clearButtonEnabled=True
        )
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.setFixedWidth(280)
        self.count = look.plain_label()
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._start_over)
        self.field.textChanged.connect(lambda: self._typing.start())
        actions.find.triggered.connect(self.begin)
        actions.find_next.triggered.connect(lambda: self.step(1))
        actions.find_previous.triggered.connect(lambda: self.step(-1))
        actions.close_find.triggered.connect(self._close)
        self.addAction(actions.close_find)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 8, 4)
        row.addStretch()
        row.addWidget(self.count)
        row.addWidget(self.field)
        for action in (actions.find_previous, actions.find_next, actions.close_find):
            button = QToolButton(autoRaise=True)
            button.setDefaultAction(action)
            row.addWidget(button)
        self.hide()

    def begin(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()
        self._search()

    def follow(self, sheet: Sheet | None) -> None:
        """Search the document of this sheet, whose pages may have been read meanwhile."""
        if not (sheet and self._sheet and sheet.document is self._sheet.document):
            self._indexes = {}
        self._sheet = sheet
        self._search()

    def matches_on(self, sheet: Sheet | None) -> list[range]:
        return [passage for own, passage in self._matches if own is sheet]

    def step(self, direction: int) -> None:
        if self.isHidden():
            self.begin()
        if self._typing.isActive():
            self._start_over()
        elif self._matches and self._sheet:
            if self._current in self._matches and self._current[0] is self._sheet:
                index = self._matches.index(self._current) + direction
            else:
                earlier = sum(sheet.number < self._sheet.number for sheet, _ in self._matches)
                index = earlier if direction > 0 else earlier - 1
            self._current = self._matches[index % len(self._matches)]
            self.arrived.emit(*self._current)
            self._show_count()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _start_over(self) -> None:
        self._typing.stop()
        self._current = None
        self._search()
        if not self.isHidden():
            self.step(1)

    def _close(self) -> None:
        self.hide()
        self._search()
        self.closed.emit()

    def _search(self) -> None:
        query = "" if self.isHidden() else self.field.text()
        sheets = self._sheet.document.sheets if self._sheet and query else []
        self._matches = [
            (sheet, passage)
            for sheet in sheets
            if sheet.page
            for passage in self._index(sheet, sheet.page).find(query)
        ]
        self._show_count()
        self.matches_changed.emit()

    def _index(self, sheet: Sheet, page: Page) -> PageIndex:
        if sheet not in self._indexes or self._indexes[sheet][0] is not page:
            self._indexes[sheet] = page, PageIndex(page)
        return self._indexes[sheet][1]

    def _show_count(self) -> None:
        if self._current in self._matches:
            number = self._matches.index(self._current) + 1
            text = self.tr("{number} of {count}").format(number=number, count=len(self._matches))
        elif self._matches:
            text = self.tr("{count} found").format(count=len(self._matches))
        else:
            text = self.tr("Not found") if self.field.text().strip() else ""
        self.count.setText(text)
