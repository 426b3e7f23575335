"""Sharing a line between two recognisers: the usual one keeps its numbers and Latin words."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from pagelift._core.document.signs import UNREAD
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import ink_of, paper_colour, runs
from pagelift_engine.ocr.recogniser import Span
from pagelift_engine.ocr.scripts import mending
from pagelift_engine.ocr.scripts.clues import LETTERS, SCRIPTS, VIETNAMESE, Clue, Clues
from pagelift_engine.ocr.scripts.recognisers import ScriptRecogniser
from pagelift_engine.ocr.scripts.second_look import with_second_look
from pagelift_engine.text.reading import Character, Reading, text_of

_ALPHABETS = ("Cyrillic", "Greek", "Vietnamese")
"""Those whose letters and spaces look like Latin ones."""
_OURS = re.compile(r"[!-~À-ž€£°±×²³§–—“”‘’«»•]")
_AGREED = 0.7  # the confidence that both recognisers need
_SURE_ALONE = 0.85
_SURE = 0.97
_KEPT = 0.75  # of a word's letters
_LEAST_TRUST = 0.3
_MAY_BE_LOOK_ALIKE = 0.75  # the most trust in `70`, which may be סך, or in `TOP`
_UNLIKE_OTHERS = re.compile("[DFGJLQRSUVWdfghijlqstvwz]")
# In line heights.
_SAME_PLACE = 0.3
_LETTER_REACH = 0.9
_NARROWEST = 0.08


class Token(NamedTuple):
    """A word or a number, or such a part of a word, that the usual one may have read rightly."""

    start: float
    end: float
    characters: Sequence[Character]
    trust: float
    is_beyond_doubt: bool

    @property
    def text(self) -> str:
        return text_of(self.characters)


class Shares(NamedTuple):
    """Spans are shares of the line's length."""

    kept: list[Token]
    foreign: list[Span]
    readings: list[Reading]
    """One for each span, or none if no language fits."""

    @property
    def reading(self) -> Reading:
        return sum(self.readings, Reading(()))


def shared(clues: Clues, script: int, contested: Sequence[Clue], other: ScriptRecogniser) -> Shares:
    strip = clues.strip
    whole = other.read(strip)
    kept, reach = [], _SAME_PLACE * strip.shape[0] / strip.shape[1]
    for token in _tokens(clues, script, contested):
        # Tesseract places only its words, so the letter that it saw here may lie a little aside.
        seen = _letters(whole, token, 0) or _letters(whole, token, reach)
        if text_of(seen) == token.text and not any(map(str.isalpha, token.text)):
            whole = _confirmed(whole, seen)  # left where it is, it gives its neighbours context
        elif token.is_beyond_doubt or _wins(token, seen, script):
            kept.append(token)
    if not kept:
        return Shares([], [(0, 1)], [whole])
    # Read again without them, since what it makes of a Latin word spoils the letters beside it.
    spans = list(_inked_between(kept, strip))
    return Shares(kept, spans, [read_span(strip, span, other) for span in spans])


def refined(clues: Clues, script: int, shares: Shares, other: ScriptRecogniser) -> Shares:
    readings = []
    for span, first in zip(shares.foreign, shares.readings, strict=True):
        strip = painted_over(clues.strip, outside([span]))
        reading = with_second_look(first, strip, other)
        if SCRIPTS[script] == "Arabic":
            reading = mending.with_arabic_commas(reading, strip)
        elif SCRIPTS[script] in _ALPHABETS:
            reading = _with_spaces(
                reading, mending.lost_spaces(clues.line.first, reading), strip, other
            )
        readings.append(reading)
    return shares._replace(readings=readings)


def _with_spaces(
    reading: Reading, spaces: Sequence[float], strip: Pixels, other: ScriptRecogniser
) -> Reading:
    """Tesseract places only its words, so the letters before a space are counted by reading."""
    characters = list(reading.characters)
    for space in spaces:
        first = max(
            (n + 1 for n, c in enumerate(characters) if c.text == " " and c.position < space),
            default=0,
        )
        start = characters[first - 1].position if first else 0
        head = read_span(strip, (start, space), other).text.split()[-1:]
        word = text_of(characters[first:]).split(" ")[0]
        if head and 0 < len(head[0]) < len(word) and word.casefold().startswith(head[0].casefold()):
            place = first + len(head[0])
            if word[len(head[0])].isalpha():
                characters.insert(place, characters[place]._replace(text=" "))
    return replace(reading, characters=tuple(characters))


def left_unread(clues: Clues, script: int, contested: Sequence[Clue]) -> Shares:
    """What remains when no other recogniser is there."""
    kept = [token for token in _tokens(clues, script, contested) if token.is_beyond_doubt]
    return Shares(kept, list(_inked_between(kept, clues.strip)), [])


def painted_over(strip: Pixels, spans: Sequence[Span]) -> Pixels:
    result, width = strip.copy(), strip.shape[1]
    for start, end in spans:
        result[:, round(start * width) : round(end * width)] = paper_colour(strip)
    return result


def outside(spans: Sequence[Span]) -> list[Span]:
    edges = [0.0, *(edge for span in spans for edge in span), 1.0]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _letters(reading: Reading, token: Token, reach: float) -> list[Character]:
    near = reading.between(token.start - reach, token.end + reach)
    return [c for c in near.characters if c.text != " "]


