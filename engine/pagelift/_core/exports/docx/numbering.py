"""Real lists. Word counts their items itself, so a list goes on only where it would count alike."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pagelift._core.document.lists import BULLET
from pagelift._core.exports.docx.markup import tag

_NUMBERED = re.compile(r"([(（]?)(\d{1,2}|[a-z]|[ivx]{2,4})([.)](?=\s)|[、）])\s*")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_DEEPEST = 8
_FIRST_ID = 100  # the template has some of its own


class Mark(NamedTuple):
    length: int
    """In the text, with the space after it."""
    sign: str
    """A bullet, or a pattern in which {} stands for the number."""
    readings: dict[str, int]
    """Its number in each of Word's formats; "i" may be the ninth letter or the first numeral."""


@dataclass
class _Level:
    left: float
    sign: str
    format: str
    start: int
    last: int


@dataclass
class _List:
    levels: list[_Level] = field(default_factory=list)


def mark_of(text: str) -> Mark | None:
    if (bullet := BULLET.match(text)) and text[bullet.end() :]:
        return Mark(bullet.end(), bullet[0].strip().replace("·", "•"), {"bullet": 1})
    if not (match := _NUMBERED.match(text)) or not text[match.end() :]:
        return None
    opening, number, closing = match.groups()
    readings = {"decimal": int(number)} if number.isdigit() and number[0] != "0" else {}
    if number in _ROMAN:
        readings["lowerRoman"] = _ROMAN.index(number) + 1
    if len(number) == 1 and number.isalpha():
        readings["lowerLetter"] = ord(number) - ord("a") + 1
    return Mark(match.end(), f"{opening}{{}}{closing}", readings) if readings else None


class Numbering:
    def __init__(self) -> None:
        self._lists: list[_List] = []
        self._depth = 0

    def place(self, mark: Mark, left: float, em: float) -> str:
        """The paragraph's properties for an item whose mark stands at `left`."""
        levels = self._lists[-1].levels if self._lists else []
        depth = min(_DEEPEST, sum(own.left < left - em for own in levels[: self._depth + 1]))
        known = levels[depth] if depth < len(levels) else None
        # Word starts a level again after each item of a higher one.
        expected = known and (known.last + 1 if depth <= self._depth else known.start)
        if known and known.sign == mark.sign and known.format == "bullet":
            pass
        elif known and known.sign == mark.sign and mark.readings.get(known.format) == expected:
            known.last = mark.readings[known.format]
        else:
            if known or not levels:
                self._lists.append(_List())
                levels, depth = self._lists[-1].levels, 0
            kind, number = min(mark.readings.items(), key=lambda reading: reading[1])
            levels.append(_Level(left, mark.sign, kind, number, number))
        self._depth = depth
        return tag("numPr", tag("ilvl", val=depth) + tag("numId", val=_FIRST_ID + len(self._lists)))

    def definitions(self) -> tuple[list[str], list[str]]:
        """The abstract ones, which must come first in their part, and their instances."""
        numbers = range(_FIRST_ID + 1, _FIRST_ID + 1 + len(self._lists))
        return (
            [
                tag(
                    "abstractNum",
                    "".join(map(_level, *zip(*enumerate(own.levels), strict=True))),
                    abstractNumId=n,
                )
                for n, own in zip(numbers, self._lists, strict=True)
            ],
            [tag("num", tag("abstractNumId", val=n), numId=n) for n in numbers],
        )


def _level(depth: int, level: _Level) -> str:
    text = level.sign.replace("{}", f"%{depth + 1}")
    facts = tag("start", val=level.start) + tag("numFmt", val=level.format)
    return tag("lvl", facts + tag("lvlText", val=text), ilvl=depth)
