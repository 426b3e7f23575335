"""Whether a second look at the scan shows that a difference is only a misreading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq
from rapidfuzz.distance.Levenshtein import distance

from pagelift._core.comparison.tokens import Token, join_words
from pagelift._core.document.folding import as_digits, letters_and_digits
from pagelift._core.lexicon.word_list import is_listed

# Margins. On specimens, about 0.4% of one-letter changes have less than 4, and 1% less than 8.
_MISREAD, CLEAR, _CLEAR_OF_NONSENSE = 4, 8, 12
POOR_FIT, _POOR_FIT_OF_DOUBTFUL = -12, -18
_NEGATION = re.compile(
    r"\b(?:no[rtn]?|never|none|neither|cannot|without|nicht|kein\w*|nie|ohne|ne|pas|sans|sin|"
    r"não|niet|geen|inte|ikke|ej|ei|nem|nu|не)\b|n['’]t\b|[不无無未非勿没沒]",
    re.IGNORECASE,
)
_VALUE = re.compile(r"\d|[-−](?=\d)|[%€$£¥☐☒✓✗]|\b[IVX]{2,}\b")
_NUMERAL = re.compile(r"\d+(?:\W+\d+)*")
_WORD = re.compile(r"[^\W\d_]+")


class Answer(NamedTuple):
    """How well the print fits two texts, in natural logarithms of probabilities."""

    read: Sequence[Token]
    other: Sequence[Token]
    """The other side's words at that place."""
    languages: Sequence[str]
    own_fit: float
    other_fit: float

    @property
    def margin(self) -> float:
        """How much better the print fits what was read than it fits the other side's words."""
        return self.own_fit - self.other_fit

    @property
    def has_doubt(self) -> bool:
        return any(token.word.doubtful for token in (*self.read, *self.other))


def is_misreading(answer: Answer) -> bool:
    read, other = join_words(answer.read), join_words(answer.other)
    if answer.other_fit < (_POOR_FIT_OF_DOUBTFUL if answer.has_doubt else POOR_FIT):
        return False
    if _changes_value(answer.read, answer.other):
        return _finds_lost_signs(answer) or _finds_no_ink(answer)
    if len(_NEGATION.findall(read)) != len(_NEGATION.findall(other)):
        return bool(read and other) and answer.margin <= 0
    return answer.margin < _choose_limit(answer)


def _choose_limit(answer: Answer) -> float:
    """Return the margin up to which print is misread in this way."""
    read, other = join_words(answer.read), join_words(answer.other)
    if as_digits(read) == as_digits(other):
        return CLEAR
    if _strip_signs(read) == _strip_signs(other):
        # Bad print loses accents, but seldom gains one that makes another word.
        gained = set(filter(str.isalpha, read.lower())) - set(other.lower())
        makes_word = not "".join(gained).isascii() and _is_all_listed(read, answer.languages)
        return 0 if makes_word else CLEAR
    if _is_nonsense(answer):
        return _CLEAR_OF_NONSENSE
    has_likelier = _has_likelier(answer.read, other) or _has_likelier(answer.other, read)
    return CLEAR if answer.has_doubt and not has_likelier else _MISREAD


def _is_nonsense(answer: Answer) -> bool:
    """True if the other side has ordinary words, and neither the reading nor its rival is one.

    Nobody alters a contract's "from" to "froin", whereas a name may be altered to anything.
    """
    other = join_words(answer.other)
    readings = {join_words(answer.read), *_list_rivals(answer.read)} - {other}
    return (
        other.islower()
        and _is_all_listed(other, answer.languages)
        and not any(_is_all_listed(text, answer.languages) for text in readings)
    )


def _strip_signs(text: str) -> tuple[str, list[str]]:
    """Return the bare letters and digits, and the numerals with the signs inside them."""
    return letters_and_digits(text), _NUMERAL.findall(text)


def _is_all_listed(text: str, languages: Sequence[str]) -> bool:
    return all(is_listed(word, languages) for word in _WORD.findall(text))


def _finds_lost_signs(answer: Answer) -> bool:
    """True if the reading only lacks some digits or signs, and the second look plainly sees them.

    So a number with another digit, or with one more, is never excused.
    """
    read, other = (_VALUE.findall(as_digits(join_words(n))) for n in (answer.read, answer.other))
    is_part = LCSseq.similarity(read, other) == len(read)
    return is_part and answer.margin < -_MISREAD < answer.other_fit


def _finds_no_ink(answer: Answer) -> bool:
    """True if a lone, doubtful sign is plainly not there. It was read from a letter's stem."""
    is_lone = answer.has_doubt and len(join_words(answer.read)) == 1 and not answer.other
    return is_lone and answer.margin < -CLEAR and answer.other_fit > -_MISREAD


def _list_rivals(tokens: Sequence[Token]) -> list[str]:
    return [rival for token in tokens for rival in token.word.alternatives[:1]]


def _has_likelier(tokens: Sequence[Token], other: str) -> bool:
    """True if a doubtful word is nearer to another of its readings than to the other side's."""
    read = join_words(tokens)
    return any(distance(read, rival) < distance(read, other) for rival in _list_rivals(tokens))


def _changes_value(ours: Sequence[Token], theirs: Sequence[Token]) -> bool:
    """True if digits, signs or ticks differ, unless a letter was only read as a digit."""
    a, b = join_words(ours), join_words(theirs)
    if _VALUE.findall(a) == _VALUE.findall(b):
        return False
    for words, other in ((a, theirs), (b, ours)):
        if any(c.isalpha() or c == "§" for c in words) and not _VALUE.search(words):
            return not all(token.is_print for token in other)
    return as_digits(a) != as_digits(b)
