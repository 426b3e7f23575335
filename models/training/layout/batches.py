"""Worn examples side by side in one graph, with a target for each piece and each link."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pagelift._core.document.geometry import Box
from pagelift_engine.layout.graph import LinkGraph, build_graph
from pagelift_engine.layout.judging import KINDS, Name
from pagelift_engine.layout.sketch import Floats, Indices
from training.layout.example import UNKNOWN, Example, wear

PIECES, EXAMPLES = 12_288, 256
"""The room in every batch, which is fixed, since one shape is compiled once."""
_SPACE = 0.4  # line heights; columns that are no farther apart in most rows read as one
_HEADING = KINDS.index("heading")
_MARGINS = KINDS.index("header"), KINDS.index("footer")


class Batch(NamedTuple):
    measures: Floats
    codes: Indices
    links: Indices
    owners: Indices
    """The example of each piece."""
    of_pieces: np.ndarray
    of_links: np.ndarray


def make_batches(name: Name, examples: Sequence[Example], random: Generator) -> Iterator[Batch]:
    vary, targets = (_crop, _block_targets) if name == "blocks" else (_shorten, _grid_targets)
    while True:
        parts: list[Batch] = []
        count = 0
        while len(parts) < EXAMPLES - 1:
            example = wear(vary(examples[int(random.integers(len(examples)))], random), random)
            if count + len(example.answers) > PIECES:
                break
            graph = build_graph(example.sketch if name == "blocks" else example.sketch.trimmed)
            of_pieces, of_links = targets(example.answers, example.answers[graph.links])
            is_void = (graph.links == np.arange(len(graph.links))[:, None]) | (
                np.minimum(example.answers[:, :1], example.answers[graph.links, 0]) == UNKNOWN
            )
            of_links[is_void] = of_pieces[example.answers[:, 0] == UNKNOWN] = UNKNOWN
            graph = LinkGraph(graph.measures, graph.codes, graph.links + count)
            parts.append(Batch(*graph, np.full(len(of_pieces), len(parts)), of_pieces, of_links))
            count += len(of_pieces)
        yield _pad(Batch(*map(np.concatenate, zip(*parts, strict=True))))


def _pad(batch: Batch) -> Batch:
    fillings = 0, 0, 0, EXAMPLES - 1, UNKNOWN, UNKNOWN
    arrays: Sequence[np.ndarray] = batch
    return Batch(
        *(
            np.concatenate(
                [array, np.full((PIECES - len(array), *array.shape[1:]), filling, array.dtype)]
            )
            for array, filling in zip(arrays, fillings, strict=True)
        )
    )


def _block_targets(answers: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    block, kind = answers[:, :1], answers[:, 1:2]
    kinds = kind == np.arange(len(KINDS))
    is_same = block == others[..., 0]
    precedes = np.where(is_same, UNKNOWN, block < others[..., 0])
    return np.c_[kinds, answers[:, 2:]].astype(np.int8), np.dstack([is_same, precedes]).astype(
        np.int8
    )


def _grid_targets(answers: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    firsts, lasts = answers[:, None, [0, 2]], answers[:, None, [1, 3]]
    share = (firsts <= others[..., [1, 3]]) & (others[..., [0, 2]] <= lasts)
    of_pieces = np.c_[(lasts > firsts)[:, 0], answers[:, 4]]
    return of_pieces.astype(np.int8), np.dstack([share, share.all(axis=2)]).astype(np.int8)


def _crop(example: Example, random: Generator) -> Example:
    """Keep the whole page, the page without its margins' text, or a few blocks cut out of it."""
    block, kind = example.answers.T[:2]
    is_body, chance = ~np.isin(kind, _MARGINS), random.random()
    if chance < 0.14:
        first = random.choice(block)
        end = min(block.max() + 1, first + random.choice([1, 1, 2, 3, 5, 8]))
        end += (kind[block == end - 1] == _HEADING).any()  # nobody cuts a heading from its text
        example = example.select(is_body & (block >= first) & (block < end))
    elif chance < 0.34:
        example = example.select(is_body if chance < 0.24 else kind != random.choice(_MARGINS))
    sketch = example.sketch
    if chance < 0.14 or random.random() < 0.1:
        margins = sketch.unit * random.exponential(random.choice([0.5, 2, 6]), 4)
        frame = Box(*(sketch.trimmed.frame + margins * [-1, -1, 1, 1]))
        across, down = (
            rules[(low < rules[:, 0]) & (rules[:, 0] < high)]
            for rules, low, high in ((sketch.across, *frame[1::2]), (sketch.down, *frame[::2]))
        )
        sketch = sketch._replace(frame=frame, across=across, down=down)
    return example._replace(sketch=sketch)


def _shorten(example: Example, random: Generator) -> Example:
    """Keep the whole table, or as much as one of its pages would hold."""
    first_row, last_row = example.answers.T[:2]
    if random.random() < 0.15:
        example = example.select(last_row <= max(2, random.choice(last_row)))
    elif random.random() < 0.08:
        example = example.select(first_row >= random.choice(first_row) // 2)
    for _ in range(random.choice([0, 0, 0, 1, 1, 4])):
        example = _close_up_columns(example, random)
    return example


def _close_up_columns(example: Example, random: Generator) -> Example:
    """Move two columns together, until their longest texts nearly meet or do."""
    sketch, (first, last) = example.sketch, example.answers.T[2:4]
    # An item's number often stands close to its text.
    column = last.min() if random.random() < 0.25 else random.choice(last)
    is_before, is_after = last <= column, first > column
    if not (is_after.any() and (is_before | is_after).all()):
        return example
    end, start = sketch.boxes[is_before, 2].max(), sketch.boxes[is_after, 0].min()
    rows = example.answers[:, 0]
    gaps = [
        sketch.boxes[is_after & (rows == row), 0].min()
        - sketch.boxes[is_before & (rows == row), 2].max()
        for row in np.intersect1d(rows[is_before], rows[is_after])
    ]
    least = _SPACE * sketch.unit - (np.median(gaps or [start - end]) - (start - end))
    gap = sketch.unit * random.choice([0, 0.25, 0.6]) * random.uniform(0.5, 1.5)
    gap = min(start - end, max(least, gap))

    def move(rows: Floats, places: list[int]) -> Floats:
        rows, xs = rows.copy(), rows[:, places]
        rows[:, places] = xs - (start - end - gap) * np.interp(xs, (end, start), (0, 1))
        return rows

    boxes, across = move(sketch.boxes, [0, 2]), move(sketch.across, [1, 2])
    return example._replace(
        sketch=sketch._replace(boxes=boxes, across=across, down=move(sketch.down, [0]))
    )
