"""An endless, seeded stream of lines with their text and style."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from pagelift._core.lexicon.letters import raised
from training.specimens.fonts.collection import Collection, Kind
from training.specimens.lines.capture import HEIGHT, captured
from training.specimens.lines.cutting import cut
from training.specimens.lines.glyphs import Pixels
from training.specimens.lines.printing import printed
from training.specimens.lines.setting import FIXED_PITCH, drawn_runs, set_line
from training.specimens.lines.surroundings import add_surroundings
from training.specimens.text.alphabet import ALPHABET, NO_BREAK_SPACE
from training.specimens.text.writer import LANGUAGES, Writer

__all__ = ["CHARACTERS", "HEIGHT", "Line", "drawn_line", "lines"]

CHARACTERS = ALPHABET.replace(NO_BREAK_SPACE, "")
"""All that a line's text may hold."""
_KNOWN = frozenset(CHARACTERS)
_KINDS: dict[Kind, float] = {
    "sans": 33,
    "serif": 22,
    "mono": 12,
    "typewriter": 11,
    "dot-matrix": 9,
    "condensed": 7,
    "handwriting": 3,
    "display": 2,
    "chinese": 1,  # for their Latin letters
}
_LANGUAGES = {language: 1.0 for language in LANGUAGES if language != "zh"}
_LANGUAGES |= {"en": 28, "de": 5, "fr": 4, "es": 3, "it": 2, "pt": 2, "nl": 2, "pl": 2}
_WRITERS, _LINES_A_WRITER = 48, 100
_EMPTY_CHANCE = 0.008


@dataclass(frozen=True)
class Line:
    """A grey strip of HEIGHT and its text, which is empty where a detector found only dirt.

    The style is that of most of the text.
    """

    pixels: Pixels
    text: str
    kind: Kind
    is_bold: bool
    is_italic: bool

    @property
    def is_handwritten(self) -> bool:
        """Whether the face imitates a pen."""
        return self.kind == "handwriting"


def lines(seed: int | str, fonts: Collection) -> Iterator[Line]:
    """Yield lines in all the Latin languages, without end."""
    random = Random(seed)
    writers: dict[int, Writer] = {}
    kinds, shares = list(_KINDS), list(_KINDS.values())
    while True:
        seat = random.randrange(_WRITERS)
        if seat not in writers or random.random() < 1 / _LINES_A_WRITER:
            (language,) = random.choices(list(_LANGUAGES), list(_LANGUAGES.values()))
            writers[seat] = Writer(language, random)
        (kind,) = random.choices(kinds, shares)
        text = "" if random.random() < _EMPTY_CHANCE else writers[seat].line()
        if random.random() < (0.3 if kind in (*FIXED_PITCH, "handwriting") else 0.06):
            text = raised(text, writers[seat].language)  # tills and block letters
        if _KNOWN.issuperset(text):
            yield drawn_line(text, kind, fonts, random)


def drawn_line(text: str, kind: Kind, fonts: Collection, random: Random) -> Line:
    """Set, cut, print and photograph a text, in a face of the given kind or the nearest."""
    runs = drawn_runs(text, kind, fonts, random)
    main = max(runs, key=lambda run: len(run.text))
    line = set_line(runs, fonts, random)
    add_surroundings(line, random)
    slant = random.gauss(0, 0.12 if kind == "handwriting" else 0.015)
    is_slanted = kind != "handwriting" and not main.face.is_italic and random.random() < 0.015
    if is_slanted:
        slant = random.uniform(0.15, 0.27)  # as a word processor imitates italics
    strip = cut(line, len(text), _drawn_stretch(kind, random), slant, random)
    ink = printed(strip * np.float32(1 / 255), kind, random)
    pixels = captured(ink, len(text), random, may_be_coarse=kind != "handwriting")
    is_italic = main.face.is_italic or is_slanted
    return Line(pixels, text, main.family.kind, main.face.is_bold, is_italic)


def _drawn_stretch(kind: Kind, random: Random) -> float:
    """Tills print narrow, and at double width or height."""
    if kind in ("mono", "dot-matrix") and random.random() < 0.6:
        return (
            random.triangular(0.5, 1.05, 0.75) if random.random() < 0.88 else random.uniform(1, 2)
        )
    return random.lognormvariate(0, 0.06 if random.random() < 0.75 else 0.17)
