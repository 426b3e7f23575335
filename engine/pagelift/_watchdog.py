"""Noticing that a wait has lasted too long, where the wait itself cannot time out."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator


class Watchdog:
    """Calls `bite`, on a thread of its own, when a watched wait outlasts its patience."""

    def __init__(self, bite: Callable[[], None]) -> None:
        self._bite = bite
        self._deadline: float | None = None
        self._closed = False
        self._changed = threading.Condition()
        self.has_bitten = False
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @contextlib.contextmanager
    def watching(self, patience: float) -> Iterator[None]:
        self._set(time.monotonic() + patience)
        try:
            yield
        finally:
            self._set(None)

    def close(self) -> None:
        self._closed = True
        self._set(None)

    def _set(self, deadline: float | None) -> None:
        with self._changed:
            self._deadline = deadline
            self._changed.notify()

    def _watch(self) -> None:
        with self._changed:
            while not self._closed:
                if self._deadline is None:
                    self._changed.wait()
                elif (left := self._deadline - time.monotonic()) > 0:
                    self._changed.wait(left)
                else:
                    self.has_bitten = True
                    self._bite()
                    return
