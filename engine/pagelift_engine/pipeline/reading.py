"""What a recogniser made of a line."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, Self

LEAST_RIVAL = 0.005
"""Anything less likely is not kept as another reading."""


class Character(NamedTuple):
    text: str
    position: float
    """Of its centre, as a share of the line's length."""
    confidence: float
    rivals: tuple[tuple[str, float], ...] = ()
    """What else it may be, with the probability. An empty text says that it may be nothing."""


@dataclass(frozen=True)
class Reading:
    characters: tuple[Character, ...]
    omitted: tuple[Character, ...] = ()
    """Those that were nearly read, such as a faint decimal point."""
    overruled: tuple[Character, ...] = ()
    """What a first reader saw where a second one has had the last word."""

    @cached_property
    def text(self) -> str:
        return "".join(character.text for character in self.characters).strip()

    @cached_property
    def confidence(self) -> float:
        inked = [c.confidence for c in self.characters if not c.text.isspace()]
        return fmean(inked) if inked else 0.0

    @property
    def evidence(self) -> float:
        """Grows with each sure letter, and shrinks with each guess."""
        return sum(
            (character.confidence - 0.75) * (1 if character.text.isalnum() else 0.3)
            for character in self.characters
            if not character.text.isspace()
        )

    def between(self, start: float, end: float) -> Self:
        def kept(characters: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple([c for c in characters if start <= c.position < end])

        return type(self)(kept(self.characters), kept(self.omitted), kept(self.overruled))

    def __add__(self, rest: Self) -> Self:
        return type(self)(
            self.characters + rest.characters,
            self.omitted + rest.omitted,
            self.overruled + rest.overruled,
        )
