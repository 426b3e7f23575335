"""Which rows of text make one entry, where no rule tells.

A *record* is a row of text with a numeral in one of the columns of values. An entry has at most
one, on its first line or on its last, and a table keeps to one of the two ways.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line
from pagelift._core.values.numerals import is_amount, is_date, is_numeral

# In line heights.
_MIDWAY_OVERLAP = 0.25
_WIDEST_LEADING, _WIDEST_NOTE_LEADING = 1.6, 2.1  # between the centres of one cell's lines
_UNUSED_ROOM = 2  # a line that leaves this much after its follower's first word did not wrap
_INDENT = 0.35
# Shares.
_MAJORITY = 0.5
_CLEARLY_NEARER = 0.8  # of the distance that it is compared with
_NEARER = 0.88  # enough where several lines agree

_FEWEST_TO_SHOW_A_HABIT = _FEWEST_TO_FILL_A_ROW = 3
_WORD = re.compile(r"[^\W\d]{4}|[\u3040-\u9fff]{2}")
_UNFINISHED_ENDINGS = ("-", ",", "/", "&", " and", " of")


@dataclass(frozen=True, eq=False)
class TextRow:
    box: Box
    cells: dict[int, Line]
    """A phrase that spans columns stands under each."""

    @cached_property
    def numerals(self) -> set[int]:
        return {column for column, phrase in self.cells.items() if is_numeral(phrase.text)}

    @cached_property
    def amounts(self) -> set[int]:
        return {column for column in self.numerals if is_amount(self.cells[column].text)}

    @property
    def has_words(self) -> bool:
        """More than a unit, or the "x" of a quantity."""
        return any(_WORD.search(phrase.text) for phrase in self.cells.values())

    @property
    def first(self) -> Line:
        return self.cells[min(self.cells)]

    def drop_from(self, above: "TextRow") -> float:
        """Within a column if it can be, so that a slight skew does not count."""
        if shared := self.cells.keys() & above.cells.keys():
            return self.cells[min(shared)].box.y - above.cells[min(shared)].box.y
        return self.box.y - above.box.y


class _Run(NamedTuple):
    """The rows of text between two records, or between one and the table's end."""

    before: TextRow | None
    texts: list[TextRow]
    after: TextRow | None

    @property
    def drops(self) -> list[float]:
        rows = filter(None, [self.before, *self.texts, self.after])
        return [lower.drop_from(upper) for upper, lower in pairwise(rows)]


def value_columns(texts: Sequence[TextRow]) -> set[int]:
    """Those that hold mostly amounts or, failing that, mostly numerals. The first holds labels."""
    columns = defaultdict(list)
    for text in texts:
        for column, phrase in text.cells.items():
            if column and phrase is not text.cells.get(column - 1):
                columns[column].append(phrase.text)
    numerals = {
        column
        for column, own in columns.items()
        if sum(is_numeral(text) and not is_date(text) for text in own) >= _MAJORITY * len(own)
    }
    first = min((c for c in numerals if any(map(is_amount, columns[c]))), default=0)
    return {column for column in numerals if column >= first}


