"""The number that a statement prints on a page."""

import re
from collections.abc import Sequence

from pagelift._core.statements.ledger import PageNumber
from pagelift._core.statements.rows import StatementRow
from pagelift._core.statements.terms import PAGE

_BARE = re.compile(r"([1-9]\d?) ?/ ?([1-9]\d?)")
_IN_CODE = re.compile(r"\bP\d|\dP")
_AFTER_LABEL = re.compile(
    r"[ .:]*(\d{1,3})(?:\s*(?:/|[^\W\d]{1,4}\b|页\W*共)\s*(\d{1,3}))?(?![.,/]?\d)"
)


def find_page_number(rows: Sequence[StatementRow]) -> PageNumber | None:
    """Return the page's printed number. Rows with amounts are passed over: "Carried to sheet 2"."""
    labelled = (
        _AFTER_LABEL.match(row.text.text, label.span.end)
        for row in rows
        if not row.figures
        for label in PAGE.find(row.text.whole)
        if not _IN_CODE.search(label.span.words[0].text)
    )
    bare = (
        _BARE.fullmatch(phrase.text)
        for row in rows
        if row.is_in_margin
        for phrase in row.text.phrases
    )
    found = (PageNumber(int(m[1]), int(m[2] or 0)) for m in (*labelled, *bare) if m)
    return next(
        (number for number in found if not number.total or number.place <= number.total), None
    )
