"""Showing which pane the keys go to. Qt shows nothing for one without a frame."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from pagelift_app.window.widgets import theme

_WIDTH = 2


class FocusRing(QWidget):
    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane)
        self._pane = pane
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        pane.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize):
            rect = self._pane.rect()
            self.setGeometry(rect)
            self.setMask(QRegion(rect) - QRegion(rect.adjusted(_WIDTH, _WIDTH, -_WIDTH, -_WIDTH)))
            self.setVisible(self._pane.hasFocus())
            self.raise_()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.faded(theme.ACCENT, 0.55))
