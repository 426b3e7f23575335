"""Decoding pages, and the next one while this one is read."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from pagelift._core.ipc.protocol import ReadPage
from pagelift._core.sources.opener import FileVersion, Opener, version_of
from pagelift._core.sources.source import Scan
from pagelift._core.sources.source_file import SourceFile
from pagelift_engine.pipeline.glyphs import measured

_MOST_PIXELS_AHEAD = 9e6  # a larger page would double the memory that reading takes


class _Ahead(NamedTuple):
    file: SourceFile
    number: int
    decoding: Future[tuple[FileVersion, Scan] | None]


class ScanPrefetcher:
    def __init__(self) -> None:
        self._opener, self._opener_ahead = Opener(), Opener()
        self._decoder = ThreadPoolExecutor(1)
        self._ahead: list[_Ahead] = []

    def count(self, file: SourceFile) -> int:
        return self._opener.open(file).page_count

    def scan(self, file: SourceFile, number: int) -> Scan:
        try:
            return self._decoded(file, number)
        finally:
            file.check_unchanged()  # it may have been overwritten while the page was decoded

    def _decoded(self, file: SourceFile, number: int) -> Scan:
        for ahead in self._ahead:
            # Whatever went wrong ahead of time will go wrong again below, and be reported.
            if (ahead.file, ahead.number) == (file, number) and not ahead.decoding.exception():
                decoded = ahead.decoding.result()
                if decoded and decoded[0] == version_of(file):
                    self._opener.close()  # it holds an earlier page
                    return decoded[1]
        return self._opener.open(file, number).scan(number)

    def expect(self, request: ReadPage) -> None:
        """Returns at once. The page announced before is kept, since it is the one in hand."""
        decoding = self._decoder.submit(self._decode, request)
        self._ahead = [_Ahead(request.file, request.number, decoding), *self._ahead[:1]]

    def close(self) -> None:
        self._opener.close()
        self._decoder.submit(self._opener_ahead.close)
        self._ahead = []

    def _decode(self, request: ReadPage) -> tuple[FileVersion, Scan] | None:
        version = version_of(request.file)
        source = self._opener_ahead.open(request.file, request.number)
        if source.pixel_count(request.number) > _MOST_PIXELS_AHEAD:
            return None
        scan = source.scan(request.number)
        # Measuring its letters takes memory too, which layout does not leave.
        return version, scan if request.options.layout else measured(scan)
