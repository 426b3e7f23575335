"""A document as a program gets it."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from msgspec import convert

from pagelift._core.api.arguments import check_choice, check_name
from pagelift._core.api.original import InMemory
from pagelift._core.api.read_document import ReadDocument
from pagelift._core.api.records import Field, Item, Page, Statement, page_from_json
from pagelift._core.api.wording import log, log_notices, naming
from pagelift._core.document import page
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.errors import PageliftError
from pagelift._core.exports.options import TABLE_FORMATS, ExportOptions, Format, is_delimiter
from pagelift._core.exports.plan import ExportPlan
from pagelift._core.files import to_printable

# The exporters are imported where they are used, or each of Pagelift's processes would load them.


@dataclass(frozen=True)
class Document:
    """What was read. The pages and all that is found in them are worked out when first used."""

    source: str
    failed_pages: Mapping[int, PageliftError] = field(compare=False)
    """By number, the pages that `skip_failed_pages` left out."""
    _reading: ReadDocument = field(repr=False)

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        from pagelift._core.exports.json import pages_to_json

        return tuple(map(page_from_json, pages_to_json(self._reading.pages)))

    @property
    def text(self) -> str:
        return self._content.text

    @property
    def fields(self) -> dict[str, Field]:
        """An invoice's or receipt's key fields by name. Those that were not found are absent."""
        return convert(self._invoice["fields"], dict[str, Field])

    @property
    def items(self) -> tuple[Item, ...]:
        """An invoice's line items."""
        return convert(self._invoice["items"], tuple[Item, ...])

    @property
    def items_add_up(self) -> bool | None:
        """Whether the items give the net or the total. None if neither was found."""
        return cast(bool | None, self._invoice["items_add_up"])

    @cached_property
    def statement(self) -> Statement | None:
        """A bank or card statement's transactions and verdict. None if there are none."""
        from pagelift._core.exports.json import findings_to_json

        found = findings_to_json(self._content, ExportOptions(transactions=True))["statement"]
        return convert(found, Statement) if found else None

    def to_dict(
        self,
        *,
        keep_line_breaks: bool = False,
        headers: bool = True,
        fields: bool = False,
        items: bool = False,
        transactions: bool = False,
    ) -> dict[str, Any]:
        """Return what the JSON export holds, in plain dicts and lists."""
        options = ExportOptions(
            keep_line_breaks=keep_line_breaks,
            headers=headers,
            fields=fields,
            items=items,
            transactions=transactions,
        )
        _check_options(options)
        return dict(json.loads(self._render("json", options)))

    def to_text(self, *, keep_line_breaks: bool = False, headers: bool = True) -> str:
        """Return what the text export holds."""
        options = ExportOptions(keep_line_breaks=keep_line_breaks, headers=headers)
        return self._render("txt", options)

    def to_markdown(self, *, keep_line_breaks: bool = False, headers: bool = True) -> str:
        """Return what the Markdown export holds."""
        options = ExportOptions(keep_line_breaks=keep_line_breaks, headers=headers)
        return self._render("md", options)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        format: Format | None = None,  # noqa: A002 (as the command line calls it)
        name: str | None = None,
        keep_line_breaks: bool = False,
        headers: bool = True,
        delimiter: str = ",",
        join_tables: bool = False,
        values: bool = False,
        tidy: bool = False,
        compact: bool = False,
        pdfa: bool = False,
        redact: str | Iterable[str] = (),
        fields: bool = False,
        items: bool = False,
        transactions: bool = False,
        plain_docx: bool = False,
    ) -> list[Path]:
        """Write it in the format that the path's ending names, and return the files written.

        Several tables in CSV become `<stem>-table-<n>.csv`. A PDF needs the original, unchanged.
        `redact` is removed with its likely misreadings; near matches are logged as warnings.
        With a pattern for its `name`, it is filed in the folder `path`, by default as a PDF.
        Raises PageliftError if nothing can be written; the original is never replaced.
        """
        from pagelift._core.api.filing import file_away
        from pagelift._core.exports.redacting import report_telling_name
        from pagelift._core.exports.write_files import write_files

        if name is not None:
            check_name(name)
        ending = "pdf" if name else Path(path).suffix.lower().removeprefix(".")
        kind = format or cast(Format, "camt" if ending == "xml" else ending)
        check_choice("format" if format else "The path's ending", kind, Format)
        options = ExportOptions(
            keep_line_breaks=keep_line_breaks,
            headers=headers,
            delimiter=delimiter,
            join_tables=join_tables,
            values=values,
            tidy=tidy,
            compact=compact,
            pdfa=pdfa,
            redact=(redact,) if isinstance(redact, str) else tuple(redact),
            fields=fields,
            items=items,
            transactions=transactions,
            plain_docx=plain_docx,
        )
        _check_options(options)
        if fields and transactions and kind in TABLE_FORMATS:
            raise ValueError("A sheet holds either fields or transactions.")
        original = self._reading.original
        with naming(self.source), original.open() as source:
            if isinstance(original, InMemory):
                original.check_spared(Path(path))
            file, notices = self._reading.prepare_export(source, options.redact)
            plan = ExportPlan(
                (file,),
                kind,
                options,
                os.fsencode(path),
                numbers_single_table=False,
            )
            written = file_away(plan, name) if name else write_files(plan)
        for error in self.failed_pages.values():  # the result does not show what it lacks
            log.warning(error)
        stem = "" if name else to_printable(Path(path).stem)  # a pattern leaves such words out
        telling = report_telling_name(stem, [file.redaction], options.redact)
        log_notices((*notices, *written.notices, *telling), self.source)
        return [Path(os.fsdecode(encoded)) for encoded in written.encoded_paths]

    @property
    def _content(self) -> page.Document:
        return page.Document(source=self.source, pages=self._reading.pages)

    @cached_property
    def _invoice(self) -> dict[str, Any]:
        from pagelift._core.exports.json import findings_to_json

        return findings_to_json(self._content, ExportOptions(fields=True, items=True))

    def _render(self, kind: Format, options: ExportOptions) -> str:
        from pagelift._core.exports.formats import export

        (content,) = export(self._content, kind, options)
        return content.decode()


def _check_options(options: ExportOptions) -> None:
    if not is_delimiter(options.delimiter):
        raise ValueError("delimiter must be one character other than a quote.")
    if options.items and not options.fields:
        raise ValueError("items needs fields.")
    if not all(map(letters_and_digits, options.redact)):
        raise ValueError("Each text to redact needs a letter or a digit.")
