"""Opening a file by what it holds, whatever it is called."""

import errno
import os
import stat

from pagelift._core.errors import Code, ProblemError
from pagelift._core.files import Stamp, reading, stamp_of
from pagelift._core.sources.file_types import MAX_GIGABYTES, sniff
from pagelift._core.sources.source import Source
from pagelift._core.sources.source_file import SourceFile

FileVersion = tuple[SourceFile, Stamp]


def version_of(file: SourceFile) -> FileVersion:
    """It changes when the file does."""
    return file, stamp_of(file.path)


class Opener:
    """Keeps the latest file open, because its other pages usually follow."""

    def __init__(self) -> None:
        self._source: Source | None = None
        self._version: FileVersion | None = None

    def open(self, file: SourceFile, page: int = 1) -> Source:
        """The open file, which is known to have that page."""
        file.check_unchanged()
        with reading():
            version = version_of(file)
            if self._source is None or version != self._version:
                self.close()
                self._source, self._version = _open(file, file.path.stat()), version
        if not 1 <= page <= self._source.page_count:
            raise ProblemError(Code.NO_SUCH_PAGE, page=page, last=self._source.page_count)
        return self._source

    def close(self) -> None:
        if self._source:
            self._source.close()
        self._source = None


def _open(file: SourceFile, status: os.stat_result) -> Source:
    if stat.S_ISDIR(status.st_mode) and not os.access(file.path, os.R_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    # Reading a pipe or a device could wait for ever.
    if not stat.S_ISREG(status.st_mode):
        raise ProblemError(Code.FOREIGN)
    if status.st_size == 0:
        raise ProblemError(Code.EMPTY)
    if status.st_size > MAX_GIGABYTES * 1e9:
        raise ProblemError(Code.FILE_TOO_LARGE, limit=MAX_GIGABYTES)
    # Each decoder takes a while to load, so only the one that is needed is imported.
    match sniff(file.path):
        case "pdf":
            from pagelift._core.sources.pdf import PdfSource

            return PdfSource(file.path, file.password)
        case "picture":
            from pagelift._core.sources.picture import PictureSource

            return PictureSource(file.path)
    raise ProblemError(Code.FOREIGN)
