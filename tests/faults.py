"""Making things go wrong."""

import contextlib
import errno
import os
import sys
import time
from pathlib import Path

import psutil
import pytest


@contextlib.contextmanager
def full_disk(room=1):
    """The system refuses to let this process, or one that it starts, write past `room` bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def engines_of(pid):
    """The newest last. Process numbers start again from the lowest in a long run."""
    found = []
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.Error):
            found += [child] if child.cmdline()[-1:] == ["pagelift_engine"] else []
    return sorted(found, key=psutil.Process.create_time)


@contextlib.contextmanager
def held_open(path):
    """As Excel holds a file. Elsewhere than on Windows, only a share refuses to replace it."""
    replace = Path.replace

    def refuse(source, target):
        if target == path and not stream.closed:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        return replace(source, target)

    with path.open("rb") as stream, pytest.MonkeyPatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(Path, "replace", refuse)
        yield stream
