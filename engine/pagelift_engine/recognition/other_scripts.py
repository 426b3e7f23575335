"""Making one line of what two recognisers read of it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from pagelift._core.document.geometry import section, shares_of
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import UNREAD
from pagelift_engine.imaging.pixels import ink_of, inked_columns, runs
from pagelift_engine.ocr.scripts.clues import VIETNAMESE
from pagelift_engine.ocr.scripts.mixing import outside, painted_over
from pagelift_engine.ocr.scripts.page import Verdict
from pagelift_engine.recognition.words import words_of
from pagelift_engine.text.evidence import Evidence, ReadWord, evidence_of
from pagelift_engine.text.placing import line_of, run_together
from pagelift_engine.text.reading import Character, LineReading, Reading

_LONGEST_WORD = 8  # letters
_SPACE = 0.14  # of the line's height, between the ink of two words
_SMALLEST_WORD = 0.25  # of the line's height; less is a mark that was cut from a Latin word


def native_part(line: LineReading, verdict: Verdict | None) -> LineReading:
    """The part of the line that is left to the usual recognisers."""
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
        read = replace(reading.between(token.start, token.end), characters=tuple(token.characters))
        kept += read + Reading((Character(" ", token.end, 1),))
    return LineReading(line.quad, painted_over(line.strip, spans), kept)


def with_other_script(native: Line | None, line: LineReading, verdict: Verdict) -> Line | None:
    """Add the foreign words to the transcription of `native_part`, all in their printed order."""
    if _is_only_marked(verdict):
        return native
    foreign = _read_words(line, verdict) if verdict.language else _unread(line, verdict)
    placed = [
        *((word, False) for word in (native.words if native else ())),
        *((w, True) for w in foreign),
    ]
    placed.sort(key=lambda pair: shares_of(line.quad, (pair[0].box.x, pair[0].box.y)))
    gaps = _gaps(line)
    words: list[Word] = []
    for (word, is_foreign), (_, was_foreign) in zip(placed, [*placed[:1], *placed], strict=False):
        if words and is_foreign != was_foreign and _touch(words[-1], word, line, gaps):
            words[-1] = run_together(words[-1], word)
        else:
            words.append(structs.replace(word, space_before=True) if is_foreign else word)
    return line_of(words, line.quad) if words else None


def _is_only_marked(verdict: Verdict) -> bool:
    """Vietnamese that lacks accents is still of use, and so is a guess at handwriting."""
    return not verdict.language and (verdict.script == VIETNAMESE or not verdict.is_proven)


def _read_words(line: LineReading, verdict: Verdict) -> Iterator[Word]:
    spans = verdict.shares.foreign
    reading = replace(verdict.shares.reading, traits=line.first.traits)
    if not reading.text:
        return
    for word in words_of(reading, painted_over(line.strip, outside(spans)), line.quad).words:
        seen = evidence_of(word).reading
        assert seen
        probability = _of_weakest_part([c.confidence for c in seen.characters])
        yield structs.replace(
            word,
            text=word.text.replace("\u0e4d\u0e32", "\u0e33"),  # Thai's one letter in two
            evidence=Evidence("script", probability, reading.confidence, seen),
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
            yield ReadWord(text=UNREAD, quad=quad, evidence=Evidence("script", 0, 0))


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
