"""A claim form and an invoice, drawn for the tests."""

import pymupdf
from PIL import Image

from pagelift._core.forms.templates import Area
from tests.pages import picture_of, typed_page

SIZE = 360, 240
LABELS = "Name:", "Date:", "Total:"
TYPES = "text", "date", "number"


def _shares(left, top, right, bottom):
    return left / SIZE[0], top / SIZE[1], right / SIZE[0], bottom / SIZE[1]


AREAS = (
    *(
        Area(name=label[:-1], box=_shares(100, 76 + 24 * n, 300, 100 + 24 * n), type=kind)
        for n, (label, kind) in enumerate(zip(LABELS, TYPES, strict=True))
    ),
    Area(name="Paid", box=_shares(96, 156, 116, 176), type="tick"),
)


def claim(*values, is_paid=False, labels=LABELS):
    page = pymupdf.open().new_page(-1, *SIZE)
    page.insert_text((40, 50), "Northwind expense claim", fontname="hebo", fontsize=15)
    for row, (label, value) in enumerate(zip(labels, values, strict=True)):
        page.insert_text((40, 92 + 24 * row), label, fontsize=11)
        page.insert_text((110, 92 + 24 * row), value, fontsize=11)
    page.draw_rect((100, 160, 112, 172), width=0.7)
    page.insert_text((120, 170), "Paid already", fontsize=11)
    if is_paid:
        page.draw_line((102, 162), (110, 170), width=1.2)
        page.draw_line((110, 162), (102, 170), width=1.2)
    page.insert_text((40, 200), "Please attach all your receipts.", fontsize=11)
    return page


def fed(page, shift=(0, 0), degrees=0.0):
    """As a feeder scans it. The shift is in pixels, of which a row has 50."""
    picture = picture_of(page)
    return picture.rotate(degrees, Image.Resampling.BICUBIC, translate=shift, fillcolor="white")


def invoice(number, total="120.00"):
    """Its total is in doubt unless it is 120.00, which the other amounts add up to."""
    lines = ["Northwind Traders Ltd", f"Invoice number: {number}", "Invoice date: 15 March 2026"]
    sums = ["Subtotal 100.00", "VAT 20% 20.00", f"Total EUR {total}"]
    return typed_page([*lines, *sums], size=(320, 190))
