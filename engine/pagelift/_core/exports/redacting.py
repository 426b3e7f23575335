"""Blacking out given texts without a person to ask, and making sure that a result lacks them."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from xml.etree import ElementTree

from msgspec.structs import replace

from pagelift._core.document.barcode_words import with_barcode_words
from pagelift._core.document.fingerprint import Fingerprint
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.document.geometry import Quad
from pagelift._core.document.packed import PackedPage, pack
from pagelift._core.document.page import Page
from pagelift._core.document.redaction import BLACKED_OUT
from pagelift._core.edits.barcodes import find_visible_unread_barcodes
from pagelift._core.edits.letter_stream import LetterStream
from pagelift._core.edits.matches import Likeness, TextFinder
from pagelift._core.edits.redaction import black_out
from pagelift._core.edits.redaction_search import find_places
from pagelift._core.edits.telling_names import find_telling_words
from pagelift._core.errors import Code, Problem, ProblemError
from pagelift._core.exports.plan import Redaction

_NOTICES = {Likeness.MISREAD: Code.NEAR_MATCHES_REDACTED, Likeness.SIMILAR: Code.NEAR_MATCHES_LEFT}
_BANK_TEXTS = ("ACCTID", "BANKID", "MEMO", "IBAN", "Id", "AddtlNtryInf")
_MOST_LISTED = 10


def redact_pages(
    pages: Sequence[PackedPage],
    texts: Sequence[str],
    first_readings: Mapping[int, PackedPage] | None = None,
    wanted: Collection[int] | None = None,
) -> tuple[list[PackedPage], list[Problem]]:
    """Black out the texts and their likely misreadings. Returns the pages and the notices.

    `first_readings` are those of `find_places`. With the numbers of the `wanted` pages, only those
    are returned, and the others serve to find texts across page breaks.
    """
    kept = {n: page for n, page in enumerate(pages) if wanted is None or page.number in wanted}
    if not texts:
        return list(kept.values()), []
    found = find_places(pages, first_readings or {}, texts)
    places = [place for place in found if place.page in kept]
    boxes: dict[int, list[Quad]] = defaultdict(list)
    for place in (place for place in places if place.likeness != Likeness.SIMILAR):
        boxes[place.page] += place.boxes
    results, unread = [], []
    for index, packed in kept.items():
        page = packed.unpack()
        results.append(pack(_drop_telling_fields(black_out(page, boxes[index]), texts)))
        unread += [str(page.number)] if page.unread or find_visible_unread_barcodes(page) else []
    seen = {text for p in places for text, how in p.texts.items() if how != Likeness.SIMILAR}
    notices = [Problem(Code.NOTHING_TO_REDACT, {"text": t}) for t in texts if t not in seen]
    for likeness, code in _NOTICES.items():
        named = [f"“{p.found}” ({pages[p.page].number})" for p in places if p.likeness == likeness]
        notices += [Problem(code, {"places": _list_places(named)})] * bool(named)
    notices += [Problem(Code.UNREAD_NOT_REDACTED, {"pages": _list_places(unread)})] * bool(unread)
    return results, notices


def hide_name(name: str) -> str:
    """Black out a file's name but for its suffix. A file is often named after its subject."""
    return BLACKED_OUT + PurePath(name).suffix


def censor_name(name: str, texts: Sequence[str]) -> str:
    """Return the file's name, blacked out if it holds any word of the texts."""
    return hide_name(name) if find_telling_words(name, texts) else name


def gives_away(name: str, redaction: Redaction) -> bool:
    """True if a file's name holds a text or a word that a person has blacked out."""
    stream, marks = LetterStream(name.split()), redaction.fingerprints | redaction.name_fingerprints
    return any(any(map(mark.fits, stream.collect_runs(mark.length))) for mark in marks)


def report_telling_name(
    name: str, redactions: Iterable[Redaction], texts: Sequence[str] = ()
) -> Iterator[Problem]:
    """Yield a warning if a result's name holds a word of the texts, or one that a box hides."""
    if find_telling_words(name, texts) or any(gives_away(name, boxes) for boxes in redactions):
        yield Problem(Code.NAME_NOT_REDACTED, {"result": name})


def check_pages_lack(pages: Iterable[PackedPage], fingerprints: Collection[Fingerprint]) -> None:
    """Raise ProblemError if a text that was blacked out everywhere is back on a page.

    It may have been typed, read or inserted since.
    """
    finders = (TextFinder(with_barcode_words(page.unpack())) for page in pages)
    for finder in finders if fingerprints else ():
        if text := next(filter(None, map(finder.find_fingerprint, fingerprints)), None):
            raise ProblemError(Code.TEXT_STILL_THERE, text=text)


def check_lacks(content: bytes, kind: str, texts: Sequence[str]) -> None:
    """Raise ProblemError if an exported file, other than a PDF, still holds one of the texts."""
    check_text_lacks("\n".join(_extract_texts(content, kind)), texts)


def check_text_lacks(result: str, texts: Sequence[str]) -> None:
    stream = LetterStream(result.split() if texts else ())
    for text in texts:
        if any(hit.is_whole and not hit.has_stray_gap for hit in stream.find(text)):
            raise ProblemError(Code.TEXT_STILL_THERE, text=text)


def _drop_telling_fields(page: Page, texts: Sequence[str]) -> Page:
    kept = (
        (name, field)
        for name, field in page.corrected_fields
        if not any(
            letters_and_digits(text) in letters_and_digits(field.value + field.text)
            for text in texts
        )
    )
    return replace(page, embedded_fields=(), corrected_fields=tuple(kept))


def _list_places(places: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(places))
    return ", ".join(distinct[:_MOST_LISTED]) + "…" * (len(distinct) > _MOST_LISTED)


def _extract_texts(content: bytes, kind: str) -> Iterator[str]:
    """Yield the document's texts in a result, but not the format's own words, which might match."""
    if kind == "json":
        result = json.loads(content)
        yield from (page["text"] for page in result["pages"])
        yield from (code["text"] for page in result["pages"] for code in page["barcodes"])
        for name, field in result.get("fields", {}).items():
            yield from (field["text"], field["value"] * (name != "kind"))
        if statement := result.get("statement"):
            yield statement["account"] or ""
            yield from (entry["description"] for entry in statement["transactions"])
    elif kind in ("ofx", "camt"):
        elements = ElementTree.fromstring(content[content.index(b"<") :]).iter()
        yield from (e.text or "" for e in elements if e.tag.rpartition("}")[2] in _BANK_TEXTS)
    elif kind == "hocr":
        yield from ElementTree.fromstring(content).itertext()
    elif kind in ("docx", "xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in (name for name in archive.namelist() if name.endswith(".xml")):
                # A word may be cut into several runs, so only paragraphs and cells part words.
                for element in ElementTree.fromstring(archive.read(name)).iter():
                    if element.tag.rpartition("}")[2] in ("p", "si", "comment"):
                        yield "".join(map(_text_of_run, element.iter()))
    else:
        yield content.decode()


def _text_of_run(element: ElementTree.Element) -> str:
    name = element.tag.rpartition("}")[2]
    return element.text or "" if name == "t" else " " * (name in ("tab", "br"))
