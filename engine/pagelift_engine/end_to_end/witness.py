"""Another reading of the page, against which the model's words are placed and checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._document import Block, Line, Word
from pagelift._geometry import Box, spanning
from pagelift_engine.end_to_end import alignment
from pagelift_engine.end_to_end.alignment import Pair, key
from pagelift_engine.end_to_end.placing import spread
from pagelift_engine.end_to_end.spelling import Said

_MOST_DOUBT_WHEN_SURE = 0.5


class Entry(NamedTuple):
    """A word of the result, the line that it lies on, and the witness's words behind it."""

    word: Word
    line: Line
    seen: tuple[int, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """Their side of a pair counts through all of the witness's words."""

    alike: list[Pair]
    unlike: list[Pair]
    support: float
    """The share of the model's text that has a like counterpart."""


class Witness:
    """Its words are known by their index. Each can be claimed for one place in the result."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.entries: list[Entry] = []
        self.ranges: list[range] = []
        """Of each block's words."""
        for block in blocks:
            start = len(self.entries)
            for line in block.lines:
                first = len(self.entries)
                self.entries += (Entry(w, line, (i,)) for i, w in enumerate(line.words, first))
            self.ranges.append(range(start, len(self.entries)))
        self.free = set(range(len(self.entries)))

    def within(self, box: Box) -> list[int]:
        """The free words whose centres the box holds."""
        boxes = ((index, self.entries[index].word.box) for index in sorted(self.free))
        return [index for index, own in boxes if box.holds(own.x, own.y)]

    def near(self, box: Box) -> list[int]:
        """The free words of the lines that reach into the box, as the model's boxes are rough."""

        def is_near(word: Box, line: Box) -> bool:
            reaches = line.shared_width(box) > 0
            return reaches and word.shared_height(box) > 0.3 * min(word.height, box.height)

        entries = ((index, self.entries[index]) for index in sorted(self.free))
        return [index for index, entry in entries if is_near(entry.word.box, entry.line.box)]

    def is_sure_of(self, indices: Sequence[int]) -> bool:
        doubts = sum(self.entries[index].word.doubtful for index in indices)
        return doubts < _MOST_DOUBT_WHEN_SURE * len(indices)

    def compare(self, said: Sequence[Said], candidates: Sequence[int]) -> Comparison:
        texts = [word.text for word in said]
        pairs = alignment.alike(texts, [self.entries[index].word.text for index in candidates])
        supported = sum(len(texts[index]) for pair in pairs for index in pair.ours)
        alike, unlike = (
            [Pair(ours, tuple(candidates[j] for j in theirs)) for ours, theirs in found]
            for found in (pairs, alignment.between(pairs, len(said), len(candidates)))
        )
        return Comparison(alike, unlike, supported / max(1, sum(map(len, texts))))

    def claim(self, indices: Iterable[int]) -> None:
        self.free.difference_update(indices)

    def place(self, said: Sequence[Said], comparison: Comparison) -> list[list[Entry]]:
        """Claims the counterparts. For each word, its entries: none if it has no counterpart."""
        placed: list[list[Entry]] = [[] for _ in said]
        for ours, theirs in comparison.alike + comparison.unlike:
            self.claim(theirs)
            for index, entries in zip(
                ours, self._paired([said[i] for i in ours], theirs), strict=True
            ):
                placed[index] = entries
        return placed

    def omitted(self, index: int) -> Entry:
        """Claims a word that the model left out of a passage."""
        self.claim([index])
        entry = self.entries[index]
        return entry._replace(word=replace(entry.word, doubtful=not entry.word.corrected))

    def _paired(self, said: Sequence[Said], seen: tuple[int, ...]) -> list[list[Entry]]:
        theirs = [self.entries[index] for index in seen]
        agree = "".join(key(w.text) for w in said) == "".join(key(e.word.text) for e in theirs)
        first = theirs[0]
        on_line = [entry.word for entry in theirs if entry.line is first.line]
        # At the end of a block the model completes a broken word, whose rest is still to come.
        is_broken = first.word is first.line.words[-1] and first.word.text.endswith("-")
        agree |= is_broken and len(seen) == 1 and key(said[0].text).startswith(key(first.word.text))
        if (agree or first.word.corrected) and len(said) == 1:
            # Theirs is the closer to the print: its quotes, its spaces, its broken words.
            return [[_confirmed(entry, said[0].certainty) for entry in theirs]]
        words = spread(said, spanning(on_line[0].quad, on_line[-1].quad))
        others = (first.word.text,) if not agree and len(said) == 1 == len(theirs) else ()
        entries = []
        for before, word in zip([None, *words], words, strict=False):
            if before is None:
                is_apart = first.word.space_before
            else:  # the model sets punctuation apart, as the PDFs that it learnt from did
                is_apart = word.space_before and (before.text[-1] + word.text[0]).isalnum()
            word = replace(word, doubtful=not agree, alternatives=others, space_before=is_apart)
            entries.append([Entry(word, first.line, seen)])
        return entries


def _confirmed(entry: Entry, certainty: float) -> Entry:
    confidence = max(entry.word.confidence, certainty)
    return entry._replace(
        word=replace(entry.word, doubtful=False, alternatives=(), confidence=confidence)
    )
