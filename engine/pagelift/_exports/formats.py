"""Choosing an exporter by the format's name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pagelift._document import Document, Table, document_text
from pagelift._exports.continued import joined_tables
from pagelift._problems import Code, ProblemError

Format = Literal["txt", "md", "json", "csv", "xlsx", "docx", "pdf", "hocr"]
FORMATS: tuple[Format, ...] = get_args(Format)
TEXT_FORMATS: tuple[Format, ...] = ("txt", "md", "json", "csv", "hocr")
TABLE_FORMATS: tuple[Format, ...] = ("csv", "xlsx")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    keep_line_breaks: bool = False
    delimiter: str = ","
    join_tables: bool = False


def export(document: Document, kind: Format, options: ExportOptions) -> list[bytes]:
    """The content of each file: one for each table in CSV, otherwise just one."""
    assert kind != "pdf", "it needs the originals too; see `delivery`"
    # Imported on demand, because the Office writers take longer to load than a page to export.
    match kind:
        case "txt":
            text = document_text(document, options.keep_line_breaks)
            return [f"{text}\n".encode() if text else b""]
        case "json":
            from pagelift._exports.json import to_json

            return [to_json(document, options.keep_line_breaks)]
        case "md":
            from pagelift._exports.markdown import to_markdown

            return [to_markdown(document, options.keep_line_breaks).encode()]
        case "hocr":
            from pagelift._exports.hocr import to_hocr

            return [to_hocr(document).encode()]
        case "docx":
            from pagelift._exports.docx import to_docx

            return [to_docx(document, options.keep_line_breaks)]
        case "csv":
            from pagelift._exports.csv import to_csv

            return [to_csv(table, options.delimiter) for table in tables_of(document, options)]
        case "xlsx":
            from pagelift._exports.xlsx import to_xlsx

            return [to_xlsx(tables_of(document, options))]


def file_paths(path: Path, kind: Format, count: int, numbers_single: bool = True) -> list[Path]:
    """Where the files of an export to `path` go."""
    if kind == "csv" and (count > 1 or numbers_single):
        return [path.with_name(f"{path.stem}-table-{n}.csv") for n in range(1, count + 1)]
    return [path]


def tables_of(document: Document, options: ExportOptions) -> list[Table]:
    if options.join_tables:
        tables = joined_tables(document)
    else:
        tables = [table for page in document.pages for table in page.tables]
    if not tables:
        raise ProblemError(Code.NO_TABLES)
    return tables
