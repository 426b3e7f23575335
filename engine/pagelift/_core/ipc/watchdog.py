"""Noticing that a wait has lasted too long, where the wait itself cannot time out."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator


class Watchdog:
    """Calls `on_timeout`, on a thread of its own, when a watched wait lasts too long."""

    def __init__(self, on_timeout: Callable[[], None]) -> None:
        self._on_timeout = on_timeout
        self._deadline: float | None = None
        self._closed = False
        self._changed = threading.Condition()
        self.has_expired = False
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @contextlib.contextmanager
    def watching(self, timeout: float) -> Iterator[None]:
        self._set(time.monotonic() + timeout)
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
                    self.has_expired = True
                    self._on_timeout()
                    return
