"""The `pagelift` program."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pagelift._log import start_log
from pagelift_app.cli import arguments, display
from pagelift_app.cli.terminal import Status, say
from pagelift_resources import SAMPLE


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console may lack typographic quotes
    options = arguments.parse(sys.argv[1:] if argv is None else argv)
    start_log()
    try:
        return _run(options) if options.command else _open_window(options.files)
    except KeyboardInterrupt:
        say("Stopped. Files that were finished are complete.")
        return Status.INTERRUPTED
    except BrokenPipeError:
        # `| head` has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.DONE


def _run(options: argparse.Namespace) -> int:
    # Imported here, so that the window does not wait for them.
    from pagelift_app.cli import doctor, models, read, watch

    if options.command == "doctor":
        return doctor.run(retry=options.retry)
    return {"read": read.run, "watch": watch.run, "models": models.run}[options.command](options)


def _open_window(files: Sequence[Path]) -> int:
    if obstacle := display.obstacle():
        what = "your files" if files else "the sample"
        say(f"{obstacle}\nReading {what} here in the terminal instead; see “pagelift --help”.\n")
        return _run(arguments.parse(["read", *(str(f.absolute()) for f in files or [SAMPLE])]))
    from pagelift_app.window.application import run

    return run(files)
