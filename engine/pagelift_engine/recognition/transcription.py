"""From the readings of a page's lines to its words: spelled, boxed and with their evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pagelift._core.document import bidi
from pagelift._core.document.geometry import pad_quad
from pagelift._core.document.page import Line
from pagelift._core.progress import Report, report_between
from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.lexicon.vocabulary import Vocabulary
from pagelift_engine.ocr.line_reader import LineReader
from pagelift_engine.ocr.scripts.clues import ScriptClues
from pagelift_engine.ocr.strips import ELBOW_ROOM
from pagelift_engine.recognition.characters.amounts import Amounts
from pagelift_engine.recognition.characters.brackets import pair_brackets
from pagelift_engine.recognition.characters.check_digits import check_codes
from pagelift_engine.recognition.characters.chinese import correct_widths, restore_round_zeros
from pagelift_engine.recognition.characters.days import mend_days
from pagelift_engine.recognition.characters.letter_case import capitalise_by_height
from pagelift_engine.recognition.characters.patterns import count_patterns, mend_patterns
from pagelift_engine.recognition.characters.points import mend_leading_points
from pagelift_engine.recognition.characters.sizes import (
    recount_roman_ones,
    recount_underscores,
    restore_dotted_capitals,
    restore_underscores,
)
from pagelift_engine.recognition.characters.spacing import (
    attach_spaced_letters,
    close_up_numbers,
)
from pagelift_engine.recognition.characters.zeros import tell_zeros
from pagelift_engine.recognition.other_scripts import add_foreign_words, keep_native_part
from pagelift_engine.recognition.spelling import list_clear_words, spell
from pagelift_engine.recognition.words import split_into_words
from pagelift_engine.text.reading import LineReading, Reading

_NOISE_BELOW = 0.6
_REPORTED_LINES = 25


def transcribe(
    found: Sequence[Sequence[ScriptClues]], reader: LineReader, report: Report = lambda _: None
) -> list[list[Line]]:
    """Turn each group of readings into lines, leaving out those that are noise."""
    clues = [clue for group in found for clue in group]
    verdicts = reader.scripts.judge_lines(clues, reader.pool, report_between(report, 0, 0.5))
    wholes = [clue.line._replace(quad=pad_quad(clue.line.quad, ELBOW_ROOM, 0)) for clue in clues]
    parts = enumerate(map(keep_native_part, wholes, verdicts))
    legible = {n: part for n, part in parts if part.reading.confidence >= _NOISE_BELOW}
    vocabulary = reader.vocabulary(readings := list(legible.values()))
    native = _make_lines(
        readings, vocabulary, reader.method.spelling, report_between(report, 0.5, 1)
    )
    lines: dict[int, Line | None] = dict(zip(legible, native, strict=True))
    for n, verdict in enumerate(verdicts):
        if verdict and (line := add_foreign_words(lines.pop(n, None), wholes[n], verdict)):
            lines[n] = bidi.as_read(line, reader.scripts.is_leftwards)
    numbers = count()
    return [[line for _ in group if (line := lines.get(next(numbers)))] for group in found]


def _make_lines(
    found: Sequence[LineReading], vocabulary: Vocabulary, corrects: bool, report: Report
) -> list[Line]:
    """Make a line of each reading. Unless it `corrects`, the lexicon only judges and suggests."""
    texts = [line.reading.text for line in found]
    amounts, patterns = Amounts.among(texts), count_patterns(texts)
    inks = [LineInk(line.strip) for line in found]
    readings = [
        _mend_characters(line.reading, ink, amounts, patterns)
        for line, ink in zip(found, inks, strict=True)
    ]
    vocabulary = vocabulary.with_page(
        [word for read in readings for word in list_clear_words(read)]
    )
    lines: list[Line] = []
    for (quad, strip, *_), reading, ink in zip(found, readings, inks, strict=True):
        if len(lines) % _REPORTED_LINES == 0:
            report(len(lines) / len(found))
        chosen = spell(reading, vocabulary, corrects)
        characters = tuple(
            restore_dotted_capitals(capitalise_by_height(chosen.characters, ink), ink)
        )
        lines.append(split_into_words(replace(chosen, characters=characters), strip, quad))
    return lines


def _mend_characters(
    reading: Reading, ink: LineInk, amounts: Amounts, patterns: Counter[str]
) -> Reading:
    """Settle what shapes and the rules of codes can, before the lexicon has its say."""
    characters = pair_brackets(reading.characters, reading.omitted)
    characters = close_up_numbers(restore_round_zeros(correct_widths(characters)), ink)
    characters = mend_days(attach_spaced_letters(characters, ink))
    characters = amounts.mend(mend_leading_points(characters, reading.omitted, ink))
    characters = mend_patterns(characters, patterns)
    characters = recount_underscores(restore_underscores(characters, ink), ink)
    characters = recount_roman_ones(characters, ink)
    characters = check_codes(tell_zeros(characters, ink))
    overruled = tuple(correct_widths(reading.overruled))
    return replace(reading, characters=tuple(characters), overruled=overruled)
