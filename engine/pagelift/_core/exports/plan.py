"""What one export holds and where it goes."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct

from pagelift._core.document.fingerprint import Fingerprint
from pagelift._core.document.packed import PackedPage
from pagelift._core.errors import Problem
from pagelift._core.exports.options import ExportOptions, Format
from pagelift._core.sources.source_file import SourceFile


class Redaction(Struct, frozen=True):
    """What a person has blacked out in a document, whichever of its pages are exported."""

    has_boxes: bool = False
    fingerprints: frozenset[Fingerprint] = frozenset()
    name_fingerprints: frozenset[Fingerprint] = frozenset()

    @classmethod
    def of(cls, pages: Iterable[PackedPage]) -> Self:
        boxed = [page for page in pages if page.has_boxes]
        return cls(
            bool(boxed),
            frozenset(mark for page in boxed for mark in page.fingerprints),
            frozenset(mark for page in boxed for mark in page.name_fingerprints),
        )


class ReadFile(Struct, frozen=True):
    file: SourceFile
    name: str
    pages: tuple[PackedPage, ...]
    excerpt: tuple[int, ...] = ()
    """The numbers of the pages that a PDF holds, read or not, in its order. Empty for all."""
    redaction: Redaction = Redaction()
    separator: str = ""
    """The code on the separator page before the document, which may go into its name."""

    @property
    def is_redacted(self) -> bool:
        return self.redaction.has_boxes or any(page.has_boxes for page in self.pages)


class ExportPlan(Struct, frozen=True):
    """The pages to export, their format and their destination."""

    files: tuple[ReadFile, ...]
    kind: Format
    options: ExportOptions
    encoded_path: bytes
    """The destination. Several tables in CSV get numbered names beside it."""
    numbers_single_table: bool = True
    encoded_originals: tuple[bytes, ...] = ()
    """Further files that must not be overwritten."""
    replaces: Literal["results", "path", "all"] = "path"
    """What may be overwritten: only unchanged results, also the path, or also numbered files."""
    renumbers: bool = False
    """True to number the pages by their places in the excerpts, not as in the sources."""


class Written(Struct, frozen=True):
    encoded_paths: tuple[bytes, ...]
    notices: tuple[Problem, ...] = ()
