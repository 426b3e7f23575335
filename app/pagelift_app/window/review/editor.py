"""The small editor that opens at a word, under the enlarged scan of that word."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsDropShadowEffect,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from pagelift._geometry import Quad, angle, length, point_in, thickness
from pagelift_app.window import look
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.view.pictures import Drawn, Pictures, to_source

_WIDTH, _WIDEST, _PICTURE_HEIGHT = 400, 760, 92
_MOST_ALTERNATIVES = 4


class Editor(QFrame):
    accepted = Signal()
    escaped = Signal()
    left = Signal()
    """The user went on elsewhere in the window."""

    def __init__(self, parent: QWidget, pictures: Pictures) -> None:
        super().__init__(parent)
        self.setAutoFillBackground(True)
        self._readings, self._beside, self._pane = [""], QRect(), QRect()
        self._buttons = [QPushButton() for _ in range(_MOST_ALTERNATIVES)]
        self.magnifier, self.field = _Magnifier(pictures), QLineEdit()
        self.field.setAccessibleName(self.tr("Text to correct"))
        self.field.setFont(look.resized(self.font(), 1.45))
        self.field.installEventFilter(self)
        self._hint = look.quiet_label()
        self._alternatives = QWidget()
        row = QHBoxLayout(self._alternatives)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(look.quiet_label(self.tr("Or ↑ ↓")))
        for number, button in enumerate(self._buttons, 1):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, number=number: self._take(number))
            row.addWidget(button)
        row.addStretch()
        layout = QVBoxLayout(self)
        for widget in (self.magnifier, self.field, self._alternatives, self._hint):
            layout.addWidget(widget)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.field)
        shadow = QGraphicsDropShadowEffect(self, blurRadius=24, color=QColor(0, 0, 0, 140))
        shadow.setOffset(0, 3)
        self.setGraphicsEffect(shadow)
        self.hide()

    @property
    def is_changed(self) -> bool:
        return self.field.text() != self._readings[0]

    def begin(self, readings: Sequence[str], hint: str, beside: QRect, pane: QRect) -> None:
        """The first reading is the present one. The rectangles are in the parent's coordinates."""
        self._hint.setText(hint)
        self.field.setText(readings[0])
        self.field.selectAll()
        self.offer(readings)
        self._beside, self._pane = beside, pane
        self._place()
        self.show()
        self.raise_()
        self.field.setFocus()

    def offer(self, readings: Sequence[str]) -> None:
        self._readings = list(dict.fromkeys(readings))[: _MOST_ALTERNATIVES + 1]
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
            return self._override(event)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press(event)
        return False

    def _override(self, event: QKeyEvent) -> bool:
        is_undo = event.matches(QKeySequence.StandardKey.Undo) and not self.field.isUndoAvailable()
        is_redo = event.matches(QKeySequence.StandardKey.Redo) and not self.field.isRedoAvailable()
        # With nothing typed, undo means the correction before this one.
        event.setAccepted(event.key() == Qt.Key.Key_Escape)
        return is_undo or is_redo or event.isAccepted()

    def _press(self, event: QKeyEvent) -> bool:
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.accepted.emit()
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

    def _take(self, number: int) -> None:
        self.field.setText(self._readings[number])
        self.accepted.emit()

    def _place(self) -> None:
        parent = self.parentWidget()
        assert parent
        room = parent.rect().adjusted(8, 8, -8, -8)
        wanted = self.field.fontMetrics().horizontalAdvance(self.field.text()) + 80
        self.setFixedWidth(min(room.width(), _WIDEST, max(_WIDTH, wanted)))
        self.adjustSize()
        # Within its pane where it fits, so that the other one stays in view.
        x = min(self._beside.left() - 24, self._pane.right() - 8 - self.width())
        x = min(max(room.left(), x), room.right() - self.width())
        y = self._beside.bottom() + 8
        if y + self.height() > room.bottom():
            y = self._beside.top() - 8 - self.height()
        self.move(QPoint(x, max(room.top(), min(y, room.bottom() - self.height()))))


class _Magnifier(QWidget):
    """The text stands level and large, with a little of its neighbours."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        self._drawn: Drawn | None = None
        self._outline, self._from_source = QPolygonF(), QTransform()
        self.setFixedHeight(_PICTURE_HEIGHT)
        self.setAccessibleName(self.tr("Enlarged scan"))

    def show_part(self, sheet: Sheet, quad: Quad) -> None:
        """Call it once the editor has its width."""
        assert sheet.page
        is_column = 45 < angle(quad) < 135 and length(quad) < 1.5 * thickness(quad)
        zoom = min(
            0.55 * self.height() / max(1, thickness(quad)),
            0.94 * self.width() / max(1, length(quad)),
        )
        x, y = point_in(quad, 0.5, 0.5)
        view = QTransform().translate(self.width() / 2, self.height() / 2).scale(zoom, zoom)
        view.rotate(0 if is_column else -angle(quad)).translate(-x, -y)
        self._outline = view.map(look.polygon(quad))
        self._from_source = to_source(sheet.page).inverted()[0] * view
        region = self._from_source.inverted()[0].mapRect(QRectF(self.rect()))
        page = to_source(sheet.page).mapRect(QRectF(0, 0, sheet.page.width, sheet.page.height))
        self._drawn = None
        side = round(self.width() * self.devicePixelRatioF())
        self._pictures.draw(self, sheet, side, region.intersected(page), self._take)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(look.SMOOTH)
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            if drawn := self._drawn:
                painter.setTransform(self._from_source)
                painter.drawPixmap(drawn.region, drawn.pixmap, QRectF(drawn.pixmap.rect()))
                painter.resetTransform()
            # The neighbours are dimmed; a frame would hide a dot or a comma at the edge.
            around = QPainterPath()
            around.addRect(self.rect())
            around.addRect(self._outline.boundingRect().adjusted(-4, -3, 4, 3))
            painter.fillPath(around, QColor(205, 210, 220, 130))

    def _take(self, drawn: Drawn) -> None:
        self._drawn = drawn
        self.update()
