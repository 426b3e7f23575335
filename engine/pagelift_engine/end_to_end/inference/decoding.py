"""From a prompt and its tiles to the model's answer: greedy, constrained, and guarded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from pagelift._core.progress import Report
from pagelift_engine.end_to_end.inference.checkpoint import Floats
from pagelift_engine.end_to_end.inference.loops import LoopGuard
from pagelift_engine.end_to_end.inference.prompt_format import Grammar
from pagelift_engine.end_to_end.inference.sessions import Decoder
from pagelift_engine.end_to_end.inference.speculative import Speculator

_PROMPT_STEP = 128  # tokens between two chances to cancel


@dataclass
class Answer:
    tokens: list[int] = field(default_factory=list)
    probabilities: list[float] = field(default_factory=list)
    """The probability of each token."""
    is_complete: bool = False


def prefill(decoder: Decoder, prompt: Floats, report: Report) -> Floats:
    """Fill the cache. Returns the logits of the answer's first token."""
    for start in range(0, len(prompt), _PROMPT_STEP):
        report(start / len(prompt))
        logits = decoder.score(prompt[start : start + _PROMPT_STEP], start, 1)
    return logits


def decode(
    decoder: Decoder,
    grammar: Grammar,
    logits: Floats,
    start: int,
    draft: Sequence[int],
    limit: int,
    goes_on: Callable[[Answer], bool],
) -> Answer:
    """Go on from a prompt of length `start`. `goes_on` is asked before every pass."""
    speculator, guard = Speculator(draft, limit), LoopGuard(draft, limit)
    answer, guesses = Answer(), list[int]()
    while True:
        for scores, guess in zip(logits, [*guesses, None], strict=True):
            grammar.restrict(scores)
            token = int(scores.argmax())
            if token == grammar.end_token:
                answer.is_complete = True
                return answer
            answer.tokens.append(token)
            answer.probabilities.append(1 / float(np.exp(scores - scores[token]).sum()))
            masked = grammar.advance(token)
            speculator.advance(masked)
            if repeated := guard.advance(masked):
                return Answer(answer.tokens[:-repeated], answer.probabilities[:-repeated])
            if len(answer.tokens) == limit:
                return answer
            if token != guess:
                break
        if not goes_on(answer):
            return answer
        guesses = speculator.guess()[: limit - len(answer.tokens)]
        # Wrong guesses of the last pass are still in the cache, from here on; this overwrites them.
        position = start + len(answer.tokens) - 1
        logits = decoder.score(decoder.embed([token, *guesses]), position, 1 + len(guesses))
