"""Making one line of what two recognisers read of it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from msgspec import structs

from pagelift._core.document.geometry import section, shares_of, spanning
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import UNREAD
from pagelift_engine.imaging.pixels import ink_of, inked_columns, runs
from pagelift_engine.pipeline.lexicon.vocabulary import Vocabulary
from pagelift_engine.pipeline.reading import Character, LineReading, Reading
from pagelift_engine.pipeline.scripts.clues import VIETNAMESE
from pagelift_engine.pipeline.scripts.mixing import outside, painted_over
from pagelift_engine.pipeline.scripts.page import Verdict
from pagelift_engine.pipeline.words import words_of

_DOUBTFUL_BELOW = 0.75
_LONGEST_WORD = 8  # letters
_SPACE = 0.14  # of the line's height, between the ink of two words
_SMALLEST_WORD = 0.25  # of the line's height; less is a mark that was cut from a Latin word
_MARKS = ".,:;!?()[]\"'“”„«»،"


def own_part(line: LineReading, verdict: Verdict | None) -> LineReading:
    """What is left for PP-OCRv6."""
    if not verdict:
        return line
    spans, reading = verdict.shares.foreign, line.reading
    if _is_only_marked(verdict):
        characters = (
            c._replace(is_suspect=c.is_suspect or any(a <= c.position < b for a, b in spans))
            for c in reading.characters
        )
        return line._replace(reading=replace(reading, characters=tuple(characters)))
    kept = Reading(())
    for token in verdict.shares.kept:
        own = replace(reading.between(token.start, token.end), characters=tuple(token.characters))
        kept += own + Reading((Character(" ", token.end, 1),))
    return LineReading(line.quad, painted_over(line.strip, spans), kept)


def joined(
    own: Line | None, line: LineReading, verdict: Verdict, vocabulary: Vocabulary
) -> Line | None:
    """`own` is the transcription of `own_part`. Words and letters stay as they are printed."""
    if _is_only_marked(verdict):
        return own
    foreign = _read_words(line, verdict, vocabulary) if verdict.language else _unread(line, verdict)
    placed = [
        *((word, False) for word in (own.words if own else ())),
        *((w, True) for w in foreign),
    ]
    placed.sort(key=lambda pair: shares_of(line.quad, (pair[0].box.x, pair[0].box.y)))
    gaps = _gaps(line)
    words: list[Word] = []
    for (word, is_foreign), (_, was_foreign) in zip(placed, [*placed[:1], *placed], strict=False):
        if words and is_foreign != was_foreign and _touch(words[-1], word, line, gaps):
            words[-1] = _fused(words[-1], word)
        else:
            words.append(structs.replace(word, space_before=True) if is_foreign else word)
    if not words:
        return None
    sizes = [len(word.text) for word in words]
    confidence = fmean([w.confidence ** (1 / len(w.text)) for w in words], sizes)
    return Line(words=tuple(words), quad=line.quad, confidence=confidence)


def _is_only_marked(verdict: Verdict) -> bool:
    """Vietnamese that lacks some of its accents is still of use."""
    return verdict.script == VIETNAMESE and not verdict.language


def _read_words(line: LineReading, verdict: Verdict, vocabulary: Vocabulary) -> Iterator[Word]:
    spans, reading = verdict.shares.foreign, verdict.shares.reading
    if reading.text:
        strip = painted_over(line.strip, outside(spans))
        found, readings = words_of(reading, strip, line.quad)
        for word, own in zip(found.words, readings, strict=True):
            confidence = _of_weakest_part([c.confidence for c in own.characters])
            is_unsure = confidence < _DOUBTFUL_BELOW
            is_doubtful = is_unsure and not vocabulary.is_personal(word.text.strip(_MARKS))
            yield structs.replace(
                word,
                text=word.text.replace("\u0e4d\u0e32", "\u0e33"),  # Thai's one letter in two
                confidence=confidence,
                doubtful=is_doubtful,
                alternatives=word.alternatives if is_doubtful else (),
            )


def _of_weakest_part(confidences: Sequence[float]) -> float:
    """A run of Thai is a whole phrase, and is not doubted for its length."""
    starts = range(max(1, len(confidences) - _LONGEST_WORD + 1))
    return min(math.prod(confidences[start : start + _LONGEST_WORD]) for start in starts)


def _unread(line: LineReading, verdict: Verdict) -> Iterator[Word]:
    height, width = line.strip.shape[:2]
    inked = _inked(line)
    for start, end in verdict.shares.foreign:
        first = round(start * width)
        columns = np.flatnonzero(inked[first : round(end * width)]) + first
        if len(columns) > _SMALLEST_WORD * height:
            quad = section(line.quad, int(columns[0]) / width, int(columns[-1] + 1) / width)
            yield Word(text=UNREAD, quad=quad, confidence=0.0, doubtful=True)


def _inked(line: LineReading) -> np.typing.NDArray[np.bool_]:
    margin = len(line.strip) // 6
    return inked_columns(ink_of(line.strip)[margin : len(line.strip) - margin])


def _gaps(line: LineReading) -> list[tuple[float, float]]:
    """Those wide enough for a space, as shares of the line's length."""
    height, width = line.strip.shape[:2]
    return [(a / width, b / width) for a, b in runs(~_inked(line)) if b - a > _SPACE * height]


def _touch(a: Word, b: Word, line: LineReading, gaps: Sequence[tuple[float, float]]) -> bool:
    if UNREAD in (a.text, b.text) or is_unspaced(a.text[-1]) or is_unspaced(b.text[0]):
        return False
    end, start = (shares_of(line.quad, corner)[0] for corner in (a.quad[1], b.quad[0]))
    return not any(left < max(start, end) and min(start, end) < right for left, right in gaps)


def _fused(a: Word, b: Word) -> Word:
    return Word(
        text=a.text + b.text,
        quad=spanning(a.quad, b.quad),
        confidence=a.confidence * b.confidence,
        doubtful=a.doubtful or b.doubtful,
    )
