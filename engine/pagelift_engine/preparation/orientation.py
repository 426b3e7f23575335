"""Which way up a page is, as the recogniser tells from its longest lines."""

from collections.abc import Sequence
from statistics import fmean

from pagelift._core.document.geometry import Quad, angle, length, thickness, turn_quad
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line
from pagelift_engine.ocr import vertical
from pagelift_engine.ocr.line_reader import LineReader
from pagelift_engine.text.reading import LineReading

_SAMPLES = 6
_CLEARLY_UPRIGHT, _FLIP_MARGIN = 0.1, 0.5  # chances of being upside down
_FLIP_LEAD = 1.3  # times as well as ideographs must read the other way up
_FOREIGN = 0.3  # the chance of being Latin
_WIDE, _TALL = 1.5, 2.2  # the ratio of its sides from which a box shows a direction
_SIDEWAYS_LEAD = 1.2  # times as much tall text as wide, before a page counts as lying on its side
_LEAST_EVIDENCE = 0.6  # about three sure letters


def find_quarter_turns(recogniser: LineReader, quads: Sequence[Quad], layer: Sequence[Line]) -> int:
    """Return how many right angles clockwise set the page upright, and 0 in doubt."""
    wide = [quad for quad in quads if length(quad) > _WIDE * thickness(quad)]
    # Not lone digits, which are tall too.
    tall = [turn_quad(quad, 1) for quad in quads if thickness(quad) > _TALL * length(quad)]
    if _total_length([line.quad for line in layer]) > _total_length(tall) + _total_length(wide):
        return _count_layer_turns(recogniser, layer)
    if _total_length(tall) > _total_length(wide):
        tall = [quad for quad in tall if not recogniser.read_stack(turn_quad(quad, -1))]
    direction, lines = (
        (1, tall) if _total_length(tall) > _SIDEWAYS_LEAD * _total_length(wide) else (0, wide)
    )
    longest = sorted(lines, key=length, reverse=True)[:_SAMPLES]
    # These lines would be read quickly anyway, so the usual case costs nothing.
    best = recogniser.pool.map(recogniser.read_quickly, longest)
    if not best or (direction == 0 and _upside_down_chance(best) < _CLEARLY_UPRIGHT):
        return _count_turns(0, best, recogniser) if best else 0
    flipped = recogniser.pool.map(recogniser.read_quickly, [turn_quad(q, 2) for q in longest])
    if any(map(is_unspaced, "".join(sample.reading.text for sample in (*best, *flipped)))):
        # Ideographs may lie on their sides, in a column, and only reading them tells how.
        best, flipped = (
            recogniser.pool.map(recogniser.recognise, [sample.quad for sample in way])
            for way in (best, flipped)
        )
        is_flipped = _total_evidence(flipped) > _FLIP_LEAD * _total_evidence(best)
    else:
        # "6090" reads both ways, so a page is turned over only on clear evidence.
        is_flipped = _upside_down_chance(best) - _upside_down_chance(flipped) > (
            0 if direction else _FLIP_MARGIN
        )
    if is_flipped:
        best, direction = flipped, direction + 2
    is_print = _total_evidence(best) > _LEAST_EVIDENCE or any(map(_is_foreign, best))
    return _count_turns(direction, best, recogniser) if is_print else 0


def _upside_down_chance(samples: Sequence[LineReading]) -> float:
    chances = [sample.traits.look("upside-down") for sample in samples]
    return fmean(chances, [length(sample.quad) / thickness(sample.quad) for sample in samples])


def _count_layer_turns(recogniser: LineReader, layer: Sequence[Line]) -> int:
    by_direction: dict[int, list[Quad]] = {}
    for line in layer:
        by_direction.setdefault(round(angle(line.quad) / 90) % 4, []).append(line.quad)
    direction, quads = max(by_direction.items(), key=lambda item: _total_length(item[1]))
    if direction == 0:
        return 0
    return _count_turns(direction, [recogniser.read_quickly(max(quads, key=length))], recogniser)


def _count_turns(direction: int, samples: Sequence[LineReading], recogniser: LineReader) -> int:
    """Return the turns after which rows run rightwards, or columns of ideographs downwards."""
    return -(direction - _are_columns(samples, recogniser)) % 4


def _are_columns(samples: Sequence[LineReading], recogniser: LineReader) -> bool:
    """True if the surest line is a column of ideographs, and another bears it out.

    One short line can mislead, since some ideographs look the same on their sides.
    """
    ranked = sorted(samples, key=lambda sample: -sample.reading.evidence)
    careful = recogniser.cascade.careful
    if not careful or not any(map(is_unspaced, ranked[0].reading.text)):
        return False
    votes = (
        vertical.is_column(line.strip, recogniser.recognise(line.quad).reading, careful)
        for line in ranked
    )
    return next(votes) and (len(ranked) == 1 or any(votes))


def _total_length(quads: Sequence[Quad]) -> float:
    return sum(length(quad) for quad in quads)


def _total_evidence(readings: Sequence[LineReading]) -> float:
    return sum(max(0.0, sample.reading.evidence) for sample in readings)


def _is_foreign(line: LineReading) -> bool:
    return bool(line.traits.scripts[:, 0].mean() < _FOREIGN)
