"""Capturing a region of the screen."""

import os

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from pagelift_app.window import dialogs, look
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context

_FADE = 350  # milliseconds for the window to leave the screen
_LEAST_SIDE = 5


class Capture(QObject):
    taken = Signal(QImage)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.shades: list[Shade] = []
        connect({context.commands.capture: self._begin})

    def _begin(self) -> None:
        # Through XWayland a capture seems to work, but shows only other X11 programs.
        if (
            QGuiApplication.platformName().startswith("wayland")
            or os.environ.get("XDG_SESSION_TYPE") == "wayland"
        ):
            self._explain()
        else:
            self._context.window.hide()
            QTimer.singleShot(_FADE, self, self._freeze_screens)

    def _explain(self) -> None:
        advice = self.tr(
            "This desktop does not let programs capture the screen. Take a screenshot with its own "
            "tool, usually the Print key, copy it, and paste it here."
        )
        dialogs.confirm(
            self._context.window, advice, self.tr("Paste"), self._context.commands.paste.trigger
        )

    def _freeze_screens(self) -> None:
        pictures = {screen: screen.grabWindow(0) for screen in QGuiApplication.screens()}
        self.shades = [
            Shade(screen, shot) for screen, shot in pictures.items() if not shot.isNull()
        ]
        for shade in self.shades:
            shade.finished.connect(self._finish)
            shade.showFullScreen()
            shade.activateWindow()
        if not self.shades:
            self._context.window.show()
            self._explain()

    def _finish(self, image: QImage) -> None:
        self._context.window.show()
        for shade in self.shades:
            shade.hide()
            shade.deleteLater()
        self.shades = []
        if not image.isNull():
            self.taken.emit(image)


class Shade(QWidget):
    """One screen's frozen picture, dimmed but for the rectangle that is being drawn."""

    finished = Signal(QImage)
    """A null image if the user gave up."""

    def __init__(self, screen: QScreen, picture: QPixmap) -> None:
        super().__init__(
            None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint
        )
        self._picture = picture
        self._start, self._chosen = QPointF(), QRectF()
        self.setWindowTitle("Pagelift")
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.setCursor(Qt.CursorShape.CrossCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._chosen = QRectF(self._start, event.position()).normalized().intersected(self.rect())
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_meant = min(self._chosen.width(), self._chosen.height()) >= _LEAST_SIDE
        if event.button() == Qt.MouseButton.LeftButton and is_meant:
            self.finished.emit(
                self._picture.copy(self._in_picture(self._chosen).toRect()).toImage()
            )
        else:
            self.finished.emit(QImage())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit(QImage())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finished.emit(QImage())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._picture)
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110))
            if self._chosen.isEmpty():
                self._paint_hint(painter)
            else:
                painter.drawPixmap(self._chosen, self._picture, self._in_picture(self._chosen))
                painter.setPen(look.pen(look.ACCENT, 2))
                painter.drawRect(self._chosen)

    def _paint_hint(self, painter: QPainter) -> None:
        hint = self.tr("Drag around the text to copy. Esc cancels.")
        painter.setFont(look.resized(self.font(), 1.3))
        top = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        place = painter.boundingRect(self.rect().adjusted(0, 40, 0, 0), top, hint)
        painter.fillRect(place.adjusted(-16, -8, 16, 8), QColor(0, 0, 0, 200))
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(place, top, hint)

    def _in_picture(self, rect: QRectF) -> QRectF:
        """A scaled display has more pixels than the widget has units, by any fraction."""
        across, down = self._picture.width() / self.width(), self._picture.height() / self.height()
        return QRectF(
            rect.x() * across, rect.y() * down, rect.width() * across, rect.height() * down
        )
