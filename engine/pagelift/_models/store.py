"""The installed model files. Only a file whose SHA-256 matches the manifest counts."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from pagelift._files import write_atomically
from pagelift._home import home
from pagelift._problems import Code, ProblemError
from pagelift._wording import printable
from pagelift_models import PIPELINE, ModelFile


def folder() -> Path:
    return home() / "models"


def path_of(file: ModelFile) -> Path:
    return folder() / file.model / file.name


def matches(file: ModelFile, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256


def load(file: ModelFile) -> bytes:
    try:
        content = path_of(file).read_bytes()
    except OSError as error:
        raise ProblemError(Code.MODELS_MISSING) from error
    if not matches(file, content):
        raise ProblemError(Code.MODELS_MISSING)
    return content


def is_installed(file: ModelFile) -> bool:
    try:
        load(file)
    except ProblemError:
        return False
    return True


def missing() -> list[ModelFile]:
    """The pipeline's files that are absent or damaged."""
    return [file for file in PIPELINE if not is_installed(file)]


def import_from(source: Path) -> None:
    """Install the missing files found anywhere under `source`, whatever they are named.

    Raises ProblemError if some are still missing afterwards; those found stay installed.
    """
    wanted = missing()
    for path, size in _files_under(source):
        if not wanted:
            break
        for file in list(wanted):
            if content := _content_if_same(file, path, size):
                write_atomically(path_of(file), content)
                wanted.remove(file)
    if wanted:
        raise ProblemError(Code.MODELS_NOT_IN_FOLDER, folder=printable(source), count=len(wanted))


def _files_under(source: Path) -> Iterator[tuple[Path, int]]:
    for parent, _, names in os.walk(source):
        for name in names:
            try:
                path = Path(parent, name)
                yield path, path.stat().st_size
            except OSError:
                continue


def _content_if_same(file: ModelFile, path: Path, size: int) -> bytes | None:
    # Git on Windows gives text files CRLF line ends, which makes them somewhat longer.
    is_text = file.name.endswith(".yml")
    if not file.size <= size <= file.size * (2 if is_text else 1):
        return None
    try:
        content = path.read_bytes()
    except OSError:
        return None
    if is_text:
        content = content.replace(b"\r\n", b"\n")
    return content if matches(file, content) else None
