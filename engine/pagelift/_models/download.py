"""Downloading model files: Pagelift's only use of the network."""

import contextlib
import http.client
import os
import urllib.error
import urllib.request
from collections.abc import Callable, Generator, Iterator, Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from pagelift._files import writing
from pagelift._models import store
from pagelift._problems import Code, ProblemError
from pagelift_models import HUB, ModelFile

FAILURES = frozenset({Code.DOWNLOAD_FORBIDDEN, Code.DOWNLOAD_FAILED, Code.DOWNLOAD_CORRUPT})
_CHUNK_SIZE = 1 << 16
_TIMEOUT_SECONDS = 30


def is_forbidden() -> bool:
    return os.environ.get("HF_HUB_OFFLINE", "").lower() in {"1", "on", "true", "yes"}


def host() -> str:
    return urlsplit(_endpoint()).hostname or _endpoint()


def megabytes(files: Sequence[ModelFile]) -> int:
    return max(1, round(sum(file.size for file in files) / 1e6))


def manual_steps(files: Sequence[ModelFile]) -> str:
    addresses = "".join(f"\n  {file.url(HUB)}" for file in files)
    return (
        "On any computer, save these files into one folder, under any names, then bring it here "
        f"and run “pagelift models import FOLDER”:{addresses}"
    )


def fetch(files: Sequence[ModelFile], report: Callable[[float], None] = lambda _: None) -> None:
    """Download and install, going on from where an earlier attempt stopped.

    `report` gets the share that has arrived, and may raise to stop the download.
    """
    if not files:
        return
    if is_forbidden():
        raise ProblemError(Code.DOWNLOAD_FORBIDDEN)
    total, done = sum(file.size for file in files), 0
    with writing(store.folder()):
        store.folder().mkdir(parents=True, exist_ok=True)
        for file in files:
            # A window and a command may both be on their first run.
            with FileLock(store.folder() / f"{file.model}.lock"):
                for arrived in _install(file):
                    report((done + arrived) / total)
            done += file.size


def is_on_offer(file: ModelFile) -> bool:
    """Whether a download of it would begin."""
    if is_forbidden():
        return False
    try:
        with contextlib.closing(_chunks(file, 0)) as chunks:
            return any(chunks)
    except ProblemError:
        return False


def _install(file: ModelFile) -> Iterator[int]:
    """Yields how many of the file's bytes are on disk."""
    if store.is_installed(file):
        return
    target = store.path_of(file)
    target.parent.mkdir(exist_ok=True)
    partial = target.with_name(f"{target.name}.part")
    # What an earlier attempt left may itself be bad, which earns one attempt from the start.
    for _ in range(2 if partial.exists() else 1):
        yield from _complete(file, partial)
        if store.matches(file, partial):
            store.install(file, partial)
            return
        partial.unlink()
    raise ProblemError(Code.DOWNLOAD_CORRUPT, host=host(), file=f"{file.model}/{file.name}")


def _complete(file: ModelFile, partial: Path) -> Iterator[int]:
    with partial.open("ab") as stream:
        if stream.tell() >= file.size:
            return
        for offset, chunk in _chunks(file, stream.tell()):
            stream.truncate(offset)
            stream.write(chunk)
            yield min(offset + len(chunk), file.size)


def _chunks(file: ModelFile, offset: int) -> Generator[tuple[int, bytes], None, None]:
    """Yields each chunk with its offset, which is 0 at first if the server cannot resume."""
    headers = {"User-Agent": "pagelift"} | ({"Range": f"bytes={offset}-"} if offset else {})
    try:
        request = urllib.request.Request(file.url(_endpoint()), headers=headers)
        with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            if response.status != HTTPStatus.PARTIAL_CONTENT:
                offset = 0
            while offset <= file.size and (chunk := response.read(_CHUNK_SIZE)):
                yield offset, chunk
                offset += len(chunk)
            if response.length and offset < file.size:
                raise ConnectionError("the connection broke off")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ProblemError(Code.DOWNLOAD_FAILED, host=host(), reason=_reason(error)) from error


def _reason(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return f"HTTP {error.code} {error.reason}".strip()
    cause = error.reason if isinstance(error, urllib.error.URLError) else error
    return str(getattr(cause, "strerror", None) or cause)


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
