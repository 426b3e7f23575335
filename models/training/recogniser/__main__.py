"""Train the Latin line recogniser."""

from collections.abc import Iterator
from pathlib import Path

from training.networks.command import Course, main
from training.recogniser.batches import Batch, batches
from training.recogniser.network import Recogniser
from training.specimens.fonts.collection import collection
from training.specimens.lines.stream import lines

_BATCH_WIDTH = 16_000  # px of line, or about 1,200 characters


def _batches(_folder: Path, seed: str | None) -> Iterator[Batch]:
    return batches(lines(seed or "held out", collection("full")), _BATCH_WIDTH)


if __name__ == "__main__":
    main(Course(Recogniser, _batches, steps=30_000))
