"""Writing one searchable PDF from one file or several."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pymupdf
from msgspec.structs import replace

from pagelift._core.document.packed import PackedPage, pack
from pagelift._core.edits.numbering import renumber_page
from pagelift._core.errors import Code, Problem, ProblemError
from pagelift._core.exports.as_exported import files_as_exported
from pagelift._core.exports.options import ExportOptions
from pagelift._core.exports.pdf.archival import declare_pdfa
from pagelift._core.exports.pdf.attachments import has_attachments
from pagelift._core.exports.pdf.combining import append_pdf
from pagelift._core.exports.pdf.draw_page import DrawnPage, draw_page
from pagelift._core.exports.pdf.excerpt import keep_pages
from pagelift._core.exports.pdf.font import BlankFont
from pagelift._core.exports.pdf.pictures import add_picture_page
from pagelift._core.exports.pdf.redaction_check import check_redacted
from pagelift._core.exports.pdf.redrawing import scale_matrix
from pagelift._core.exports.plan import ReadFile
from pagelift._core.exports.written_files import make_way
from pagelift._core.files import reading, replacing, to_printable, writing
from pagelift._core.progress import Report
from pagelift._core.sources.opener import Opener
from pagelift._core.sources.pdf import open_pdf
from pagelift._core.sources.picture import PictureSource


class _AddedPage(NamedTuple):
    file: ReadFile
    number: int
    pdf_page: pymupdf.Page
    page: PackedPage | None
    points_per_unit: float


def write_pdf(
    files: Sequence[ReadFile],
    options: ExportOptions,
    path: Path,
    report: Report,
    *,
    may_replace: bool = True,
) -> list[Problem]:
    """Write the PDF, with the originals' unread pages too, and return the notices."""
    with _Assembly(files, options) as assembly:
        assembly.build(report)
        with replacing(path) as temporary:
            assembly.save(temporary)
            for _ in assembly.check(temporary):
                report(1.0)
            for file in files:
                file.file.check_unchanged()
            assembly.notices += make_way(temporary, path, may_replace=may_replace)
        return assembly.notices


def measure_pdf(files: Sequence[ReadFile], options: ExportOptions, report: Report) -> int:
    """Return the size in bytes that the PDF would have. Nothing is written."""
    with _Assembly(files_as_exported(tuple(files)), options) as assembly:
        assembly.build(report)
        return len(assembly.content())


def gather_scans(files: Sequence[ReadFile], path: Path) -> tuple[int, tuple[PackedPage, ...]]:
    """Write the pages as they came into one PDF. Returns their count, and the read pages."""
    with _Assembly(files, ExportOptions()) as assembly:
        pages, count = [], 0
        for count, added in enumerate(assembly.add_pages(), 1):
            if added.page:
                page, scale = renumber_page(added.page.unpack(), count), added.points_per_unit
                page = replace(page, transform=scale_matrix(page.transform, scale, scale))
                has_own_boxes = page.redactions or page.export_redactions
                has_boxes_elsewhere = added.file.is_redacted and not has_own_boxes
                pages.append(pack(replace(page, has_boxes_elsewhere=has_boxes_elsewhere)))
        with writing(path):
            assembly.save(path)
        return count, tuple(pages)


