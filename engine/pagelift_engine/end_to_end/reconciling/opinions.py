"""What the model's reading of doubtful words does to them.

It never changes their text: where the two differ, it is right no more often than the draft.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pagelift._core.document.page import Word
from pagelift_engine.end_to_end.reconciling import alignment
from pagelift_engine.end_to_end.reconciling.generated_words import GeneratedWord

_CONFIRMS_FROM, _OFFERED_FROM = 0.6, 0.2  # the probability of a word's least likely token
_AROUND_A_WORD = ".,:;!?()\"'“”‘’"


def judged(
    words: Sequence[Word], generated: Sequence[GeneratedWord]
) -> Iterator[tuple[Word, Word]]:
    """Each word that changes, and what it becomes."""
    for ours, theirs in alignment.alike([w.text for w in generated], [w.text for w in words]):
        if len(theirs) > 1 or not (word := words[theirs[0]]).doubtful:
            continue
        text = " ".join(generated[index].text for index in ours)
        probability = min(generated[index].probability for index in ours)
        if text.strip(f"{_AROUND_A_WORD} ") != (bare := word.text.strip(_AROUND_A_WORD)):
            if probability >= _OFFERED_FROM:
                others = tuple(dict.fromkeys([text, *word.alternatives]))
                yield word, replace(word, alternatives=others)
        # A number may be in doubt for a point that has faded, which neither of them can see.
        elif probability >= _CONFIRMS_FROM and bare.isalpha():
            confidence = max(word.confidence, probability)
            yield word, replace(word, doubtful=False, alternatives=(), confidence=confidence)
