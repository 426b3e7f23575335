"""From the readings of a page's lines to its words: spelled, boxed, and their doubts marked."""

from collections.abc import Sequence
from dataclasses import replace

from pagelift._core.document.page import Line
from pagelift._core.progress import Report
from pagelift_engine.pipeline.characters.amounts import Amounts
from pagelift_engine.pipeline.characters.blobs import LineInk
from pagelift_engine.pipeline.characters.check_digits import with_codes_checked
from pagelift_engine.pipeline.characters.chinese import in_right_width
from pagelift_engine.pipeline.characters.letter_case import (
    with_case_by_height,
    with_sentences_begun,
)
from pagelift_engine.pipeline.characters.lookalikes import acronyms_among, settled, with_capital_i
from pagelift_engine.pipeline.characters.points import with_points_told
from pagelift_engine.pipeline.characters.signs import with_signs
from pagelift_engine.pipeline.characters.small_capitals import with_small_capitals_lowered
from pagelift_engine.pipeline.characters.typewriter import (
    with_doubles_restored,
    with_initials_raised,
    with_numbers_closed,
)
from pagelift_engine.pipeline.characters.zeros import with_zeros_told
from pagelift_engine.pipeline.doubt import WordsRead, with_doubts_marked
from pagelift_engine.pipeline.lexicon.vocabulary import Vocabulary
from pagelift_engine.pipeline.reading import LineReading, Reading
from pagelift_engine.pipeline.spelling import clear_words, spelled
from pagelift_engine.pipeline.words import words_of

_REPORTED_LINES = 25


def transcribed(
    found: Sequence[LineReading], vocabulary: Vocabulary, corrects: bool, report: Report
) -> list[Line]:
    """Unless it `corrects`, the lexicon only marks words and suggests others."""
    return with_doubts_marked(words_read(found, vocabulary, corrects, report), vocabulary.personal)


def words_read(
    found: Sequence[LineReading], vocabulary: Vocabulary, corrects: bool, report: Report
) -> list[WordsRead]:
    inks = [LineInk(one.strip) for one in found]
    amounts = Amounts.among([one.reading.text for one in found])
    readings = [
        _by_ink(one.reading, ink, vocabulary, amounts) for one, ink in zip(found, inks, strict=True)
    ]
    acronyms = acronyms_among([one.text for one in readings])
    readings = [with_capital_i(one, acronyms) for one in readings]
    vocabulary = vocabulary.with_page([word for one in readings for word in clear_words(one)])
    lines: list[WordsRead] = []
    for (quad, strip, *_), reading, ink in zip(found, readings, inks, strict=True):
        if len(lines) % _REPORTED_LINES == 0:
            report(len(lines) / len(found))
        chosen = spelled(reading, vocabulary, corrects, ink)
        cased = with_case_by_height(with_initials_raised(chosen.characters, ink), ink)
        characters = tuple(with_small_capitals_lowered(with_sentences_begun(cased, ink), ink))
        lines.append(words_of(replace(chosen, characters=characters), strip, quad))
    return lines


def _by_ink(reading: Reading, ink: LineInk, vocabulary: Vocabulary, amounts: Amounts) -> Reading:
    """What shapes and the rules of codes settle, before the lexicon has its say."""
    reading = with_doubles_restored(reading, ink)
    characters = with_numbers_closed(in_right_width(reading.characters), ink)
    characters = amounts.mended(with_points_told(settled(characters), reading.omitted, ink))
    characters = with_signs(characters, ink, list(vocabulary.shares))
    characters = with_codes_checked(with_zeros_told(characters, ink))
    overruled = tuple(in_right_width(reading.overruled))
    return replace(reading, characters=tuple(characters), overruled=overruled)
