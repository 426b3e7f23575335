"""`pagelift models`."""

import argparse

from pagelift._method import Method
from pagelift._models import download, store
from pagelift._problems import Code, Problem, ProblemError
from pagelift._wording import describe, printable
from pagelift_app.cli.terminal import Status, progress_bar, say
from pagelift_models import MODELS


def run(options: argparse.Namespace) -> Status:
    if options.action == "list":
        print(f"Models in {printable(store.folder())}", *listing(), sep="\n  ")
        return Status.DONE
    if options.action == "import":
        try:
            store.import_from(options.folder)
        except ProblemError as error:
            _explain(error.problem)
            return Status.UNAVAILABLE
    elif options.group != "pipeline":
        say(describe(Problem(Code.END_TO_END_MISSING)))
        return Status.UNAVAILABLE
    elif not fetch_missing():
        return Status.UNAVAILABLE
    say(f"The models are installed in {printable(store.folder())}.")
    return Status.DONE


def listing() -> list[str]:
    rows = []
    for name, model in MODELS.items():
        files = [model.graph, model.settings]
        if all(map(store.is_installed, files)):
            state = "installed"
        else:
            state = "damaged" if all(store.path_of(f).exists() for f in files) else "missing"
        rows.append(
            f"{name:17}{download.megabytes(files):3} MB  {state:10} {model.graph.repository}"
        )
    return rows


def provide(method: Method) -> Method | None:
    """Download what the method needs. Returns the method to read with, if there is one."""
    return method if fetch_missing() else None


def fetch_missing() -> bool:
    """Whether the models are there afterwards. Says what it does, and why it could not."""
    missing = store.missing()
    if missing and not download.is_forbidden():
        size = download.megabytes(missing)
        say(f"Downloading the PP-OCRv6 recognition files ({size} MB) from {download.host()}, once.")
    try:
        with progress_bar("Downloading") as report:
            download.fetch(missing, report)
    except ProblemError as error:
        _explain(error.problem)
        return False
    return True


def _explain(problem: Problem) -> None:
    say(describe(problem))
    if problem.code != Code.CANNOT_WRITE:
        say(download.manual_steps(store.missing()))
