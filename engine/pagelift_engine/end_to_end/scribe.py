"""Showing the model a picture and taking down its answer.

The encoder and the decoder are loaded in turn and dropped after each picture. That takes a fraction
of a second, halves the peak memory, and leaves nothing to unload when the engine is idle.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pagelift._document import Block
from pagelift._geometry import Box
from pagelift._server import Report
from pagelift._sources.source import Pixels
from pagelift_engine.end_to_end import ink, loops, tiling
from pagelift_engine.end_to_end.decoding import Answer, decode, take_in
from pagelift_engine.end_to_end.model import Element, Language, Question
from pagelift_engine.end_to_end.network import Decoder, encode
from pagelift_engine.progress import stage

_TOKENS_BETWEEN_CHECKS = 64
_USUAL_TOKENS_PER_LETTER, _MOST_TOKENS_PER_LETTER, _SPARE_TOKENS = 0.6, 3, 500
_TILES_ALONG_A_FORMULA = 2  # with more, the model stops seeing which letters are bold


@dataclass(frozen=True)
class Transcript:
    elements: list[Element]
    is_complete: bool


class Scribe:
    def __init__(self, folder: Path, language: Language, threads: int) -> None:
        self._folder, self._language, self._threads = folder, language, threads

    def read(
        self, pixels: Pixels, frame: Box, question: Question, draft: Sequence[Block], report: Report
    ) -> Transcript:
        """`frame` is where the pixels lie on the page."""
        report(0)
        language = self._language
        marks = ink.find_marks(pixels, frame)
        if not len(marks):
            return Transcript([], True)
        along = _TILES_ALONG_A_FORMULA if question == "formula" else language.most_tiles_along
        grid = tiling.grid_for(frame, ink.letter_height(marks), language.tile_size, along)
        tiles = tiling.tiles_of(pixels, grid, language.tile_size)
        seen = encode(self._folder, tiles, self._threads, stage(report, 0, 0.6))

        decoder = Decoder(self._folder, self._threads)
        tokens = language.prompt(question, *grid)
        prompt = decoder.embed(tokens)
        prompt[np.array(tokens) == language.image_token] = seen
        logits = take_in(decoder, prompt, stage(report, 0.6, 0.67))

        guesses, letters = language.draft(draft), ink.letter_count(marks)
        limit = _SPARE_TOKENS + max(_MOST_TOKENS_PER_LETTER * letters, 2 * len(guesses))
        watch = _Watch(
            language,
            marks,
            frame,
            len(guesses) or _USUAL_TOKENS_PER_LETTER * letters,
            stage(report, 0.67, 1),
        )
        limit = min(limit, decoder.capacity - len(prompt))
        grammar = language.grammar(question)
        answer = decode(decoder, grammar, logits, len(prompt), guesses, limit, watch.goes_on)
        elements = language.parse(answer.tokens, answer.certainty, frame)
        return Transcript(elements, answer.is_complete)


@dataclass
class _Watch:
    """Reports an answer's progress, and now and then looks where on the page it has got to."""

    language: Language
    marks: ink.Marks
    frame: Box
    expected_tokens: float
    report: Report
    checked: int = 0

    def goes_on(self, answer: Answer) -> bool:
        count = len(answer.tokens)
        self.report(math.tanh(1.5 * count / max(self.expected_tokens, 1)))
        if count < self.checked + _TOKENS_BETWEEN_CHECKS:
            return True
        self.checked = count
        elements = self.language.parse(answer.tokens, answer.certainty, self.frame)
        return not loops.has_lost_its_way(elements, self.marks)
