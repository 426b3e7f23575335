"""Carrying out an export to files."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from pagelift._core.document.packed import PackedPage
from pagelift._core.document.page import Document, Page
from pagelift._core.edits.numbering import renumbered
from pagelift._core.errors import Code, Problem, ProblemError
from pagelift._core.exports.continued_tables import reasons_not_joined
from pagelift._core.exports.docx.pictures import CutOuts
from pagelift._core.exports.formats import TABLE_FORMATS, export, file_paths, old_tables
from pagelift._core.exports.plan import ExportPlan, Written
from pagelift._core.exports.redacting import noted_texts
from pagelift._core.faults import faults_as
from pagelift._core.files import is_same_file, printable, write_atomically, writing
from pagelift._core.progress import Report


def write_files(plan: ExportPlan, report: Report = lambda _: None) -> Written:
    path = Path(os.fsdecode(plan.encoded_path))
    with faults_as(Code.EXPORT_FAILED, path=printable(path)):
        plan = _with_noted_texts(plan)
        return (_write_pdf if plan.kind == "pdf" else _write_text)(plan, path, report)


def _with_noted_texts(plan: ExportPlan) -> ExportPlan:
    noted = noted_texts(page for file in plan.files for page in file.pages)
    texts = tuple(sorted({*plan.options.redact, *noted}))
    return replace(plan, options=dataclasses.replace(plan.options, redact=texts))


def _write_pdf(plan: ExportPlan, path: Path, report: Report) -> Written:
    from pagelift._core.exports.pdf.writer import write_pdf

    _spare_originals(plan, [path])
    notices = write_pdf(
        plan.files, plan.options, path, report, keeps_foreign=plan.keeps_foreign_pdf
    )
    return Written((plan.encoded_path,), tuple(notices))


def _write_text(plan: ExportPlan, path: Path, report: Report) -> Written:
    pages = tuple(_pages_of(plan))
    report(0.2)
    if plan.kind == "csv" and plan.numbers_single_table and not any(p.tables for p in pages):
        _remove_old_tables(plan, path, 0)
    document = Document(source=plan.files[0].name, pages=pages)
    cut_outs: CutOuts = ()
    notices: list[Problem] = []
    if plan.kind == "docx" and not plan.options.plain_docx and any(p.figures for p in pages):
        from pagelift._core.exports.cut_outs import cut_outs_in

        cut_outs, notices = cut_outs_in(plan.files, report)
    contents = export(document, plan.kind, plan.options, cut_outs)
    paths = file_paths(path, plan.kind, len(contents), plan.numbers_single_table)
    _spare_originals(plan, paths)
    for own, content in zip(paths, contents, strict=True):
        write_atomically(own, content)
    if paths != [path]:
        _remove_old_tables(plan, path, len(paths))
    if plan.options.join_tables and plan.kind in TABLE_FORMATS:
        notices += reasons_not_joined(document)
    return Written(tuple(map(os.fsencode, paths)), tuple(notices))


def _pages_of(plan: ExportPlan) -> Iterator[Page]:
    first = 1
    for file in plan.files:
        places = {number: place for place, number in enumerate(file.excerpt, first)}
        for page in map(PackedPage.unpack, file.pages):
            yield renumbered(page, places[page.number]) if plan.renumbers else page
        first += len(places)


def _remove_old_tables(plan: ExportPlan, path: Path, table_count: int) -> None:
    paths = old_tables(path, table_count)
    _spare_originals(plan, paths)
    for own in reversed(paths):  # so that an interruption leaves no gap
        with writing(own):
            own.unlink()


def _spare_originals(plan: ExportPlan, paths: Sequence[Path]) -> None:
    originals = [*(file.file.encoded_path for file in plan.files), *plan.encoded_originals]
    for path in paths:
        if is_same_file(path, originals):
            raise ProblemError(Code.WOULD_OVERWRITE_INPUT, path=printable(path))
