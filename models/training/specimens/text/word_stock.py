"""The words of a language, weighted as running text uses them."""

from dataclasses import dataclass
from functools import cache

from pagelift._core.lexicon.word_list import word_list
from training.specimens.text.chance import Urn


@dataclass(frozen=True)
class WordStock:
    running: Urn[str]
    content: Urn[str]


@cache
def word_stock(language: str) -> WordStock:
    words = dict(word_list(language if language != "zh" else "en").most_common(20_000))
    words = {word: share for word, share in words.items() if word.isalpha() and len(word) > 1}
    return WordStock(Urn(words), Urn({word: share for word, share in words.items() if word[4:]}))
