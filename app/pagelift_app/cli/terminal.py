"""Messages and progress, which go to standard error, and the exit statuses."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    SOME_FAILED = 1
    WRONG_USAGE = 2
    UNAVAILABLE = 3
    INTERRUPTED = 130


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Shows nothing unless a person is watching."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task(label, total=1)
        yield lambda fraction: progress.update(task, completed=fraction)
