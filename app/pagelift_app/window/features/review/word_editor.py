"""The small editor that opens at a word, under the enlarged scan of that word."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from pagelift._core.document.folding import drop_look_alikes
from pagelift._core.edits.doubts import strip_punctuation
from pagelift_app.window.features.review.magnifier import Magnifier
from pagelift_app.window.views.page_images import PageImages
from pagelift_app.window.widgets import theme
from pagelift_app.window.widgets.announcements import announce
from pagelift_app.window.widgets.floating_panel import FloatingPanel

_WIDTH, _WIDEST = 400, 760
_MOST_ALTERNATIVES = 4


class WordEditor(FloatingPanel):
    accepted = Signal()
    accepted_everywhere = Signal()
    word_added = Signal()
    """The user wants the word in their word list."""
    escaped = Signal()
    left = Signal()
    """The user went on elsewhere in the window."""

    def __init__(self, parent: QWidget, images: PageImages) -> None:
        super().__init__(parent)
        self._readings, self._beside, self._pane = [""], QRect(), QRect()
        self._buttons = [QPushButton() for _ in range(_MOST_ALTERNATIVES)]
        self.magnifier, self.field = Magnifier(images), QLineEdit()
        self.field.setAccessibleName(self.tr("Text to correct"))
        self.field.setFont(theme.scale_font(self.font(), 1.45))
        self.field.installEventFilter(self)
        self._hint = theme.quiet_label()
        self._alternatives = QWidget()
        row = QHBoxLayout(self._alternatives)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(theme.quiet_label(self.tr("Suggestions (↑ ↓)")))
        for number, button in enumerate(self._buttons, 1):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, number=number: self._accept_reading(number))
            row.addWidget(button)
        row.addStretch()
        self._everywhere_button, self._add_button = (
            QPushButton(),
            QPushButton(self.tr("Add to Word List")),
        )
        self._doubt_row = self._build_doubt_row()
        self.field.textChanged.connect(self._label_buttons)
        layout = QVBoxLayout(self)
        for widget in (self.magnifier, self.field, self._alternatives, self._doubt_row, self._hint):
            layout.addWidget(widget)
        self.setFocusProxy(self.field)

    @property
    def is_changed(self) -> bool:
        return self.field.text() != self._readings[0]

    def begin(
        self, readings: Sequence[str], hint: str, beside: QRect, pane: QRect, *, is_doubtful: bool
    ) -> None:
        """Open the editor, with the first of `readings` as its text.

        The rectangles are in the parent's coordinates.
        """
        self._hint.setText(hint)
        self.field.setAccessibleDescription(hint)
        self.field.setText(readings[0])
        self.field.selectAll()
        self.offer(readings)
        self._doubt_row.setVisible(is_doubtful)
        self._label_buttons()
        self._beside, self._pane = beside, pane
        self._place()
        self.show()
        self.raise_()
        self.field.setFocus()
        announce(self, readings[0] or hint)  # from one word to the next, the focus seems to stay

    def offer(self, readings: Sequence[str]) -> None:
        self._readings = drop_look_alikes(readings)[: _MOST_ALTERNATIVES + 1]
        others = self._readings[1:]
        for button, text in zip_longest(self._buttons, others):
            button.setVisible(text is not None)
            button.setText((text or "").replace("&", "&&"))
        self._alternatives.setVisible(bool(others))
        if self.isVisible():
            self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            passing = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
            is_away = event.reason() == Qt.FocusReason.ActiveWindowFocusReason
            # A look at another program keeps the editor open, unless there is something to save.
            if (
                self.isVisible()
                and event.reason() not in passing
                and (self.is_changed or not is_away)
            ):
                self.left.emit()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return self._override_shortcut(event)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._handle_key(event)
        return False

    def _build_doubt_row(self) -> QWidget:
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        for button, signal, tip in (
            (
                self._everywhere_button,
                self.accepted_everywhere,
                self.tr("Applies to the same doubtful word throughout this document (Ctrl+Enter)"),
            ),
            (
                self._add_button,
                self.word_added,
                self.tr("Accept it here and in every document from now on (Shift+Enter)"),
            ),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setToolTip(tip)
            button.clicked.connect(signal)
            row.addWidget(button)
        row.addStretch()
        return holder

    def _label_buttons(self) -> None:
        self._everywhere_button.setText(
            self.tr("Correct Everywhere") if self.is_changed else self.tr("Accept Everywhere")
        )
        word = strip_punctuation(self.field.text().strip())
        self._add_button.setEnabled(
            len(word) > 1 and " " not in word and any(map(str.isalpha, word))
        )

    def _handle_enter(self, modifiers: Qt.KeyboardModifier) -> None:
        if self._doubt_row.isVisible() and modifiers & Qt.KeyboardModifier.ControlModifier:
            self._everywhere_button.click()
        elif self._doubt_row.isVisible() and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._add_button.click()
        else:
            self.accepted.emit()

    def _override_shortcut(self, event: QKeyEvent) -> bool:
        is_undo = event.matches(QKeySequence.StandardKey.Undo) and not self.field.isUndoAvailable()
        is_redo = event.matches(QKeySequence.StandardKey.Redo) and not self.field.isRedoAvailable()
        # With nothing typed, undo means the correction before this one.
        event.setAccepted(event.key() == Qt.Key.Key_Escape)
        return is_undo or is_redo or event.isAccepted()

    def _handle_key(self, event: QKeyEvent) -> bool:
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self._handle_enter(event.modifiers())
            case Qt.Key.Key_Escape:
                self.escaped.emit()
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                text, step = self.field.text(), 1 if event.key() == Qt.Key.Key_Down else -1
                index = self._readings.index(text) if text in self._readings else 0
                self.field.selectAll()
                self.field.insert(self._readings[(index + step) % len(self._readings)])
                self.field.selectAll()
            case _:
                return False
        return True

    def _accept_reading(self, number: int) -> None:
        self.field.setText(self._readings[number])
        self.accepted.emit()

    def _place(self) -> None:
        wanted = self.field.fontMetrics().horizontalAdvance(self.field.text()) + 80
        if not self._alternatives.isHidden():
            wanted = max(wanted, self._alternatives.sizeHint().width() + 30)
        self.place(min(_WIDEST, max(_WIDTH, wanted)), self._beside, self._pane)
