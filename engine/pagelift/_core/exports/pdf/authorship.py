"""Telling Pagelift's own PDFs, which a new result may replace, from everyone else's."""

import secrets
from itertools import count
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pagelift._core.errors import Code, Problem
from pagelift._core.files import printable
from pagelift._core.sources.pdf import open_pdf

_MARK = "Pagelift"
_FIRST_RELEASE_FONT = "PGLIFT+Blank"


def mark_as_own(document: pymupdf.Document) -> None:
    """In the second half of its ID, which is never encrypted, and which editors renew on saving.

    Save it with `no_new_id`.
    """
    if mupdf.pdf_array_len(_identifiers(document)) != 2:
        document.xref_set_key(-1, "ID", f"[<{secrets.token_hex(16)}><>]")
    # The first half stays, because a password's key is made with it.
    marked = mupdf.pdf_new_text_string(_MARK + secrets.token_hex(4))
    mupdf.pdf_array_put(_identifiers(document), 1, marked)


def keep_aside_if_foreign(path: Path) -> list[Problem]:
    """Returns what the user should know."""
    if not path.is_file() or _is_own(path):
        return []
    endings = ("kept" if number == 1 else f"kept-{number}" for number in count(1))
    names = (path.with_stem(f"{path.stem}.{ending}") for ending in endings)
    aside = path.rename(next(name for name in names if not name.exists()))
    return [Problem(Code.KEPT_ASIDE, {"path": printable(path), "aside": printable(aside)})]


def _is_own(path: Path) -> bool:
    try:
        with open_pdf(path) as document:
            if document.version_count > 1:  # someone has added notes or a signature since
                return False
            latest = mupdf.pdf_array_get_text_string(_identifiers(document), 1)
            return latest.startswith(_MARK) or any(
                font[3] == _FIRST_RELEASE_FONT for page in document for font in page.get_fonts()
            )
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
        return False


def _identifiers(document: pymupdf.Document) -> mupdf.PdfObj:
    return mupdf.pdf_dict_gets(mupdf.pdf_trailer(pymupdf._as_pdf_document(document)), "ID")
