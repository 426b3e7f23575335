"""Carrying corrections over to a file that has changed.

The earlier file is gone, so a page looks the same if the same words are read in the same places.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.page import Line, Page, Word
from pagelift._core.edits.barcodes import without_covered_barcodes
from pagelift._core.edits.lines import keep_words, rewrite_lines

_LEAST_AGREEMENT = 0.9  # of the words that nobody corrected
_MOST_NEW_WORDS = 0.5  # of the new reading's; the reviewer may have deleted them
_COMMON = 20  # a phrase on more pages than this does not tell which one is meant
_CANDIDATES = 3


def digest_reading(page: Page) -> str:
    """Hash the words of a page that was just read, to tell later if another reading is the same."""
    return hashlib.sha256(" ".join(word.text for word in page.words).encode()).hexdigest()[:16]


class PageFinder:
    """Finds the pages that may be an earlier one, though pages were added or moved."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._numbers: dict[int, list[int]] = defaultdict(list)
        self._digests: dict[int, str] = {}
        for page in pages:
            self._digests[page.number] = digest_reading(page)
            for phrase in _hash_phrases(page):
                self._numbers[phrase].append(page.number)

    def is_read_alike(self, number: int, digest: str) -> bool:
        return self._digests[number] == digest

    def find_candidates(self, old: Page) -> list[int]:
        """Return the numbers of the pages that may be `old`, the likeliest first."""
        found = (self._numbers.get(phrase, []) for phrase in _hash_phrases(old))
        votes = Counter(n for numbers in found if len(numbers) <= _COMMON for n in numbers)
        best = sorted(votes, key=lambda number: (-votes[number], abs(number - old.number)))
        return list(dict.fromkeys([*best[:_CANDIDATES], old.number]))


def carry_corrections(old: Page, new: Page, *, was_read_alike: bool) -> Page | None:
    """Return the corrected page `old` in the place of `new`, or None if the two look different.

    Unless `old` was first read exactly as `new` is, wherever the two differ is marked.
    """
    old_words, new_words = _WordIndex(old.words), _WordIndex(new.words)
    plain = [word for word in old.words if not word.corrected]
    agreeing = sum(word.text in _texts(new_words.under(word)) for word in plain)
    added = [word for word in new.words if not old_words.under(word)]
    if agreeing < _LEAST_AGREEMENT * len(plain):
        return None
    page = replace(new, blocks=old.blocks, unread=old.unread, corrected=old.corrected)
    page = replace(page, redactions=old.redactions, fingerprints=old.fingerprints)
    page = replace(page, name_fingerprints=old.name_fingerprints)
    page = without_covered_barcodes(replace(page, export_redactions=old.export_redactions))
    if was_read_alike:
        return replace(page, checked=old.checked)
    if not plain or len(added) > _MOST_NEW_WORDS * len(new.words):
        return None

    def update_word(word: Word) -> Word:
        found = new_words.under(word)
        if word.text in (*_texts(found), "".join(_texts(found))):
            return word
        if not word.corrected and len(found) == 1 and old_words.under(found[0]) == [word]:
            return replace(word, text=found[0].text, doubtful=True, alternatives=(word.text,))
        return replace(word, doubtful=True, alternatives=tuple(_texts(found)))

    def update_line(_: int, line: Line) -> list[Line]:
        return [replace(line, words=tuple(map(update_word, line.words)))]

    # What is no longer there may have been blacked out, and must not come back.
    page = keep_words(page, lambda word: word.corrected or bool(new_words.under(word)))
    page = rewrite_lines(page, update_line)
    return replace(page, unread=(*new.unread, *(word.box for word in added)), corrected=True)


class _WordIndex:
    def __init__(self, words: Sequence[Word]) -> None:
        self._index = BoxIndex((word.box, word) for word in words)

    def under(self, word: Word) -> list[Word]:
        """Return the words that hold this word's centre, or whose centre it holds."""
        box = word.box
        return [
            near
            for near in self._index.near(box)
            if near.box.holds(box.x, box.y) or box.holds(near.box.x, near.box.y)
        ]


def _texts(words: Iterable[Word]) -> list[str]:
    return [word.text for word in words]


def _hash_phrases(page: Page) -> set[int]:
    texts = _texts(page.words)
    return {hash(tuple(texts[start : start + 3])) for start in range(len(texts))}
