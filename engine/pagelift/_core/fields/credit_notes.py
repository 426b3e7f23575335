"""A credit note's amounts are negative, whether or not it prints them so."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import takewhile

from msgspec.structs import replace

from pagelift._core.document.fields import Field
from pagelift._core.fields.amounts import Amount
from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.text_rows import TextRow

_TITLES, _CREDIT_TITLES = Vocabulary("title"), Vocabulary("credit_title")
_LONGEST_TITLE = 6  # words, as in "Credit note for invoice no. 17"


def with_credit_signs(
    sums: Mapping[str, Field], rows: Sequence[TextRow], amounts: Sequence[Amount], total: Amount
) -> dict[str, Field]:
    """The first title above the total decides. A later one for a credit note raises doubt."""
    # Beside a price, the words name an item and not the document.
    priced = {
        amount.span.row for amount in amounts if amount.sign or not amount.span.text.isdigit()
    }
    are_credits = [
        bool(_CREDIT_TITLES.find(phrase))
        for row in takewhile(lambda row: row is not total.span.row, rows)
        if row not in priced
        for phrase in row.phrases
        if len(phrase.text.split()) <= _LONGEST_TITLE
        and (_TITLES.find(phrase) or _CREDIT_TITLES.find(phrase))
    ]
    if not any(are_credits) or Decimal(sums["total"].value) <= 0:
        return dict(sums)
    if are_credits[0]:
        return {name: replace(f, value=f"{-Decimal(f.value):.2f}") for name, f in sums.items()}
    return {name: replace(field, doubtful=True) for name, field in sums.items()}
