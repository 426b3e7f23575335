"""Choosing the documents of one PDF, and dragging them into order."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
)

from pagelift_app.window import dialogs, look
from pagelift_app.window.context import Context
from pagelift_app.window.sheets import OpenDocument

_NUMBER = Qt.ItemDataRole.UserRole


class CombineDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle(self.tr("Combine into One PDF"))
        self._documents = list(context.workspace.documents)
        self.list = QListWidget()
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.setAccessibleName(self.tr("Documents in order"))
        for number, document in enumerate(self._documents):
            item = QListWidgetItem(document.name, self.list)
            item.setData(_NUMBER, number)
            item.setCheckState(Qt.CheckState.Checked)
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))
        self.list.setCurrentRow(0)
        buttons = dialogs.buttons(self, self.tr("Save…"))
        self.list.itemChanged.connect(
            lambda: buttons.buttons()[0].setEnabled(bool(self.documents()))
        )
        row = QHBoxLayout()
        for label, key, step in ((self.tr("Up"), "Alt+Up", -1), (self.tr("Down"), "Alt+Down", 1)):
            button = dialogs.button(label, partial(self._move, step))
            button.setShortcut(QKeySequence(key))
            row.addWidget(button)
        row.addWidget(buttons, 1)
        advice = self.tr(
            "These are the open documents. Drag them into order, and untick those to leave out."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(advice, wrap=True))
        layout.addWidget(self.list)
        layout.addLayout(row)
        self.resize(480, 380)

    def documents(self) -> list[OpenDocument]:
        items = map(self.list.item, range(self.list.count()))
        ticked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
        return [self._documents[item.data(_NUMBER)] for item in ticked]

    def _move(self, step: int) -> None:
        row = self.list.currentRow()
        if row >= 0 and 0 <= row + step < self.list.count():
            self.list.insertItem(row + step, self.list.takeItem(row))
            self.list.setCurrentRow(row + step)
