"""The runtimes that can read a page, and the trials that decide among them."""

import threading
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from pagelift._method import Method, Precision
from pagelift._models import store
from pagelift._problems import Problem
from pagelift._protocol import Diagnose, Diagnosis
from pagelift._server import Report
from pagelift_engine.chores import Chores
from pagelift_engine.devices import providers
from pagelift_engine.devices.choice import Devices
from pagelift_engine.ledger import Ledger
from pagelift_engine.pipeline.models import models_of
from pagelift_engine.precision import int8_trial, try_int8
from pagelift_engine.processor import this_processor
from pagelift_engine.runtime import DESCRIPTION, CpuRuntime
from pagelift_models import MODELS


class Backends:
    def __init__(self) -> None:
        self._ledger, self._chores, self._cpu = Ledger(), Chores(), CpuRuntime()
        self.turn = threading.RLock()
        """Held while a page is read or a device is timed, so that neither slows the other."""
        # A runtime of its own, because a trial may run beside a page in another precision.
        self.devices = Devices(self._ledger, lambda: CpuRuntime(self._has_won), self.turn)

    def cpu(self, precision: Precision) -> CpuRuntime:
        is_forced = precision != "auto"
        self._cpu.wants_int8 = (lambda _: precision == "int8") if is_forced else self._has_won
        return self._cpu

    def after_page(self, method: Method) -> tuple[Problem, ...]:
        """Start the trials, which must not delay the first page. Returns what to tell the user."""
        if method.precision == "auto" and method.backend != "end-to-end":
            self._try_int8(reversed(models_of(method.quality)))
        self._scout(method)
        notices, self.devices.notices = self.devices.notices, []
        return tuple(notices)

    def forget_trials(self, report: Report) -> None:
        self._chores.finish(lambda: report(0))
        self._ledger.forget()
        self.devices.forget()
        self._chores.allow_again()

    def diagnose(self, request: Diagnose, report: Report) -> Diagnosis:
        if request.run_trials and not store.missing():
            self._try_int8(MODELS)
            self._scout(replace(request.method, backend="auto", provider=None))
            self._chores.finish(lambda: report(0))
        found = self.devices.survey()
        return Diagnosis(
            runtime=DESCRIPTION,
            processor=this_processor(),
            choice=self.devices.choice(request.method),
            int8={model: int8_trial(self._ledger, model) for model in MODELS},
            devices=found.devices,
            obstacle=found.obstacle,
            providers=providers.installed(),
        )

    def _has_won(self, model: str) -> bool:
        return int8_trial(self._ledger, model).verdict == "faster"

    def _try_int8(self, models: Iterable[str]) -> None:
        for model in models:
            self._chores.add(model, partial(try_int8, self._ledger, model))

    def _scout(self, method: Method) -> None:
        if method.backend == "auto" and not method.provider:
            self._chores.add((method.quality, method.device), partial(self.devices.scout, method))
