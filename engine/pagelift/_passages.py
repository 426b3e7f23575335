"""Runs of words on a page, as selecting and finding need them.

A passage is a `range` of indices into `Page.words`.
"""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from itertools import accumulate

from pagelift._document import Page, page_pieces
from pagelift._geometry import Quad, spanning

_LOOK_ALIKES = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")


def passage_text(page: Page, passage: range, keep_line_breaks: bool = False) -> str:
    pieces = list(page_pieces(page, keep_line_breaks))
    places = [place for place, piece in enumerate(pieces) if piece.is_word]
    chosen = pieces[places[passage[0]] : places[passage[-1]] + 1]
    text = "".join(piece.text for piece in chosen)
    # A hyphen is mended only when the rest of its word is copied too.
    return text.removesuffix(chosen[-1].text) + page.words[passage[-1]].text


def passage_quads(page: Page, passage: range) -> list[Quad]:
    """One quad for each line that the passage touches."""
    quads, start = [], 0
    for line in page.lines:
        words = line.words[max(0, passage.start - start) : max(0, passage.stop - start)]
        if words:
            quads.append(spanning(words[0].quad, words[-1].quad))
        start += len(line.words)
    return quads


class PageIndex:
    """Finds text whatever its case, accents and white space, which OCR gets wrong most often."""

    def __init__(self, page: Page) -> None:
        words = [_fold(piece.text) for piece in page_pieces(page) if piece.is_word]
        self._text = "".join(words)
        self._starts = array("I", accumulate(map(len, words), initial=0))

    def may_hold(self, query: str) -> bool:
        return _fold("".join(query.split())) in self._text

    def find(self, query: str) -> list[range]:
        parts = query.split()
        wanted = _fold("".join(parts))
        found: list[range] = []
        start = self._text.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            passage = range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end))
            # "top" must not match "cat opens": a match over several words starts at a word.
            straddles = len(passage) > len(parts) and start != self._starts[passage.start]
            if not straddles and passage not in found[-1:]:
                found.append(passage)
            start = self._text.find(wanted, start + 1 if straddles else end)
        return found


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_LOOK_ALIKES)
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
