"""How likely each word is to be wrong, and whether it deserves a look.

The chance is a logistic regression; tests/benchmarks/doubt.py fits and cross-validates it.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import angle, thickness
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Block, Line, Word
from pagelift._core.lexicon.letters import folded
from pagelift._core.lexicon.personal_words import personal_words
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.text.confidence import alternatives_of, confidence_of
from pagelift_engine.text.evidence import (
    UNDECIDED,
    ReadWord,
    evidence_of,
    legibility_of,
    placed_text,
)
from pagelift_engine.text.placing import usual_height, with_lines_changed
from pagelift_engine.text.reading import Character, Reading

_SIDEWAYS_DEGREES = 20
_LEAST_ERROR = 1e-3  # below this, the recognisers' confidence says no more
_RAREST = 1e-8
_CLEAN_WORDS = 10  # added to each page, so that a few bad words do not make it a bad page
_SUSPECT = 0.3  # the least chance for a word with a fault that the fit has too few examples of
_GLUED = re.compile(r"[A-Za-z][a-z]{3,}\d{3,}[a-z]*\W?")
_SURE = 0.97
_TIE, _CLEAR_LEAD = 0.1, 0.8
_MIXED = re.compile(r"\d[^\W\d]|[^\W\d]\d")
_ACCEPTED_SIGNS = ".,:;!?()[]\"'“”„‘’«»"


class Features(NamedTuple):
    """What speaks for a word being wrong. Errors are logarithms of chances."""

    seen_error: float
    """As the recognisers put it."""
    chosen_error: float
    """With the lexicon's help."""
    digit_error: float
    """`chosen_error` again, for a word with a digit."""
    line_error: float
    page_error: float
    is_unlisted: float
    rarity: float
    oddness: float
    misfit: float
    is_repeated: float
    has_digit: float
    is_mixed: float
    """Letters touch digits."""
    is_mark: float
    is_ideograph: float
    is_lone: float
    """One letter or digit is all that the line holds."""
    is_sideways: float
    odd_size: float
    constant: float = 1


WEIGHTS = Features(
    seen_error=0.33,
    chosen_error=0.42,
    digit_error=-0.17,
    line_error=0.37,
    page_error=-0.05,
    is_unlisted=1.0,
    rarity=0.62,
    oddness=-0.18,
    misfit=0.44,
    is_repeated=-1.18,
    has_digit=0.32,
    is_mixed=-0.78,
    is_mark=-2.89,
    is_ideograph=0.39,
    is_lone=0.19,
    is_sideways=2.35,
    odd_size=2.18,
    constant=0.09,
)
_DOUBTFUL_FROM = {"recogniser": 0.13, "script": 0.25, "model": 0.4, "shape": 0.13, "typed": 0.13}
"""The chance of being wrong."""


def decide_blocks(blocks: Sequence[Block], image: PageImage | None = None) -> tuple[Block, ...]:
    decided = iter(decide_lines([line for block in blocks for line in block.lines], image))
    return tuple(with_lines_changed(b, lambda lines: islice(decided, len(lines))) for b in blocks)


def decide_lines(lines: Sequence[Line], image: PageImage | None = None) -> list[Line]:
    """Turn each word's evidence into its chance of being right, and mark it if that is low."""
    features = np.array(list(features_of(lines))).reshape(-1, len(WEIGHTS))
    fitted = iter((1 / (1 + np.exp(-features @ WEIGHTS))).tolist())
    personal = frozenset(map(folded, personal_words()))

    def decided(word: Word) -> Word:
        if not isinstance(word, ReadWord):
            return word
        evidence = word.evidence
        error = next(fitted) if evidence.source == "recogniser" else 1 - evidence.probability
        if evidence.reading and evidence.source == "recogniser" and _is_suspect(evidence.reading):
            error = max(error, _SUSPECT)
        if evidence.is_confirmed:
            error *= 0.1
        if evidence.is_disputed:
            error = max(error, 0.5)
        is_personal = folded(word.text.strip(_ACCEPTED_SIGNS)) in personal
        doubtful = error >= _DOUBTFUL_FROM[evidence.source] and not is_personal
        others = _alternatives(word) if doubtful else ()
        return Word(
            **placed_text(word), confidence=1 - error, doubtful=doubtful, alternatives=others
        )

    return [
        replace(line, words=tuple(map(decided, line.words)), confidence=legibility_of(line))
        if any(isinstance(word, ReadWord) for word in line.words) or line.confidence == UNDECIDED
        else line
        for line in lines
    ]


