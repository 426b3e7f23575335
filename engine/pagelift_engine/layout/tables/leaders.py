"""The dots that lead the eye to a numeral, which are part of no cell."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pagelift._core.document.geometry import section, spanning
from pagelift._core.document.page import Line, Word

# One dot after a short word is an abbreviation's.
_LEADER = re.compile(r"[.·]{2,}|-{2,}(?=\d)|^[.·]$|(?<=[^\W\d]{5})[.·]$")
_LONG_LEADER = re.compile(r"(?:[.·] ?){4}|… ?[.·…]|[.·] ?…")  # three dots are an ellipsis
_BESIDE_TEXT = re.compile(r"\w ?(?:[.·]{2}|…)|(?:[.·]{2}|…) ?[\d($]")
_FEWEST_SHORT_LEADERS = 3  # the recogniser makes a few dots of a row of them, or none
_UNREAD_LEADER = 2  # line heights
_DOT_WIDTH = 0.6  # in letters


def without_leaders(lines: Sequence[Line]) -> list[Line]:
    """In a table that has none, dots stay: statisticians write ".." for a missing value."""
    if not any(_LONG_LEADER.search(line.text) for line in lines) and (
        sum(map(_has_short_leader, lines)) < _FEWEST_SHORT_LEADERS
    ):
        return list(lines)
    trimmed = []
    for line in lines:
        words = tuple(part for word in line.words for part in _between_dots(word))
        if words == line.words:
            trimmed.append(line)
        elif words:
            trimmed.append(replace(line, words=words, quad=spanning(words[0].quad, words[-1].quad)))
    return trimmed


def _has_short_leader(line: Line) -> bool:
    unread = line.box.right - line.words[-1].box.right
    return unread > _UNREAD_LEADER * line.box.height or bool(_BESIDE_TEXT.search(line.text))


def _between_dots(word: Word) -> Iterator[Word]:
    text = word.text.replace("…", "...")
    if not _LEADER.search(text):
        yield word
        return

    def reach(end: int) -> float:
        return sum(_DOT_WIDTH if c in ".·" else 1 for c in text[:end])

    for match in re.finditer(r"[^\0]+", _LEADER.sub(lambda dots: "\0" * len(dots[0]), text)):
        start, end = (reach(index) / reach(len(text)) for index in match.span())
        quad = section(word.quad, start, end)
        yield replace(word, text=match[0], quad=quad, alternatives=(), space_before=True)
