"""Finding lines and words in the ink of a block, for text that no other reading has placed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from pagelift._document import Ending, Line, Word
from pagelift._geometry import Box, Quad, section
from pagelift_engine.end_to_end import ink
from pagelift_engine.end_to_end.spelling import Said
from pagelift_engine.imaging import runs
from pagelift_engine.layout.prose import weight

_MOST_GAPS_IN_A_WORD = 40
_USUAL_SPACE = 0.5  # letter heights


def lines_on(marks: ink.Marks, box: Box, said: Sequence[Said]) -> list[Line]:
    """`marks` are the ink of these words; without any, they are spread over the box."""
    if not said:
        return []
    if not len(marks):
        return [line_of(spread(said, box.quad), box.quad)]
    rows = _rows(marks)
    # The rows are laid end to end, and that one strip is cut into words.
    boxes, unit = [ink.box_around(row) for row in rows], ink.letter_height(marks)
    offsets = list(accumulate((row.width for row in boxes), initial=0.0))
    gaps = _gaps(rows, offsets, unit, len(said))
    cuts = _cuts(gaps, np.array([weight(word.text) for word in said]), unit)
    words: dict[Box, list[Word]] = {}
    for word, (before, after) in zip(said, pairwise(cuts), strict=True):
        start, end = float(gaps[before, 1]), float(gaps[after, 0])
        number = min(bisect_right(offsets, start), len(rows)) - 1
        row, shift = boxes[number], boxes[number].left - offsets[number]
        left = min(start + shift, row.right - 1)
        right = min(max(end + shift, left + 1), row.right)
        words.setdefault(row, []).append(word.at(row._replace(left=left, right=right).quad))
    right = max(row.right for row in boxes)
    needs = [own[0].box.width + 3 * unit for own in words.values()][1:]
    return [
        line_of(own, row.quad, "wrap" if right - row.right < need else "break")
        for (row, own), need in zip(words.items(), [*needs, 0], strict=True)
    ]


def spread(said: Sequence[Said], quad: Quad) -> list[Word]:
    """Along the quad, each word in proportion to its length."""
    ends = list(accumulate((weight(word.text) + word.space_before for word in said), initial=0))
    first, total = said[0].space_before, ends[-1] - said[0].space_before
    return [
        word.at(section(quad, (start + word.space_before - first) / total, (end - first) / total))
        for word, (start, end) in zip(said, pairwise(ends), strict=True)
    ]


def line_of(words: Sequence[Word], quad: Quad, ending: Ending = "break") -> Line:
    confidence = fmean(word.confidence for word in words)
    return Line(words=tuple(words), quad=quad, confidence=confidence, ending=ending)


def coverage(starts: NDArray[np.float64], ends: NDArray[np.float64]) -> NDArray[np.int64]:
    """How many of the stretches cover each whole coordinate from 0."""
    changes = np.zeros(max(0, int(ends.max())) + 2, np.int64)
    np.add.at(changes, starts.clip(0).astype(int), 1)
    np.add.at(changes, ends.clip(0).astype(int) + 1, -1)
    return changes.cumsum()


def _rows(marks: ink.Marks) -> list[ink.Marks]:
    """By the middles of the letters, since tails and stems of neighbouring rows overlap."""
    tall, unit = ink.letters(marks), ink.letter_height(marks)
    middles = (tall[:, 1] + tall[:, 3]) / 2
    counts = coverage(middles - 0.25 * unit, middles + 0.25 * unit)
    bands = np.array(runs(counts > 0.04 * counts.max())).mean(axis=1)
    nearest = np.abs((marks[:, 1] + marks[:, 3])[:, None] / 2 - bands).argmin(axis=1)
    return [marks[nearest == number] for number in np.unique(nearest)]


def _gaps(
    rows: Sequence[ink.Marks], offsets: Sequence[float], unit: float, word_count: int
) -> NDArray[np.float64]:
    """Where on the strip a word may end: each gap's start, its end, and how like a space it is."""
    gaps = [(offset, offset, 2.0) for offset in offsets]
    for row, offset in zip(rows, offsets, strict=False):
        left = row[:, 0].min()
        inked = runs(coverage(row[:, 0] - left, row[:, 2] - left - 1) > 0)
        gaps += [
            (offset + start, offset + end, min(1.0, (end - start) / (_USUAL_SPACE * unit)))
            for (_, start), (end, _) in pairwise(inked)
        ]
    widest = sorted(gaps, key=lambda gap: -gap[2])[: 3 * word_count + len(offsets)]
    # Where letters run together, a word may have to end anywhere.
    anywhere = [(x, x, -1.0) for x in np.linspace(0, offsets[-1], 2 * word_count + 1)[1:-1]]
    return np.array(sorted([*widest, *anywhere]))


def _cuts(gaps: NDArray[np.float64], weights: NDArray[np.int64], unit: float) -> list[int]:
    """The gaps around the words that best suit both their lengths and the white between them."""
    spaces = (gaps[:, 1] - gaps[:, 0])[gaps[:, 2] > 0.7].sum()
    letter = max(gaps[-1, 0] - spaces, 1) / weights.sum()
    ends = np.arange(len(gaps))
    starts = ends - np.arange(1, max(_MOST_GAPS_IN_A_WORD, len(gaps) // len(weights) + 2))[:, None]
    is_possible, starts = starts >= 0, starts.clip(0)
    widths = gaps[ends, 0] - gaps[starts, 1]
    cost = np.where(ends == 0, 0, np.inf)
    choices = []
    for count in weights:
        misfit = (widths - letter * count) ** 2 / (letter * unit * (count + 1))
        costs = np.where(is_possible, cost[starts] + misfit - 2 * gaps[:, 2], np.inf)
        choices.append(starts[costs.argmin(axis=0), ends])
        cost = costs.min(axis=0)
    cuts = [len(gaps) - 1]
    for choice in reversed(choices):
        cuts.append(int(choice[cuts[-1]]))
    return cuts[::-1]