class _Assembly(contextlib.AbstractContextManager["_Assembly"]):
    def __init__(self, files: Sequence[ReadFile], options: ExportOptions) -> None:
        self.notices: list[Problem] = []
        self._files, self._options = files, options
        self._is_redacted = bool(options.redact) or any(file.is_redacted for file in files)
        self._is_rebuilt = self._is_redacted or options.pdfa
        self._document = pymupdf.open()
        self._font = BlankFont(self._document)
        self._saving: dict[str, Any] = {"garbage": 1, "deflate": options.compact}
        self._drawn: list[DrawnPage] = []

    def __exit__(self, *_: object) -> None:
        self._document.close()

    def build(self, report: Report) -> None:
        total = sum(len(file.pages) for file in self._files) + 1
        for done, added in enumerate(self.add_pages()):
            self._draw(added)
            report(min(1.0, done / total))
        self._font.finish()
        if self._is_rebuilt:
            self._keep_only_pages()
        if self._options.pdfa:
            declare_pdfa(self._document)

    def content(self) -> bytes:
        return bytes(self._document.tobytes(**self._saving))

    def save(self, path: Path) -> None:
        if to_printable(path) != str(path):  # MuPDF takes only names that are valid Unicode
            path.write_bytes(self.content())
            return
        try:
            self._document.save(path, **self._saving)
        except pymupdf.mupdf.FzErrorSystem as error:
            raise OSError(0, error.m_text.rpartition(": ")[2]) from error

    def check(self, path: Path) -> Iterator[None]:
        if self._is_redacted:
            password = self._saving.get("user_pw")
            yield from check_redacted(path, password, self._drawn, self._options.redact)

    def add_pages(self) -> Iterator[_AddedPage]:
        for file in self._files:
            pages = {page.number: page for page in file.pages}
            with contextlib.closing(Opener()) as opener, reading():
                source = opener.open(file.file)
                if isinstance(source, PictureSource):
                    added = self._add_pictures(file, source)
                else:
                    added = self._add_pdf(file)
                for number, pdf_page, points_per_unit in added:
                    yield _AddedPage(file, number, pdf_page, pages.get(number), points_per_unit)

    def _draw(self, added: _AddedPage) -> None:
        file, number, pdf_page, page, scale = added
        if self._is_redacted and page is None:
            raise ProblemError(Code.PAGE_NOT_REDACTED, name=file.name, page=number)
        drawn = draw_page(
            pdf_page, page, scale, self._font, self._options, is_redacted=self._is_redacted
        )
        self._drawn.append(drawn)
        if drawn.has_lost_type and not self._is_redacted:
            self._tell(Code.PDFA_MADE_PICTURES, file)

    def _add_pictures(
        self, file: ReadFile, source: PictureSource
    ) -> Iterator[tuple[int, pymupdf.Page, float]]:
        """Add the pages.

        Yields each one's number in the source, the page, and its points per pixel.
        """
        for number in file.excerpt or range(1, len(source.frames) + 1):
            try:
                scan = source.scan(number)
            except ProblemError:
                if any(page.number == number for page in file.pages):
                    raise
                continue  # it was reported when it could not be read
            frame = source.frames[number - 1]
            scale = add_picture_page(self._document, source.content, scan, frame)
            yield number, self._document[-1], scale

    def _add_pdf(self, file: ReadFile) -> Iterator[tuple[int, pymupdf.Page, float]]:
        original = open_pdf(file.file.content())
        is_locked = bool(original.needs_pass)
        if is_locked:
            original.authenticate(file.file.password)
        if _is_signed(original):
            self._tell(Code.SIGNATURE_LOST, file)
        if self._options.pdfa and has_attachments(original):
            self._tell(Code.PDFA_LOST_ATTACHMENTS, file)
        numbers = file.excerpt or range(1, len(original) + 1)
        was_tagged = _is_tagged(original)
        keep_pages(original, numbers)
        if self._options.pdfa and _has_comments_or_links(original):
            self._tell(Code.PDFA_LOST_COMMENTS, file)
        first, is_single = self._document.page_count, len(self._files) == 1
        if was_tagged and (self._is_rebuilt or not is_single or not _is_tagged(original)):
            self._tell(Code.TAGS_LOST, file)
        if is_single and not self._is_rebuilt:
            self._saving["encryption"] = pymupdf.PDF_ENCRYPT_KEEP
        elif original.metadata["encryption"]:
            self._protect_like(file, original, file.file.password if is_locked else None)
        if is_single:
            # The file itself rather than its pages, with its bookmarks, forms and protection.
            self._document.close()
            self._document, self._font = original, BlankFont(original)
        else:
            with original:
                append_pdf(self._document, original)
        for index, number in enumerate(numbers, first):
            yield number, self._document[index], 1.0

    def _protect_like(
        self, file: ReadFile, original: pymupdf.Document, password: str | None
    ) -> None:
        """Protect the result with the first password, allowing only what every part allows."""
        if self._options.pdfa:
            self._tell(Code.PDFA_LOST_PROTECTION, file)
            return
        self._saving |= {
            "encryption": pymupdf.PDF_ENCRYPT_AES_256,
            "user_pw": self._saving.get("user_pw") or password,
            "owner_pw": secrets.token_hex(16),
            "permissions": self._saving.get("permissions", -1) & original.permissions,
        }

    def _keep_only_pages(self) -> None:
        """Copy just the pages into a new file, since no list of hiding places is complete."""
        with self._document as old:
            self._document = pymupdf.open()
            self._document.insert_pdf(old, links=False, annots=False, widgets=False)
            if not self._is_redacted:
                self._document.set_toc(old.get_toc())

    def _tell(self, code: Code, file: ReadFile) -> None:
        if (notice := Problem(code, {"name": file.name})) not in self.notices:
            self.notices.append(notice)


def _is_tagged(document: pymupdf.Document) -> bool:
    return bool(document.xref_get_key(document.pdf_catalog(), "StructTreeRoot")[0] != "null")


def _has_comments_or_links(document: pymupdf.Document) -> bool:
    """True if a page holds something that a picture of it would not show."""
    return any(
        page.first_link
        or any(
            note.info["content"]
            for note in page.annots()
            if note.type[0] != pymupdf.PDF_ANNOT_FREE_TEXT
        )
        for page in document
    )


def _is_signed(document: pymupdf.Document) -> bool:
    return any(
        widget.is_signed
        for page in (document if document.is_form_pdf else ())
        for widget in page.widgets([pymupdf.PDF_WIDGET_TYPE_SIGNATURE])
    )
