"""The window of one batch or watched folder: progress, outcomes and the buttons that steer it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHBoxLayout,
    QProgressBar,
    QTreeView,
    QVBoxLayout,
)

from pagelift._batch.inputs import Input
from pagelift._batch.journal import Entry, Journal, Plan
from pagelift._batch.watching import journal_for
from pagelift._problems import Problem, ProblemError
from pagelift._wording import printable
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.batch.outcomes import Outcomes
from pagelift_app.window.batch.task import Task
from pagelift_app.window.context import Context
from pagelift_app.window.desktop import show_folder
from pagelift_app.window.setup.model_setup import ModelSetup
from pagelift_app.window.workspace import lacks_models


class Monitor(QDialog):
    """Closing it only hides it while there is work left; `dismissed` says that there is none."""

    dismissed = Signal()
    summary_changed = Signal()
    file_wanted = Signal(Path)

    def __init__(self, context: Context, models: ModelSetup, plan: Plan, journal: Journal) -> None:
        super().__init__(context.window)
        self._context, self._models, self._plan, self._journal = context, models, plan, journal
        self._ledger = journal_for(plan.watched, plan.order) if plan.watched else journal
        self._task: Task | None = None
        self._base = 0.0
        self._is_paused = self.is_over = self._is_given_up = False
        self._pause_key = "watch-paused" if plan.watched else "batch-paused"
        self.outcomes = Outcomes(plan.inputs, self._ledger.entries.values())
        self.setWindowTitle(self.tr("Watched Folder") if plan.watched else self.tr("Batch"))
        self.summary, self._left = look.plain_label(), look.quiet_label()
        self.trouble, self._bar = Banner(), QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName(self.tr("Progress"))
        self._pausing = dialogs.button("", self._toggle)
        self._retrying = dialogs.button(self.tr("Retry Failed"), self._retry)
        self._cancelling = dialogs.button(
            self.tr("Stop Watching") if plan.watched else self.tr("Cancel Batch"), self._cancel
        )
        self._place_parts()

    def begin(self, *, is_new: bool) -> None:
        self._is_paused = not is_new and self._context.preferences.flag(self._pause_key, False)
        if self._is_paused:
            self._show_state()
        else:
            self._run()

    def suspend(self) -> None:
        """Until Pagelift's next start."""
        if self._task:
            self._task.stop()

    def reject(self) -> None:
        super().reject()
        if self.is_over:
            self._discard()

    def _run(self) -> None:
        self._is_paused = self.is_over = False
        self._context.preferences.set(self._pause_key, False)
        self.trouble.hide()
        if not self._task:
            self._task = Task(
                self._context, self._plan, self._ledger, self.outcomes.in_state("waiting")
            )
            self._base = 1 - self.outcomes.counts()["waiting"] / max(1, len(self.outcomes.items))
            self._task.advanced.connect(self._advance)
            self._task.finished_file.connect(self._record)
            self._task.ended.connect(self._end)
            self._task.start()
        self._show_state()

    def _toggle(self) -> None:
        if self._is_paused:
            self._run()
            return
        self._is_paused = True
        self._context.preferences.set(self._pause_key, True)
        self.suspend()
        self._show_state()

    def _retry(self) -> None:
        for item in self.outcomes.in_state("failed"):
            self.outcomes.record(item, None)
        self.suspend()  # its end starts the next task, which takes them up
        self._run()

    def _cancel(self) -> None:
        def give_up() -> None:
            self._is_given_up = True
            self.suspend()
            self.hide()
            if not self._task:
                self._discard()

        question = self.tr("Stop for good? The results that are written already stay.")
        dialogs.confirm(self, question, self.tr("Stop"), give_up)

    def _discard(self) -> None:
        try:
            self._journal.discard()
            self._ledger.discard()
        except ProblemError as error:
            self._context.warn(error.problem)
        self.dismissed.emit()

    def _advance(self, item: Input, share: float, seconds_left: float | None) -> None:
        self.outcomes.take_in_hand(item)
        self._bar.setValue(round(1000 * (self._base + (1 - self._base) * share)))
        if seconds_left is not None and not (self._plan.watched or self._is_paused):
            self._left.setText(
                self.tr("About {time} left").format(time=wording.duration(seconds_left))
            )

    def _record(self, entry: Entry) -> None:
        self.outcomes.record(entry.item, entry.result)
        self._show_state()

    def _end(self, problem: Problem | None) -> None:
        self._task = None
        self.outcomes.take_in_hand(None)
        has_more = self._plan.watched or self.outcomes.counts()["waiting"]
        if self._is_given_up:
            self._discard()
            return
        if problem:
            self._is_paused = True
            self.trouble.say(wording.describe(problem), look.FAILURE, {})
            if lacks_models(problem, self._context.workspace.method):
                self._models.provide(self._context.workspace.method, self._run)
        elif has_more and not self._is_paused:
            self._run()
        elif not has_more:
            self.is_over, self._is_paused = True, False
            QApplication.alert(self._context.window)
        self._show_state()

    def _show_state(self) -> None:
        counts, total = self.outcomes.counts(), len(self.outcomes.items)
        if self._plan.watched:
            text = self.tr("Watching {folder}: {done} read")
        else:
            text = (
                self.tr("Batch finished: {done} of {total} files done")
                if self.is_over
                else self.tr("Batch: {done} of {total} files done")
            )
        folder = printable(self._plan.watched.name) if self._plan.watched else ""
        parts = [text.format(folder=folder, done=counts["done"], total=total)]
        others = {"skipped": self.tr("{count} skipped"), "failed": self.tr("{count} failed")}
        parts += [own.format(count=counts[state]) for state, own in others.items() if counts[state]]
        self.summary.setText(" · ".join([*parts, self.tr("paused")] if self._is_paused else parts))
        if self._is_paused or self.is_over:
            self._left.clear()
            self._bar.setValue(round(1000 * (1 - counts["waiting"] / max(1, total))))
        self._pausing.setText(self.tr("Resume") if self._is_paused else self.tr("Pause"))
        for button in (self._pausing, self._cancelling):
            button.setVisible(not self.is_over)
        self._retrying.setVisible(counts["failed"] > 0)
        self.summary_changed.emit()

    def _open_file(self, index: QModelIndex) -> None:
        self.file_wanted.emit(self.outcomes.items[index.row()].path)

    def _place_parts(self) -> None:
        files = QTreeView(rootIsDecorated=False, uniformRowHeights=True)
        files.setAccessibleName(self.tr("Files and their outcomes"))
        files.setModel(self.outcomes)
        files.setColumnWidth(0, 230)
        files.activated.connect(self._open_file)
        self.summary.setFont(look.resized(self.font(), 1.1, bold=True))
        heading, buttons = QHBoxLayout(), QHBoxLayout()
        heading.addWidget(self.summary, 1)
        heading.addWidget(self._left)
        assert self._plan.order.destination
        for button in (self._pausing, self._retrying, self._cancelling):
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(
            dialogs.button(
                self.tr("Show Results"), partial(show_folder, self._plan.order.destination)
            )
        )
        buttons.addWidget(dialogs.button(self.tr("Close"), self.reject))
        layout = QVBoxLayout(self)
        layout.addLayout(heading)
        for widget in (self._bar, self.trouble, files):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        self._bar.setVisible(not self._plan.watched)
        self.resize(820, 460)
