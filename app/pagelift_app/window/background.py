"""Work off the window's thread, with the answers delivered on it."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from pagelift._client import Client, Job
from pagelift._problems import CancelledError, Code, Problem, ProblemError
from pagelift._protocol import Outcome, Request

_Result = TypeVar("_Result")


class Courier(QObject):
    """Calls functions on the window's thread, for any other thread."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._is_closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        if not self._is_closed:
            self._posted.emit(call)

    def run(
        self,
        work: Callable[[], _Result],
        on_done: Callable[[_Result], object],
        on_problem: Callable[[Problem], object] = lambda _: None,
        *,
        outlives_window: bool = False,
    ) -> None:
        def attempt() -> None:
            try:
                self.post(partial(on_done, work()))
            except CancelledError:
                pass
            except ProblemError as error:
                self.post(partial(on_problem, error.problem))
            except Exception as error:
                problem = Problem(Code.UNEXPECTED, {"reason": type(error).__name__})
                self.post(partial(on_problem, problem))
                raise

        threading.Thread(target=attempt, daemon=not outlives_window).start()

    def close(self) -> None:
        self._is_closed = True

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._is_closed:
            call()


class Helper:
    """A child process. A job that is cancelled calls nothing back, even if it had finished."""

    def __init__(self, module: str, courier: Courier) -> None:
        self._client, self._courier = Client(module), courier
        self.hurry, self.cancel, self.close = (
            self._client.hurry,
            self._client.cancel,
            self._client.close,
        )

    def ask(
        self,
        request: Request,
        on_outcome: Callable[[Outcome], object],
        on_progress: Callable[[float], object] = lambda _: None,
    ) -> Job:
        def later(call: Callable[[], object]) -> None:
            self._courier.post(lambda: job.called_off or call())

        job = self._client.submit(request, lambda share: later(partial(on_progress, share)))
        job.outcome.add_done_callback(lambda done: later(partial(on_outcome, done.result())))
        return job
