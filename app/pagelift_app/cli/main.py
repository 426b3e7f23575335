"""The `pagelift` program."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pagelift._log import start_log
from pagelift_app.cli import arguments, display, doctor, models, read, watch
from pagelift_app.cli.terminal import Status, say
from pagelift_resources import SAMPLE


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console may lack typographic quotes
    options = arguments.parse(sys.argv[1:] if argv is None else argv)
    start_log()
    try:
        match options.command:
            case "read":
                return read.run(options)
            case "watch":
                return watch.run(options)
            case "models":
                return models.run(options)
            case "doctor":
                return doctor.run(retry=options.retry)
        return _open_window(options.files)
    except KeyboardInterrupt:
        say("Stopped. Files that were finished are complete.")
        return Status.INTERRUPTED
    except BrokenPipeError:
        # `| head` has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.DONE


def _open_window(files: Sequence[Path]) -> int:
    if obstacle := display.obstacle():
        what = "your files" if files else "the sample"
        say(f"{obstacle}\nReading {what} here in the terminal instead; see “pagelift --help”.\n")
        return read.run(arguments.parse(["read", *(str(f.absolute()) for f in files or [SAMPLE])]))
    from pagelift_app.window.application import run

    return run(files)
