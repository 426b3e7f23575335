"""Reading and comparing files from Python."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from pagelift._core.api.arguments import Pages, check_choice, to_ranges
from pagelift._core.api.comparison import Comparison
from pagelift._core.api.document import Document
from pagelift._core.api.original import Input, name_of, take_original
from pagelift._core.api.pages import ENDS_READING, count_pages, read_pages
from pagelift._core.api.read_document import ReadDocument
from pagelift._core.api.wording import log, log_notices, log_passed_over, naming, to_error
from pagelift._core.document.interleaving import interleave_sides
from pagelift._core.document.page import Page
from pagelift._core.document.page_ranges import choose_pages
from pagelift._core.error_messages import describe, page_name
from pagelift._core.errors import CancelledError, PageliftError, Problem, ProblemError
from pagelift._core.exports.continued_tables import continue_columns
from pagelift._core.files import find_file_on_disk
from pagelift._core.ipc.client import Client
from pagelift._core.language_codes import parse_languages
from pagelift._core.leftovers import make_scratch_folder
from pagelift._core.read_options import Backend, Method, Quality, ReadOptions
from pagelift._core.sources.containers import documents
from pagelift._core.sources.source_file import SourceFile

Passwords = str | tuple[str | None, str | None] | None
Progress = Callable[[int, int], object]
"""Takes the number of pages that are done, and of all that are to be read."""


class Reader:
    """One engine process for many files. Use it in a `with` block, or call `close`."""

    def __init__(
        self,
        *,
        force_ocr: bool = False,
        backend: Backend = "auto",
        quality: Quality = "balanced",
        language: str = "auto",
        spelling: bool = True,
    ) -> None:
        check_choice("backend", backend, Backend)
        check_choice("quality", quality, Quality)
        languages = parse_languages(language)
        method = Method(
            backend=backend, quality=quality, languages=languages, spelling=bool(spelling)
        )
        self._options = ReadOptions(method=method, force_ocr=bool(force_ocr))
        self._has_models = False
        self._client, self._process = Client(), os.getpid()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(
        self,
        source: Input,
        *,
        password: str | None = None,
        pages: Pages = None,
        interleave: bool = False,
        skip_failed_pages: bool = False,
        progress: Progress | None = None,
    ) -> Document:
        """Read a PDF or a picture, or the only one in a mail, ZIP or portfolio.

        `source` is a path, a file's bytes, a binary file, a Pillow image or a NumPy array.
        `pages` are numbers from 1, as in `[3, 1]` or `"3,1-2"`, in the order wanted.
        With `interleave`, the file holds all fronts, and then all backs from last to first.
        `progress(done, total)` is called before the first page and after each, on this thread.

        Downloads the models if they are missing, unless HF_HUB_OFFLINE is set. Logs a warning if
        they cannot be had, and reads with the built-in ones.

        Raises PageliftError if the file or any page of it cannot be read. With
        `skip_failed_pages`, such pages go to `Document.failed_pages`, unless all fail.
        """
        ranges = to_ranges(pages)
        with naming(name_of(source)):
            original = take_original(source, password)
        with naming(original.name), _refusing_closed(), original.open() as file:
            if _is_whole_file(source):
                log_passed_over(find_file_on_disk(file.path), name_of(source))
            count = count_pages(self._engine, file)
            numbers = choose_pages(ranges, count)
            numbers = interleave_sides(numbers, count) if interleave else numbers
            self._provide_models()
            names = {number: page_name(original.name, number, count) for number in numbers}
            found, failed = self._read_pages(file, names, skip_failed_pages, progress)
        if interleave:
            found = list(_mark_sequence(found, numbers))
        found = list(continue_columns(found))
        reading = ReadDocument(
            original, self._options, count, tuple(numbers), tuple(found), interleave
        )
        return Document(original.name, failed, reading)

    def compare(
        self,
        old: str | os.PathLike[str],
        new: str | os.PathLike[str],
        *,
        password: Passwords = None,
    ) -> Comparison:
        """Find what differs between two PDFs, pictures, Word files or `.pagelift` copies.

        Corrections that the window has stored count, which is logged as a warning.
        `password` is for both files, or a pair with one for each.
        Raises PageliftError if either file, or any page of it, cannot be read.
        """
        # Imported here, or every process of Pagelift would load the store as it starts.
        from pagelift._core.api.sides import FileComparer

        first, second = password if isinstance(password, tuple) else (password, password)
        files = SourceFile.at(Path(old), first), SourceFile.at(Path(new), second)
        comparer = FileComparer(self._engine, self._options, self._provide_models, log.warning)
        scratch = make_scratch_folder()
        with contextlib.ExitStack() as on_failure, _refusing_closed():
            on_failure.enter_context(scratch)
            found = comparer.compare(*files, Path(scratch.name))
            on_failure.pop_all()
        return Comparison(found, files, scratch)

    def close(self) -> None:
        """End the engine process. Documents that were read can still be exported."""
        if os.getpid() == self._process:
            self._client.close()

    @property
    def _engine(self) -> Client:
        if os.getpid() != self._process:  # a fork has lost the thread that would answer
            raise RuntimeError("A Reader cannot be shared with a forked process; make one there.")
        return self._client

    def _read_pages(
        self, file: SourceFile, names: dict[int, str], may_skip: bool, progress: Progress | None
    ) -> tuple[list[Page], dict[int, PageliftError]]:
        """Return the pages that were read and the errors of the others. `names` are by number."""
        found, failed = [], {}
        report = progress or (lambda done, total: None)
        report(0, len(names))
        answers = read_pages(self._engine, file, list(names), self._options)
        with contextlib.closing(answers):
            for done, (number, answer) in enumerate(answers, 1):
                if isinstance(answer, Problem):
                    failed[number] = to_error(answer, names[number])
                    if not may_skip or answer.code in ENDS_READING:
                        raise failed[number]
                    log.warning(failed[number])
                else:
                    found.append(answer.page)
                    log_notices(answer.notices, names[number])
                report(done, len(names))
        if not found:
            raise failed[min(failed)]
        return found, failed

    def _provide_models(self) -> None:
        # Imported here, or every process of Pagelift would load HTTP and TLS as it starts.
        from pagelift._core.models import download, provision

        try:
            if not self._has_models:
                provision.provide(self._options.method, download.fetch, log.warning)
        except ProblemError as error:
            if error.problem.code not in download.FAILURES:
                raise
            steps = download.describe_manual_steps(provision.find_missing_for(self._options.method))
            message = f"{describe(error.problem)}\n{steps}"
            raise PageliftError(message, error.problem.code.value) from None
        self._has_models = True


@contextlib.contextmanager
def _refusing_closed() -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise ValueError("The reader is closed.") from None


def _is_whole_file(source: Input) -> bool:
    """False for a container's member, of whose neighbours `documents_in` has told."""
    return not isinstance(source, str | os.PathLike) or Path(source).is_file()


