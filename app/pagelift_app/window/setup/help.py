"""The Help menu: shortcuts, diagnostics and About."""

import platform
from collections.abc import Iterator

import msgspec
from PySide6 import __version__ as qt_version
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from pagelift import __version__
from pagelift._log import latest_lines
from pagelift._protocol import Diagnose, Outcome
from pagelift_app.window import dialogs, look
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_resources import NOTICES

_LOG_LINES = 60


class Help(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        do = context.commands
        connect(
            {
                do.shortcuts: self._show_shortcuts,
                do.diagnostics: self._diagnose,
                do.about: self._show_about,
            }
        )

    def _show_shortcuts(self) -> None:
        groups = {
            look.without_mnemonic(action.text()): list(_shortcuts_in(menu))
            for action in self._context.window.menuBar().actions()
            if isinstance(menu := action.menu(), QMenu)
        }
        groups[self.tr("In the editor")] = [
            (self.tr("Accept"), "Enter"),
            (self.tr("Other readings"), "↑ ↓"),
            (self.tr("Leave"), "Esc"),
        ]
        groups[self.tr("On boxes")] = [
            (self.tr("Next or previous box"), "Tab, Shift+Tab"),
            (self.tr("Move; with Shift, ten times as far"), "← ↑ → ↓"),
        ]
        dialog, tree = QDialog(self._context.window), QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        dialog.setWindowTitle(self.tr("Keyboard Shortcuts"))
        tree.setAccessibleName(dialog.windowTitle())
        for title, rows in groups.items():
            group = QTreeWidgetItem(tree, [title])
            group.setFont(0, look.resized(tree.font(), 1, bold=True))
            group.addChildren([QTreeWidgetItem(list(row)) for row in rows])
        tree.expandAll()
        tree.setColumnWidth(0, 320)
        layout = QVBoxLayout(dialog)
        layout.addWidget(tree)
        layout.addWidget(dialogs.close_button(dialog))
        dialog.resize(540, 600)
        dialogs.open_once(dialog)

    def _diagnose(self) -> None:
        method = self._context.workspace.method

        def copy(outcome: Outcome) -> None:
            scale = self._context.window.devicePixelRatioF()
            lines = [
                f"Pagelift {__version__}, Python {platform.python_version()}",
                platform.platform(),
                f"Qt {qt_version} on {QGuiApplication.platformName()}, scale {scale}",
                msgspec.json.encode({"method": method, "engine": outcome}).decode(),
                *latest_lines(_LOG_LINES),
            ]
            QGuiApplication.clipboard().setText("\n".join(lines))
            self._context.said.emit(
                self.tr("Copied the diagnostics. They hold nothing of your documents.")
            )

        self._context.engine.hurry(self._context.engine.ask(Diagnose(method), copy))

    def _show_about(self) -> None:
        dialog = QDialog(self._context.window)
        dialog.setWindowTitle(self.tr("About Pagelift"))
        logo = QLabel(pixmap=look.logo().pixmap(QSize(72, 72), dialog.devicePixelRatioF()))
        name = look.plain_label(f"Pagelift {__version__}")
        name.setFont(look.resized(name.font(), 1.5, bold=True))
        terms = self.tr(
            "Reads scans without sending them anywhere.\n\n"
            "Free software under the GNU Affero General Public License, version 3 or later, with "
            "no warranty. It uses PaddlePaddle’s PP-OCRv6 models, ONNX Runtime, PyMuPDF, OpenCV "
            "and Qt."
        )
        buttons = dialogs.close_button(dialog)
        notices = buttons.addButton(self.tr("Licences…"), QDialogButtonBox.ButtonRole.ActionRole)
        notices.clicked.connect(lambda: self._show_notices(dialog))
        text, row = QVBoxLayout(), QHBoxLayout(dialog)
        for widget in (name, look.plain_label(terms, wrap=True), buttons):
            text.addWidget(widget)
        row.setSpacing(14)
        row.addWidget(logo, alignment=Qt.AlignmentFlag.AlignTop)
        row.addLayout(text, 1)
        dialog.setMinimumWidth(500)
        dialogs.open_once(dialog)

    def _show_notices(self, parent: QDialog) -> None:
        introduction = self.tr("Pagelift is built on the work of others:")
        dialogs.show_list(parent, self.tr("Licences"), introduction, [NOTICES.read_text("utf-8")])


def _shortcuts_in(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from _shortcuts_in(inner)
        elif keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield look.without_mnemonic(action.text()), keys
