import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from pagelift_app.window.main_window import MainWindow

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    """Works a real window with mouse, keys and drops."""

    def __init__(self, qtbot):
        self._qtbot = qtbot
        self.clipboard = QApplication.clipboard()
        self.clipboard.clear()
        self.start()

    def start(self):
        self.window = MainWindow()
        self._qtbot.addWidget(self.window)
        with self._qtbot.waitActive(self.window):
            self.window.show()

    @property
    def view(self):
        return self.window.view

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
            QApplication.sendEvent(self.window, event)
            assert event.isAccepted()

    def open(self, path):
        self.drop(path)
        self.wait(lambda: self.view.sheet and self.view.sheet.document.file.path == path)
        return self.page()

    def page(self):
        self.wait(
            lambda: self.view.sheet and self.view.sheet.page and not self.view.sheet.is_pending
        )
        return self.view.sheet.page

    def press(self, keys):
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def copy(self, keys="Ctrl+C"):
        self.clipboard.clear()
        self.press(keys)
        self.wait(self.clipboard.text)
        return self.clipboard.text()

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, NO_KEYS, start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, NO_KEYS, end)

    def place_of(self, text):
        """Where a word is in the scan's viewport."""
        box = next(word.box for word in self.page().words if word.text == text)
        return self.view.scan.mapFromScene(QPointF(box.x, box.y))

    def drag_on_scan(self, first, last):
        self.drag(self.view.scan.viewport(), self.place_of(first), self.place_of(last))

    def colour_at(self, text):
        """Of the paper around a word, as a mean of red, green and blue."""
        at, image = self.place_of(text), self.view.scan.viewport().grab().toImage()
        colours = [image.pixelColor(at + QPoint(dx, 0)).getRgb() for dx in range(-6, 7)]
        return [sum(channel) / len(colours) for channel in zip(*colours, strict=True)][:3]

    def is_highlighted(self, text):
        red, _, blue = self.colour_at(text)
        return blue - red > 35

    def click(self, label, parent=None):
        buttons = (parent or self.window).findChildren(QAbstractButton)
        (button,) = (b for b in buttons if b.isVisible() and b.text() == label)
        QTest.mouseClick(button, LEFT)

    def dialog(self, kind):
        self.wait(lambda: isinstance(QApplication.activeModalWidget(), kind))
        return QApplication.activeModalWidget()

    def answer(self, kind, text):
        """Type into a dialog's field and confirm."""
        dialog = self.dialog(kind)
        dialog.findChild(QLineEdit).setText(str(text))
        dialog.accept()


@pytest.fixture
def user(qtbot, home):
    (home / "settings.ini").unlink(missing_ok=True)
    person = User(qtbot)
    yield person
    person.clipboard.clear()  # data that Python made must not outlive the interpreter
