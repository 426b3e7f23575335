"""From noisy measurements to the few styles that a page really has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist
from statistics import median, median_low
from typing import NamedTuple

import numpy as np

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.document.style import BLACK, EM_IN_BOX, Face, Style, is_pale
from pagelift_engine.styles.measure import Print
from pagelift_engine.text.evidence import evidence_of
from pagelift_engine.text.traits import joined

_SAME_IN_BLOCK, _SAME_ON_PAGE = 0.14, 0.07  # sizes that differ by less are one
_REGULAR_STEM = 0.085  # ems, before a scan has spread the ink
_REGULAR_QUANTILE = 0.35  # of a page's words; most are not bold
_BOLD, _BOLD_SPREAD = 1.22, 0.1  # times the regular stem
_FEWEST_FOR_A_SIZE = 6  # words of a block, which then overrule a line's only word
_TELLING_LETTERS = 5  # a shorter word's evidence counts for less
_IDEOGRAPH_TRUST = 0.16  # it takes three to change the emphasis
_CHANGE_COST = 0.5  # in the evidence of one clear word
_RARITY = 0.05  # likewise: most words have no emphasis
_SAME_COLOUR = 75  # distance in RGB
_GREY = 50  # the most that the channels of black print differ by
_DARK = 150

_Colour = tuple[int, int, int]


class MeasuredLine(NamedTuple):
    line: Line
    prints: Sequence[Print | None]
    face: Face


def snapped(blocks: Sequence[Sequence[MeasuredLine]], scale: float) -> Iterator[list[Style]]:
    """For each line, its words' styles. `scale` is in points for a pixel."""
    lines = [line for block in blocks for line in block]
    sizes = _clustered([size for block in blocks for size in _sizes(block)], lines)
    weight, palette = _Weight(lines, sizes), _Palette(lines)
    for (line, prints, face), size in zip(lines, sizes, strict=True):
        trust = [_trust(word.text) for word in line.words]
        heavy = [
            (weight.of(word, own, size) - _BOLD) / _BOLD_SPREAD if own else 0
            for word, own in zip(line.words, prints, strict=True)
        ]
        leaning = list(map(_leaning, line.words))
        yield [
            Style(
                size=max(1, round(2 * size * scale)) / 2,
                face=face,
                bold=bold,
                italic=italic,
                underline=bool(own and own.is_underlined),
                colour=colour,
            )
            for own, bold, italic, colour in zip(
                prints,
                _in_runs(heavy, trust),
                _in_runs(leaning, trust),
                palette.colours(line, prints),
                strict=True,
            )
        ]


def _trust(text: str) -> float:
    """One letter's shape hides its emphasis, so it follows its neighbours."""
    if is_unspaced(text[0]) and text.isalpha():
        return _IDEOGRAPH_TRUST
    letters = sum(map(str.isalnum, text))
    return min(1, max(0, letters - 1) / (_TELLING_LETTERS - 1))


def _leaning(word: Word) -> float:
    """From -1 to 1, as the recogniser saw it."""
    reading = evidence_of(word).reading
    if not (reading and reading.traits):
        return 0
    first, last = reading.characters[0].position, reading.characters[-1].position
    return (
        -1
        if is_unspaced(word.text[0])
        else 2 * joined(reading.traits).look("italic", first, last) - 1
    )


def _sizes(block: Sequence[MeasuredLine]) -> list[float]:
    told = [[own.size for own in line.prints if own and own.size] for line in block]
    every = [size for sizes in told for size in sizes]
    usual = median(every) if every else EM_IN_BOX * median(own.line.box.height for own in block)
    least = 2 if len(every) >= _FEWEST_FOR_A_SIZE else 1
    found = (median_low(sizes) if len(sizes) >= least else usual for sizes in told)
    return [usual if abs(size / usual - 1) < _SAME_IN_BLOCK else size for size in found]


