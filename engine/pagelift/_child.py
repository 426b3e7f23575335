"""One child program and the private pipes to it."""

import contextlib
import os
import subprocess
import sys

from pagelift import _protocol as protocol

# Without it, Windows opens a console for the child of a windowed program.
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Child:
    """A program of its own rather than `multiprocessing`, which would import Qt again."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            # -P: a file in the user's current folder must not stand in for a library.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("PAGELIFT_DEBUG") else subprocess.DEVNULL,
            creationflags=_NO_CONSOLE,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._pipes = self._process.stdout, self._process.stdin
        self.channel = protocol.to_child(*self._pipes)

    def kill(self) -> None:
        """Children write no files, so they need no time to finish."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in self._pipes:
            with contextlib.suppress(OSError):
                pipe.close()
