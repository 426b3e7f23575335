"""The built-in page, on which any other way of running a model must match the CPU's fp32."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from pagelift._protocol import SourceFile
from pagelift._sources.opener import Opener
from pagelift._sources.source import Pixels
from pagelift_engine.graphs.variant import is_detector
from pagelift_engine.imaging import grey, ink_of, inked_columns, inked_rows, resized, rgb, runs
from pagelift_engine.pipeline.models import classes_of
from pagelift_engine.pipeline.recognition import decode, fitted
from pagelift_engine.runtime import Outputs
from pagelift_resources import SAMPLE

_DETECTED_SIZE = 768, 704
_LONGEST_LINE = 12  # line heights
LEAST_AGREEMENT = 0.97
_LEAST_OVERLAP = 0.9


@cache
def built_in_page() -> Pixels:
    opener = Opener()
    try:
        return grey(opener.open(SourceFile.at(SAMPLE)).scan(1).pixels)
    finally:
        opener.close()


def inputs_for(model: str) -> list[Pixels]:
    page = built_in_page()
    if is_detector(model):
        return [rgb(resized(page, *_DETECTED_SIZE))]
    # Cut by their ink, so that no trial depends on another model.
    ink = ink_of(page)
    left = int(np.flatnonzero(inked_columns(ink))[0]) - 8
    rows = [(top - 8, bottom + 8) for top, bottom in runs(inked_rows(ink[:, : left + 400]))]
    return [
        rgb(fitted(page[top:bottom, left : left + _LONGEST_LINE * (bottom - top)]))
        for top, bottom in rows
        if 30 < bottom - top < 100
    ]


def agree(model: str, outputs: Sequence[Outputs], reference: Sequence[Outputs]) -> bool:
    """Each holds the model's outputs for all of `inputs_for`."""
    if is_detector(model):
        found, wanted = (results[0][0] > 0.3 for results in (outputs, reference))
        return bool((found & wanted).sum() >= _LEAST_OVERLAP * (found | wanted).sum())
    text, wanted_text = [
        "\n".join(decode(best, chances, classes_of(model), float).text for best, chances in results)
        for results in (outputs, reference)
    ]
    return SequenceMatcher(None, text, wanted_text, autojunk=False).ratio() >= LEAST_AGREEMENT
