"""The model's answer once it is parsed, in terms that belong to no one model."""

from dataclasses import dataclass

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import BlockKind


@dataclass(frozen=True)
class Text:
    content: str = ""
    probabilities: tuple[float, ...] = ()
    """For each character, the probability of its token."""


@dataclass(frozen=True)
class GridCell:
    row: int
    column: int
    row_span: int
    column_span: int
    text: Text


@dataclass(frozen=True)
class Element:
    """A block as the model tells it: with one box, and no lines."""

    kind: BlockKind
    box: Box
    text: Text = Text()
    cells: tuple[GridCell, ...] = ()
    """A table's, which cover its grid once, row by row."""


@dataclass(frozen=True)
class Transcript:
    """The elements of one picture."""

    elements: list[Element]
    is_complete: bool
