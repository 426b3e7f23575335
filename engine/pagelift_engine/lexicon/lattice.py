"""Everything that a recogniser saw in a line of Latin script, and how well any text fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagelift._core.lexicon.letters import CARON_BESIDE, SYMBOLS
from pagelift_engine.lexicon.rare_letters import RareLetters

_BLANK, _SPACE, _SIGN = range(3)
_NUMBERS = {symbol: number for number, symbol in enumerate(SYMBOLS)}
_BY_CODE = np.array([_NUMBERS.get(chr(code), _SIGN) for code in range(ord(max(SYMBOLS)) + 2)])
_REACH = 4  # columns beyond a word's outer letters in which one more may stand
_RUN_TOGETHER = 0.02  # the chance that a double letter has no blank between its halves
_STAND_INS = dict(zip("șțȘȚ", "şţŞŢ", strict=True))  # the quick recogniser has only these
_NEVER = -100  # the logit of a symbol that a recogniser lacks


class Alphabet:
    """Where the symbols are among a recogniser's classes."""

    def __init__(self, classes: Sequence[str], with_logits: Sequence[int]) -> None:
        places = {classes[index]: place for place, index in enumerate(with_logits)}
        places = {own: places[other] for own, other in _STAND_INS.items()} | places
        self._places = np.array([places.get(symbol, 0) for symbol in SYMBOLS])
        self._lacking = np.array([s not in places or s == "'" for s in SYMBOLS])
        self._is_sign = np.array([text not in _NUMBERS or text == "'" for text in classes])

    def lattice(self, outputs: Sequence[NDArray[Any]], positions: NDArray[Any]) -> "Lattice":
        classes, logits, probabilities = outputs
        own = logits[:, self._places].astype(np.float16)
        own[:, self._lacking] = _NEVER
        return Lattice(own, (probabilities * self._is_sign[classes]).sum(axis=1), positions)


@dataclass(frozen=True, eq=False)
class Lattice:
    """A row for each column of a recogniser's output."""

    logits: NDArray[np.float16]
    signs: NDArray[np.float32]
    positions: NDArray[np.float64]
    is_careful: bool = False

    def covers(self, first: float, last: float) -> bool:
        return bool(self.positions[0] <= first and last <= self.positions[-1])

    def columns(
        self,
        before: float,
        first: float,
        last: float,
        after: float,
        rare: RareLetters | None = None,
    ) -> NDArray[np.float64]:
        """The symbols' probabilities around a word, from its outer letters' and their neighbours'
        positions. Beyond those letters, a space or a sign counts as nothing."""
        start, head, tail, end = self.positions.searchsorted([before, first, last, after]).tolist()
        start = max(min(start + 1, head - 1), head - _REACH, 0)
        end = min(max(end, tail + 2), tail + _REACH + 1)
        logits = self.logits[start:end].astype(np.float64)
        chances: NDArray[np.float64] = np.exp(logits - logits.max(axis=1, keepdims=True))
        signs = self.signs[start:end].clip(1e-6, 1 - 1e-6)
        chances *= ((1 - signs) / chances.sum(axis=1))[:, None]
        if rare:
            rare.favour(chances, self.positions[start:end], self.is_careful)
        chances[:, _SIGN] = signs
        if rare and rare.language in CARON_BESIDE:
            chances[:, _BLANK] += signs
        for edge in (chances[: head - start + 1], chances[max(0, tail - start - 1) :]):
            edge[:, _BLANK] += edge[:, _SPACE] + edge[:, _SIGN]
        return chances


def fit(texts: Sequence[str], columns: NDArray[Any]) -> NDArray[np.float64]:
    """The logarithm of each text's probability, by the forward algorithm of CTC."""
    lengths = np.array([len(text) for text in texts])
    longest = int(lengths.max())
    codes = "".join([text.ljust(longest) for text in texts]).encode("utf-32-le")
    # A row for each state, with a blank around each letter, and a column for each text.
    states = np.zeros((2 * longest + 1, len(texts)), np.intp)
    states[1::2] = _BY_CODE.take(np.frombuffer(codes, "<u4"), mode="clip").reshape(-1, longest).T
    may_skip = np.where(states[2:] != states[:-2], 1, _RUN_TOGETHER * (states[2:] > _SPACE))
    alpha = np.zeros(states.shape)
    alpha[0] = 1
    for column in columns:
        reached = alpha.copy()
        reached[1:] += alpha[:-1]
        reached[2:] += alpha[:-2] * may_skip
        alpha = reached * column.take(states)
    each = np.arange(len(texts))
    ends: NDArray[np.float64] = alpha[2 * lengths, each] + alpha[2 * lengths - 1, each]
    return np.log(ends + 1e-300)
