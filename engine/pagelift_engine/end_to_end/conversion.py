"""The converted model on disk: made once, checked before use, and made again if it is damaged."""

import contextlib
import shutil
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from pagelift._files import write_atomically, writing
from pagelift._models import store
from pagelift._server import Report
from pagelift_engine.end_to_end.checkpoint import Checkpoint
from pagelift_engine.end_to_end.granite import graphs
from pagelift_models import WEIGHTS

_CHUNK_SIZE = 1 << 24
_SEAL = "checksums.json"  # written last, so a folder that an engine died in has none


class Conversion:
    def __init__(self) -> None:
        self._checked: list[tuple[str, int, int]] = []

    def prepared(self, report: Report) -> Path:
        """The folder with the graphs. Reads them through only if they are new or have changed."""
        place = folder()
        with writing(place):
            if not self._checked or self._checked != _identity(place):
                if not _is_whole(place, report):
                    with _alone(report):
                        if not _is_whole(place, report):
                            _convert(place, report)
                self._checked = _identity(place)
        return place


def folder() -> Path:
    return store.path_of(WEIGHTS).with_name(f"converted-{graphs.VERSION}")


def _convert(place: Path, report: Report) -> None:
    weights = Checkpoint(store.verified_path(WEIGHTS, partial(report, 0)), report)
    for earlier in place.parent.glob("converted-*"):
        shutil.rmtree(earlier)
    place.mkdir(parents=True)
    try:
        graphs.write(weights, place)
        write_atomically(place / _SEAL, _checksums(place, partial(report, 1)))
    except BaseException:
        shutil.rmtree(place, ignore_errors=True)  # the disk may well be full
        raise


def _is_whole(place: Path, report: Report) -> bool:
    try:
        return (place / _SEAL).read_bytes() == _checksums(place, partial(report, 0))
    except OSError:
        return False


def _checksums(place: Path, pulse: Callable[[], None]) -> bytes:
    sums = dict.fromkeys((path.name for path in _graph_files(place)), 0)
    for name in sums:
        with (place / name).open("rb") as stream:
            while chunk := stream.read(_CHUNK_SIZE):
                pulse()
                sums[name] = zlib.crc32(chunk, sums[name])
    return msgspec.json.encode(sums)


def _identity(place: Path) -> list[tuple[str, int, int]]:
    return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in _graph_files(place)]


def _graph_files(place: Path) -> list[Path]:
    return sorted(path for path in place.glob("[!.]*") if path.name != _SEAL)


@contextlib.contextmanager
def _alone(report: Report) -> Iterator[None]:
    """A window and a command may both be on their first page."""
    lock = FileLock(store.folder() / "conversion.lock", timeout=0.5)
    while not lock.is_locked:
        report(0)
        with contextlib.suppress(Timeout):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