def _mark_sequence(pages: Sequence[Page], numbers: Sequence[int]) -> Iterator[Page]:
    """Let a table or a sentence run on from a front to its back, unless a side between failed."""
    read, before = {page.number for page in pages}, dict(zip(numbers[1:], numbers, strict=False))
    return (replace(page, follows_on=before.get(page.number) in read) for page in pages)


def documents_in(path: str | os.PathLike[str]) -> list[Path]:
    """Return the paths to read for a file: one for each document in a mail, ZIP or PDF portfolio.

    Any other file gives its own path, as does one that cannot be unpacked: reading it says why.
    """
    log_passed_over(Path(path), name_of(path))
    return documents.documents_in(Path(path))


def read(
    source: Input,
    *,
    password: str | None = None,
    pages: Pages = None,
    interleave: bool = False,
    skip_failed_pages: bool = False,
    progress: Progress | None = None,
    force_ocr: bool = False,
    backend: Backend = "auto",
    quality: Quality = "balanced",
    language: str = "auto",
    spelling: bool = True,
) -> Document:
    """Read one file as `Reader.read` does, in an engine process that ends with the call."""
    with Reader(
        force_ocr=force_ocr, backend=backend, quality=quality, language=language, spelling=spelling
    ) as reader:
        return reader.read(
            source,
            password=password,
            pages=pages,
            interleave=interleave,
            skip_failed_pages=skip_failed_pages,
            progress=progress,
        )


def compare(
    old: str | os.PathLike[str],
    new: str | os.PathLike[str],
    *,
    password: Passwords = None,
    force_ocr: bool = False,
    backend: Backend = "auto",
    quality: Quality = "balanced",
    language: str = "auto",
    spelling: bool = True,
) -> Comparison:
    """Compare two files as `Reader.compare` does, in an engine process that ends with the call."""
    with Reader(
        force_ocr=force_ocr, backend=backend, quality=quality, language=language, spelling=spelling
    ) as reader:
        return reader.compare(old, new, password=password)
