"""The bullet or number that begins an item, a clause or a heading, and how Word would print it."""

import re
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from pagelift._core.document.lists import BULLET

BULLETED = "bullet"
_LABELS = (
    "Article|Art\\.|Section|Clause|Part|Chapter|Rule|Artikel|Abschnitt|Teil|Kapitel|Chapitre|"
    "Artículo|Cláusula|Capítulo|Articolo|Artigo|Artykuł|Hoofdstuk"
)
_NUMBER = re.compile(
    rf"""(?P<opening>(?:(?P<label>{_LABELS}|{_LABELS.upper()}|§)\ ?
        |[(（第]|(?:[IVX]+|[A-Z])\.(?=\d))?)
    (?P<above>(?:[1-9]\d?\.){{0,5}})
    (?P<number>\d{{1,3}}|[ivxlİı]{{2,7}}|[IVXL]{{2,7}}|[a-zA-Zİı]|[一二三四五六七八九十]{{1,3}})
    (?P<closing>[、）条章节]|[.):]?(?=[\s\u4e00-\u9fff]|$))\s*""",
    re.VERBOSE,
)
_PLAIN_I = str.maketrans("İı", "ii")  # the dot of a lone "i" is often taken for an accent
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx")
_CHINESE = ("", *"一二三四五六七八九")


class ItemMark(NamedTuple):
    text: str
    """The mark as it is printed, with the space after it."""
    opening: str
    """A bullet, or what stands before the number: "(" or "Article "."""
    above: tuple[int, ...]
    """The 2 and the 4 of "2.4.1"."""
    readings: dict[str, int]
    """The number in each of Word's formats; "i" may be the ninth letter or the first numeral."""
    closing: str

    @property
    def shape(self) -> tuple[str, int, str]:
        """What the marks of one level share. A stop or a space is too easily lost to count."""
        return self.opening.strip(), len(self.above), self.closing.strip(".")

    @property
    def is_bullet(self) -> bool:
        return BULLETED in self.readings

    @property
    def is_labelled(self) -> bool:
        return self.opening[:1].isalpha() or self.opening.startswith("§")

    @property
    def is_bare(self) -> bool:
        """True for a number that might as well begin a sentence or a date."""
        return not (self.opening or self.closing or self.above)


def parse_item_mark(text: str) -> ItemMark | None:
    """Return the mark with which the text begins, if it has one."""
    if (bullet := BULLET.match(text)) and text[bullet.end() :]:
        return ItemMark(bullet[0], bullet[0].strip().replace("·", "•"), (), {BULLETED: 1}, "")
    if not (match := _NUMBER.match(text)):
        return None
    above = tuple(map(int, match["above"].split(".")[:-1]))
    readings = _parse_numeral(match["number"].translate(_PLAIN_I))
    mark = ItemMark(match[0], match["opening"], above, readings, match["closing"])
    rest = text[match.end() :]
    if not readings or ((above or mark.is_bare) and not match["number"].isdecimal()):
        return None
    if mark.is_labelled:  # "Section 2 describes" begins a sentence
        return None if rest[:1].islower() else mark
    is_unclosed = bool(mark.opening) and mark.closing not in (")", "）")
    return mark if rest and not is_unclosed and mark.closing != ":" else None


def _parse_numeral(number: str) -> dict[str, int]:
    if not number.isdecimal():
        return {
            name: values[number]
            for name, values in _tabulate_numerals().items()
            if number in values
        }
    if not number.isascii() or number.startswith("00"):
        return {}
    padded = {"decimalZero": int(number)} if len(number) == 2 else {}
    return padded if number[0] == "0" and padded else {"decimal": int(number), **padded}


@cache
def _tabulate_numerals() -> dict[str, dict[str, int]]:
    """Return the value of each numeral, for each of Word's formats."""
    roman = [tens + ones for tens in _TENS for ones in _ONES][1:]
    tens = ["", "十", *(f"{digit}十" for digit in _CHINESE[2:])]
    series = {
        "lowerLetter": list(ascii_lowercase),
        "upperLetter": list(ascii_lowercase.upper()),
        "lowerRoman": roman,
        "upperRoman": [numeral.upper() for numeral in roman],
        "chineseCountingThousand": [ten + ones for ten in tens for ones in _CHINESE][1:],
    }
    return {name: {text: n for n, text in enumerate(texts, 1)} for name, texts in series.items()}
