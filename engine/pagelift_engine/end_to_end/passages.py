"""A paragraph or a cell on its way from the model's words to lines on the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean

from msgspec.structs import replace

from pagelift._document import Ending, Line, Word
from pagelift._geometry import Box, Quad, length, section, spanning, thickness
from pagelift_engine.end_to_end import ink, placing
from pagelift_engine.end_to_end.spelling import Said
from pagelift_engine.end_to_end.witness import Entry
from pagelift_engine.layout.prose import weight

_LONGEST_SLIP = 2  # words that the other reading may have passed over without leaving ink free


@dataclass
class Passage:
    box: Box
    entries: list[Entry] = field(default_factory=list)

    def add_on_ink(self, said: Sequence[Said], marks: ink.Marks, *, doubtful: bool) -> None:
        doubtful |= not len(marks)
        for line in placing.lines_on(marks, self.box, said):
            self.entries += (Entry(_doubted(w) if doubtful else w, line) for w in line.words)

    def add_checked(
        self, said: Sequence[Said], placed: Sequence[Sequence[Entry]], free_marks: ink.Marks
    ) -> None:
        """Words without a counterpart are doubtful; a run of them without ink was invented."""
        for has_place, group in groupby(zip(said, placed, strict=True), lambda pair: bool(pair[1])):
            run, entries = zip(*group, strict=True)
            letters = sum(weight(word.text) for word in run)
            if has_place:
                self.entries += (entry for own in entries for entry in own)
            elif len(run) <= _LONGEST_SLIP and any(placed):
                self._squeeze_in(run, self.entries[-1:] or next(filter(None, placed)))
            elif len(run) <= _LONGEST_SLIP or ink.letter_count(free_marks) > 0.3 * letters:
                self.add_on_ink(run, free_marks, doubtful=True)

    def doubt_outsiders(self) -> None:
        self.entries = [
            entry
            if entry.word.box.shared_area(self.box)
            else entry._replace(word=_doubted(entry.word))
            for entry in self.entries
        ]

    def lines(self, *, keeps_breaks: bool) -> list[Line]:
        """`keeps_breaks` says whether the witness decides which lines merely wrap."""
        lines = []
        for _, group in groupby(self.entries, lambda entry: id(entry.line)):
            words, (source, *_), _ = zip(*group, strict=True)
            is_whole = len(words) == len(source.words) and words[0].quad == source.words[0].quad
            is_hyphenated = words[-1].text.endswith("-") and words[-1].text[:-1].isalpha()
            ending: Ending = source.ending if keeps_breaks and not is_hyphenated else "wrap"
            lines.append(
                replace(
                    source,
                    words=words,
                    quad=source.quad if is_whole else _around(words),
                    confidence=fmean(word.confidence for word in words),
                    ending=ending,
                )
            )
        return [*lines[:-1], *(replace(line, ending="break") for line in lines[-1:])]

    def _squeeze_in(self, run: Sequence[Said], neighbours: Sequence[Entry]) -> None:
        """Just after the last word so far, or just before the first to come."""
        word, line, _ = neighbours[0]
        reach = 0.4 * thickness(word.quad) / max(length(word.quad), 1)
        quad = section(word.quad, *((1, 1 + reach) if self.entries else (-reach, 0)))
        self.entries += (Entry(_doubted(own), line) for own in placing.spread(run, quad))


def _doubted(word: Word) -> Word:
    return replace(word, doubtful=True)


def _around(words: Sequence[Word]) -> Quad:
    """The two readings may have them in a different order."""
    (x0, y0), (x1, y1) = words[0].quad[:2]
    ordered = sorted(words, key=lambda word: word.box.x * (x1 - x0) + word.box.y * (y1 - y0))
    return spanning(ordered[0].quad, ordered[-1].quad)
