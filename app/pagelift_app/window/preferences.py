"""What the window remembers between runs. A value that is missing or garbled means the default."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from pagelift._home import home

_RECENT_FILES = 10


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def set(self, key: str, value: str | bool | QByteArray | list[str]) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def flag(self, key: str, default: bool) -> bool:
        return {"true": True, "false": False}.get(str(self._settings.value(key)).lower(), default)

    def text(self, key: str, default: str) -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else default

    def state(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def folder(self) -> str:
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return self.text("folder", QStandardPaths.writableLocation(documents))

    def recent_files(self) -> list[Path]:
        value = self._settings.value("recent")
        # An INI file cannot tell a list of one from a string.
        names = value if isinstance(value, list) else [value]
        return [Path(name) for name in names if name and isinstance(name, str)]

    def add_recent_file(self, path: Path) -> None:
        paths = dict.fromkeys([path, *self.recent_files()])
        self._settings.setValue("recent", [str(path) for path in paths][:_RECENT_FILES])
