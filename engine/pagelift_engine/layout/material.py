"""All that layout has to go by. It is never given a recogniser."""

from collections.abc import Sequence
from typing import NamedTuple

from pagelift._core.document.page import Line
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.rules import Rules


class Material(NamedTuple):
    lines: Sequence[Line]
    strays: Sequence[Line]
    """Lone signs, which count only in a table's cell."""
    rules: Rules
    pixels: Pixels
    """For the layout model."""
