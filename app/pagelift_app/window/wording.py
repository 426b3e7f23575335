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


def duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes >= 60:
        text = QCoreApplication.translate("Duration", "{hours} h {minutes} min")
        return text.format(hours=minutes // 60, minutes=minutes % 60)
    if seconds >= 90:
        return QCoreApplication.translate("Duration", "{count} minutes").format(count=minutes)
    rounded = max(5, 5 * round(seconds / 5))
    return QCoreApplication.translate("Duration", "{count} seconds").format(count=rounded)
