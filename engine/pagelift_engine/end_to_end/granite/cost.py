"""How much work the model is, in units of encoding one tile."""

from pagelift._core.ipc.protocol import Subject

TILE_GIGAFLOP = 215
# As measured on two cores.
READING_IN_TILES: dict[Subject, float] = {"page": 7, "table": 14, "formula": 6}
CONVERSION_IN_TILES = 7
