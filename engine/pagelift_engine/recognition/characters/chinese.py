"""Full-width punctuation, and the zero among Chinese numerals."""

import re
from collections.abc import Sequence

from pagelift._core.document.line_wrap import is_unspaced
from pagelift_engine.text.reading import Character

_TO_WIDE = 0xFEE0
_NARROW = {code + _TO_WIDE: code for code in range(0x21, 0x7F)}
_BARS = "一ー"  # a dash is easily read as either
_IDEOGRAPH = "[ぁ-ヺ\u3400-\u9fff]"
_STOP = re.compile(rf"(?<={_IDEOGRAPH}|[”」』》）])[!?;:,](?![!-~])")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_ROOMY = re.compile(rf"[)）] {_IDEOGRAPH}")  # a full-width bracket is half blank
_BLANK_HALF = re.compile(r"(?<=[，。、；：！？）》」』]) +| +(?=[（《「『])")
_NUMERALS = "〇一二三四五六七八九"
_NUMBER = re.compile(f"[{_NUMERALS}]+[Oo0○][{_NUMERALS}Oo0○]*(?![A-Za-z\\d.,])")
_YEAR_DIGITS = 4
_LIKELY = 0.1  # the chance of the full-width form from which it is taken


def in_right_width(characters: Sequence[Character]) -> Sequence[Character]:
    """Full-width signs and bars belong with Chinese and Japanese; elsewhere they are slips."""
    text = "".join([character.text[0] for character in characters])
    if text.isascii():
        return characters
    if not any(is_unspaced(letter) and letter.isalpha() and letter not in _BARS for letter in text):
        is_latin = bool(re.search("[A-Za-z]{2}", text))
        return [_as_dash(c) if is_latin and c.text in _BARS else _narrowed(c) for c in characters]
    result = list(characters)
    wide = [stop.start() for stop in _STOP.finditer(text)]
    for pair in _BRACKETS.finditer(text):
        ends = pair.start(), pair.end() - 1
        if any(_may_be_wide(result[end]) for end in ends) or _ROOMY.match(text, ends[1]):
            wide += ends
    for place in wide:
        result[place] = _widened(result[place])
    text = "".join([character.text[0] for character in result])
    blank = {place for space in _BLANK_HALF.finditer(text) for place in range(*space.span())}
    return [character for place, character in enumerate(result) if place not in blank]


def with_round_zeros(characters: Sequence[Character]) -> list[Character]:
    """〇 is read as an O, and two often as one, so a number too short for a year is marked."""
    result = list(characters)
    for number in _NUMBER.finditer("".join([character.text[0] for character in characters])):
        for place in (n for n in range(*number.span()) if result[n].text not in _NUMERALS):
            is_short = len(number[0]) < _YEAR_DIGITS
            result[place] = Character("〇", result[place].position, 1.0, is_suspect=is_short)
    return result


def _narrowed(sign: Character) -> Character:
    return sign._replace(text=sign.text.translate(_NARROW))


def _as_dash(bar: Character) -> Character:
    either = sum(chance for text, chance in bar.rivals if text in (*_BARS, "-", "–", "—"))
    return Character("–", bar.position, bar.confidence + either)


def _may_be_wide(sign: Character) -> bool:
    return not sign.text.isascii() or any(t in ("（", "）") and p > _LIKELY for t, p in sign.rivals)


def _widened(sign: Character) -> Character:
    narrow = sign.text.translate(_NARROW)
    wide = chr(ord(narrow) + _TO_WIDE)
    either = sum(chance for text, chance in sign.rivals if text in (narrow, wide))
    return Character(wide, sign.position, sign.confidence + either)
