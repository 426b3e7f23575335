"""What a page's black boxes hide."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pagelift._core.document.fields import Field
from pagelift._core.document.geometry import Box, Quad, length, shares_of, thickness
from pagelift._core.document.page import Page

BLACKED_OUT = "███"
"""It stands for what was removed, however long that was."""
# In heights of the word: more than neighbouring lines overlap, and about half a letter.
_LEAST_COVER_ACROSS, _LEAST_COVER_ALONG = 0.4, 0.2


def is_covered(word: Quad, redactions: Iterable[Quad]) -> bool:
    """A word of which one letter is hidden counts as hidden."""
    for redaction in redactions:
        along, across = _overlap(word, redaction)
        least_along = min(0.5, _LEAST_COVER_ALONG * thickness(word) / (length(word) or 1))
        is_enough = across >= _LEAST_COVER_ACROSS and along >= least_along
        if is_enough and min(_overlap(redaction, word)) > 0:
            return True
    return False


def bare(text: str) -> str:
    """Its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def without_hidden_fields(pages: Sequence[Page]) -> Sequence[Page]:
    """Once anything is blacked out, only what the pages still show may become a field."""
    if not any(page.redactions for page in pages):
        return pages
    return [
        replace(
            page,
            embedded_fields=(),
            corrected_fields=tuple(own for own in page.corrected_fields if _shows(page, own[1])),
        )
        for page in pages
    ]


def _shows(page: Page, field: Field) -> bool:
    if field.quad and is_covered(field.quad, page.redactions):
        return False
    text = bare(page.text)
    # A date's or an amount's value is written otherwise than its print.
    is_converted = bool(field.text) and bare(field.value).isdigit()
    return bare(field.text) in text and (is_converted or bare(field.value) in text)


def _overlap(quad: Quad, other: Quad) -> tuple[float, float]:
    """The shares of the first one's length and thickness that the other spans."""
    unit, reach = Box(0, 0, 1, 1), Box.around(shares_of(quad, corner) for corner in other)
    return unit.shared_width(reach), unit.shared_height(reach)
