import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.app.window.user import User


@pytest.fixture
def user(qtbot, home):
    for path in (*home.glob("*.ini"), *home.glob("*.sqlite*"), *home.glob("batches/*")):
        path.unlink()
    person = User()
    person.window.resize(1280, 720)
    yield person
    while dialog := QApplication.activeModalWidget():
        dialog.reject()
    person.window.force_close()
    person.wait(lambda: not person.window.isVisible())
    person.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    person.clipboard.clear()  # data that Python made must not outlive the interpreter
