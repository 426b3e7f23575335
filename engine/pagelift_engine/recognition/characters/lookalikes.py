"""Settling close calls by the neighbours: an O among digits is likelier a 0, a 1 in a word an l."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from pagelift._core.document.folding import LIKE_DIGITS, as_digits
from pagelift._core.values.dates import readings
from pagelift_engine.text.reading import Character, Reading

_MISFIT = 0.2  # the odds of a pair of unlike characters against a like one
_MAY_BE_A_DAY = re.compile(rf"\b(?!\d+\b|I\b)[\d{LIKE_DIGITS}]{{1,2}}\b(?![-'’])")
_ACRONYM = re.compile(r"\b(?=l?[A-Z]l*[A-Z])[A-Zl]{3,}\b")


def settled(characters: Sequence[Character]) -> list[Character]:
    """It chooses among what the recogniser saw, and the choice keeps its own low confidence."""
    texts = [" ", *(character.text for character in characters), " "]
    result = list(characters)
    for index, character in enumerate(characters):
        if character.rivals and _kind(character.text):
            before, after = texts[index], texts[index + 2]
            options = [(character.text, character.confidence), *character.rivals]
            best = max(
                (option for option in options if _kind(option[0])),
                key=lambda option: option[1] * _fit(before, option[0]) * _fit(option[0], after),
            )
            options.remove(best)
            result[index] = Character(best[0], character.position, best[1], tuple(options))
            texts[index + 1] = best[0]
    return result


def with_days_told(characters: Sequence[Character]) -> list[Character]:
    """Beside a month's name, an S is a 5. It stays a guess, and is marked."""
    result, text = list(characters), "".join([character.text[0] for character in characters])
    for day in _MAY_BE_A_DAY.finditer(text):
        digits, before = as_digits(day[0]), text[: day.start()].split()[-1:]
        is_led = before and before[0].istitle() and len(before[0]) > 3
        dates = [" ".join([digits, *text[day.end() :].split()[:2]]).rstrip(".,")]
        dates += [f"{before[0]} {digits} 2000"] if is_led else []
        if any(map(readings, dates)):
            for place, digit in enumerate(digits, day.start()):
                seen = result[place]
                if digit != seen.text:
                    rivals = ((seen.text, seen.confidence),)
                    result[place] = seen._replace(text=digit, rivals=rivals, is_suspect=True)
    return result


def acronyms_among(lines: Sequence[str]) -> set[str]:
    """Those that a page has more often with an I than with an l."""
    counts = Counter(word for line in lines for word in _ACRONYM.findall(line))
    return {own for word in counts if counts[own := word.replace("l", "I")] > counts[word]}


def with_capital_i(reading: Reading, acronyms: Collection[str]) -> Reading:
    """Without serifs the two are one shape, so only the page's other words can tell."""
    characters = list(reading.characters)
    for word in _ACRONYM.finditer("".join([c.text[0] for c in characters])) if acronyms else ():
        if word[0].replace("l", "I") in acronyms:
            for index in range(*word.span()):
                if characters[index].text == "l":
                    characters[index] = characters[index]._replace(text="I", rivals=())
    return replace(reading, characters=tuple(characters))


def _kind(text: str) -> str:
    return "0" if text.isdigit() else "A" if text.isupper() else "a" if text.islower() else ""


def _fit(first: str, second: str) -> float:
    pair = _kind(first) + _kind(second)
    return _MISFIT if pair in ("0A", "0a", "A0", "a0", "aA") else 1.0
