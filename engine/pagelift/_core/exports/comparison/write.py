"""Writing a comparison in any of its formats."""

import os
from collections.abc import Iterable
from pathlib import Path

from pagelift._core.comparison.records import Comparison
from pagelift._core.errors import Code, ProblemError
from pagelift._core.exports.comparison.hiding import hide_redacted
from pagelift._core.exports.comparison.json import to_json
from pagelift._core.exports.comparison.kinds import ComparisonFormat
from pagelift._core.exports.comparison.text import to_text
from pagelift._core.exports.plan import Redaction, Written
from pagelift._core.exports.redacting import report_telling_name
from pagelift._core.exports.written_files import write_result
from pagelift._core.faults import faults_as
from pagelift._core.files import is_same_file, to_printable
from pagelift._core.progress import Report


def write_comparison(
    comparison: Comparison,
    kind: ComparisonFormat,
    path: Path,
    report: Report = lambda _: None,
    *,
    may_replace: bool = True,
    encoded_originals: Iterable[bytes] = (),
) -> Written:
    """Write the comparison to `path`, but never over a side's files or `encoded_originals`.

    Unless `may_replace` is set, a file at `path` that is no earlier result is kept aside.
    """
    pages = (*comparison.old.pages, *comparison.new.pages)
    if is_same_file(path, {*encoded_originals, *(page.file.encoded_path for page in pages)}):
        raise ProblemError(Code.WOULD_OVERWRITE_INPUT, path=to_printable(path))
    with faults_as(Code.EXPORT_FAILED, path=to_printable(path)):
        content = export_comparison(comparison, kind, report)
        notices = write_result(path, content, may_replace=may_replace)
    redaction = Redaction.of(page.packed for page in pages)
    telling = report_telling_name(to_printable(path.stem), [redaction])
    return Written((os.fsencode(path),), (*notices, *telling))


def export_comparison(
    comparison: Comparison, kind: ComparisonFormat, report: Report = lambda _: None
) -> bytes:
    comparison = hide_redacted(comparison)
    # Each of the two takes a while to load.
    if kind == "pdf":
        from pagelift._core.exports.comparison.pdf import to_pdf

        return to_pdf(comparison, report)
    if kind == "docx":
        from pagelift._core.exports.comparison.docx import to_docx

        return to_docx(comparison)
    return (to_json if kind == "json" else to_text)(comparison).encode()
