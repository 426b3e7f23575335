"""Carrying out an export to files."""

import os
from collections.abc import Sequence
from pathlib import Path

from pagelift._document import Document
from pagelift._exports.formats import export, file_paths
from pagelift._files import is_same_file, write_atomically
from pagelift._problems import Code, ProblemError
from pagelift._protocol import Export, Exported
from pagelift._server import Report
from pagelift._wording import printable


def deliver(order: Export, report: Report = lambda _: None) -> Exported:
    path = Path(os.fsdecode(order.encoded_path))
    if order.kind == "pdf":
        from pagelift._exports.pdf.writer import write_pdf

        _spare_originals(order, [path])
        return Exported((order.encoded_path,), tuple(write_pdf(order.files, path, report)))
    pages = tuple(page.unpack() for file in order.files for page in file.pages)
    report(0.2)
    contents = export(Document(source=order.files[0].name, pages=pages), order.kind, order.options)
    paths = file_paths(path, order.kind, len(contents), order.numbers_single_table)
    _spare_originals(order, paths)
    for own, content in zip(paths, contents, strict=True):
        write_atomically(own, content)
    return Exported(tuple(map(os.fsencode, paths)))


def _spare_originals(order: Export, paths: Sequence[Path]) -> None:
    originals = [*(file.file.encoded_path for file in order.files), *order.encoded_originals]
    for path in paths:
        if is_same_file(path, originals):
            raise ProblemError(Code.WOULD_OVERWRITE_INPUT, path=printable(path))
