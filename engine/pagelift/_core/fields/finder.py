"""A document's key fields: as the user set them, else as a PDF states them, else as printed."""

from collections.abc import Sequence

from msgspec.structs import replace

from pagelift._core.document.fields import FIELD_NAMES, Field
from pagelift._core.document.page import Page
from pagelift._core.document.redaction import without_hidden_fields
from pagelift._core.fields.amounts import amounts_in, percentages_in
from pagelift._core.fields.credit_notes import with_credit_signs
from pagelift._core.fields.currency import currency_of
from pagelift._core.fields.dates import dates_of
from pagelift._core.fields.identifiers import iban_of, number_of, tax_number_of
from pagelift._core.fields.parties import issuer_of
from pagelift._core.fields.text_rows import folded, text_rows
from pagelift._core.fields.totals import total_of


def find_fields(pages: Sequence[Page]) -> dict[str, Field]:
    """In the order of FIELD_NAMES. One that is not on the pages is left out."""
    if any(page.redactions for page in pages):
        pages = list(map(without_hidden_fields, pages))
    fields = _printed(pages)
    for page in pages:
        for name, value in page.embedded_fields:
            fields[name] = _compared(name, value, fields.get(name), page)
    for page in pages:
        fields |= page.corrected_fields
    return {name: fields[name] for name in FIELD_NAMES if name in fields and fields[name].value}


def _printed(pages: Sequence[Page]) -> dict[str, Field]:
    if not (rows := text_rows(pages)):
        return {}
    amounts = amounts_in(rows)
    total, sums = total_of(amounts, percentages_in(rows))
    currency = currency_of(rows, amounts, total)
    others = {
        "issuer": issuer_of(rows),
        "number": number_of(rows),
        "currency": currency,
        "iban": iban_of(rows),
        "tax_number": tax_number_of(rows),
    }
    sums = with_credit_signs(sums, rows, amounts, total) if total else sums
    return sums | dates_of(rows, currency) | {name: own for name, own in others.items() if own}


def _compared(name: str, value: str, printed: Field | None, page: Page) -> Field:
    """The stated value counts, but where the print says something else, someone should look."""
    if printed is None:
        return Field(value, "", page.number, None)
    stated, seen = (folded("".join(filter(str.isalnum, own))) for own in (value, printed.value))
    agrees = stated == seen or (name == "issuer" and (stated in seen or seen in stated))
    # A credit note need not print its minus, but one that is printed must be stated.
    has_lost_sign = printed.value.startswith("-") and not value.startswith("-")
    return replace(printed, value=value, doubtful=not agrees or has_lost_sign)
