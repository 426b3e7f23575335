"""Ruling lines, and the edges of shading, which separate cells just as well."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from pagelift._document import Line
from pagelift._geometry import Box
from pagelift._sources.source import Pixels
from pagelift_engine.imaging import grey, part, scaled

_WORKING_HEIGHT = 22  # px for a line of text
_FAINTEST_EDGE = 14  # grey levels
# In line heights. No stroke of a letter is as long.
_SHORTEST_ACROSS, _SHORTEST_DOWN = 1.5, 0.95


class Rule(NamedTuple):
    position: float
    """The y of a horizontal rule, or the x of a vertical one."""
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Rules:
    across: Sequence[Rule]
    down: Sequence[Rule]

    def within(self, box: Box) -> "Rules":
        def clipped(
            rules: Sequence[Rule], low: float, high: float, start: float, end: float
        ) -> list[Rule]:
            cut = (Rule(r.position, max(r.start, start), min(r.end, end)) for r in rules)
            return [rule for rule in cut if low <= rule.position <= high and rule.length > 0]

        return Rules(
            clipped(self.across, box.top, box.bottom, box.left, box.right),
            clipped(self.down, box.left, box.right, box.top, box.bottom),
        )

    def boxes(self) -> list[Box]:
        return [Box(r.start, r.position, r.end, r.position) for r in self.across] + [
            Box(r.position, r.start, r.position, r.end) for r in self.down
        ]


def coverage(rules: Sequence[Rule], low: float, high: float, start: float, end: float) -> float:
    """The share of start..end along which some rule runs between positions low and high."""
    covered, reached = 0.0, start
    for rule in sorted((r for r in rules if low <= r.position <= high), key=lambda r: r.start):
        covered += max(0.0, min(rule.end, end) - max(rule.start, reached))
        reached = max(reached, rule.end)
    return covered / max(end - start, 1e-6)


def find_rules(pixels: Pixels, lines: Sequence[Line], unit: float) -> Rules:
    scale = min(1.0, _WORKING_HEIGHT / unit)
    values = grey(scaled(pixels, scale))
    text = np.zeros(values.shape, np.uint8)
    for line in lines:
        for word in line.words:
            core = word.box.grown(-0.08 * unit, -0.14 * min(word.box.height, 1.5 * unit))
            part(text, Box(*(edge * scale for edge in core)))[:] = 1
    across = _horizontal(values, text, _SHORTEST_ACROSS * unit * scale)
    down = _horizontal(cv2.transpose(values), cv2.transpose(text), _SHORTEST_DOWN * unit * scale)
    across, down = (
        [Rule(*(v / scale for v in rule)) for rule in found] for found in (across, down)
    )
    return Rules([rule for rule in across if not _underlines(rule, lines, unit)], down)


def _underlines(rule: Rule, lines: Sequence[Line], unit: float) -> bool:
    """Whether it is only an underline, or the serifs along a baseline."""
    return any(
        box.top < rule.position < box.bottom + 0.1 * unit
        and box.left - 0.1 * unit < rule.start
        and rule.end < box.right + 0.1 * unit
        for box in (line.box for line in lines)
    )


def _horizontal(values: np.ndarray, text: np.ndarray, shortest: float) -> list[Rule]:
    smooth = cv2.blur(values, (3, 1))
    step = np.zeros(values.shape, np.int16)
    step[1:-1] = smooth[2:].astype(np.int16) - smooth[:-2]
    run = np.ones((1, int(shortest) | 1), np.uint8)
    # Each direction of change apart: grain changes both ways, the side of a rule only one.
    edges: np.ndarray = np.zeros(values.shape, np.uint8)
    for side in (step > _FAINTEST_EDGE, step < -_FAINTEST_EDGE):
        edges |= cv2.morphologyEx(side.view(np.uint8), cv2.MORPH_OPEN, run, borderValue=(0,))
    # Joins a rule's two sides, and bridges the places where other rules cross it.
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, int(shortest / 3) | 1), np.uint8))
    _, labels, stats, centres = cv2.connectedComponentsWithStats(edges)
    rules = []
    for label, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        window = np.s_[top : top + height, left : left + width]
        in_text = text[window][labels[window] == label].mean()
        is_thin = area / width < 0.6 * shortest
        if is_thin and in_text < (0.25 if width < 2.5 * shortest else 0.6):
            rules.append(Rule(float(centres[label][1]) + 0.5, left, left + width))
    return rules
