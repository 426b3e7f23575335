"""Small dialogs. Each opens without blocking and shows its text as plain text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from pagelift_app.window import look


def open_once(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def show_list(parent: QWidget, title: str, introduction: str, lines: Sequence[str]) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    text = QPlainTextEdit(readOnly=True, plainText="\n".join(lines))
    text.setAccessibleName(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    for widget in (look.plain_label(introduction, wrap=True), text, buttons):
        layout.addWidget(widget)
    dialog.resize(860, 340)
    open_once(dialog)


def confirm(parent: QWidget, question: str, action: str, on_yes: Callable[[], object]) -> None:
    box = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    box.setIcon(QMessageBox.Icon.Question)
    box.addButton(action, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: on_yes())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    open_once(box)


def choose_folder(
    parent: QWidget, title: str, start: str, on_chosen: Callable[[str], object]
) -> None:
    dialog = QFileDialog(parent, title, start)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: on_chosen(dialog.selectedFiles()[0]))
    open_once(dialog)