class Entries:
    def __init__(self, body: Sequence[TextRow], edges: Sequence[float], unit: float) -> None:
        self._edges, self._unit = edges, unit
        self._values = value_columns(body)
        self._runs = list(self._runs_of(body))
        # Where rows are padded, the lines of one cell stand closer together than two rows do.
        pitches = sorted(
            max(run.drops) for run in self._runs if run.before and run.after
        ) or sorted(
            b.drop_from(a) for a, b in pairwise(body) if len(b.cells) > 1 + (0 not in b.cells)
        )
        share = len(pitches) // (4 if self._values else 2)
        self._tight = _CLEARLY_NEARER * pitches[share] if len(pitches) > 1 else 0
        self._has_amounts = any(text.amounts & self._values for text in body)
        self._ends_on_records = self._has_amounts and self._votes_for_last_lines() > 0
        self._notes = set() if self._ends_on_records else set(self._find_notes())

    def is_record(self, text: TextRow) -> bool:
        return bool(text.numerals & self._values)

    def starts(self, group: Sequence[TextRow]) -> list[int]:
        """The indices of the rows of text that begin an entry, the first aside."""
        starts = []
        current, has_record = dict(group[0].cells), self.is_record(group[0])
        for index, (above, text) in enumerate(pairwise(group), 1):
            following = group[index + 1] if index + 1 < len(group) else None
            if self._ends_on_records:
                goes_on = not has_record and self._leads_to(current, above, text)
            else:
                goes_on = (
                    text in self._notes
                    or (not has_record and self._labels(above, text, following))
                    or self._continues(text, above, current, following)
                )
            if not goes_on:
                starts.append(index)
                current, has_record = {}, False
            current |= text.cells
            has_record |= self.is_record(text)
        return starts

    def is_heading(self, text: TextRow, following: TextRow) -> bool:
        """Whether it heads a section, and is not the beginning of the next row's label."""
        label, below = text.first, following.first
        if len(set(map(id, text.cells.values()))) > 1 or min(text.cells) != min(following.cells):
            return False
        is_outdented = below.box.left - label.box.left > _INDENT * self._unit
        return label.text.endswith((":", "：")) or (
            is_outdented and not self._goes_on(label, below, min(text.cells))
        )

    def _runs_of(self, body: Sequence[TextRow]) -> Iterator[_Run]:
        before = None
        texts: list[TextRow] = []
        for text in body:
            if self.is_record(text):
                yield _Run(before, texts, text)
                before, texts = text, []
            else:
                texts.append(text)
        yield _Run(before, texts, None)

    def _votes_for_last_lines(self) -> int:
        """Positive if the amounts stand on the entries' last lines."""
        runs = [run for run in self._runs if run.texts]
        votes = sum(self._vote(run, self._is_habit(runs)) for run in runs)
        # One gap may be misjudged, but not most.
        ratios = [run.drops[0] / max(run.drops[-1], 1) for run in runs if run.before and run.after]
        if ratios and not _NEARER < (ratio := median(ratios)) < 1 / _NEARER:
            votes += len(ratios) if ratio > 1 else -len(ratios)
        is_described_apart = any(min(text.cells) > 0 for run in runs for text in run.texts)
        return votes if is_described_apart or self._is_habit(runs) else 0

    def _vote(self, run: _Run, is_habit: bool) -> int:
        before, (first, *_), after = run
        if after is None or min(first.cells) > min(after.cells):
            return -1
        is_near = run.drops[-1] < min(_WIDEST_LEADING * self._unit, run.drops[0] / _CLEARLY_NEARER)
        is_same_text = (
            run.texts[-1].cells.keys() & after.cells.keys() or min(after.cells) in after.numerals
        )
        if min(first.cells) < min(after.cells) and is_near and is_same_text:
            return 2  # the date or the name begins it, and the record lacks one
        return before is None and (min(first.cells) > 0 or is_habit)

    def _is_habit(self, runs: Sequence[_Run]) -> bool:
        """Whether most entries have several lines. Headings of sections are fewer."""
        return len(runs) >= max(_FEWEST_TO_SHOW_A_HABIT, _MAJORITY * len(self._runs))

    def _leads_to(self, current: dict[int, Line], above: TextRow, text: TextRow) -> bool:
        begins_anew = min(text.cells) < min(current) or (
            len(current) > 1 and min(text.cells) == min(current) == 0
        )
        is_near = text.drop_from(above) < _WIDEST_NOTE_LEADING * self._unit
        return is_near and not begins_anew and not self.is_heading(above, text)

    def _labels(self, above: TextRow, text: TextRow, following: TextRow | None) -> bool:
        """A receipt gives a long name a line to itself, and the numerals the next."""
        is_only_one = not (following and self.is_record(following) and not following.has_words)
        return (
            bool(text.amounts)
            and (min(text.cells) > min(above.cells) or (not text.has_words and is_only_one))
            and not above.numerals
            and not above.first.text.endswith((":", "："))
            and text.drop_from(above) < _WIDEST_LEADING * self._unit
        )

    def _find_notes(self) -> Iterator[TextRow]:
        """The further lines of an item's description, which need not read on from the first."""
        if not self._has_amounts:
            return
        followed = [run for run in self._runs if run.before and run.texts]
        # A total has fewer numerals than an item with its quantity and its price.
        counts = [len(run.before.numerals) for run in self._runs if run.before]
        items = sum(count > 1 for count in counts) or len(counts)
        is_usual = not self._runs[0].texts and len(followed) > _MAJORITY * items
        for run in followed:
            assert run.before
            drops = run.drops
            # The widest gap parts the notes from whatever heads the next entry.
            count = drops.index(max(drops)) if drops[0] < _NEARER * max(drops) else 0
            if not count and (is_usual or run.after is None) and self._has_notes(followed):
                count = len(run.texts)
            elif not count and min(run.texts[0].cells) > min(run.before.cells):
                count = len(run.texts) * (run.after is None or drops[-1] > _NEARER * drops[0])
            for text, drop in zip(run.texts[:count], drops, strict=False):
                if (
                    drop > _WIDEST_NOTE_LEADING * self._unit
                    or text.first.text.endswith((":", "："))
                    or text.cells.keys() <= self._values
                    or (0 in text.cells and len(set(map(id, text.cells.values()))) > 1)
                    or text.first.box.left < run.before.first.box.left - _INDENT * self._unit
                ):
                    break
                yield text

    def _has_notes(self, followed: Sequence[_Run]) -> bool:
        return len(followed) > 1 or len(followed[0].texts) > 1 or len(self._runs) <= 3

    def _continues(
        self, text: TextRow, above: TextRow, current: dict[int, Line], following: TextRow | None
    ) -> bool:
        """Whether `text` belongs to the table row whose latest phrases are `current`."""
        stacked = [(current[c], phrase, c) for c, phrase in text.cells.items() if c in current]
        if not stacked:
            # Numerals set midway beside a label of two lines.
            return text.box.top < above.box.bottom - _MIDWAY_OVERLAP * self._unit
        if any(is_numeral(upper.text) or is_numeral(lower.text) for upper, lower, _ in stacked):
            return False
        if self.is_record(text) and any(
            is_numeral(current[c].text) for c in self._values & {*current}
        ):
            return False
        gap = min(lower.box.y - upper.box.y for upper, lower, _ in stacked)
        if gap < self._tight or gap > _WIDEST_LEADING * self._unit:
            return gap < self._tight and not above.first.text.endswith(":")
        if len(stacked) == len(text.cells) >= len(current) > 1:
            return False
        to_next = following.drop_from(text) if following else gap
        if len(text.cells) == 1 and to_next < _CLEARLY_NEARER * gap:
            return False
        if 0 not in text.cells:
            # A label may serve several rows, each of which fills the other columns anew.
            is_full = len(stacked) == len(current.keys() - {0}) >= _FEWEST_TO_FILL_A_ROW
            is_anew = is_full and not any(self._goes_on(*each) for each in stacked)
            return len(stacked) == len(text.cells) and not is_anew
        return all(self._goes_on(upper, lower, column) for upper, lower, column in stacked)

    def _goes_on(self, upper: Line, lower: Line, column: int) -> bool:
        if upper.text.endswith(":"):
            return False
        is_mid_sentence = (
            lower.text[0].islower()
            or lower.text[0] == "("
            or upper.text.endswith(_UNFINISHED_ENDINGS)
        )
        room = self._edges[column + 1] - upper.box.right - lower.words[0].box.width
        return is_mid_sentence and not (
            upper.text[0].islower() and room > _UNUSED_ROOM * upper.box.height
        )
