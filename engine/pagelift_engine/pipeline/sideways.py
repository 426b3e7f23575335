"""Mending sideways print, such as a number stamped up a margin, which is detected in pieces."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box, Quad, turned
from pagelift_engine.pipeline.line_recognition import LineRecogniser

_SURE = 0.85
_LEAST_LETTERS = 5
_WIDEST_PIECE = 2.2  # times its height; a wider box is an ordinary line
_SHARED_WIDTH, _WIDEST_GAP = 0.6, 0.1  # between two pieces of one line, as shares of their width
_OPEN_CHAINS = 50  # only the latest are looked at, so that time grows no faster than the page


def mended(quads: Sequence[Quad], recogniser: LineRecogniser) -> list[Quad]:
    """Pieces that touch are joined only if they read well as one: a column of digits does not."""

    def whole(chain: list[Quad]) -> Quad:
        return Box.union(map(Box.around, chain)).quad

    def reads_sideways(chain: list[Quad]) -> bool:
        readings = (recogniser.read_quickly(turned(whole(chain), way)).reading for way in (1, 3))
        return any(
            reading.confidence > _SURE
            and sum(c.isascii() and c.isalnum() for c in reading.text)
            >= max(_LEAST_LETTERS, len(chain))
            for reading in readings
        )

    chains = [chain for chain in _chains(quads) if len(chain) > 1]
    verdicts = recogniser.pool.map(reads_sideways, chains)
    joined = [chain for chain, verdict in zip(chains, verdicts, strict=True) if verdict]
    pieces = {quad for chain in joined for quad in chain}
    return [*(quad for quad in quads if quad not in pieces), *map(whole, joined)]


def _chains(quads: Sequence[Quad]) -> list[list[Quad]]:
    """Stubby quads of one width, each touching the one above."""
    chains: list[list[Quad]] = []
    ends: list[Box] = []
    for box, quad in sorted(((Box.around(q), q) for q in quads), key=lambda pair: pair[0].top):
        if box.width > _WIDEST_PIECE * box.height:
            continue
        for index in reversed(range(max(0, len(ends) - _OPEN_CHAINS), len(ends))):
            end = ends[index]
            is_beneath = box.shared_width(end) > _SHARED_WIDTH * max(box.width, end.width)
            if is_beneath and box.top - end.bottom < _WIDEST_GAP * box.width:
                chains[index].append(quad)
                ends[index] = max(box, end, key=lambda other: other.bottom)
                break
        else:
            chains.append([quad])
            ends.append(box)
    return chains
