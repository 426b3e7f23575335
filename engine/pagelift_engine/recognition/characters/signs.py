"""Signs that the recognisers lack, merge or miscount, told by their shapes.

A pattern in the text says where to look, and the ink decides. Lengths are in capitals' heights.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pagelift_engine.imaging.components import Component
from pagelift_engine.imaging.line_ink import UNDER_LINE, LineInk
from pagelift_engine.imaging.pixels import Mask, inked_columns, inked_rows, runs
from pagelift_engine.text.reading import Character

_BY_SHAPE = 0.97  # the confidence of such a sign
_LEAST_CAPITAL = 11  # px; smaller print has no shapes to tell apart
_SPACE = 0.25
_FLAT = 0.2
_DOT = 0.3
_X_HEIGHT = 0.88  # at most, with the dot of ¡, which stands lower than that of j
_EM_DASH = 1.05
_TWO_UNDERSCORES = 1.2
_BRACKET = 1.12


class _Place(NamedTuple):
    """Where a pattern matched."""

    ink: LineInk
    text: str
    before: float
    first: float
    last: float
    after: float
    """The positions of its outer characters, and of the nearest that are no spaces."""

    def components(self) -> list[Component]:
        """From halfway to each neighbour."""
        return self.ink.between((self.before + self.first) / 2, (self.last + self.after) / 2)

    def bar(self) -> Component | None:
        flat = [b for b in self.ink.between(self.before, self.after) if self.is_flat(b)]
        return max(flat, key=lambda component: component.width, default=None)

    def is_flat(self, component: Component) -> bool:
        return (
            component.height < _FLAT * self.ink.capital and component.width > 2 * component.height
        )

    def word_start(self) -> list[Component]:
        """The components from the widest gap before it up to what follows."""
        components = self.ink.between(
            self.before - 0.5 * self.ink.capital / self.ink.width, self.after
        )
        if self.before <= 0:
            return components
        gaps = [b.left - a.right for a, b in pairwise(components)]
        is_apart = gaps and max(gaps) > _SPACE * self.ink.capital
        return components[gaps.index(max(gaps)) + 1 :] if is_apart else []


def _low_quote(place: _Place) -> str | None:
    if place.text == ",,":
        return "„"

    def is_comma(component: Component) -> bool:
        top, bottom = place.ink.rise(component)
        return 0 < top < 0.4 and -0.4 < bottom < UNDER_LINE

    first, second, *_ = [*place.word_start(), None, None]
    if first and is_comma(first) and ((second and is_comma(second)) or first.width > first.height):
        return "„"
    return None


def _inverted_exclamation(place: _Place) -> str | None:
    if len(components := place.word_start()[:2]) < 2:
        return None
    dot, stem = sorted(components, key=lambda component: component.top)
    is_stem = stem.height > 2.5 * stem.width and place.ink.rise(stem)[1] < UNDER_LINE
    is_above = dot.bottom <= stem.top and abs(dot.x - stem.x) < stem.width / 2 + 1
    return "¡" if is_stem and is_above and place.ink.rise(dot)[0] < _X_HEIGHT else None


def _pilcrow(place: _Place) -> str | None:
    """A solid bowl at the top left, on two legs."""
    for component in place.ink.between(place.before, place.after):
        if (
            component.height > 0.95 * place.ink.capital
            and 0.3 < component.width / component.height < 0.85
        ):
            ink = place.ink.mask([component])
            bowl = ink[
                component.height // 8 : component.height // 3,
                component.width // 8 : component.width // 2,
            ]
            legs = ink[component.height * 2 // 3 : component.height * 7 // 8]
            feet = runs(inked_columns(legs))
            has_legs = len(feet) == 2 or (
                len(feet) == 1 and place.ink.rise(component)[1] < UNDER_LINE
            )
            if has_legs and bowl.mean() > 0.85 and feet[0][0] > component.width / 5:
                return "¶ "
    return None


def _numero(place: _Place) -> str | None:
    """Its o stands on a bar."""
    if not (components := place.components()):
        return None
    ink = place.ink.mask(components)
    parts = runs(inked_rows(ink[:, -max(2, round(_SPACE * place.ink.capital)) :]))
    is_bar = len(parts) == 2 and parts[1][1] - parts[1][0] < _FLAT * place.ink.capital
    return "№" if is_bar and parts[1][1] > 0.85 * len(ink) else None


def _empty_brackets(place: _Place) -> str | None:
    """They are taller than a zero, and hang below the line."""
    tall = [b for b in place.components() if b.height > _BRACKET * place.ink.capital]
    if not 0 < len(tall) <= 2 or any(place.ink.rise(b)[1] > UNDER_LINE for b in tall):
        return None
    ink = place.ink.mask(tall)
    is_pair = (ink & ink[:, ::-1]).sum() > 0.5 * ink.sum() and not ink[len(ink) // 2].all()
    return _brackets_of(ink) if is_pair and ink.shape[1] > 0.35 * len(ink) else None


def _brackets_of(pair: Mask) -> str:
    """By how much of the left one's height lies at its outer edge."""
    edge = pair.argmax(axis=1)[inked_rows(pair)]
    outermost = np.mean(edge <= pair.shape[1] // 12)
    return "[]" if outermost > 0.85 else "()" if outermost > 0.3 else "{}"


def _underscores(place: _Place) -> str | None:
    if not (bar := place.bar()) or (width := bar.width / place.ink.capital) > 2 * _TWO_UNDERSCORES:
        return None
    return "__" if width > _TWO_UNDERSCORES else None


def _space_before_bar(place: _Place) -> str | None:
    reach = place.ink.capital / place.ink.width
    near = place.ink.between(place.before - reach, place.after + reach)
    gaps = [
        b.left - a.right for a, b in pairwise(near) if place.is_flat(b) and not place.is_flat(a)
    ]
    return " " if gaps and gaps[0] > _SPACE * place.ink.capital else None


def _dash(place: _Place) -> str | None:
    bar = place.bar()
    return bar and ("—" if bar.width > _EM_DASH * place.ink.capital else "–")


def _numeral(place: _Place) -> str | None:
    """Thin letters in a row run into one; their dots do not."""

    def is_dot(component: Component) -> bool:
        is_small = max(component.width, component.height) < _DOT * place.ink.capital
        return is_small and place.ink.rise(component)[1] > 0.7

    reach = _SPACE * place.ink.capital / place.ink.width
    dots = sum(map(is_dot, place.ink.between(place.before - reach, place.after + reach)))
    return "i" * dots if len(place.text) < dots <= 3 else None


_Rule = tuple[re.Pattern[str], Callable[[_Place], str | None]]
_RULES: list[_Rule] = [
    # A ring that ends a line is the Chinese full stop.
    (re.compile(r"(?:(?<=\d)|(?<=\d ))%(?:[o0](?!\w)|。(?=[ ,.，。、；]))"), lambda _: "‰"),
    (re.compile(r"(?<!\w)N[oeg°º_](?= ?\d)"), _numero),
    (re.compile(r"(?<![^ (])(?:[^\s\d§$€£] ?|9 | )?(?=\d)"), _pilcrow),
    (re.compile(r"(?<![\dA-Z.,])[0O](?![\w]|[.,]\d)"), _empty_brackets),
    (re.compile(r"(?<!\S)[{}](?!\S)"), _empty_brackets),
    (re.compile(r"(?<=[^\W_])(?=_+[^\W_])"), _space_before_bar),
    (re.compile(r"(?<!_)_(?=[^\W_])|(?<=[^\W_])_(?!_)"), _underscores),
    (re.compile(r"(?<=[!-~À-ž])[–—](?![–—])"), _dash),
    (re.compile(r"(?:(?<![^ (])|(?<=[ (][vx])|(?<=^[vx]))ii?(?=\)|\. )"), _numeral),
]
_LOW_QUOTE: _Rule = re.compile(r"(?<![^ (])[,.\"'_]{0,2}(?=\w)"), _low_quote
_EXCLAMATION: _Rule = (
    re.compile(r"(?<![^ (])(?:[ij!;](?=[^\W\d]))?(?=[^\W\d])"),
    _inverted_exclamation,
)
_WITH_LOW_QUOTES = {
    "cs",
    "da",
    "de",
    "et",
    "hr",
    "hu",
    "is",
    "lt",
    "lv",
    "nl",
    "pl",
    "ro",
    "sk",
    "sl",
}


def with_signs(
    characters: Sequence[Character], ink: LineInk, languages: Sequence[str]
) -> list[Character]:
    result = list(characters)
    for pattern, decide in _rules_for(_text(result), languages):
        matches = list(pattern.finditer(_text(result)))
        ends = {match.end() for match in matches if match[0]}
        for match in reversed([m for m in matches if m[0] or m.start() not in ends]):
            place = _place(result, ink, match)
            if ink.capital >= _LEAST_CAPITAL and (sign := decide(place)) and sign != match[0]:
                positions = np.linspace(place.first, place.last, len(sign)).tolist()
                result[slice(*match.span())] = map(Character, sign, positions, [_BY_SHAPE] * 3)
    return result


def _rules_for(text: str, languages: Sequence[str]) -> Iterator[_Rule]:
    yield from _RULES
    if "“" in text or ",," in text or not _WITH_LOW_QUOTES.isdisjoint(languages):
        yield _LOW_QUOTE
    if "!" in text or "es" in languages:
        yield _EXCLAMATION


def _text(characters: Sequence[Character]) -> str:
    return "".join([character.text[0] for character in characters])


def _place(characters: Sequence[Character], ink: LineInk, match: re.Match[str]) -> _Place:
    start, end = match.span()
    before = next((c.position for c in reversed(characters[:start]) if c.text != " "), -1.0)
    after = next((c.position for c in characters[end:] if c.text != " "), 2.0)
    if start < end:
        first, last = characters[start].position, characters[end - 1].position
    else:  # just before the next character, and after any space
        previous = characters[start - 1].position if start else 0.0
        first = last = max((previous + after) / 2, after - 0.6 * ink.capital / ink.width)
    return _Place(ink, match[0], before, first, last, after)
