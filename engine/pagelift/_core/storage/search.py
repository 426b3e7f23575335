"""Searching all stored documents."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Page, page_pieces
from pagelift._core.document.search_terms import FoundLine, Phrase, best_line, phrases_of
from pagelift._core.storage.store import DocumentIdentity, PageRecord, Store

_CONTEXT_WORDS = 24  # on each side; a row of a table can be as long as a page


class Stretch(NamedTuple):
    text: str
    is_match: bool


class Hit(NamedTuple):
    identity: DocumentIdentity
    record: PageRecord
    passage: range
    """The first match in its line."""
    boxes: tuple[Box, ...]
    """Of the words that match in that line."""
    stretches: tuple[Stretch, ...]

    @property
    def line(self) -> str:
        return "".join(stretch.text for stretch in self.stretches)


class SearchResult:
    """The pages are known at once. Each is unpacked only when its hit is asked for."""

    def __init__(self, store: Store, query: str) -> None:
        self._store, self._phrases = store, phrases_of(query)
        self.pages = store.pages_holding(self._phrases)

    def hits(self, start: int = 0, stop: int | None = None) -> Iterator[Hit]:
        """On that part of `pages`. One that has changed or gone since then may have none."""
        for identity, number in self.pages[start:stop]:
            record = self._store.page(identity.digest, number)
            if record and (hit := _hit(identity, record, self._phrases)):
                yield hit


def _hit(identity: DocumentIdentity, record: PageRecord, phrases: Sequence[Phrase]) -> Hit | None:
    page = record.page.unpack()
    if not (line := best_line(page, phrases)):
        return None
    words = page.words
    boxes = tuple(words[index].box for passage in line.passages for index in passage)
    return Hit(identity, record, line.passages[0], boxes, tuple(_stretches(page, line)))


def _stretches(page: Page, line: FoundLine) -> Iterator[Stretch]:
    matched = {index for passage in line.passages for index in passage}
    start = max(line.words.start, min(matched) - _CONTEXT_WORDS)
    stop = min(line.words.stop, max(matched) + 1 + _CONTEXT_WORDS)
    parts, index = [], 0
    for text, is_word in page_pieces(page):
        if is_word and start <= index < stop:
            parts.append(Stretch(text, index in matched))
        elif text and not is_word and start < index < stop:
            parts.append(Stretch(" ", {index - 1, index} <= matched))
        index += is_word
    for is_match, run in groupby(parts, lambda part: part.is_match):
        yield Stretch("".join(part.text for part in run), is_match)
