"""How well given texts fit a strip, by its ink alone: no lexicon has a say."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagelift._core.document.folding import fold
from pagelift_engine.lexicon.ctc import log_chances
from pagelift_engine.runtimes.spec import classes_with_logits

_LEAST_LEFT = 1e-7  # float32 cannot tell a smaller rest of a probability from none
_RIVALS = 10  # the classes that share what the likeliest leave over
_INKLESS = frozenset({"Zs", "Zl", "Zp", "Cc", "Cf"})  # Unicode's spaces and controls
_CEDILLAS = str.maketrans("şţŞŢ", "șțȘȚ")  # fonts draw a cedilla as a comma too


class Glyphs:
    """A recogniser's classes, of which those that `fold` makes alike count as one glyph.

    The space counts as the blank, so spaces say nothing, in a text or in the strip.
    """

    def __init__(self, classes: Sequence[str], known: Collection[str]) -> None:
        self._classes: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(classes):
            self._classes[_to_glyph(text)].append(number)
        self._known = frozenset(map(_to_glyph, known))
        self._with_logits = np.array([*chain(*classes_with_logits(len(classes)))])
        self._places = np.full(len(classes), -1)
        self._places[self._with_logits] = np.arange(len(self._with_logits))

    def knows(self, text: str) -> bool:
        return self._known.issuperset(self._spell(text))

    def fits(self, texts: Sequence[str], outputs: Sequence[NDArray[Any]]) -> NDArray[np.float64]:
        """Return the logarithm of each known text's probability in a recogniser's `outputs`."""
        spellings = [self._spell(text) for text in texts]
        numbers = {glyph: n for n, glyph in enumerate(dict.fromkeys(chain([""], *spellings)))}
        lengths = np.array([len(spelling) for spelling in spellings])
        labels = np.zeros((lengths.max(), len(texts)), np.intp)
        for column, spelling in zip(labels.T, spellings, strict=True):
            column[: len(spelling)] = [numbers[glyph] for glyph in spelling]
        members = [self._classes[glyph] for glyph in numbers]
        starts = np.cumsum([0, *map(len, members[:-1])])
        chances = self._estimate_chances(np.concatenate(members), outputs)
        return log_chances(labels, lengths, np.add.reduceat(chances, starts, axis=1))

    def _spell(self, text: str) -> list[str]:
        """Split a text into glyphs. A sign such as ½ is one if it has a class, and else several."""
        glyphs = filter(None, map(_to_glyph, unicodedata.normalize("NFC", text)))
        return [part for glyph in glyphs for part in ([glyph] if glyph in self._known else glyph)]

    def _estimate_chances(
        self, wanted: NDArray[np.intp], outputs: Sequence[NDArray[Any]]
    ) -> NDArray[np.float64]:
        """Return the probability of each wanted class, in a row for each of the graph's columns."""
        likeliest, probabilities = outputs[0], outputs[-1].astype(np.float64)
        logits = outputs[1][:, : len(self._with_logits)].astype(np.float64)
        shares = np.exp(logits - logits.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        elsewhere = (probabilities * (self._places[likeliest] < 0)).sum(axis=1, keepdims=True)
        left = 1 - probabilities.sum(axis=1, keepdims=True)
        places = self._places[wanted]
        estimates = np.where(
            places < 0,
            left.clip(_LEAST_LEFT) / _RIVALS,
            shares[:, places] * (1 - elsewhere).clip(_LEAST_LEFT),
        )
        chances: NDArray[np.float64] = np.minimum(estimates, probabilities[:, -1:])
        column, rank, place = np.nonzero(likeliest[:, :, None] == wanted)
        chances[column, place] = probabilities[column, rank]
        return chances


def _to_glyph(character: str) -> str:
    """Fold a character. The result is empty if it leaves no ink, as a space or soft hyphen."""
    folded = fold(character).translate(_CEDILLAS)
    return "".join(c for c in folded if unicodedata.category(c) not in _INKLESS)
