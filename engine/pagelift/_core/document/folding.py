"""Comparing texts without regard to what print, recognisers and typists treat as the same."""

import unicodedata
from collections.abc import Iterable

DASHES = "-‐‑‒–—−"
PLAIN_SIGNS = str.maketrans("‘’`´“”„" + DASHES, "''''\"\"\"" + "-" * len(DASHES))
"""For `str.translate`: one apostrophe, one quotation mark and one dash."""

_LOOK_ALIKES = {"0": "OoD", "1": "Il|", "2": "Z", "5": "S", "8": "B"}
LIKE_DIGITS = "".join(_LOOK_ALIKES.values())
_AS_DIGITS = {ord(letter): digit for digit, letters in _LOOK_ALIKES.items() for letter in letters}
_AS_LETTERS = str.maketrans({digit: letters[0] for digit, letters in _LOOK_ALIKES.items()})
_SKELETON = str.maketrans("0i158", "ollsb")


def fold(text: str) -> str:
    """Replace ligatures, full-width forms and typographic signs. Case and accents stay."""
    return unicodedata.normalize("NFKC", text.translate(PLAIN_SIGNS))


def drop_look_alikes(texts: Iterable[str]) -> list[str]:
    """Keep the first of the texts that differ only in the shape of quotes and dashes."""
    distinct: dict[str, str] = {}
    for text in texts:
        distinct.setdefault(unicodedata.normalize("NFC", text.translate(PLAIN_SIGNS)), text)
    return list(distinct.values())


def as_digits(text: str) -> str:
    """Replace each letter that looks like a digit by that digit."""
    return text.translate(_AS_DIGITS)


def as_letters(text: str) -> str:
    """Replace each digit that looks like a capital by that capital."""
    return text.translate(_AS_LETTERS)


def letters_and_digits(text: str) -> str:
    """Return only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def skeleton(text: str) -> str:
    """Return the letters and digits, with one letter for all that a recogniser confuses."""
    return letters_and_digits(text).translate(_SKELETON).replace("rn", "m").replace("vv", "w")
