"""Where pages are read and why, as the engine last said."""

from PySide6.QtCore import QObject, Signal

from pagelift._protocol import Diagnose, Diagnosis, ForgetTrials, Outcome
from pagelift_app.window.context import Context


class Hardware(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.diagnosis: Diagnosis | None = None
        self._was_reading = self._was_under_way = False
        context.workspace.changed.connect(self._follow_reading)
        context.workspace.noticed.connect(context.warn)

    def refresh(self) -> None:
        engine = self._context.engine
        engine.hurry(engine.ask(Diagnose(self._context.workspace.method), self._take))

    def try_afresh(self) -> None:
        engine, method = self._context.engine, self._context.workspace.method
        self.diagnosis = None
        self.changed.emit()
        engine.ask(ForgetTrials(), lambda _: None)
        engine.ask(Diagnose(method, run_trials=True), self._take)

    def explanation(self) -> str:
        if not self.diagnosis:
            return ""
        choice = self.diagnosis.choice
        if choice.backend == "end-to-end" or self._context.workspace.method.backend == "end-to-end":
            return self.tr("Using the end-to-end model")
        asked = (
            self.tr("Using {device}, as chosen")
            if choice.device
            else self.tr("Using the processor, as chosen")
        )
        sentences = {
            "asked": asked,
            "no-device": self.tr("Using the processor: no graphics card was found"),
            "software-only": self.tr("Using the processor: the graphics driver is only software"),
            "untried": self.tr("Using the processor until {device} has been tried"),
            "faster": self.tr("Using {device}: faster than the processor"),
            "slower": self.tr("Using the processor: faster than {device}"),
            "inexact": self.tr("Using the processor: {device} gave wrong results"),
            "failed": self.tr("Using the processor: {device} failed"),
        }
        return sentences[choice.reason].format(device=choice.device.name if choice.device else "")

    def _follow_reading(self) -> None:
        """Asked after the first page and the last, so that no first page waits for the answer."""
        done, total = self._context.workspace.progress()
        is_under_way = done >= 1
        if (self._was_reading and not total) or (is_under_way and not self._was_under_way):
            self.refresh()
        self._was_reading, self._was_under_way = total > 0, is_under_way

    def _take(self, outcome: Outcome) -> None:
        if isinstance(outcome, Diagnosis):
            self.diagnosis = outcome
            self.changed.emit()
