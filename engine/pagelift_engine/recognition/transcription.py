"""From the readings of a page's lines to its words: spelled, boxed and with their evidence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pagelift._core.document import bidi
from pagelift._core.document.geometry import padded
from pagelift._core.document.page import Line
from pagelift._core.progress import Report, stage
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.ocr.line_reader import LineReader
from pagelift_engine.ocr.scripts.clues import Clues
from pagelift_engine.ocr.strips import ELBOW_ROOM
from pagelift_engine.recognition.characters.amounts import Amounts
from pagelift_engine.recognition.characters.check_digits import with_codes_checked
from pagelift_engine.recognition.characters.chinese import in_right_width, with_round_zeros
from pagelift_engine.recognition.characters.days import with_days_told
from pagelift_engine.recognition.characters.letter_case import with_case_by_height
from pagelift_engine.recognition.characters.points import with_points_told
from pagelift_engine.recognition.characters.sizes import (
    with_dotted_capitals,
    with_numerals_counted,
    with_underscores_counted,
    with_underscores_found,
)
from pagelift_engine.recognition.characters.spacing import (
    with_numbers_closed,
    with_spaced_words_whole,
)
from pagelift_engine.recognition.characters.zeros import with_zeros_told
from pagelift_engine.recognition.other_scripts import native_part, with_other_script
from pagelift_engine.recognition.spelling import clear_words, spelled
from pagelift_engine.recognition.words import words_of
from pagelift_engine.text.reading import LineReading, Reading

_NOISE_BELOW = 0.6
_REPORTED_LINES = 25


def transcribe(
    found: Sequence[Sequence[Clues]], reader: LineReader, report: Report = lambda _: None
) -> list[list[Line]]:
    """For each group of readings, the lines of those that are not noise."""
    clues = [one for some in found for one in some]
    verdicts = reader.scripts.verdicts(clues, reader.pool, stage(report, 0, 0.5))
    wholes = [one.line._replace(quad=padded(one.line.quad, ELBOW_ROOM, 0)) for one in clues]
    parts = enumerate(map(native_part, wholes, verdicts))
    legible = {n: part for n, part in parts if part.reading.confidence >= _NOISE_BELOW}
    vocabulary = reader.vocabulary(readings := list(legible.values()))
    native = _lines_of(readings, vocabulary, reader.method.spelling, stage(report, 0.5, 1))
    lines: dict[int, Line | None] = dict(zip(legible, native, strict=True))
    for n, verdict in enumerate(verdicts):
        if verdict and (line := with_other_script(lines.pop(n, None), wholes[n], verdict)):
            lines[n] = bidi.as_read(line, reader.scripts.is_leftwards)
    numbers = count()
    return [[line for _ in some if (line := lines.get(next(numbers)))] for some in found]


def _lines_of(
    found: Sequence[LineReading], vocabulary: Vocabulary, corrects: bool, report: Report
) -> list[Line]:
    """Unless it `corrects`, the lexicon only judges words and suggests others."""
    amounts = Amounts.among([one.reading.text for one in found])
    inks = [LineInk(one.strip) for one in found]
    readings = [_by_ink(one.reading, ink, amounts) for one, ink in zip(found, inks, strict=True)]
    vocabulary = vocabulary.with_page([word for one in readings for word in clear_words(one)])
    lines: list[Line] = []
    for (quad, strip, *_), reading, ink in zip(found, readings, inks, strict=True):
        if len(lines) % _REPORTED_LINES == 0:
            report(len(lines) / len(found))
        chosen = spelled(reading, vocabulary, corrects)
        characters = tuple(with_dotted_capitals(with_case_by_height(chosen.characters, ink), ink))
        lines.append(words_of(replace(chosen, characters=characters), strip, quad))
    return lines


def _by_ink(reading: Reading, ink: LineInk, amounts: Amounts) -> Reading:
    """What shapes and the rules of codes settle, before the lexicon has its say."""
    characters = with_numbers_closed(with_round_zeros(in_right_width(reading.characters)), ink)
    characters = with_days_told(with_spaced_words_whole(characters, ink))
    characters = amounts.mended(with_points_told(characters, reading.omitted, ink))
    characters = with_underscores_counted(with_underscores_found(characters, ink), ink)
    characters = with_numerals_counted(characters, ink)
    characters = with_codes_checked(with_zeros_told(characters, ink))
    overruled = tuple(in_right_width(reading.overruled))
    return replace(reading, characters=tuple(characters), overruled=overruled)
