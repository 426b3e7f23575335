"""The shared sentences for problems, in the window's language."""

from PySide6.QtCore import QCoreApplication

from pagelift import _wording
from pagelift._document import PageWarning
from pagelift._problems import Problem


def describe(trouble: Problem | PageWarning, name: str = "") -> str:
    return _wording.describe(trouble, name, _translate)


def page_name(name: str, page: int, page_count: int) -> str:
    return _wording.page_name(name, page, page_count, _translate)


def _translate(text: str) -> str:
    return QCoreApplication.translate("Problem", text)
