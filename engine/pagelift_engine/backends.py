"""Which runtime reads a page, and the trials that decide it."""

from collections.abc import Iterable
from functools import partial

from pagelift._hardware import Choice
from pagelift._method import Method, Precision
from pagelift._models import store
from pagelift._protocol import Diagnose, Diagnosis
from pagelift._server import Report
from pagelift_engine.chores import Chores
from pagelift_engine.ledger import Ledger
from pagelift_engine.pipeline.models import models_of
from pagelift_engine.precision import int8_trial, try_int8
from pagelift_engine.processor import this_processor
from pagelift_engine.runtime import DESCRIPTION, CpuRuntime
from pagelift_models import MODELS


class Backends:
    def __init__(self) -> None:
        self._ledger, self._chores, self._cpu = Ledger(), Chores(), CpuRuntime()

    def cpu(self, precision: Precision) -> CpuRuntime:
        def has_won(model: str) -> bool:
            return int8_trial(self._ledger, model).verdict == "faster"

        self._cpu.wants_int8 = has_won if precision == "auto" else lambda _: precision == "int8"
        return self._cpu

    def start_trials(self, method: Method) -> None:
        """In the background. Call it once a page is done, so that the first one is not delayed."""
        if method.precision == "auto":
            self._try_int8(reversed(models_of(method.quality)))

    def forget_trials(self, report: Report) -> None:
        self._chores.finish(lambda: report(0))
        self._ledger.forget()
        self._chores.allow_again()

    def diagnose(self, request: Diagnose, report: Report) -> Diagnosis:
        if request.run_trials and not store.missing():
            self._try_int8(MODELS)
            self._chores.finish(lambda: report(0))
        return Diagnosis(
            runtime=DESCRIPTION,
            processor=this_processor(),
            choice=Choice(backend="cpu", reason="no-device"),
            int8={model: int8_trial(self._ledger, model) for model in MODELS},
        )

    def _try_int8(self, models: Iterable[str]) -> None:
        for model in models:
            self._chores.add(model, partial(try_int8, self._ledger, model))
