"""What runs on a worker."""

import signal
import threading
from functools import cache
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace

from pagelift._core.ipc.client import Client
from pagelift._core.ipc.protocol import ReadPage
from pagelift._core.leftovers import scratch_folder
from pagelift._core.sources.source_file import SourceFile

_STARTING = threading.Lock()


class Parcel:
    """A file's content. Its copy on a worker's disk lasts only while Dask keeps the parcel."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._unpacking = threading.Lock()
        self._path: Path | None = None

    def __reduce__(self) -> tuple[type["Parcel"], tuple[bytes]]:
        return Parcel, (self._content,)

    def __sizeof__(self) -> int:
        """So that Dask knows what moving it to another worker costs."""
        return len(self._content)

    def path(self) -> Path:
        with self._unpacking:
            if not self._path:
                self._folder = scratch_folder()
                (path := Path(self._folder.name, "scan")).write_bytes(self._content)
                self._path = path
            return self._path


def dask_setup(_: object) -> None:
    """Dask calls it in workers that Pagelift starts. Ctrl+C is left to the program that did."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def read_page(encoded_request: bytes, parcel: Parcel | None) -> bytes:
    """Without a parcel, the file is on this machine. Both ends speak the engine's protocol."""
    request = msgpack.decode(encoded_request, type=ReadPage)
    if parcel:
        request = replace(request, file=SourceFile.at(parcel.path(), request.file.password))
    with _STARTING:
        engine = _engine()
    return msgpack.encode(engine.submit(request).outcome.result())


@cache
def _engine() -> Client:
    """One for all the worker's threads. It ends with the worker, whose pipe then closes."""
    return Client()
