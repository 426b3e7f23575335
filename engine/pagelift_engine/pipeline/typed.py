"""How far a PDF's own text can be trusted, and what it leaves for recognition."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import median

from pagelift._document import Line
from pagelift._geometry import Box, Quad, angle, spanning, thickness
from pagelift._sources.source import TypedLine
from pagelift_engine.imaging import ink_of, part
from pagelift_engine.lines import with_words
from pagelift_engine.pipeline.glyphs import Glyphs
from pagelift_engine.pipeline.lines import LineReader

_SAMPLES_PER_FONT = 3
_SAMPLE_WORDS = 8
_AGREEMENT = 0.7


def trusted_lines(layer: Sequence[TypedLine], reader: LineReader) -> list[Line]:
    """The lines that show on the page, in fonts whose text matches their look.

    A broken font gives garbage throughout, sometimes in plain ASCII, so a few lines speak for it.
    """
    fonts: defaultdict[str, list[Line]] = defaultdict(list)
    for typed in layer:
        if _has_meaning(typed.line) and ink_of(part(reader.pixels, typed.line.box)).any():
            fonts[typed.font].append(typed.line)
    verdicts = reader.crew.each(lambda lines: _looks_right(lines, reader), [*fonts.values()])
    return [
        line for lines, good in zip(fonts.values(), verdicts, strict=True) if good for line in lines
    ]


def uncovered(glyphs: Glyphs, typed: Sequence[Line]) -> Glyphs:
    """The marks that no typed line accounts for."""
    size = 1.5 * median(thickness(line.quad) for line in typed) if typed else 0
    for line in typed:
        x, y, height = glyphs.T
        box = line.box.grown(2, 2)
        inside = (box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)
        # A watermark does not account for the smaller print beneath it.
        if min(box.width, box.height) > size or len(typed) < 5:
            inside &= height > 0.3 * min(box.width, box.height)
        glyphs = glyphs[~inside]
    return glyphs


def is_covered(quad: Quad, typed: Sequence[Line], share: float) -> bool:
    """Whether typed lines of about the same size take up that share of the quad's length."""
    box = Box.around(quad)
    covered = 0.0
    for line in typed:
        other = line.box
        if not box.shared_area(other):
            continue
        if abs(abs(angle(line.quad)) - 90) < 45:
            size, across, along = (
                box.width,
                box.shared_width(other),
                box.shared_height(other) / box.height,
            )
        else:
            size, across, along = (
                box.height,
                box.shared_height(other),
                box.shared_width(other) / box.width,
            )
        own = thickness(line.quad)
        if min(other.width, other.height) < 2.5 * size and across > 0.5 * min(size, own):
            covered += along
    return covered >= share


def without_typed_words(line: Line, typed: Sequence[Line]) -> Line | None:
    """What a recognised line adds to the typed ones."""
    words = tuple(word for word in line.words if not is_covered(word.quad, typed, 0.5))
    return with_words(line, words) if words else None


def _has_meaning(line: Line) -> bool:
    """Not if a glyph has no character, or one from a font's private range."""
    return not any(c == "\ufffd" or unicodedata.category(c) == "Co" for c in line.text)


def _looks_right(lines: Sequence[Line], reader: LineReader) -> bool:
    wordy = sorted(lines, key=lambda line: -len(line.text))[: max(3, len(lines) // 2)]
    votes = 0
    for line in wordy[:: -(-len(wordy) // _SAMPLES_PER_FONT)]:
        words = line.words[:_SAMPLE_WORDS]
        quad = spanning(words[0].quad, words[-1].quad)
        reading = reader.attempt(quad).reading
        claimed = _letters("".join(word.text for word in words))
        seen = _letters(reading.text)
        if SequenceMatcher(None, claimed, seen).ratio() >= _AGREEMENT:
            votes += 1
        elif _contradicts(claimed, seen, reading.confidence, reader.cascade.careful.alphabet):
            votes -= 1
        if abs(votes) == 2:
            break
    return votes >= 0


def _contradicts(claimed: str, seen: str, confidence: float, alphabet: frozenset[str]) -> bool:
    """For a script that the recogniser cannot read, only a full and sure reading counts."""
    foreign = sum(c.isalpha() and (c not in alphabet or "α" <= c <= "ω") for c in claimed)
    if foreign > 0.2 * len(claimed):
        return confidence > 0.95 and len(seen) > 0.8 * len(claimed)
    return len(claimed) > 2 or confidence > 0.9


def _letters(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if _counts(c))


def _counts(character: str) -> bool:
    return not character.isspace() and not unicodedata.combining(character)
