"""Which way up a page is, decided by how well its text reads."""

from collections.abc import Sequence
from statistics import fmean

from pagelift._core.document.geometry import Quad, angle, length, section, thickness, turned
from pagelift._core.document.page import Line
from pagelift_engine.ocr import vertical
from pagelift_engine.ocr.line_reader import LineReader
from pagelift_engine.ocr.scripts.page import seem_foreign
from pagelift_engine.text.reading import LineReading

_SAMPLES = 6
_SAMPLE_LENGTH = 10  # line heights; more of a line says no more about its direction
_CLEARLY_READ = 0.95
_OURS, _LEGIBLE = 0.93, 0.85  # mean confidences of the samples
_WIDE, _TALL = 1.5, 2.2  # the ratio of its sides from which a box shows a direction
_SIDEWAYS_LEAD = 1.2  # times as much tall text as wide, before a page counts as lying on its side
# Upside down must read this many times as well; on a page that is not on its side, by a margin too.
_FLIP_LEAD, _FLIP_MARGIN = 1.3, 0.5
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
    if not longest or (direction == 0 and _reads_as_it_lies(recogniser, longest)):
        return 0
    samples = [_shortened(quad) for quad in longest]

    def readings(quarters: int) -> list[LineReading]:
        return recogniser.pool.map(recogniser.recognise, [turned(q, quarters) for q in samples])

    best = readings(0)
    if not _are_clear(best):
        flipped = readings(2)
        if (turns := _turns_of_other_script(recogniser, best, flipped)) is not None:
            return (turns - direction) % 4
        # "6090" reads both ways, so a page is turned over only on clear evidence.
        if _evidence(flipped) > _FLIP_LEAD * _evidence(best) + (0 if direction else _FLIP_MARGIN):
            best, direction = flipped, direction + 2
    if _evidence(best) < _LEAST_EVIDENCE:
        return 0
    surest = max(best, key=lambda one: one.reading.evidence)
    return _turns_for(direction, surest, recogniser)


def _turns_of_other_script(
    recogniser: LineReader, usual: Sequence[LineReading], flipped: Sequence[LineReading]
) -> int | None:
    """None unless it is one. On its head, Hebrew passes for poor Latin."""
    if any(fmean(one.reading.confidence for one in way) > _OURS for way in (usual, flipped)):
        return None
    for turns, way in ((0, usual), (2, flipped)):
        if recogniser.scripts.can_read([*map(recogniser.clues, way)], recogniser.pool):
            return turns
    is_legible = fmean(one.reading.confidence for one in flipped) > _LEGIBLE
    return 0 if seem_foreign([*map(recogniser.clues, usual)]) and not is_legible else None


def _reads_as_it_lies(recogniser: LineReader, quads: Sequence[Quad]) -> bool:
    """The usual case costs nothing, because these lines would be read quickly anyway."""
    first_readings = recogniser.pool.map(recogniser.read_quickly, quads)
    surest = max(first_readings, key=lambda one: one.reading.evidence)
    return _are_clear(first_readings) and _turns_for(0, surest, recogniser) == 0


def _are_clear(readings: Sequence[LineReading]) -> bool:
    return (
        sum(a.reading.confidence > _CLEARLY_READ and len(a.reading.text) > 7 for a in readings) > 2
    )


def _turns_of_layer(recogniser: LineReader, layer: Sequence[Line]) -> int:
    by_direction: dict[int, list[Quad]] = {}
    for line in layer:
        by_direction.setdefault(round(angle(line.quad) / 90) % 4, []).append(line.quad)
    direction, quads = max(by_direction.items(), key=lambda item: _extent(item[1]))
    if direction == 0:
        return 0
    return _turns_for(
        direction, recogniser.recognise(_shortened(max(quads, key=length))), recogniser
    )


def _turns_for(direction: int, sample: LineReading, recogniser: LineReader) -> int:
    """Rows are meant to run rightwards, columns downwards."""
    is_column = vertical.is_column(sample.strip, sample.reading, recogniser.cascade.careful)
    return (is_column - direction) % 4


def _extent(quads: Sequence[Quad]) -> float:
    return sum(length(quad) for quad in quads)


def _evidence(readings: Sequence[LineReading]) -> float:
    return sum(max(0.0, recognise.reading.evidence) for recognise in readings)


def _shortened(quad: Quad) -> Quad:
    return section(quad, 0, min(1.0, _SAMPLE_LENGTH * thickness(quad) / length(quad)))
