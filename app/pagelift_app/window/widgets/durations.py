"""Lengths of time in words, rounded as befits an estimate."""

from PySide6.QtCore import QCoreApplication


def format_duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes >= 60:
        text = QCoreApplication.translate("Duration", "{hours} h {minutes} min")
        return text.format(hours=minutes // 60, minutes=minutes % 60)
    if seconds >= 90:
        return QCoreApplication.translate("Duration", "{count} minutes").format(count=minutes)
    rounded = max(5, 5 * round(seconds / 5))
    return QCoreApplication.translate("Duration", "{count} seconds").format(count=rounded)
