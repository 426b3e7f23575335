"""What a batch is to do. Journals store it under these field names."""

import os
from pathlib import Path

from msgspec import Struct

from pagelift._core.batch.splitting import Split
from pagelift._core.document.fields import FIELD_NAMES
from pagelift._core.document.interleaving import interleave_sides
from pagelift._core.document.page_ranges import PageRanges, choose_pages
from pagelift._core.exports.options import TABLE_FORMATS, TEXT_FORMATS, ExportOptions, Format
from pagelift._core.forms.templates import Template
from pagelift._core.read_options import ReadOptions


class BatchOptions(Struct, frozen=True, kw_only=True):
    formats: tuple[Format, ...]
    encoded_destination: bytes | None
    """The folder for the results. None for standard output."""
    encoded_file_name: bytes | None = None
    """The one file in that folder that the user asked for, if any."""
    reading: ReadOptions = ReadOptions()
    exporting: ExportOptions = ExportOptions()
    template: Template | None = None
    pages: PageRanges = ()
    """Ranges from first to last, in the order of the results; none means every page."""
    skip_existing: bool = False
    split: Split | None = None
    drop_blank: bool = False
    interleave: bool = False
    """True if the chosen pages are all fronts, and then all backs from last to first."""
    name: str = ""
    """The pattern by which documents are filed. Empty to name results after their files."""

    @property
    def destination(self) -> Path | None:
        encoded = self.encoded_destination
        return None if encoded is None else Path(os.fsdecode(encoded))

    @property
    def file(self) -> Path | None:
        name = self.encoded_file_name
        return self.destination / os.fsdecode(name) if self.destination and name else None

    @property
    def columns(self) -> list[str]:
        """The sheet's columns: a template's named areas, and then an invoice's fields."""
        areas = self.template.fields if self.template else ()
        return list(dict.fromkeys([*areas, *(FIELD_NAMES if self.exporting.fields else ())]))

    @property
    def needs_barcodes(self) -> bool:
        return self.split == "barcode" or "{barcode}" in self.name or bool(self.exporting.redact)

    @property
    def sheet_name(self) -> str:
        return self.template.name if self.template and not self.exporting.fields else "fields"

    @property
    def row_formats(self) -> tuple[Format, ...]:
        """The formats that get one row for each document, instead of each file's tables."""
        return tuple(kind for kind in self.formats if self.columns and kind in TABLE_FORMATS)

    @property
    def holds_one_document(self) -> bool:
        """True if the result is a named file, or a binary one on standard output."""
        kinds = set(self.file_formats)
        return bool(kinds and (self.file or not (self.destination or kinds <= set(TEXT_FORMATS))))

    @property
    def file_formats(self) -> tuple[Format, ...]:
        return tuple(kind for kind in self.formats if kind not in self.row_formats)

    @property
    def rearranges(self) -> bool:
        return bool(self.split or self.pages or self.drop_blank or self.interleave)

    def numbers_tables(self, kind: Format) -> bool:
        """True if each table gets a numbered file of its own."""
        return not self.file and self.exporting.numbers_tables(kind)

    def pages_to_read(self, count: int) -> list[int]:
        """Return the numbers of the pages to read from a file, in the order of the results."""
        numbers = choose_pages(self.pages, count)
        if self.interleave:
            return interleave_sides(numbers, count)
        named = self.template.pages if self.template else []
        needs_all = self.rearranges or self.exporting.fields or self.name or "pdf" in self.formats
        if needs_all or not named:
            return numbers
        return [n for n in numbers if n in named] or numbers[:1]

    def page_of_second_form(self, count: int) -> int | None:
        """Return the page on which a second form would show, in a file meant to hold only one."""
        if self.rearranges or not (self.template and self.template.pages):
            return None
        number = self.template.pages[0] + self.template.pages[-1]
        return number if number <= count else None
