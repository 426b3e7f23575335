"""The shared sentences for problems, in the window's language."""

from PySide6.QtCore import QCoreApplication

from pagelift._core import error_messages
from pagelift._core.document.page import PageWarning
from pagelift._core.errors import Problem


def describe(trouble: Problem | PageWarning, name: str = "") -> str:
    return error_messages.describe(trouble, name, _translate)


def page_name(name: str, page: int, page_count: int) -> str:
    return error_messages.page_name(name, page, page_count, _translate)


def _translate(text: str) -> str:
    return QCoreApplication.translate("Problem", text)
