"""What is stored on this computer, and forgetting it."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from pagelift._home import home
from pagelift._keeping.store import Entry
from pagelift._problems import Problem
from pagelift._wording import printable
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.context import Context
from pagelift_app.window.keeping.keeper import Keeper


class StorageDialog(QDialog):
    def __init__(
        self, context: Context, keeper: Keeper, open_paths: Callable[[Sequence[Path]], object]
    ) -> None:
        super().__init__(context.window)
        self._context, self._keeper, self._open_paths = context, keeper, open_paths
        self._entries: list[Entry] = []
        self.setWindowTitle(self.tr("Stored Documents"))
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName(self.windowTitle())
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setHeaderLabels(
            [
                self.tr("Document"),
                self.tr("Pages"),
                self.tr("Reviewed"),
                self.tr("Size"),
                self.tr("Last used"),
            ]
        )
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.itemSelectionChanged.connect(self._enable_buttons)
        self.list.itemActivated.connect(self._open)
        self.summary = look.quiet_label(wrap=True)
        buttons, role = dialogs.close_button(self), QDialogButtonBox.ButtonRole.ActionRole
        self._opening = buttons.addButton(self.tr("Open"), role)
        self._one, self._all = (
            buttons.addButton(self.tr("Forget"), role),
            buttons.addButton(self.tr("Forget All"), role),
        )
        self._opening.clicked.connect(self._open)
        self._one.clicked.connect(lambda: self._ask(self._chosen()))
        self._all.clicked.connect(lambda: self._ask(self._entries))
        about = self.tr(
            "Pagelift keeps what it has read and what you have corrected, so that a file opens "
            "again at once. Forgetting a document never touches the file itself."
        )
        layout = QVBoxLayout(self)
        for widget in (look.plain_label(about, wrap=True), self.list, self.summary, buttons):
            layout.addWidget(widget)
        self.resize(720, 420)
        self._enable_buttons()
        self._refresh()

    def _refresh(self) -> None:
        self._context.courier.run(self._context.store.entries, self._show, self._fail, owner=self)

    def _fail(self, problem: Problem) -> None:
        self.summary.setText(wording.describe(problem))

    def _show(self, entries: list[Entry]) -> None:
        self.list.clear()
        self._entries, locale = entries, QLocale()
        for identity, pages_with_work, size, changed in entries:
            when = locale.toString(
                QDateTime.fromSecsSinceEpoch(int(changed)), QLocale.FormatType.ShortFormat
            )
            counts = str(identity.page_count), str(pages_with_work or "")
            item = QTreeWidgetItem(self.list, [identity.name, *counts, _size(size), when])
            item.setToolTip(0, f"<p>{html.escape(printable(identity.path))}</p>")
            for column in (1, 2, 3):
                item.setTextAlignment(
                    column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
        total = self.tr("{size} in {folder}") if entries else self.tr("Nothing is stored.")
        self.summary.setText(
            total.format(size=_size(sum(e.size for e in entries)), folder=printable(home()))
        )
        self._enable_buttons()

    def _chosen(self) -> list[Entry]:
        return [self._entries[self.list.indexOfTopLevelItem(i)] for i in self.list.selectedItems()]

    def _enable_buttons(self) -> None:
        for button in (self._opening, self._one):
            button.setEnabled(bool(self.list.selectedItems()))
        self._all.setEnabled(bool(self._entries))

    def _open(self) -> None:
        self._open_paths([entry.identity.path for entry in self._chosen()])
        self.accept()

    def _ask(self, entries: Sequence[Entry]) -> None:
        if len(entries) == 1:
            question = self.tr("Forget the text and corrections of {name}? This cannot be undone.")
        else:
            question = self.tr(
                "Forget the text and corrections of {count} documents? This cannot be undone."
            )
        question = question.format(name=entries[0].identity.name, count=len(entries))
        dialogs.confirm(self, question, self.tr("Forget"), partial(self._forget, entries))

    def _forget(self, entries: Sequence[Entry]) -> None:
        context, digests = self._context, [entry.identity.digest for entry in entries]
        for document in self._keeper.documents_of(digests):
            context.workspace.remove(document)  # or its next correction would store it again
        context.preferences.drop_recent_files({entry.identity.path for entry in entries})
        forget = partial(context.store.forget, digests)
        context.courier.run(
            forget, lambda _: self._refresh(), self._fail, owner=self, outlives_window=True
        )


def _size(size: int) -> str:
    return QLocale().formattedDataSize(size, 0, QLocale.DataSizeFormat.DataSizeSIFormat)
