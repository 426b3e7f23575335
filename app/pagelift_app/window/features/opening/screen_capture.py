"""Capturing a region of the screen."""

import ctypes
import os
import sys
from collections.abc import Callable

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

from pagelift_app.window.session.commands import Commands
from pagelift_app.window.widgets import dialogs, theme

_FADE = 350  # milliseconds for the window to leave the screen
_LEAST_SIDE = 5
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


class ScreenCapture(QObject):
    taken = Signal(QImage)

    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands
        self.overlays: list[CaptureOverlay] = []
        commands.bind({commands.capture: self._begin})

    def _begin(self) -> None:
        # Through XWayland a capture seems to work, but shows only other X11 programs.
        if (
            QGuiApplication.platformName().startswith("wayland")
            or os.environ.get("XDG_SESSION_TYPE") == "wayland"
        ):
            self._after_hiding(self._ask_desktop)
        elif sys.platform == "darwin" and not _macos_permits():
            advice = self.tr(
                "macOS shows Pagelift only the wallpaper until you allow it under System Settings "
                "▸ Privacy & Security ▸ Screen Recording and start it again. Or press "
                "Control-Shift-Command-4, drag around the text, and paste it here."
            )
            dialogs.confirm(self._window, advice, self.tr("Paste"), self._commands.paste.trigger)
        else:
            self._after_hiding(self._freeze_screens)

    def _after_hiding(self, capture: Callable[[], None]) -> None:
        self._window.hide()
        QTimer.singleShot(_FADE, self, capture)

    def _ask_desktop(self) -> None:
        from pagelift_app.window.features.opening.screenshot_portal import ScreenshotRequest

        request = ScreenshotRequest(self)
        for outcome, react in (request.finished, self._finish), (request.refused, self._explain):
            outcome.connect(react)
            outcome.connect(request.deleteLater)
        request.start()

    def _explain(self) -> None:
        self._window.show()
        advice = self.tr(
            "This desktop does not let programs capture the screen. Take a screenshot with its own "
            "tool, usually the Print key, copy it, and paste it here."
        )
        dialogs.confirm(self._window, advice, self.tr("Paste"), self._commands.paste.trigger)

    def _freeze_screens(self) -> None:
        screenshots = {screen: screen.grabWindow(0) for screen in QGuiApplication.screens()}
        self.overlays = [
            CaptureOverlay(screen, shot)
            for screen, shot in screenshots.items()
            if not shot.isNull()
        ]
        for overlay in self.overlays:
            overlay.finished.connect(self._finish)
            overlay.showFullScreen()
            overlay.activateWindow()
        if not self.overlays:
            self._explain()

    def _finish(self, image: QImage) -> None:
        self._window.show()
        for overlay in self.overlays:
            overlay.hide()
            overlay.deleteLater()
        self.overlays = []
        if not image.isNull():
            self.taken.emit(image)


def _macos_permits() -> bool:
    """The first request also asks the user, and puts Pagelift on the list in the settings."""
    request = ctypes.CDLL(_CORE_GRAPHICS).CGRequestScreenCaptureAccess
    request.restype = ctypes.c_bool
    return bool(request())


class CaptureOverlay(QWidget):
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
                painter.setPen(theme.pen(theme.ACCENT, 2))
                painter.drawRect(self._chosen)

    def _paint_hint(self, painter: QPainter) -> None:
        hint = self.tr("Drag around the text to copy. Esc cancels.")
        painter.setFont(theme.resized(self.font(), 1.3))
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
