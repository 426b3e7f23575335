"""`pagelift watch`."""

import argparse
import os
import signal
import time
from pathlib import Path
from typing import NoReturn

from pagelift._batch.journal import Entry, Journal
from pagelift._batch.order import Order
from pagelift._batch.rows import write_sheets
from pagelift._batch.runner import Runner, check_destination
from pagelift._batch.watching import POLL_SECONDS, Watcher, journal_for
from pagelift._client import Client
from pagelift._problems import UNAVAILABLE, CancelledError, Code, Problem, ProblemError
from pagelift._wording import describe, printable
from pagelift_app.cli.batch import TerminalHost, order_of, report
from pagelift_app.cli.terminal import Status, say


def run(options: argparse.Namespace) -> Status:
    if not (order := order_of(options)):
        return Status.WRONG_USAGE
    if not os.path.isdir(options.folder):  # noqa: PTH112 (Path.is_dir raises when access is denied)
        say(describe(Problem(Code.NOT_FOUND), printable(options.folder)))
        return Status.SOME_FAILED
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # how a service is stopped
    try:
        _watch(options.folder.absolute(), order, options.password)
    except KeyboardInterrupt:
        say("Stopped watching. Files that were finished are complete.")
        return Status.DONE
    except CancelledError:
        return Status.UNAVAILABLE
    except ProblemError as error:
        say(describe(error.problem))
        return Status.UNAVAILABLE if error.problem.code in UNAVAILABLE else Status.SOME_FAILED


def _watch(folder: Path, order: Order, password: str | None) -> NoReturn:
    host, watcher = TerminalHost(order), Watcher(folder, order.destination)
    journal = journal_for(folder, order)
    check_destination(order)
    host.prepare(order.reading)
    say(f"Watching {printable(folder)}. Press Ctrl+C to stop.")
    with Client() as engine:
        runner = Runner(engine, order, host, password)
        while True:
            ready = watcher.ready(journal.entries, time.monotonic())
            for item, result in runner.run(ready, watcher.paths) if ready else ():
                journal.add(Entry(item, ready[item], result))
                report(item, result)
                _update_sheets(order, journal)
                say(f"{printable(item.name)}: {result.state}")
            time.sleep(POLL_SECONDS)


def _update_sheets(order: Order, journal: Journal) -> None:
    """Someone may have the sheet open in Excel; the next file brings it up to date."""
    try:
        write_sheets(order, journal.results())
    except ProblemError as error:
        say(describe(error.problem))
