"""The local queue in front of a child process.

The queue lives here and the child holds one job at a time, so a crash loses no waiting work.
"""

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Self, TypeVar

import msgspec

from pagelift import _protocol as protocol
from pagelift._child import Child
from pagelift._problems import CancelledError, Code, Problem, ProblemError

ENGINE = "pagelift_engine"
_ATTEMPTS = 2
_Answer = TypeVar("_Answer", bound=protocol.Message)


@dataclass(eq=False)
class Job:
    """Its callbacks run on the queue's thread."""

    request: protocol.Request
    on_progress: Callable[[float], None] | None = None
    outcome: Future[protocol.Outcome] = field(default_factory=Future)
    called_off: bool = False

    def result(self, expected: type[_Answer]) -> _Answer:
        """Wait for the answer. Raises ProblemError or CancelledError instead of returning them."""
        outcome = self.outcome.result()
        if isinstance(outcome, protocol.Failed):
            raise ProblemError(outcome.problem.code, **outcome.problem.values)
        if isinstance(outcome, protocol.Cancelled):
            raise CancelledError
        assert isinstance(outcome, expected)
        return outcome


class Client:
    """Runs jobs in order in the program `module`, which it starts and, if need be, restarts."""

    def __init__(self, module: str = ENGINE) -> None:
        self._module = module
        self._child: Child | None = Child(module)
        self._waiting: OrderedDict[Job, None] = OrderedDict()
        self._running: Job | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._dispatch, name=module, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(
        self, request: protocol.Request, on_progress: Callable[[float], None] | None = None
    ) -> Job:
        job = Job(request, on_progress)
        with self._changed:
            if self._closed:
                job.outcome.set_result(protocol.Cancelled())
            else:
                self._waiting[job] = None
                self._changed.notify()
        return job

    def hurry(self, job: Job) -> None:
        """Make a waiting job the next to run."""
        with self._changed:
            if job in self._waiting:
                self._waiting.move_to_end(job, last=False)

    def cancel(self, jobs: Iterable[Job]) -> None:
        """Waiting jobs end at once, a running one at its next report of progress."""
        dropped = []
        with self._changed:
            for job in jobs:
                job.called_off = True
                if job in self._waiting:
                    del self._waiting[job]
                    dropped.append(job)
                elif job is self._running and self._child:
                    with contextlib.suppress(OSError):
                        self._child.channel.send(protocol.Cancel())
        for job in dropped:
            job.outcome.set_result(protocol.Cancelled())

    def close(self) -> None:
        with self._changed:
            self._closed = True
            if self._child:
                self._child.kill()
            waiting = list(self._waiting)
            self._changed.notify()
        self.cancel(waiting)
        self._thread.join()

    def _dispatch(self) -> None:
        while job := self._next_job():
            job.outcome.set_result(self._run(job))
        self._drop_child()

    def _next_job(self) -> Job | None:
        with self._changed:
            self._running = None
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if not self._closed:
                self._running, _ = self._waiting.popitem(last=False)
            return self._running

    def _run(self, job: Job) -> protocol.Outcome:
        for _ in range(_ATTEMPTS):
            try:
                return self._exchange(job)
            except (EOFError, OSError, msgspec.DecodeError):
                self._drop_child()
        return protocol.Failed(Problem(Code.ENGINE_STOPPED))

    def _exchange(self, job: Job) -> protocol.Outcome:
        with self._changed:
            if self._closed or job.called_off:
                return protocol.Cancelled()
            self._child = self._child or Child(self._module)
            channel = self._child.channel
            channel.send(job.request)
        while True:
            message = channel.receive()
            if isinstance(message, protocol.Ready):
                if message.version != protocol.VERSION:
                    raise EOFError("Pagelift was replaced by another version while it ran")
            elif isinstance(message, protocol.Progress):
                if job.on_progress:
                    job.on_progress(message.fraction)
            else:
                return message

    def _drop_child(self) -> None:
        with self._changed:
            child, self._child = self._child, None
        if child:
            child.close()
