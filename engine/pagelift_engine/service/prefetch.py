"""Decoding pages, and making a start on the next one while this one is read."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from pagelift._core.ipc.protocol import ReadPage
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.opener import FileVersion, Opener, version_of
from pagelift._core.sources.source import Scan
from pagelift._core.sources.source_file import SourceFile
from pagelift_engine.imaging.pixels import without_needless_colour
from pagelift_engine.ocr.scripts import recognisers
from pagelift_engine.service.allocator import release_freed_memory

_MOST_PIXELS_AHEAD = 9e6  # a larger page takes so much memory that it is held alone

_Decoded = tuple[FileVersion, Scan] | None
Begin = Callable[[Scan, ReadOptions, threading.Event], Scan]
"""Works on a scan until the event is set, and returns it with what has been done."""


@dataclass(eq=False)
class _Ahead:
    request: ReadPage
    decoding: Future[_Decoded]
    is_begun: bool = False


class ScanPrefetcher:
    def __init__(self) -> None:
        self._opener, self._opener_ahead = Opener(), Opener()
        self._worker = ThreadPoolExecutor(1)
        # Two, since the next page may be announced before the one in hand is fetched.
        self._ahead = deque[_Ahead](maxlen=2)
        self._time_is_up = threading.Event()
        self._was_huge = False

    def count(self, file: SourceFile) -> int:
        return self._opener.open(file).page_count

    def scan(self, file: SourceFile, number: int) -> Scan:
        self._time_is_up.set()
        try:
            return self._decoded(file, number)
        finally:
            file.check_unchanged()  # it may have been overwritten while the page was decoded

    def expect(self, request: ReadPage) -> None:
        """Returns at once."""
        self._ahead.append(_Ahead(request, self._worker.submit(self._decode, request)))

    def begin_next(self, options: ReadOptions, begin: Begin) -> None:
        """Once, and only if it is to be read with these options too. Returns at once."""
        for ahead in list(self._ahead)[-1:]:
            if ahead.request.options == options and not ahead.is_begun:
                ahead.is_begun, self._time_is_up = True, threading.Event()
                ahead.decoding = self._worker.submit(
                    _begun, ahead.decoding, begin, options, self._time_is_up
                )

    def close(self) -> None:
        self._opener.close()
        self._worker.submit(self._opener_ahead.close)
        self._ahead.clear()
        _make_room()

    def _decoded(self, file: SourceFile, number: int) -> Scan:
        for ahead in list(self._ahead):
            if (ahead.request.file, ahead.request.number) != (file, number):
                continue
            with contextlib.suppress(ValueError):  # an announcement has just pushed it out
                self._ahead.remove(ahead)
            # Whatever went wrong ahead of time will go wrong again below, and be reported.
            decoded = None if ahead.decoding.exception() else ahead.decoding.result()
            if decoded and decoded[0] == version_of(file):
                self._opener.close()  # it holds an earlier page
                return decoded[1]
        source = self._opener.open(file, number)
        if source.pixel_count(number) > _MOST_PIXELS_AHEAD:
            _make_room()
        return _lean(source.scan(number))

    def _decode(self, request: ReadPage) -> _Decoded:
        version = version_of(request.file)
        source = self._opener_ahead.open(request.file, request.number)
        follows_huge = self._was_huge
        self._was_huge = source.pixel_count(request.number) > _MOST_PIXELS_AHEAD
        if self._was_huge or follows_huge:
            return None
        return version, _lean(source.scan(request.number))


def _make_room() -> None:
    """For a huge page, or for other programs during a pause."""
    recognisers.unload()
    release_freed_memory()


def _lean(scan: Scan) -> Scan:
    return replace(scan, pixels=without_needless_colour(scan.pixels))


def _begun(
    decoding: Future[_Decoded], begin: Begin, options: ReadOptions, time_is_up: threading.Event
) -> _Decoded:
    decoded = decoding.result()
    return decoded and (decoded[0], begin(decoded[1], options, time_is_up))
