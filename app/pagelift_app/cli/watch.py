"""`pagelift watch`."""

import argparse
import os
import signal
from pathlib import Path

from pagelift._core.batch.options import BatchOptions
from pagelift._core.batch.runner import BatchRunner, check_destination
from pagelift._core.batch.watch_loop import watch
from pagelift._core.batch.watched_folder import journal_for
from pagelift._core.error_messages import describe
from pagelift._core.errors import UNAVAILABLE, CancelledError, Code, Problem, ProblemError
from pagelift._core.files import printable
from pagelift_app.cli.batch import TerminalFrontEnd, batch_options, report
from pagelift_app.cli.engines import queue_for
from pagelift_app.cli.terminal import Status, say


def run(options: argparse.Namespace) -> Status:
    if not (batch := batch_options(options)):
        return Status.WRONG_USAGE
    if not os.path.isdir(options.folder):  # noqa: PTH112 (Path.is_dir raises when access is denied)
        say(describe(Problem(Code.NOT_FOUND), printable(options.folder)))
        return Status.SOME_FAILED
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # how a service is stopped
    try:
        _watch(options.folder.absolute(), batch, options)
    except KeyboardInterrupt:
        say("Stopped watching. Files that were finished are complete.")
    except CancelledError:
        return Status.UNAVAILABLE
    except ProblemError as error:
        say(describe(error.problem))
        return Status.UNAVAILABLE if error.problem.code in UNAVAILABLE else Status.SOME_FAILED
    return Status.DONE


def _watch(folder: Path, batch: BatchOptions, options: argparse.Namespace) -> None:
    front_end = TerminalFrontEnd(batch, reads_here=not options.scheduler)
    journal = journal_for(folder, batch)
    check_destination(batch)
    front_end.prepare(batch.reading)
    say(f"Watching {printable(folder)}. Press Ctrl+C to stop.")
    with queue_for(options) as engine:
        runner = BatchRunner(engine, batch, front_end, options.password)
        for record in watch(folder, runner, journal, lambda problem: say(describe(problem))):
            report(record.item, record.result)
            say(f"{printable(record.item.name)}: {record.result.state}")
