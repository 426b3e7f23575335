"""Writing one searchable PDF from one file or several."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pymupdf

from pagelift._exports.pdf.combining import append_pdf
from pagelift._exports.pdf.font import BlankFont
from pagelift._exports.pdf.layer import lay_text
from pagelift._exports.pdf.pictures import add_picture_page
from pagelift._files import draft_of, reading
from pagelift._problems import Code, Problem, ProblemError
from pagelift._protocol import ReadFile
from pagelift._server import Report
from pagelift._sources.opener import Opener
from pagelift._sources.pdf import open_pdf
from pagelift._sources.picture import PictureSource
from pagelift._wording import printable


def write_pdf(files: Sequence[ReadFile], path: Path, report: Report) -> list[Problem]:
    """Every page of the originals is kept, read or not. Returns what the user should know."""
    with _Assembly(is_single=len(files) == 1) as assembly:
        total = sum(len(file.pages) for file in files) + 1
        for done, _ in enumerate(assembly.add_all(files)):
            report(min(1.0, done / total))
        with draft_of(path) as draft:
            assembly.save(draft)
        return assembly.notices


class _Assembly(contextlib.AbstractContextManager["_Assembly"]):
    def __init__(self, *, is_single: bool) -> None:
        self.notices: list[Problem] = []
        self._is_single = is_single
        self._document = pymupdf.open()
        self._font = BlankFont(self._document)
        self._protection: dict[str, Any] = {}

    def __exit__(self, *_: object) -> None:
        self._document.close()

    def add_all(self, files: Sequence[ReadFile]) -> Iterator[None]:
        """Yields after each page."""
        for file in files:
            with contextlib.closing(Opener()) as opener, reading():
                source = opener.open(file.file)
                if isinstance(source, PictureSource):
                    yield from self._add_pictures(file, source)
                else:
                    yield from self._add_pdf(file)

    def save(self, path: Path) -> None:
        self._font.finish()
        options = {"garbage": 1} | self._protection
        if printable(path) != str(path):  # MuPDF takes only names that are valid Unicode
            path.write_bytes(self._document.tobytes(**options))
            return
        try:
            self._document.save(path, **options)
        except pymupdf.mupdf.FzErrorSystem as error:
            raise OSError(0, error.m_text.rpartition(": ")[2]) from error

    def _add_pictures(self, file: ReadFile, source: PictureSource) -> Iterator[None]:
        pages = {page.number: page for page in file.pages}
        for number, frame in enumerate(source.frames, 1):
            try:
                scan = source.scan(number)
            except ProblemError:
                if number in pages:
                    raise
                continue  # it was reported when it could not be read
            scale = add_picture_page(self._document, file.file.path, scan, frame)
            if packed := pages.get(number):
                lay_text(self._document[-1], packed.unpack(), self._font, scale)
                # The text's frame is that of the picture, so it turns with it.
                self._document[-1].set_rotation(90 * packed.quarter_turns)
            yield

    def _add_pdf(self, file: ReadFile) -> Iterator[None]:
        original = open_pdf(file.file.path)
        is_locked = bool(original.needs_pass)
        if is_locked:
            original.authenticate(file.file.password)
        if _is_signed(original):
            self.notices.append(Problem(Code.SIGNATURE_LOST, {"name": file.name}))
        first = self._document.page_count
        if self._is_single:
            # The file itself rather than its pages, with its bookmarks, forms and protection.
            self._document.close()
            self._document, self._font = original, BlankFont(original)
            self._protection = {"encryption": pymupdf.PDF_ENCRYPT_KEEP}
        else:
            with original:
                self._protect_like(original, file.file.password if is_locked else None)
                append_pdf(self._document, original)
        for packed in file.pages:
            lay_text(self._document[first + packed.number - 1], packed.unpack(), self._font, 1.0)
            yield

    def _protect_like(self, original: pymupdf.Document, password: str | None) -> None:
        """The whole takes the first password and allows only what every part allows."""
        if original.metadata["encryption"]:
            self._protection = {
                "encryption": pymupdf.PDF_ENCRYPT_AES_256,
                "user_pw": self._protection.get("user_pw") or password,
                "owner_pw": secrets.token_hex(16),
                "permissions": self._protection.get("permissions", -1) & original.permissions,
            }


def _is_signed(document: pymupdf.Document) -> bool:
    return any(
        widget.is_signed
        for page in (document if document.is_form_pdf else ())
        for widget in page.widgets([pymupdf.PDF_WIDGET_TYPE_SIGNATURE])
    )
