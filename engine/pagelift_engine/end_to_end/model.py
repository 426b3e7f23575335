"""What tiling and decoding need to know of a model, and what they make of its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pagelift._document import Block, BlockKind
from pagelift._geometry import Box
from pagelift_engine.end_to_end.checkpoint import Floats

Question = Literal["page", "text", "table", "formula"]
"""For "text", the model reads a page and may not pass over any of it as a picture."""

COORDINATE = -1
"""Stands for any number that gives a position. No draft can know it, and a loop changes it."""


@dataclass(frozen=True)
class Text:
    content: str = ""
    certainty: tuple[float, ...] = ()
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


class Grammar(Protocol):
    """Follows one answer, token by token."""

    end_token: int

    def restrict(self, logits: Floats) -> None:
        """Rule out, in place, the tokens that cannot come next."""

    def advance(self, token: int) -> int:
        """Returns the token, or COORDINATE."""


class Language(Protocol):
    """How a model is asked, and how it answers."""

    tile_size: int
    most_tiles_along: int
    image_token: int

    def prompt(self, question: Question, rows: int, columns: int) -> list[int]:
        """With image tokens for a grid of tiles, and then for the whole picture as one tile."""

    def draft(self, blocks: Sequence[Block]) -> list[int]:
        """What the model would answer if it read these blocks."""

    def grammar(self, question: Question) -> Grammar: ...

    def parse(self, tokens: Sequence[int], certainty: Sequence[float], frame: Box) -> list[Element]:
        """`frame` is where the picture lies on the page. The answer may break off anywhere."""
