"""Which parts of a line the careful recogniser is to read again."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.signs import UNREAD
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.imaging.pixels import inked_columns, threshold_ink
from pagelift_engine.ocr.recogniser import Span
from pagelift_engine.text.confidence import confidence_of
from pagelift_engine.text.reading import Character, Reading, text_of
from pagelift_engine.text.traits import HAN, join_traits

Frequency = Callable[[str], float]
"""A word's share of all words in the page's languages."""

_PLAIN_WORD = re.compile(r"[(\"“„‘]?([^\W\d_]+)[.,:;!?)\"”’]*")
_OPERATOR = re.compile(r"[+*/<>=!|]+")  # the built-in one has seen too little code to read +=
_MAY_HIDE_ONE = re.compile(r"\d\d|\W\d|[ifl]{2}")
_THIN_LETTER = re.compile(r"(?<=i)l(?!l)|(?<=i)f(?!f)|(?<!l)l(?=i)|(?<!f)f(?=i)")
_PIECES = dict.fromkeys('ij:;!?="', 2) | {"%": 3, " ": 0}
_SMALLEST_COUNTED = 20  # px of a strip
# With more in doubt, the whole line is read again. An ideograph needs its neighbours to be told.
_MOST_OF_LINE, _MOST_OF_IDEOGRAPHS = 0.9, 0.25
_SKIPPED_INK = 0.3  # the share of a gap's columns that a lost letter would ink
# Factors on a word's chance of being wrong. Nobody can guess a number, and a misreading seldom
# gives a common word, though it may give one in the wrong case, or DOG for the code D06.
_NUMBERS_MATTER, _COMMON_MATTER, _CASE_MATTERS = 2, 0.1, 0.3
_COMMON = 0.1  # a frequency, which falls tenfold with each letter
_SURE_SPACE = 0.6  # spaces are seldom invented
_SURE_AMID_IDEOGRAPHS = 0.9  # a character that is read again by itself seldom gains
_SURE_IDEOGRAPH = 0.6  # at any quality, because a less sure one may be a misread kana
_LIKELY_HAN, _LIKELY_FOREIGN = 0.3, 0.7
_NARROWEST_IDEOGRAPH = 3  # columns
# In line heights.
_WORTH_SKIPPING = 0.6  # less than this between two doubtful words is read with them
_WIDEST_PITCH = 1.3
_LONE = 1.4


def find_unsure_spans(
    strip: Pixels, first: Reading, sure: float, frequency: Frequency
) -> list[Span]:
    """Return the spans of a line to read again. `sure` is as in `Cascade`."""
    unit = strip.shape[0] / strip.shape[1]
    # A lone sign has no neighbours to show its size, and an enlarged $ passes for 69.
    if (sure == 1 and UNREAD not in first.text) or (sure and _LONE * unit > 1):
        return [(0, 1)]
    if has_ideographs(first):
        sure = min(sure, _SURE_AMID_IDEOGRAPHS)
    spans = _merge_spans(_find_unsure_words(strip, first, sure, frequency), _WORTH_SKIPPING * unit)
    is_ideographic = sum(map(is_unspaced, first.text)) > len(first.text) / 2
    most = _MOST_OF_IDEOGRAPHS if is_ideographic else _MOST_OF_LINE
    return [(0, 1)] if sum(end - start for start, end in spans) > most else spans


def _find_unsure_words(
    strip: Pixels, reading: Reading, sure: float, frequency: Frequency
) -> Iterator[Span]:
    skipped, ink = list(_find_skipped_ink(strip, reading.characters)), LineInk(strip)
    words = list(_split_words(reading.characters, 1 / strip.shape[1]))
    for index, (start, end, characters) in enumerate(words):
        omitted = tuple(c for c in reading.omitted if start <= c.position < end)
        word = Reading(tuple(characters), omitted)
        if UNREAD in word.text and _is_foreign(reading, start, end):
            continue
        if sure and _OPERATOR.fullmatch(word.text):  # alone, a > is read as a v
            yield words[max(0, index - 1)][0], words[min(index + 1, len(words) - 1)][1]
        elif (
            not _is_sure_enough(word, sure, frequency)
            or any(start <= place < end for place in skipped)
            or (sure and _has_spare_ink(word.text, start, end, ink))
            or (sure and _may_lack_a_twin(word.text, frequency))
        ):
            yield start, end


def _is_sure_enough(word: Reading, sure: float, frequency: Frequency) -> bool:
    text = text_of(word.characters)
    if UNREAD in text:
        return False
    least = max(sure, _SURE_IDEOGRAPH * is_unspaced(text))
    if not least or not text:
        return True
    error = 1 - confidence_of(word)
    if any(map(str.isdigit, text)):
        error *= _NUMBERS_MATTER
    elif (plain := _PLAIN_WORD.fullmatch(text)) and _is_common(plain[1], frequency):
        rivals = [(c.text, *rival) for c in word.characters for rival in c.rivals]
        other_case = max((p for seen, other, p in rivals if other == seen.swapcase()), default=0)
        a_digit = sum(p for _, other, p in rivals if other.isdigit())
        error = max(error * _COMMON_MATTER, other_case * _CASE_MATTERS, a_digit)
    # Even the marks at its ends, which its confidence leaves aside.
    if not text[-1].isalpha():
        error = max(error, (1 - word.characters[-1].confidence) / 2)
    return error <= 1 - least


def _is_common(letters: str, frequency: Frequency) -> bool:
    """True for a common word. A short one must be commoner, since lists have nearly all."""
    has_usual_case = letters.isupper() or letters[1:].islower()
    return has_usual_case and frequency(letters) * 10 ** len(letters) > _COMMON


def has_ideographs(first: Reading, least: float = _LIKELY_HAN) -> bool:
    columns = sum(int((piece.scripts[:, HAN] > least).sum()) for piece in first.traits)
    return columns >= _NARROWEST_IDEOGRAPH


def _is_foreign(first: Reading, start: float, end: float) -> bool:
    """True if the span is in a script that the careful recogniser lacks too."""
    return bool(
        join_traits(first.traits).scripts_between(start, end)[HAN + 1 :].sum() > _LIKELY_FOREIGN
    )


def _has_spare_ink(text: str, start: float, end: float, ink: LineInk) -> bool:
    """True if the word has more pieces of ink than its letters explain.

    The quick recogniser can be sure of 333 for 33.3, and of "milion".
    """
    if not _MAY_HIDE_ONE.search(text):
        return False
    if ink.height < _SMALLEST_COUNTED:
        return text.isdigit()
    pieces = sum(c.top > 0 and c.bottom < ink.height for c in ink.between(start, end))
    return pieces > sum(_PIECES.get(letter, 1 if letter.isascii() else 2) for letter in text)


def _may_lack_a_twin(text: str, frequency: Frequency) -> bool:
    """True if the word is no less likely with a thin letter doubled, as "diferent" is.

    Thin letters that touch are one piece of ink, and the quick recogniser is sure of too few.
    """
    if not (plain := _PLAIN_WORD.fullmatch(text)):
        return False
    word = plain[1]
    twins = (word[: thin.end()] + word[thin.start() :] for thin in _THIN_LETTER.finditer(word))
    return any(frequency(twin) >= frequency(word) for twin in twins)


def _split_words(
    characters: Sequence[Character], pixel: float
) -> Iterator[tuple[float, float, list[Character]]]:
    """Yield the stretches that can be read alone. A sure space belongs to neither neighbour."""
    start, word = 0.0, list[Character]()
    for character in characters:
        if character.text == " " and character.confidence > _SURE_SPACE:
            yield start, character.position - pixel, word
            start, word = character.position + pixel, []
            continue
        if word and is_unspaced(character.text) and is_unspaced(word[-1].text):
            middle = (word[-1].position + character.position) / 2
            yield start, middle, word
            start, word = middle, []
        word.append(character)
    yield start, 1.0, word


def _find_skipped_ink(strip: Pixels, characters: Sequence[Character]) -> Iterator[float]:
    """Yield the ends of each stretch that has ink and room for a letter, but no character."""
    height, width = strip.shape[:2]
    centres = [c.position * width for c in characters if c.text != " "]
    for before, after in pairwise([-height / 4, *centres, width + height / 4]):
        if after - before > _WIDEST_PITCH * height + 1:
            start, end = int(before + height / 2), int(after - height / 2)
            # The middle of the line, away from underlines and dotted leaders.
            middle = threshold_ink(strip[:, start:end])[height // 4 : -height // 3]
            if inked_columns(middle).sum() > _SKIPPED_INK * (end - start):
                yield from (start / width, end / width)


def _merge_spans(spans: Iterable[Span], reach: float) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start - merged[-1][1] < reach:
            first, last = merged.pop()
            start, end = min(first, start), max(last, end)
        merged.append((start, end))
    return merged
