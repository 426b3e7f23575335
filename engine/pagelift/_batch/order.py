"""What a batch is to do, and what became of each file. A window's batch stores both."""

import os
from pathlib import Path
from typing import Literal

from msgspec import Struct

from pagelift._batch.templates import Template
from pagelift._document import PageWarning
from pagelift._exports.formats import TABLE_FORMATS, ExportOptions, Format
from pagelift._problems import Problem
from pagelift._protocol import ReadOptions


class Order(Struct, frozen=True, kw_only=True):
    formats: tuple[Format, ...]
    encoded_destination: bytes | None
    """None for standard output."""
    reading: ReadOptions = ReadOptions()
    exporting: ExportOptions = ExportOptions()
    template: Template | None = None
    pages: tuple[tuple[int, int], ...] = ()
    """Ranges from first to last; none means every page."""
    skip_existing: bool = False

    @property
    def destination(self) -> Path | None:
        encoded = self.encoded_destination
        return None if encoded is None else Path(os.fsdecode(encoded))

    @property
    def row_formats(self) -> tuple[Format, ...]:
        """Those that get one row for each file, instead of each file's tables."""
        has_fields = self.template and self.template.fields
        return tuple(kind for kind in self.formats if has_fields and kind in TABLE_FORMATS)

    @property
    def file_formats(self) -> tuple[Format, ...]:
        return tuple(kind for kind in self.formats if kind not in self.row_formats)


class Remark(Struct, frozen=True):
    problem: Problem | None = None
    warning: PageWarning | None = None
    page: int | None = None
    is_failure: bool = False

    @property
    def trouble(self) -> Problem | PageWarning:
        trouble = self.problem or self.warning
        assert trouble
        return trouble


class Result(Struct, frozen=True, kw_only=True):
    state: Literal["done", "skipped", "failed"]
    """A file fails if any page does; the other pages are written all the same."""
    page_count: int = 0
    pages_read: int = 0
    remarks: tuple[Remark, ...] = ()
    values: tuple[str, ...] | None = None
    """Of the template's fields."""
