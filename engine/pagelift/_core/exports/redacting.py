"""Blacking out given texts without a person to ask, and making sure that a result lacks them."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from xml.etree import ElementTree

from msgspec.structs import replace

from pagelift._core.document.packed import PackedPage, pack
from pagelift._core.document.page import Page
from pagelift._core.document.passages import passage_text
from pagelift._core.document.redaction import BLACKED_OUT, bare
from pagelift._core.edits.matches import Likeness, holds_text, text_matches
from pagelift._core.edits.redaction import black_out_passages
from pagelift._core.errors import Code, Problem, ProblemError

_NOTICES = {Likeness.MISREAD: Code.NEAR_MATCHES_REDACTED, Likeness.SIMILAR: Code.NEAR_MATCHES_LEFT}
_MOST_LISTED = 10


def redacted(
    pages: Sequence[PackedPage], texts: Sequence[str]
) -> tuple[list[PackedPage], list[Problem]]:
    """The pages without the texts and their likely misreadings, and what the user should know."""
    if not texts:
        return list(pages), []
    results, unseen, unread = [], dict.fromkeys(texts), []
    places: dict[Likeness, list[str]] = {likeness: [] for likeness in Likeness}
    for page in map(PackedPage.unpack, pages):
        found = [(text, match) for text in texts for match in text_matches(page.words, text)]
        gone = [match.passage for _, match in found if match.likeness != Likeness.SIMILAR]
        for text, (passage, likeness) in found:
            if likeness != Likeness.SIMILAR:
                unseen.pop(text, None)
            elif any(passage.start in own for own in gone):
                continue
            shown = " ".join(passage_text(page, passage).split())
            places[likeness].append(f"“{shown}” ({page.number})")
        results.append(pack(_without_fields(black_out_passages(page, gone), texts)))
        unread += [str(page.number)] if page.unread else []
    notices = [Problem(Code.NOTHING_TO_REDACT, {"text": text}) for text in unseen]
    for likeness, code in _NOTICES.items():
        notices += [Problem(code, {"places": _listed(places[likeness])})] * bool(places[likeness])
    notices += [Problem(Code.UNREAD_NOT_REDACTED, {"pages": _listed(unread)})] * bool(unread)
    return results, notices


def noted_texts(pages: Iterable[PackedPage]) -> set[str]:
    """What a person has blacked out everywhere."""
    return {text for page in pages if page.is_redacted for text in page.unpack().redacted_texts}


def name_to_show(name: str, texts: Sequence[str], *, has_boxes: bool = False) -> str:
    """A file is often named after the person whom it is about. What a box hides is unknown."""
    parts = [part for text in texts for part in (text, *text.split())]
    is_telling = any(holds_text(name, part) for part in parts) if texts else has_boxes
    return BLACKED_OUT + PurePath(name).suffix if is_telling else name


def check_lacks(content: bytes, kind: str, texts: Sequence[str]) -> None:
    """Reads a result of any format but PDF again."""
    check_text_lacks("\n".join(_texts_in(content, kind)), texts)


def check_text_lacks(result: str, texts: Sequence[str]) -> None:
    for text in texts:
        if holds_text(result, text):
            raise ProblemError(Code.TEXT_STILL_THERE, text=text)


def _without_fields(page: Page, texts: Sequence[str]) -> Page:
    kept = (
        (name, field)
        for name, field in page.corrected_fields
        if not any(bare(text) in bare(field.value + field.text) for text in texts)
    )
    return replace(page, embedded_fields=(), corrected_fields=tuple(kept))


def _listed(places: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(places))
    return ", ".join(distinct[:_MOST_LISTED]) + "…" * (len(distinct) > _MOST_LISTED)


def _texts_in(content: bytes, kind: str) -> Iterator[str]:
    """Without the format's own words and numbers, which may happen to match."""
    if kind == "json":
        result = json.loads(content)
        yield from (page["text"] for page in result["pages"])
        for field in result.get("fields", {}).values():
            yield from (field["text"], field["value"])
    elif kind == "hocr":
        yield from ElementTree.fromstring(content).itertext()
    elif kind in ("docx", "xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in (name for name in archive.namelist() if name.endswith(".xml")):
                runs = ElementTree.fromstring(archive.read(name)).iterfind(".//{*}t")
                yield from (run.text or "" for run in runs)
    else:
        yield content.decode()