def _clustered(sizes: Sequence[float], lines: Sequence[MeasuredLine]) -> list[float]:
    """The size with the most text draws its neighbours, then the next one does."""
    values, result = np.log(sizes), np.zeros(len(sizes))
    letters = np.array([len(own.line.text) for own in lines], float)
    while letters.any():
        centres = np.unique(values[letters > 0].round(2))
        reached = abs(values - centres[:, None]) < _SAME_ON_PAGE / 2
        best = reached[(reached @ letters).argmax()]
        centre = np.average(values[best], weights=letters[best])
        members = (abs(values - centre) < _SAME_ON_PAGE) & (letters > 0)
        result[members], letters[members] = np.exp(centre), 0
    return [float(size) for size in result]


class _Weight:
    """A scan spreads every stroke by about as much, which shows more in small print."""

    def __init__(self, lines: Sequence[MeasuredLine], sizes: Sequence[float]) -> None:
        spreads: dict[bool, list[float]] = {}  # ideographs apart, whose strokes are thinner
        for line, size in zip(lines, sizes, strict=True):
            for word, own in zip(line.line.words, line.prints, strict=True):
                if own:
                    alike = spreads.setdefault(is_unspaced(word.text[0]), [])
                    alike.append(own.stem - _REGULAR_STEM * size)
        self._spreads = {
            kind: max(0.0, float(np.quantile(own, _REGULAR_QUANTILE)))
            for kind, own in spreads.items()
        }

    def of(self, word: Word, own: Print, size: float) -> float:
        return own.stem / (_REGULAR_STEM * size + self._spreads[is_unspaced(word.text[0])])


def _in_runs(evidence: Sequence[float], trust: Sequence[float]) -> list[bool]:
    """The likeliest yes or no for each word, given that emphasis seldom changes (Viterbi)."""
    paths: list[tuple[float, list[bool]]] = [(0, []), (0, [])]
    for own, share in zip(evidence, trust, strict=True):
        gain = share * min(1, max(-1, own)) - _RARITY
        (no, no_path), (yes, yes_path) = paths
        to_no = paths[0] if no >= yes - _CHANGE_COST else (yes - _CHANGE_COST, yes_path)
        to_yes = paths[1] if yes >= no - _CHANGE_COST else (no - _CHANGE_COST, no_path)
        paths = [(to_no[0] - gain, [*to_no[1], False]), (to_yes[0] + gain, [*to_yes[1], True])]
    return max(paths, key=lambda path: path[0])[1]


class _Palette:
    def __init__(self, lines: Sequence[MeasuredLine]) -> None:
        seen = [own.colour for line in lines for own in line.prints if own] or [(0, 0, 0)]
        red, green, blue = (median_low(channel) for channel in zip(*seen, strict=True))
        self._known: dict[_Colour, int] = {(0, 0, 0): BLACK}
        # Thin strokes of black print come out grey.
        if max(red, green, blue) - min(red, green, blue) < _GREY and green < _DARK:
            self._known[red, green, blue] = BLACK

    def colours(self, line: Line, prints: Sequence[Print | None]) -> list[int]:
        found = [self._nearest(own.colour) if own else BLACK for own in prints]
        letters: Counter[int] = Counter()
        for colour, word in zip(found, line.words, strict=True):
            letters[colour] += len(word.text)
        # A few letters in a grey of their own are more likely thin than tinted.
        sure = [
            c for c, count in letters.most_common() if count > _TELLING_LETTERS or not _is_grey(c)
        ]
        return [colour if colour in sure else next(iter(sure), BLACK) for colour in found]

    def _nearest(self, colour: _Colour) -> int:
        nearest = min(self._known, key=lambda known: dist(known, colour))
        is_tinted = max(colour) - min(colour) >= _GREY and self._known[nearest] == BLACK
        if dist(nearest, colour) < _SAME_COLOUR and not is_tinted:
            return self._known[nearest]
        return self._known.setdefault(colour, int.from_bytes(bytes(colour)))


def _is_grey(colour: int) -> bool:
    parts = colour.to_bytes(3)
    return max(parts) - min(parts) < _GREY and not is_pale(colour)
