"""The bottom of the window: progress, stopping, and where the page's text came from."""

from collections.abc import Sequence

from PySide6.QtWidgets import QProgressBar, QPushButton, QStatusBar, QWidget

from pagelift._document import Page
from pagelift_app.window import look
from pagelift_app.window.setup.hardware import Hardware
from pagelift_app.window.sheets import State
from pagelift_app.window.workspace import Workspace


class StatusBar(QStatusBar):
    def __init__(
        self, workspace: Workspace, hardware: Hardware, batches: Sequence[QWidget]
    ) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._activity, self.origin = look.plain_label(), look.plain_label()
        self.backend = look.quiet_label()
        self.backend.setContentsMargins(0, 0, 8, 0)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setFixedSize(160, 10)
        self._bar.setAccessibleName(self.tr("Progress of reading"))
        self.stop, self.resume = QPushButton(self.tr("Stop")), QPushButton(self.tr("Read the rest"))
        self.stop.clicked.connect(workspace.stop)
        self.resume.clicked.connect(workspace.resume)
        for widget in (
            *batches,
            self._activity,
            self._bar,
            self.stop,
            self.resume,
            self.origin,
            self.backend,
        ):
            self.addPermanentWidget(widget)
        hardware.changed.connect(lambda: self.backend.setText(hardware.explanation()))
        self.origin.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(self.stop.sizeHint().height() + 6)
        workspace.changed.connect(self._show_progress)
        self._show_progress()

    def say(self, message: str) -> None:
        self.showMessage(message, 6000)

    def show_origin(self, page: Page | None) -> None:
        if page is None:
            text = ""
        elif page.backend == "text-layer":
            text = self.tr("This page: the PDF’s own text")
        elif page.backend == "end-to-end":
            text = self.tr("This page: read by the end-to-end model")
        elif any(line.origin == "text-layer" for line in page.lines):
            text = self.tr("This page: the PDF’s own text, and text read from its pictures")
        else:
            text = self.tr("This page: read from the scan")
        self.origin.setText(text)

    def _show_progress(self) -> None:
        done, total = self._workspace.progress()
        for widget in (self._activity, self._bar, self.stop):
            widget.setVisible(total > 0)
        self.resume.setVisible(
            not total and any(sheet.state == State.STOPPED for sheet in self._workspace.sheets())
        )
        if total:
            text = self.tr("Reading {number} of {count}")
            self._activity.setText(text.format(number=min(total, int(done) + 1), count=total))
            self._bar.setValue(round(1000 * done / total))
