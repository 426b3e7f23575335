"""`pagelift read`."""

import argparse
import codecs
import os
import sys
from collections.abc import Sequence

from msgspec.structs import replace

from pagelift._client import Client
from pagelift._document import Document, Page
from pagelift._exports.formats import ExportOptions, Format, export, file_paths
from pagelift._files import write_atomically, writing
from pagelift._problems import UNAVAILABLE, Code, Problem, ProblemError
from pagelift._protocol import CountPages, PageCount, PageRead, ReadOptions, ReadPage, SourceFile
from pagelift._wording import describe, page_name, printable
from pagelift_app.cli import models
from pagelift_app.cli.inputs import Input, gather
from pagelift_app.cli.terminal import Status, progress_bar, say


class _UnavailableError(Exception):
    """The backend or its model is; the user has been told."""


def run(options: argparse.Namespace) -> Status:
    inputs, barren = gather(options.inputs)
    with Client() as engine:
        batch = _Batch(engine, options, inputs)
        for folder in barren:
            batch.fail(Problem(Code.NO_SCANS_IN_FOLDER), printable(folder))
        try:
            batch.run()
        except _UnavailableError:
            return Status.UNAVAILABLE
    return Status.SOME_FAILED if batch.has_failed else Status.DONE


class _Batch:
    def __init__(
        self, engine: Client, options: argparse.Namespace, inputs: Sequence[Input]
    ) -> None:
        self._engine, self._options, self._inputs = engine, options, inputs
        self._reading = ReadOptions(
            method=options.method, force_ocr=options.force_ocr, layout=options.layout
        )
        self._exporting = ExportOptions(
            keep_line_breaks=options.keep_line_breaks,
            delimiter=options.delimiter,
            join_tables=options.join_tables,
        )
        self._originals = {os.path.realpath(item.path) for item in inputs}
        self._has_models = self._has_printed = self.has_failed = False

    def run(self) -> None:
        if self._options.output and not self._make_output_folder():
            return
        for item in self._inputs:
            name = printable(item.path)
            try:
                pages = self._read(SourceFile.at(item.path, self._options.password), name)
            except ProblemError as error:
                self.fail(error.problem, name)
                continue
            document = Document(source=printable(item.path.name), pages=pages)
            for kind in self._options.formats if pages else ():
                self._deliver(document, kind, item)

    def fail(self, problem: Problem, name: str) -> None:
        hint = " (--password)" if problem.code == Code.PASSWORD_NEEDED else ""
        say(describe(problem, name).removesuffix(".") + f"{hint}.")
        self.has_failed = True

    def _make_output_folder(self) -> bool:
        """Tried first, so that nobody waits for results that cannot be kept."""
        try:
            with writing(self._options.output):
                self._options.output.mkdir(parents=True, exist_ok=True)
        except ProblemError as error:
            self.fail(error.problem, "")
            return False
        return True

    def _read(self, file: SourceFile, name: str) -> tuple[Page, ...]:
        """The pages that can be read. The others are reported."""
        count = self._engine.submit(CountPages(file)).result(PageCount).count
        numbers = self._chosen_pages(count)
        if not self._has_models:
            if not (method := models.provide(self._reading.method)):
                raise _UnavailableError
            self._reading, self._has_models = replace(self._reading, method=method), True
        pages = []
        with progress_bar(name) as report:
            for done, number in enumerate(numbers):
                job = self._engine.submit(
                    ReadPage(file, number, self._reading),
                    lambda share, done=done: report((done + share) / len(numbers)),  # type: ignore[misc]
                )
                try:
                    answer = job.result(PageRead)
                except ProblemError as error:
                    self.fail(error.problem, page_name(name, number, count))
                    if error.problem.code in UNAVAILABLE:
                        raise _UnavailableError from error
                    continue
                pages.append(answer.page)
                for notice in answer.notices:
                    say(describe(notice))
                for warning in pages[-1].warnings:
                    say(describe(warning, page_name(name, number, count)))
                    self.has_failed |= warning == "partly-damaged"
        return tuple(pages)

    def _chosen_pages(self, count: int) -> list[int]:
        """A range may run past the end, so that one option suits files of different lengths."""
        ranges: list[range] = self._options.pages or [range(1, count + 1)]
        numbers = [n for n in range(1, count + 1) if any(n in chosen for chosen in ranges)]
        if not numbers:
            raise ProblemError(Code.NO_SUCH_PAGE, page=ranges[0].start, last=count)
        return numbers

    def _deliver(self, document: Document, kind: Format, item: Input) -> None:
        try:
            contents = export(document, kind, self._exporting)
            if not self._options.output:
                self._print(contents, kind)
                return
            paths = file_paths(self._options.output / item.base, kind, len(contents))
            for path, content in zip(paths, contents, strict=True):
                if os.path.realpath(path) in self._originals:
                    raise ProblemError(Code.WOULD_OVERWRITE_INPUT, path=printable(path))
                write_atomically(path, content)
        except ProblemError as error:
            if error.problem.code == Code.NO_TABLES:
                say(describe(error.problem, printable(item.path)))
            else:
                self.fail(error.problem, printable(item.path))

    def _print(self, contents: Sequence[bytes], kind: Format) -> None:
        between = {"json": b"", "csv": b"\r\n"}.get(kind, b"\n")
        for content in filter(None, contents):
            if self._has_printed:
                content = between + content.removeprefix(codecs.BOM_UTF8)
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
            self._has_printed = True
