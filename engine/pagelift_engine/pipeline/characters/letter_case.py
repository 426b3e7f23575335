"""The capital that begins a sentence, where it differs from its small letter only in size."""

import re
from collections.abc import Sequence

from pagelift_engine.pipeline.characters.blobs import LineInk
from pagelift_engine.pipeline.reading import Character

_ALIKE = "cosuvwxz"
_SMALL_START = re.compile(rf"(?:^|[.!?] )([{_ALIKE}])[^\W\d_]")
_AS_CAPITAL, _ON_THE_LINE = (0.88, 1.12), 0.1  # in capitals
_SMALL = 0.84  # of the capital's height
_LEAST_HEIGHT = 10  # px


def with_sentences_begun(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    """A capital that looks like its small letter is lost where no context precedes it."""
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for start in _SMALL_START.finditer(text):
        letter, index = result[start.start(1)], start.start(1)
        own, following = (ink.letter_at(c.position) for c in result[index : index + 2])
        if own and following and own != following and own.height >= _LEAST_HEIGHT:
            top, bottom = ink.rise(own)
            is_taller = own.height > following.height / _SMALL
            if is_taller and _AS_CAPITAL[0] < top < _AS_CAPITAL[1] and abs(bottom) < _ON_THE_LINE:
                result[index] = letter._replace(text=letter.text.upper())
    return result
