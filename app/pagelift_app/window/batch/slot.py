"""Starting a batch or a watched folder, and taking it up again after a restart."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QToolButton

from pagelift._batch.journal import Journal, Plan
from pagelift._home import home
from pagelift._problems import ProblemError
from pagelift_app.window import dialogs
from pagelift_app.window.batch.form import BatchForm
from pagelift_app.window.batch.monitor import Monitor
from pagelift_app.window.context import Context
from pagelift_app.window.opening.intake import Intake
from pagelift_app.window.setup.model_setup import ModelSetup


class BatchSlot(QToolButton):
    """There is one for a batch and one for a watched folder. In the status bar, it shows either."""

    def __init__(
        self, context: Context, models: ModelSetup, intake: Intake, *, is_watch: bool
    ) -> None:
        super().__init__(autoRaise=True)
        self._context, self._models, self._intake, self._is_watch = (
            context,
            models,
            intake,
            is_watch,
        )
        self._path = home() / "batches" / ("watching" if is_watch else "current")
        self.monitor: Monitor | None = None
        self.clicked.connect(lambda: self.offer([]))
        self.hide()

    def take_up(self) -> None:
        def resume(journal: Journal) -> None:
            if journal.plan and not self.monitor:
                self._adopt(journal.plan, journal, is_new=False)

        self._context.courier.run(lambda: Journal(self._path), resume)

    def offer(self, paths: Sequence[Path]) -> None:
        if self.monitor and paths and not self.monitor.is_over:
            self._intake.open_paths(paths, however_many=True)
            return
        if self.monitor and (paths or (self.monitor.is_over and self.monitor.isVisible())):
            self.monitor.reject()
        if self.monitor:
            self.monitor.show()
            self.monitor.activateWindow()
            return
        form = BatchForm(self._context, paths, is_watch=self._is_watch)
        form.planned.connect(self._start)
        form.opening_preferred.connect(lambda own: self._intake.open_paths(own, however_many=True))
        dialogs.open_once(form)

    def suspend(self) -> None:
        if self.monitor and self.monitor.is_over:
            self.monitor.reject()
        elif self.monitor:
            self.monitor.suspend()

    def _start(self, plan: Plan) -> None:
        journal = Journal(self._path)
        try:
            journal.begin(plan)
        except ProblemError as error:
            self._context.warn(error.problem)
        else:
            self._adopt(plan, journal, is_new=True)

    def _adopt(self, plan: Plan, journal: Journal, *, is_new: bool) -> None:
        monitor = self.monitor = Monitor(self._context, self._models, plan, journal)
        monitor.summary_changed.connect(
            lambda: self.setText(monitor.summary.text().replace("&", "&&"))
        )
        monitor.file_wanted.connect(lambda path: self._intake.open_paths([path]))
        monitor.dismissed.connect(self._drop)
        monitor.begin(is_new=is_new)
        monitor.setVisible(is_new or not self._is_watch)
        self.show()

    def _drop(self) -> None:
        if self.monitor:
            self.monitor.deleteLater()
        self.monitor = None
        self.hide()
