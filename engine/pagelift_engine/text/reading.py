"""What a recogniser made of a line."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, Self

from pagelift._core.document.geometry import Quad
from pagelift._core.sources.source import Pixels
from pagelift_engine.lexicon.lattice import Lattice
from pagelift_engine.text.traits import Traits, join_traits

LEAST_RIVAL = 0.005
"""Anything less likely is not kept as another reading."""
_GUESS_BELOW = 0.75  # a less confident character counts against its reading
_MARK_WEIGHT = 0.3  # beside a letter's, since specks read as punctuation whichever way they lie


class Character(NamedTuple):
    text: str
    position: float
    """Of its centre, as a share of the line's length."""
    confidence: float
    rivals: tuple[tuple[str, float], ...] = ()
    """What else it may be, with the probability. An empty text says that it may be nothing."""
    is_suspect: bool = False
    """It is a guess, or part of a code whose check digits fail."""


def take_rival(seen: Character, text: str) -> Character:
    """Put one of its rivals in a character's place. It is no surer than it was as a rival."""
    chance = dict(seen.rivals)[text]
    return Character(text, seen.position, chance, ((seen.text, seen.confidence),))


def text_of(characters: Iterable[Character]) -> str:
    return "".join([character.text for character in characters])


def searchable_text(characters: Iterable[Character]) -> str:
    """Return one letter for each character, so that a match's places index the characters."""
    return "".join([character.text[0] for character in characters])


class WordChoice(NamedTuple):
    """What the lexicon made of a run of letters."""

    first: float
    last: float
    """The positions of its outer letters."""
    text: str
    chance: float
    """Its probability among the candidates."""
    frequency: float
    """0 for a word that is in no list."""
    others: tuple[str, ...] = ()
    """The other candidates, the likeliest first."""


@dataclass(frozen=True)
class Reading:
    characters: tuple[Character, ...]
    omitted: tuple[Character, ...] = ()
    """The characters that were nearly read, such as a faint decimal point."""
    overruled: tuple[Character, ...] = ()
    """What the quick recogniser saw where the careful one has had the last word."""
    lattices: tuple[Lattice, ...] = ()
    choices: tuple[WordChoice, ...] = ()
    traits: tuple[Traits, ...] = ()
    """The whole line's traits, in the pieces in which the built-in recogniser read it."""

    @cached_property
    def text(self) -> str:
        return text_of(self.characters).strip()

    @cached_property
    def confidence(self) -> float:
        inked = [c.confidence for c in self.characters if not c.text.isspace()]
        return fmean(inked) if inked else 0.0

    @property
    def evidence(self) -> float:
        """A score that grows with each sure letter, and shrinks with each guess."""
        return sum(
            (character.confidence - _GUESS_BELOW)
            * (1 if character.text.isalnum() else _MARK_WEIGHT)
            for character in self.characters
            if not character.text.isspace()
        )

    def between(self, start: float, end: float) -> Self:
        def keep(characters: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple([c for c in characters if start <= c.position < end])

        return type(self)(
            keep(self.characters),
            keep(self.omitted),
            keep(self.overruled),
            self.lattices,
            tuple([choice for choice in self.choices if start <= choice.first < end]),
            self.traits,
        )

    def __add__(self, rest: Self) -> Self:
        return type(self)(
            self.characters + rest.characters,
            self.omitted + rest.omitted,
            self.overruled + rest.overruled,
            tuple(dict.fromkeys(self.lattices + rest.lattices)),
            self.choices + rest.choices,
            tuple(dict.fromkeys(self.traits + rest.traits)),
        )


class LineReading(NamedTuple):
    quad: Quad
    strip: Pixels
    """The quad straightened, with a margin."""
    reading: Reading
    first: Reading = Reading(())
    """The reading before the careful recogniser revised it."""

    @property
    def traits(self) -> Traits:
        return join_traits(self.first.traits)
