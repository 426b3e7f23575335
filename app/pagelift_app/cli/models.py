"""`pagelift models`."""

import argparse
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from pagelift._method import Method
from pagelift._models import download, store, supply
from pagelift._problems import Code, Problem, ProblemError
from pagelift._wording import describe, printable
from pagelift_app.cli.terminal import Status, progress_bar, say
from pagelift_models import END_TO_END, GROUPS, PIPELINE, ModelFile


def run(options: argparse.Namespace) -> Status:
    if options.action == "list":
        print(f"Models in {printable(store.folder())}", *listing(), sep="\n  ")
        return Status.DONE
    needed: Sequence[ModelFile] = ()
    try:
        if options.action == "import":
            needed = _import_from(options.folder)
            if lacking := store.missing(needed):
                folder = printable(options.folder)
                raise ProblemError(Code.MODELS_NOT_IN_FOLDER, folder=folder, count=len(lacking))
        else:
            needed = GROUPS[options.group]
            _fetch(store.missing(needed))
    except ProblemError as error:
        _explain(error.problem, store.missing(needed))
        return Status.UNAVAILABLE
    ready = " and ".join(name for name, files in GROUPS.items() if not store.missing(files))
    say(f"The {ready} files are installed in {printable(store.folder())}.")
    return Status.DONE


def listing() -> list[str]:
    rows = []
    for name, group in groupby([*PIPELINE, *END_TO_END], lambda file: file.model):
        files = list(group)
        if not store.missing(files):
            state = "installed"
        elif all(store.path_of(file).exists() for file in files):
            state = "damaged"
        else:
            state = "optional" if files[0] in END_TO_END else "missing"
        rows.append(f"{name:17}{download.megabytes(files):3} MB  {state:10} {files[0].repository}")
    return rows


def provide(method: Method) -> Method | None:
    """Download what the method needs. Returns the method to read with, if there is one."""
    try:
        return supply.provide(method, _fetch, say)
    except ProblemError as error:
        _explain(error.problem, supply.missing_for(method))
        return None


def _import_from(folder: Path) -> Sequence[ModelFile]:
    """Returns the files that the folder was evidently meant to complete."""
    taken = set(store.take_from(folder))
    if meant := [file for files in GROUPS.values() if taken & set(files) for file in files]:
        return meant
    say(f"{printable(folder)} holds no model files that are still missing here.")
    return PIPELINE if store.missing(END_TO_END) else END_TO_END


def _fetch(files: Sequence[ModelFile]) -> None:
    if files and not download.is_forbidden():
        what = "PP-OCRv6 recognition files" if files[0] in PIPELINE else "granite-docling model"
        size = download.megabytes(files)
        say(f"Downloading the {what} ({size} MB) from {download.host()}, once.")
    with progress_bar("Downloading") as report:
        download.fetch(files, report)


def _explain(problem: Problem, missing: Sequence[ModelFile]) -> None:
    say(describe(problem))
    if problem.code != Code.CANNOT_WRITE:
        say(download.manual_steps(missing))
