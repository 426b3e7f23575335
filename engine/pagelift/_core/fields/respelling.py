"""Taking another reading of a doubtful word, where only that one makes sense on an invoice."""

import re
from collections.abc import Sequence

from pagelift._core.document.page import Page, Word
from pagelift._core.fields.dates import holds_date
from pagelift._core.fields.labels import is_label_word
from pagelift._core.fields.text_rows import TextRow, make_page_rows
from pagelift._core.values.characters import to_plain
from pagelift._core.values.dates import readings

_CENTS = re.compile(r"\d[.,]\d\d(?![.,]?\d)")


def make_field_rows(pages: Sequence[Page]) -> list[TextRow]:
    """Return the pages' rows with their doubtful words respelt. Those words stay doubtful."""
    return [row for page in pages for row in make_page_rows(page, page.lines, _spell)]


def list_other_readings(word: Word) -> tuple[str, ...]:
    """Return the other readings of the print, without what its table's checks suggest."""
    return word.own_doubt[1] if word.own_doubt else word.alternatives


def _spell(word: Word) -> str:
    if not (others := list_other_readings(word)):
        return word.text
    return next(filter(_makes_sense, map(to_plain, (word.text, *others))), word.text)


def _makes_sense(text: str) -> bool:
    is_month = text.isalpha() and readings(f"1 {text} 2000")
    return bool(holds_date(text) or is_month or is_label_word(text) or _CENTS.search(text))
