"""What one export holds and where it goes."""

from msgspec import Struct

from pagelift._core.document.packed import PackedPage
from pagelift._core.errors import Problem
from pagelift._core.exports.formats import ExportOptions, Format
from pagelift._core.sources.source_file import SourceFile


class ReadFile(Struct, frozen=True):
    file: SourceFile
    name: str
    pages: tuple[PackedPage, ...]
    excerpt: tuple[int, ...] = ()
    """The numbers of the pages that a PDF holds, read or not, in its order. Empty for all."""


class ExportPlan(Struct, frozen=True):
    """The files' pages as one export."""

    files: tuple[ReadFile, ...]
    kind: Format
    options: ExportOptions
    encoded_path: bytes
    """The destination. Several tables in CSV get numbered names beside it."""
    numbers_single_table: bool = True
    encoded_originals: tuple[bytes, ...] = ()
    """Further files that must not be overwritten."""
    keeps_foreign_pdf: bool = False
    """Where the user did not choose the name, a PDF that is not an earlier result moves aside."""
    renumbers: bool = False
    """Pages go by their places in the files' excerpts, and not by their numbers in the sources."""


class Written(Struct, frozen=True):
    encoded_paths: tuple[bytes, ...]
    notices: tuple[Problem, ...] = ()
