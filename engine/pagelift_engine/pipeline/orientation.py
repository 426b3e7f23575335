"""Which way up a page is, decided by how well its text reads."""

from collections.abc import Sequence

from pagelift._document import Line
from pagelift._geometry import Quad, angle, length, section, thickness, turned
from pagelift_engine.pipeline import vertical
from pagelift_engine.pipeline.lines import Attempt, LineReader

_SAMPLES = 6
_SAMPLE_LENGTH = 10  # line heights; more of a line says no more about its direction
_CLEARLY_READ = 0.95


def quarter_turns(reader: LineReader, quads: Sequence[Quad], typed: Sequence[Line]) -> int:
    """How many right angles clockwise set the page upright. In doubt, none."""
    wide = [quad for quad in quads if length(quad) > 1.5 * thickness(quad)]
    # Not lone digits, which are tall too.
    tall = [turned(quad, 1) for quad in quads if thickness(quad) > 2.2 * length(quad)]
    if _extent([line.quad for line in typed]) > _extent(tall) + _extent(wide):
        return _turns_of_typed(reader, typed)
    if _extent(tall) > _extent(wide):
        tall = [quad for quad in tall if not reader.read_stack(turned(quad, -1))]
    direction, lines = (1, tall) if _extent(tall) > 1.2 * _extent(wide) else (0, wide)
    longest = sorted(lines, key=length, reverse=True)[:_SAMPLES]
    if not longest or (direction == 0 and _reads_as_it_lies(reader, longest)):
        return 0
    samples = [_shortened(quad) for quad in longest]

    def attempts(quarters: int) -> list[Attempt]:
        return reader.crew.each(reader.attempt, [turned(q, quarters) for q in samples])

    best = attempts(0)
    if not _are_clear(best):
        flipped = attempts(2)
        # "6090" reads both ways, so a page is turned over only on clear evidence.
        if _evidence(flipped) > 1.3 * _evidence(best) + (0 if direction else 0.5):
            best, direction = flipped, direction + 2
    if _evidence(best) < 0.6:
        return 0
    surest = max(best, key=lambda attempt: attempt.reading.evidence)
    return _turns_for(direction, surest, reader)


def _reads_as_it_lies(reader: LineReader, quads: Sequence[Quad]) -> bool:
    """The usual case costs nothing, because these lines would be glanced at anyway."""
    glances = reader.crew.each(reader.glance, quads)
    surest = max(glances, key=lambda glance: glance.reading.evidence)
    return _are_clear(glances) and _turns_for(0, surest, reader) == 0


def _are_clear(attempts: Sequence[Attempt]) -> bool:
    return (
        sum(a.reading.confidence > _CLEARLY_READ and len(a.reading.text) > 7 for a in attempts) > 2
    )


def _turns_of_typed(reader: LineReader, typed: Sequence[Line]) -> int:
    by_direction: dict[int, list[Quad]] = {}
    for line in typed:
        by_direction.setdefault(round(angle(line.quad) / 90) % 4, []).append(line.quad)
    direction, quads = max(by_direction.items(), key=lambda item: _extent(item[1]))
    if direction == 0:
        return 0
    return _turns_for(direction, reader.attempt(_shortened(max(quads, key=length))), reader)


def _turns_for(direction: int, sample: Attempt, reader: LineReader) -> int:
    """Rows are meant to run rightwards, columns downwards."""
    is_column = vertical.is_column(sample.strip, sample.reading, reader.cascade.careful)
    return (is_column - direction) % 4


def _extent(quads: Sequence[Quad]) -> float:
    return sum(length(quad) for quad in quads)


def _evidence(attempts: Sequence[Attempt]) -> float:
    return sum(max(0.0, attempt.reading.evidence) for attempt in attempts)


def _shortened(quad: Quad) -> Quad:
    return section(quad, 0, min(1.0, _SAMPLE_LENGTH * thickness(quad) / length(quad)))
