import pytest

from tests.end_to_end.fixtures import end_to_end_home  # noqa: F401
from tests.window.user import User


@pytest.fixture
def user(qtbot, home):
    for path in (*home.glob("*.ini"), *home.glob("*.sqlite*"), *home.glob("batches/*")):
        path.unlink()
    person = User()
    person.window.resize(1280, 720)
    yield person
    person.window.close_regardless()
    person.wait(lambda: not person.window.isVisible())
    person.window.deleteLater()
    person.clipboard.clear()  # data that Python made must not outlive the interpreter
