"""Writing files so that nobody ever sees half of one."""

import contextlib
import os
import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path

from pagelift._problems import Code, ProblemError
from pagelift._wording import printable

Stamp = tuple[int, int]
"""A file's size and the time of its last change."""


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into a problem that names `path`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or type(error).__name__
        raise ProblemError(Code.CANNOT_WRITE, path=printable(path), reason=reason) from error


@contextlib.contextmanager
def reading() -> Iterator[None]:
    """Turn the system's refusal to read an input into a problem."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ProblemError(Code.NOT_FOUND) from error
    except OSError as error:
        raise ProblemError(Code.UNREADABLE, reason=error.strerror) from error


@contextlib.contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` if all goes well."""
    # Not named after `path`, whose name may already be as long as the file system allows.
    draft = path.with_name(f".pagelift-{secrets.token_hex(6)}.part")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            with draft.open("rb+") as stream:
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(content)


def is_same_file(path: Path, originals: Iterable[bytes]) -> bool:
    """By what the file system says, which may ignore case or follow links."""
    try:
        status = path.stat()
    except OSError:
        return False
    for original in originals:
        with contextlib.suppress(OSError):
            if os.path.samestat(status, Path(os.fsdecode(original)).stat()):
                return True
    return False


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return -1, -1
    return status.st_size, status.st_mtime_ns
