"""What a document's corrected fields teach."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pagelift._core.document.fields import AMOUNT_NAMES, FIELD_NAMES, Field
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import DateOrder, Page
from pagelift._core.fields.memory.lessons import Hint, Lesson, SourcePage, ValuePlace
from pagelift._core.fields.memory.letterheads import ReadInvoice
from pagelift._core.fields.memory.places import DATE_NAMES, PrintedValue
from pagelift._core.fields.printed import find_printed_fields
from pagelift._core.fields.recheck import is_credit_note
from pagelift._core.fields.respelling import make_field_rows
from pagelift._core.values import dates

PLACED_NAMES = ("number", *DATE_NAMES, *AMOUNT_NAMES)
"""The fields that change from one invoice to the next."""
_MOST_PLACES = 4


def learn_lesson(
    pages: Sequence[Page], sources: Sequence[SourcePage], file_name: str, own_names: Collection[str]
) -> Lesson | None:
    """Return what the corrections teach, or None if there are none or anything is blacked out.

    The pages' numbers must differ.
    """
    corrected: dict[str, Field] = {
        name: field
        for page in pages
        for name, field in page.corrected_fields
        if name in FIELD_NAMES and not field.doubtful
    }
    if "issuer" in corrected and letters_and_digits(corrected["issuer"].value) in map(
        letters_and_digits, own_names
    ):
        del corrected["issuer"]  # the user's name stands on every supplier's invoices
    if not corrected or any(page.redactions or page.has_boxes_elsewhere for page in pages):
        return None
    if not (rows := make_field_rows(pages)):
        return None
    invoice = ReadInvoice(rows, found := find_printed_fields(rows, own_names), own_names)
    issuer = corrected.get("issuer") or found.get("issuer")
    # A name that was accepted in haste may be the user's own, unless that is known.
    is_set = issuer is not None and ("issuer" not in found or issuer.value != found["issuer"].value)
    is_accepted = "issuer" in corrected and bool(own_names)
    letterhead = invoice.letterhead(issuer, is_vouched_for=is_set or is_accepted)
    if issuer and not letterhead.name and issuer.page != rows[0].page.number:
        corrected.pop("issuer", None)  # it may be that of another invoice in the same file
    order = _infer_date_order(invoice, corrected)
    hints = tuple(_make_hints(invoice, corrected))
    if not (hints or order):
        return None
    return Lesson(
        pages=tuple(sources),
        file_name=file_name,
        supplier=issuer.value if issuer else "",
        letterhead=letterhead,
        hints=hints,
        date_order=order,
        is_credit_note=is_credit_note(found),
    )


def _make_hints(invoice: ReadInvoice, corrected: Mapping[str, Field]) -> Iterator[Hint]:
    for name, field in corrected.items():
        found = invoice.found.get(name)
        shown = field if field.value else found
        places = _find_places(invoice, name, shown) if shown and name in PLACED_NAMES else ()
        # A value that is printed nowhere was misread, which says nothing of the next invoice.
        is_printed = name not in ("iban", "tax_number") or invoice.find_identifier(field.value)
        if shown and name != "kind" and (places if name in PLACED_NAMES else is_printed):
            value, printed = (found.value, found.text) if found else ("", "")
            yield Hint(name=name, found=value, value=field.value, printed=printed, places=places)


def _find_places(invoice: ReadInvoice, name: str, field: Field) -> tuple[ValuePlace, ...]:
    candidates = invoice.find_values(name, field.value)
    holding = _find_holders(field, candidates)[-_MOST_PLACES:]
    return tuple(invoice.place_among(candidate, candidates) for candidate in holding)


def _find_holders(field: Field, candidates: Sequence[PrintedValue]) -> list[PrintedValue]:
    """Return the candidate that was pointed at, or else all that read as what was typed."""
    value = field.value.lstrip("-")
    alike = [c for c in candidates if value in (reading.lstrip("-") for reading in c.values)]
    area = Box.around(field.quad) if field.quad else None
    on_page = (candidate for candidate in alike if candidate.span.row.page.number == field.page)
    return [
        candidate for candidate in on_page if area and area.shared_area(candidate.span.box) > 0
    ] or alike


def _infer_date_order(invoice: ReadInvoice, corrected: Mapping[str, Field]) -> DateOrder | None:
    orders = {
        order
        for name in DATE_NAMES
        if (field := corrected.get(name)) and field.value
        for candidate in _find_holders(field, invoice.find_values(name, field.value))
        for order, day in dates.readings(candidate.span.text).items()
        if day.isoformat() == field.value
    }
    return orders.pop() if len(orders) == 1 else None