def _alternatives(word: ReadWord) -> tuple[str, ...]:
    reading = word.evidence.reading
    seen = alternatives_of(reading) if reading and reading.text == word.text else ()
    return tuple(dict.fromkeys([*word.evidence.rivals, *seen]))


def features_of(lines: Sequence[Line]) -> Iterator[Features]:
    """One for each word of the lines."""
    if not (
        words := [
            word
            for line in lines
            for word in line.words
            if evidence_of(word).source == "recogniser"
        ]
    ):
        return
    counts = Counter(map(_stem, words))
    page_error = _error(
        1 - sum(1 - evidence_of(w).probability for w in words) / (len(words) + _CLEAN_WORDS)
    )
    unit = usual_height(lines)
    for line in lines:
        is_sideways = abs(angle(line.quad)) > _SIDEWAYS_DEGREES and not any(
            map(is_unspaced, line.text)
        )
        odd_size = min(1.0, abs(math.log(max(1.0, thickness(line.quad)) / unit)))
        for word in line.words:
            evidence = evidence_of(word)
            if evidence.source != "recogniser" or not (reading := evidence.reading):
                continue
            choices, has_digit = reading.choices, any(map(str.isdigit, word.text))
            seen, chosen = _error(evidence.probability), _error(_chosen_confidence(reading))
            frequency = min((choice.frequency for choice in choices), default=1.0)
            is_ideograph = is_unspaced(word.text[0]) and word.text.isalpha()
            yield Features(
                seen_error=seen,
                chosen_error=chosen,
                digit_error=chosen * has_digit,
                line_error=_error(evidence.legibility),
                page_error=page_error,
                is_unlisted=not frequency,
                rarity=-math.log(frequency + _RAREST) / 10,
                oddness=max((choice.oddness for choice in choices), default=0),
                misfit=math.log1p(sum(choice.misfit for choice in choices)),
                is_repeated=len(word.text) > 2 and counts[_stem(word)] > 1,
                has_digit=has_digit,
                is_mixed=bool(_MIXED.search(word.text)),
                is_mark=not any(map(str.isalnum, word.text)),
                is_ideograph=is_ideograph,
                is_lone=len(line.text) == 1 and line.text.isalnum(),
                is_sideways=is_sideways,
                odd_size=odd_size,
            )


def _is_suspect(word: Reading) -> bool:
    """It was changed on weak evidence, has a suspect character, or is a word and an unsure number
    run together."""
    if any(choice.misfit > _TIE and choice.chance < _CLEAR_LEAD for choice in word.choices):
        return True
    if any(character.is_suspect for character in word.characters):
        return True
    return bool(_GLUED.fullmatch(word.text)) and confidence_of(word) < _SURE


def _chosen_confidence(word: Reading) -> float:
    """Letters that the lexicon chose count by its chance, and the rest as they were seen."""

    def is_chosen(character: Character) -> bool:
        return any(choice.first <= character.position <= choice.last for choice in word.choices)

    rest = Reading(
        tuple(c._replace(confidence=1.0) if is_chosen(c) else c for c in word.characters),
        tuple(
            c for c in word.omitted if not is_chosen(c) and not (word.choices and c.text.isalpha())
        ),
    )
    return confidence_of(rest) * math.prod(choice.chance for choice in word.choices)


def _error(confidence: float) -> float:
    return math.log(1 - min(confidence, 1) + _LEAST_ERROR)


def _stem(word: Word) -> str:
    return word.text.casefold().strip(".,:;")
