"""Where a batch's results go, and which files they may replace there."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pagelift._core.batch.inputs import Originals
from pagelift._core.batch.options import BatchOptions
from pagelift._core.errors import Code, Problem, ProblemError
from pagelift._core.exports.formats import file_paths, find_old_tables
from pagelift._core.exports.options import Format
from pagelift._core.exports.plan import ExportPlan, ReadFile, Redaction, Written
from pagelift._core.exports.redacting import report_telling_name
from pagelift._core.exports.written_files import remove_result
from pagelift._core.files import to_printable, write_atomically, writing
from pagelift._core.forms.templates import is_template


class Outputs:
    """Writes results. One that lacks pages gets an empty file beside it, to tell later runs so."""

    def __init__(
        self, batch: BatchOptions, originals: Iterable[Path], write: Callable[[ExportPlan], Written]
    ) -> None:
        self._batch, self._originals, self._write = batch, Originals(originals), write

    def are_complete(self, base: Path) -> bool:
        """True if a document's results are all there and whole."""
        # A sheet's rows need every file, since it is written whole.
        return not self._batch.row_formats and all(
            self._is_whole(path := self._path(base, kind), kind)
            and not os.path.lexists(_marker_path(_incomplete_path(path)))
            for kind in self._batch.formats
        )

    def write(
        self, base: Path, kind: Format, file: ReadFile, *, is_whole: bool, spared: Iterable[Path]
    ) -> Iterator[Problem]:
        """Write a document in one format, and yield what the user should know."""
        path = target = self._path(base, kind)
        if self._batch.destination and not is_whole and self._is_whole(path, kind):
            target = _incomplete_path(path)
        plan = ExportPlan(
            (file,),
            kind,
            self._batch.exporting,
            os.fsencode(target),
            numbers_single_table=self._batch.numbers_tables(kind),
            encoded_originals=(*self._originals.find_at(target), *map(os.fsencode, spared)),
            replaces="results",
        )
        if not self._batch.destination:
            yield from self._write(plan).notices
            return
        if kind == "json" and is_template(target):
            raise ProblemError(Code.WOULD_OVERWRITE_TEMPLATE, path=to_printable(target))
        if not is_whole:
            write_atomically(_marker_path(target), b"")
        yield from self._write(plan).notices
        if target != path:
            earlier, new = (
                to_printable(self._first_file(file_path, kind)) for file_path in (path, target)
            )
            yield Problem(Code.EARLIER_RESULT_KEPT, {"path": earlier, "incomplete": new})
        if is_whole:
            yield from self._clear_incomplete(path, kind)

    def report_telling_name(self, base: Path, redaction: Redaction) -> Iterator[Problem]:
        """Yield a warning if the results' name holds a word that is blacked out."""
        batch = self._batch
        if batch.destination and batch.file_formats:
            name = to_printable(batch.file.stem if batch.file else base)
            yield from report_telling_name(name, [redaction], batch.exporting.redact)

    def remove(self, base: Path, kind: Format) -> Iterator[Problem]:
        """Remove a result that has been written anew under another name."""
        path = self._path(base, kind)
        yield from self._remove(path, kind)
        yield from self._clear_incomplete(path, kind)

    def _remove(self, path: Path, kind: Format) -> Iterator[Problem]:
        if not self._originals.find_at(path):
            is_numbered = self._batch.numbers_tables(kind)
            for file in find_old_tables(path, 0) if is_numbered else [path]:
                yield from remove_result(file)

    def _clear_incomplete(self, path: Path, kind: Format) -> Iterator[Problem]:
        incomplete = _incomplete_path(path)
        if os.path.lexists(_marker_path(incomplete)):
            yield from self._remove(incomplete, kind)
        for marker in filter(os.path.lexists, (_marker_path(incomplete), _marker_path(path))):
            with writing(marker):
                marker.unlink()

    def _path(self, base: Path, kind: Format) -> Path:
        name = self._batch.exporting.file_name(base.name, kind)
        return self._batch.file or (self._batch.destination or Path()) / base.with_name(name)

    def _first_file(self, path: Path, kind: Format) -> Path:
        return file_paths(path, kind, 1, self._batch.numbers_tables(kind))[0]

    def _is_whole(self, path: Path, kind: Format) -> bool:
        is_there = os.path.lexists(self._first_file(path, kind))
        is_result = is_there and not (kind == "json" and is_template(path))
        return is_result and not os.path.lexists(_marker_path(path))


def _incomplete_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}.incomplete")


def _marker_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.incomplete")
