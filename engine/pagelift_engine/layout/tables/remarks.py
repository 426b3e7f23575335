"""Text that comes with a table and is none of its rows."""

import re

from pagelift_engine.text.prose import text_length

_CAPTION = re.compile(
    r"(?i:tab(?:le|elle|leau|l?a|ella|el)?|exhibit|schedule|figure|cuadro|附?表)\.? ?[A-Z]?-?\d"
)
_NOTE = re.compile(
    r"[*†‡¹²³⁽]|\(?[\da-h]\) ?\w|"
    r"(?i:notes?|sources?|quelle|fuente|fonte|nota|备?注|.{0,2}来源) ?[:：]"
)
_SENTENCE = 60  # letters


def is_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def is_note(text: str) -> bool:
    return _NOTE.match(text) is not None or text_length(text) > _SENTENCE
