"""Settling close calls by the neighbours: an O among digits is likelier a 0, a 1 in a word an l.

It only ever chooses among what the recogniser saw, and the choice keeps its own low confidence.
"""

from collections.abc import Sequence

from pagelift_engine.pipeline.reading import Character

_MISFIT = 0.2  # the odds of a pair of unlike characters against a like one


def settled(characters: Sequence[Character]) -> list[Character]:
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


def _kind(text: str) -> str:
    return "0" if text.isdigit() else "A" if text.isupper() else "a" if text.islower() else ""


def _fit(first: str, second: str) -> float:
    pair = _kind(first) + _kind(second)
    return _MISFIT if pair in ("0A", "0a", "A0", "a0", "aA") else 1.0
