"""The choice of faces for a line, and the pasting of its glyphs."""

from dataclasses import dataclass
from random import Random

import numpy as np

from training.specimens.fonts.collection import Collection, Face, Family, Kind
from training.specimens.lines.glyphs import CAPITAL, Glyph, Pixels, glyph

CANVAS_HEIGHT, BASELINE, CANVAS_MARGIN = 104, 64, 48
FIXED_PITCH: tuple[Kind, ...] = ("mono", "typewriter", "dot-matrix")
_KERNED = {
    *(first + second for first in "TVWYFP" for second in "Aacegorsu.,"),
    *(first + second for first in "AL" for second in "TVWY"),
    *(first + second for first in "rvwy" for second in ".,"),
}
_LIGATURES = {"fi": "ﬁ", "fl": "ﬂ"}
_NARROWEST_SPACE = 0.24 * CAPITAL


@dataclass(frozen=True)
class Run:
    """Whole words in one face, with the space that follows them."""

    text: str
    family: Family
    face: Face


@dataclass(frozen=True)
class SetLine:
    """Ink from 0 to 255 on a canvas with room around it. The text stands on BASELINE."""

    ink: Pixels
    left: int
    right: int
    top: int
    bottom: int


def drawn_runs(text: str, kind: Kind, fonts: Collection, random: Random) -> list[Run]:
    """Choose faces. Now and then the style or the family changes once, as after a label."""
    family = fonts.choose(random, kind, text)
    face = _drawn_face(family, random)
    spaces = [index + 1 for index, character in enumerate(text) if character == " "]
    if not spaces or random.random() > 0.14:
        return [Run(text, family, face)]
    cut = text.find(": ") + 2 if ": " in text else random.choice(spaces)
    other = family
    if random.random() < 0.35:
        kinds: list[Kind] = ["sans", "serif", "typewriter", "typewriter", "handwriting"]
        other = fonts.choose(random, random.choice(kinds), text)
    return [Run(text[:cut], family, face), Run(text[cut:], other, random.choice(other.faces))]


def set_line(runs: list[Run], fonts: Collection, random: Random) -> SetLine:
    """Paste the runs side by side. Characters that a face lacks come from the fallbacks."""
    placed: list[tuple[Glyph, int, int]] = []
    pen = float(CANVAS_MARGIN)
    for index, run in enumerate(runs):
        is_entry = index > 0 and run.family is not runs[0].family
        baseline = BASELINE + (random.randint(-4, 2) if is_entry else 0)
        pen = _place(run, fonts, random, pen, baseline, placed)
    ends = [x + each.ink.shape[1] for each, x, _ in placed]
    right = max(ends) if ends else CANVAS_MARGIN + random.randint(10, 150)
    left = min((x for _, x, _ in placed), default=CANVAS_MARGIN)
    ink = np.zeros((CANVAS_HEIGHT, right + CANVAS_MARGIN), np.uint8)
    is_uneven = runs[0].family.kind == "typewriter" and random.random() < 0.3
    top, bottom = BASELINE - CAPITAL, BASELINE
    for each, x, y in placed:
        height, width = each.ink.shape
        y = max(0, min(y, CANVAS_HEIGHT - height))
        picture = (each.ink * random.uniform(0.65, 1)).astype(np.uint8) if is_uneven else each.ink
        spot = ink[y : y + height, x : x + width]
        np.maximum(spot, picture[:CANVAS_HEIGHT], out=spot)
        top, bottom = min(top, y), max(bottom, y + height - 1)
    return SetLine(ink, left, right, top, bottom)


def _drawn_face(family: Family, random: Random) -> Face:
    return family.face(is_bold=random.random() < 0.24, is_italic=random.random() < 0.09)


def _place(
    run: Run,
    fonts: Collection,
    random: Random,
    pen: float,
    baseline: float,
    placed: list[tuple[Glyph, int, int]],
) -> float:
    """Add the run's glyphs with their corners to `placed`, and return where the pen ends."""
    kind, path, text = run.family.kind, str(run.face.path), run.text
    tracking, space = _drawn_spacing(kind, glyph(path, " ").advance, random)
    wobble = {"handwriting": 0.9, "typewriter": 0.55 * (random.random() < 0.4)}.get(kind, 0)
    is_kerned = kind not in FIXED_PITCH and random.random() < 0.6
    has_small_capitals = kind in ("sans", "serif") and text.isupper() and random.random() < 0.06
    if is_kerned and tracking < 1:
        for pair, ligature in _LIGATURES.items():
            text = text.replace(pair, ligature) if ligature in run.family.characters else text
    previous, drift = " ", 0.0
    for character in text:
        if character == " ":
            # A column's gap, or a second space, is still one space in the text.
            pen += space * (random.uniform(1.5, 3.5) if random.random() < 0.06 else 1)
        else:
            source = path if character in run.family.characters else _lender(character, run, fonts)
            is_small = has_small_capitals and character.isalpha() and previous != " "
            each = glyph(source, character, is_small)
            if is_kerned and previous + character in _KERNED:
                pen -= 0.08 * CAPITAL
            x, y = pen + each.left, baseline + each.top
            if wobble:
                drift = 0.8 * drift + random.gauss(0, wobble) if kind == "handwriting" else 0
                x, y = x + random.gauss(0, wobble), y + drift + random.gauss(0, wobble)
            placed.append((each, max(0, round(x)), round(y)))
            pen += each.advance + tracking
        previous = character
    return pen


def _drawn_spacing(kind: Kind, space: float, random: Random) -> tuple[float, float]:
    """Return what is added to each letter's advance, and the advance of a space, in pixels."""
    chance = random.random()
    if chance < 0.6:
        tracking = random.gauss(0, 0.25)
    elif chance < 0.8:
        tracking = random.uniform(-3 if kind == "typewriter" else -1.2, 0)
    else:
        tracking = random.uniform(0, 2.5 if chance < 0.98 else 7)
    if kind not in FIXED_PITCH and random.random() < 0.45:
        space *= random.triangular(0.75, 2.2, 1)  # as in justified text
    return tracking, max(_NARROWEST_SPACE, space) + max(tracking, 2 * tracking)


def _lender(character: str, run: Run, fonts: Collection) -> str:
    """Find the file of the first fallback that has a character."""
    for family in fonts.fallback_families:
        if character in family.characters:
            return str(family.face(is_bold=run.face.is_bold, is_italic=run.face.is_italic).path)
    raise ValueError(f"No font draws {character!r}.")