def _confirmed(reading: Reading, some: Sequence[Character]) -> Reading:
    return Reading(
        tuple(c._replace(confidence=1.0) if c in some else c for c in reading.characters)
    )


def _wins(token: Token, seen: Sequence[Character], script: int) -> bool:
    """Of what the other recogniser has `seen` there, only its own letters speak for it."""
    own = [c for c in seen if re.match(LETTERS[script], c.text)]
    if any(c.text.isdigit() for c in own):
        return False  # Thai and Arabic digits pass for noughts
    rival = math.prod(c.confidence for c in seen) if own or script == VIETNAMESE else 0
    return token.trust > max(_LEAST_TRUST, rival)


def _tokens(clues: Clues, script: int, contested: Sequence[Clue]) -> Iterator[Token]:
    height, width = clues.line.strip.shape[:2]
    unit, ink = height / width, ink_of(clues.line.strip)[height // 6 : -height // 6].sum(axis=0)
    starts = {word.start for word in contested}
    positions = [c.position for word in clues.words for c in word.quick if c.text != UNREAD]

    def edge(position: float, side: int) -> float:
        """In the widest gap before the next letter, or where there is least ink."""
        beyond = [
            abs(p - position) for p in positions if side * (p - position) > _SAME_PLACE * unit / 2
        ]
        reach = position + side * min([*beyond, _LETTER_REACH * unit])
        if not 0 < reach < 1:
            return max(side, 0)
        first, last = sorted(min(width - 1, round(x * width)) for x in (position, reach))
        window = ink[first : last + 1]
        start, end = max(runs(window == window.min()), key=lambda gap: gap[1] - gap[0])
        return float((first + (start + end) / 2) / width)

    for word in clues.words:
        is_contested = word.start in starts
        for own, is_whole in _pieces(word, unit) if is_contested else [(word.revised, True)]:
            if own:
                start, end = edge(own[0].position, -1), edge(own[-1].position, 1)
                trust, is_sure = _trust(own, word, script, is_whole)
                yield Token(start, end, own, trust, is_sure or not is_contested)


def _pieces(word: Clue, unit: float) -> Iterator[tuple[Sequence[Character], bool]]:
    """What may be ours, and if it is all of the word. Korean and Thai join Latin to their own."""
    letters = [c for c in word.revised if c.text.isalnum()]
    is_full = len(letters) >= _KEPT * sum(c.text.isalnum() for c in word.quick)
    is_ours = all(_OURS.match(c.text) for c in (*word.quick, *word.revised))
    is_likely = word.odds.max() < 0 or all(c.confidence > _AGREED for c in letters)
    if letters and is_full and is_ours and is_likely:
        yield word.revised, True
        return

    def confirmed(seen: Character) -> Character | None:
        near = (c for c in word.revised if abs(c.position - seen.position) < _SAME_PLACE * unit)
        again = next((c for c in near if c.text == seen.text and _OURS.match(c.text)), None)
        if again and min(seen.confidence, again.confidence) > _AGREED:
            return max(seen, again, key=lambda c: c.confidence)
        # Amid a script that it lacks, the careful one may leave out everything.
        is_clear = seen.confidence > _SURE_ALONE and seen.text.isascii() and seen.text.isalnum()
        return seen if is_clear else None

    for _, run in groupby(map(confirmed, word.quick), bool):
        own = [character for character in run if character]
        if sum(c.text.isalnum() for c in own) > 1 or text_of(own).isdigit():
            yield own, False


def _trust(own: Sequence[Character], word: Clue, script: int, is_whole: bool) -> tuple[float, bool]:
    """How likely it is to be right, and whether no other reading could outweigh it."""
    text = text_of(own)
    letters = [c.confidence for c in own if c.text.isalnum()] or [c.confidence for c in own]
    trust, is_long = math.prod(letters), len(letters) > 2
    is_sure = is_whole and is_long and fmean(letters) > _SURE
    if not any(map(str.isalpha, text)):
        return trust * (1 if is_long else _MAY_BE_LOOK_ALIKE), is_sure and text == text_of(
            word.quick
        )
    if script == VIETNAMESE:
        return trust * (is_whole and word.odds[script] < 0 and text.isascii()) * _SURE, False
    if not is_whole and SCRIPTS[script] in _ALPHABETS:
        return 0, False
    if is_whole and _UNLIKE_OTHERS.search(text):
        return trust, is_sure and word.odds[script] < -1
    return trust * _MAY_BE_LOOK_ALIKE, False


def _inked_between(tokens: Sequence[Token], strip: Pixels) -> Iterator[Span]:
    height, width = strip.shape[:2]
    ink = ink_of(strip)[height // 6 : -height // 8]
    for start, end in outside([(token.start, token.end) for token in tokens]):
        if ink[:, round(start * width) : round(end * width)].sum() > (_NARROWEST * height) ** 2:
            yield start, end


def read_span(strip: Pixels, span: Span, other: ScriptRecogniser) -> Reading:
    start, end = span
    reading = other.read(painted_over(strip, outside([span])))
    characters = (c._replace(position=min(max(c.position, start), end)) for c in reading.characters)
    return replace(reading, characters=(Character(" ", start, 1), *characters))
