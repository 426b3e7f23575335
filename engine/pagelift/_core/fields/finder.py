"""A document's key fields: as the user set them, as a PDF or a barcode states them, or as printed.

What is printed is read with the lessons of the same supplier's earlier invoices.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pagelift._core.document.fields import FIELD_NAMES, Field
from pagelift._core.document.page import Page
from pagelift._core.document.redaction import without_hidden_fields
from pagelift._core.fields.confirming import confirm_with_barcodes
from pagelift._core.fields.memory.applying import apply_lessons
from pagelift._core.fields.memory.file import recall
from pagelift._core.fields.memory.lessons import Memory
from pagelift._core.fields.printed import find_printed_fields
from pagelift._core.fields.recheck import recheck_fields
from pagelift._core.fields.respelling import make_field_rows
from pagelift._core.fields.text_rows import fold_characters


def find_fields(pages: Sequence[Page], memory: Memory | None = None) -> dict[str, Field]:
    """Return the fields in the order of FIELD_NAMES, without those that are not on the pages.

    `memory` is by default what the data folder holds now.
    """
    memory = recall() if memory is None else memory
    has_boxes = any(page.redactions or page.has_boxes_elsewhere for page in pages)
    if any(page.redactions for page in pages):
        pages = list(map(without_hidden_fields, pages))
    rows = make_field_rows(pages)
    printed = find_printed_fields(rows, memory.own_names)
    taught = apply_lessons(rows, printed, memory, has_boxes)
    found = recheck_fields(printed | taught, printed, settled=())
    if not has_boxes:  # a code may state in another form what was blacked out
        found = confirm_with_barcodes(found, pages)
    for page in pages:
        for name, value in page.embedded_fields:
            if name != "issuer" or name not in taught:  # the user may call a supplier otherwise
                found[name] = _compare(name, value, found.get(name), page)
    corrected = dict(pair for page in pages for pair in page.corrected_fields)
    fields = recheck_fields(found | corrected, found, settled_names(pages))
    return {name: fields[name] for name in FIELD_NAMES if name in fields and fields[name].value}


def settled_names(pages: Iterable[Page]) -> set[str]:
    """Return the names of the fields that the user has set or accepted."""
    return {name for page in pages for name, field in page.corrected_fields if not field.doubtful}


def _compare(name: str, value: str, printed: Field | None, page: Page) -> Field:
    """Return the field with the stated value, in doubt if the print says something else."""
    if printed is None:
        return Field(value, "", page.number, None)
    stated, seen = (
        fold_characters("".join(filter(str.isalnum, text))) for text in (value, printed.value)
    )
    agrees = stated == seen or (name == "issuer" and (stated in seen or seen in stated))
    # A credit note need not print its minus, but one that is printed must be stated.
    has_lost_sign = printed.value.startswith("-") and not value.startswith("-")
    return replace(printed, value=value, doubtful=not agrees or has_lost_sign)
