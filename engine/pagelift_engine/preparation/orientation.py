"""Which way up a page is, as the recogniser tells from its longest lines."""

from collections.abc import Sequence
from statistics import fmean

from pagelift._core.document.geometry import Quad, angle, length, thickness, turned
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


def quarter_turns(recogniser: LineReader, quads: Sequence[Quad], layer: Sequence[Line]) -> int:
    """How many right angles clockwise set the page upright. In doubt, none."""
    wide = [quad for quad in quads if length(quad) > _WIDE * thickness(quad)]
    # Not lone digits, which are tall too.
    tall = [turned(quad, 1) for quad in quads if thickness(quad) > _TALL * length(quad)]
    if _extent([line.quad for line in layer]) > _extent(tall) + _extent(wide):
        return _turns_of_layer(recogniser, layer)
    if _extent(tall) > _extent(wide):
        tall = [quad for quad in tall if not recogniser.read_stack(turned(quad, -1))]
    direction, lines = (1, tall) if _extent(tall) > _SIDEWAYS_LEAD * _extent(wide) else (0, wide)
    longest = sorted(lines, key=length, reverse=True)[:_SAMPLES]
    # These lines would be read quickly anyway, so the usual case costs nothing.
    best = recogniser.pool.map(recogniser.read_quickly, longest)
    if not best or (direction == 0 and _upside_down(best) < _CLEARLY_UPRIGHT):
        return _turns_for(0, best, recogniser) if best else 0
    flipped = recogniser.pool.map(recogniser.read_quickly, [turned(q, 2) for q in longest])
    if any(map(is_unspaced, "".join(one.reading.text for one in (*best, *flipped)))):
        # Ideographs may lie on their sides, in a column, and only reading them tells how.
        best, flipped = (
            recogniser.pool.map(recogniser.recognise, [one.quad for one in way])
            for way in (best, flipped)
        )
        is_flipped = _evidence(flipped) > _FLIP_LEAD * _evidence(best)
    else:
        # "6090" reads both ways, so a page is turned over only on clear evidence.
        is_flipped = _upside_down(best) - _upside_down(flipped) > (0 if direction else _FLIP_MARGIN)
    if is_flipped:
        best, direction = flipped, direction + 2
    is_print = _evidence(best) > _LEAST_EVIDENCE or any(map(_is_foreign, best))
    return _turns_for(direction, best, recogniser) if is_print else 0


def _upside_down(samples: Sequence[LineReading]) -> float:
    chances = [one.traits.look("upside-down") for one in samples]
    return fmean(chances, [length(one.quad) / thickness(one.quad) for one in samples])


def _turns_of_layer(recogniser: LineReader, layer: Sequence[Line]) -> int:
    by_direction: dict[int, list[Quad]] = {}
    for line in layer:
        by_direction.setdefault(round(angle(line.quad) / 90) % 4, []).append(line.quad)
    direction, quads = max(by_direction.items(), key=lambda item: _extent(item[1]))
    if direction == 0:
        return 0
    return _turns_for(direction, [recogniser.read_quickly(max(quads, key=length))], recogniser)


def _turns_for(direction: int, samples: Sequence[LineReading], recogniser: LineReader) -> int:
    """Rows are meant to run rightwards, columns downwards."""
    surest, careful = max(samples, key=lambda one: one.reading.evidence), recogniser.cascade.careful
    if careful and any(map(is_unspaced, surest.reading.text)):
        reading = recogniser.recognise(surest.quad).reading
        direction -= vertical.is_column(surest.strip, reading, careful)
    return -direction % 4


def _extent(quads: Sequence[Quad]) -> float:
    return sum(length(quad) for quad in quads)


def _evidence(readings: Sequence[LineReading]) -> float:
    return sum(max(0.0, one.reading.evidence) for one in readings)


def _is_foreign(line: LineReading) -> bool:
    return bool(line.traits.scripts[:, 0].mean() < _FOREIGN)
