"""From the model's text to words."""

import re
import unicodedata
from dataclasses import dataclass

from pagelift._document import Word
from pagelift._geometry import Quad
from pagelift._joining import is_unspaced
from pagelift_engine.end_to_end.model import Text

_SCRIPT = re.compile(r"\$([_^])\{([^{}$]*)\}\$")
_SCRIPT_SIGNS = "0123456789+-"
_RAISED, _LOWERED = (str.maketrans(_SCRIPT_SIGNS, to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "₀₁₂₃₄₅₆₇₈₉₊₋"))
_UNSURE = 0.6


@dataclass(frozen=True)
class Said:
    """A word of the model's, which has no place on the page yet."""

    text: str
    certainty: float
    space_before: bool = True

    def at(self, quad: Quad) -> Word:
        return Word(
            text=self.text,
            quad=quad,
            confidence=self.certainty,
            doubtful=self.certainty < _UNSURE,
            space_before=self.space_before,
        )


def words_of(text: Text) -> list[Said]:
    words: list[Said] = []
    is_apart = True
    for character, certainty in _plain(text):
        if character.isspace() or not is_printable(character):
            is_apart = True
            continue
        if is_apart or is_unspaced(character) or is_unspaced(words[-1].text[-1]):
            words.append(Said(character, certainty, is_apart))
        else:
            last = words[-1]
            words[-1] = Said(
                last.text + character, min(last.certainty, certainty), last.space_before
            )
        is_apart = False
    return words


def _plain(text: Text) -> list[tuple[str, float]]:
    """Raised and lowered digits become their own characters; other scripts join the line."""
    characters = list(zip(text.content, text.certainty, strict=True))
    for script in reversed(list(_SCRIPT.finditer(text.content))):
        signs = script[2]
        if set(signs) <= set(_SCRIPT_SIGNS):
            signs = signs.translate(_RAISED if script[1] == "^" else _LOWERED)
        certainties = text.certainty[script.start(2) :]
        characters[script.start() : script.end()] = zip(signs, certainties, strict=False)
    return characters


def is_printable(character: str) -> bool:
    """XML cannot hold the others, and the model copies private glyphs from the PDFs it learnt."""
    return unicodedata.category(character) not in ("Cc", "Cn", "Co", "Cs")
