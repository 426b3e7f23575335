"""Whether paragraphs come out whole, neither split nor run together with their neighbours."""

import re

from rapidfuzz.distance import Levenshtein

from tests.benchmarks.scoring import tight

_ALIKE = 0.8
# A lost line hardly changes a long paragraph as a whole, so its ends are compared as well.
_END, _SLIPS_AT_AN_END = 20, 6  # characters
_MOST_PARTS = 3
_SENTENCE_ENDS = tuple(".!?:;。！？：；")
_ITEM_MARK = re.compile(r"[^\w\s]\s|\(?\w{1,3}[.)]\s|\d+(?:\.\d+)+\s")


def share_of_paragraphs(paragraphs, pages):
    """The share that are one block of a JSON result, or one item of a list."""
    found = [tight(text) for page in pages for text in _paragraphs_on(page)]
    whole = set()
    for indices in _candidates(paragraphs):
        wanted = tight(" ".join(paragraphs[index] for index in indices))
        if any(_is_same(wanted, text) for text in found):
            whole.update(indices)
    return len(whole) / len(paragraphs)


def _candidates(paragraphs):
    """Yield each paragraph's index alone, and with those of the parts that may go on from it.

    The truth lists a paragraph in parts where a column cuts it, and joining them is right too.
    """
    for first in range(len(paragraphs)):
        for end in range(first + 1, min(first + _MOST_PARTS, len(paragraphs)) + 1):
            yield range(first, end)
            following = "".join(paragraphs[end : end + 1])
            if paragraphs[end - 1].endswith(_SENTENCE_ENDS) or _ITEM_MARK.match(following):
                break


def _paragraphs_on(page):
    for block in page["blocks"]:
        if block["kind"] == "list":
            yield from block["text"].splitlines()
        elif block["kind"] != "table":
            yield block["text"]


def _is_same(wanted, found):
    return (
        Levenshtein.distance(wanted[:_END], found[:_END]) <= _SLIPS_AT_AN_END
        and Levenshtein.distance(wanted[-_END:], found[-_END:]) <= _SLIPS_AT_AN_END
        and Levenshtein.normalized_similarity(wanted, found) >= _ALIKE
    )
