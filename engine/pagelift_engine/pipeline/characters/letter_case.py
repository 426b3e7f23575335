"""Capitals that differ from their small letters only in size, as in NO and USt."""

import re
from collections.abc import Sequence

from pagelift_engine.pipeline.characters.blobs import LineInk
from pagelift_engine.pipeline.reading import Character

_SHORT_WORD = re.compile(r"(?<!\w)[A-Z][A-Za-z]{1,2}(?!\w)")
_ALIKE = "cosuvwxz"
_SMALL_START = re.compile(rf"(?:^|[.!?] )([{_ALIKE}])[^\W\d_]")
_AS_CAPITAL, _ON_THE_LINE = (0.88, 1.12), 0.1  # in capitals
_SMALL, _FULL = 0.84, 0.95  # of the height of the word's first capital
_LEAST_HEIGHT = 10  # px


def with_case_by_height(characters: Sequence[Character], ink: LineInk) -> list[Character]:
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for word in _SHORT_WORD.finditer(text):
        alike = [i for i in range(word.start() + 1, word.end()) if text[i] in _ALIKE]
        if not alike:
            continue
        blobs = {i: ink.letter_at(result[i].position) for i in range(*word.span())}
        first = blobs[word.start()]
        if not first or first.height < _LEAST_HEIGHT or len(set(blobs.values())) < len(blobs):
            continue  # letters that touch have no height of their own
        for index in alike:
            letter, blob = result[index], blobs[index] or first
            share = blob.height / min(first.height, blob.bottom - first.top or 1)
            other = dict(letter.rivals).get(letter.text.upper(), 0)
            if share > _FULL and other:
                sure = letter.confidence + other
                result[index] = Character(letter.text.upper(), letter.position, sure)
    return result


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
