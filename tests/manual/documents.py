"""The made-up files that the examples name. They are small, because many examples read them."""

import json
import math
import shutil

import docx

from tests.barcodes import draw_code
from tests.pages import html_page, picture_of, scanned_pdf, table_page, typed_page
from tests.statements import pdf_of, sheets

_LETTER = "To Ann Lee, account 40718265", "The annual service of your boiler is due."
_PRICES = [["Item", "Part", "Amount"], ["1", "Valve", "12.50"], ["2", "Filter", "4.00"]]
_CLAUSE = (
    "Either party may end this agreement by giving the other not less than {} days’ notice in "
    "writing. Notice is sent to the address above."
)


def make_documents(folder):
    for name in ("scans", "invoices"):
        (folder / name).mkdir()
    letter = table_page(_PRICES, page=typed_page(_LETTER, (320, 160)), top=80)
    _save_scan(letter, folder / "scan.pdf")
    picture_of(typed_page(_LETTER)).save(folder / "photo.jpg", quality=90)
    picture_of(letter).save(folder / "scans" / "letter.png")

    _save_scan(_draw_invoice("A-17"), folder / "invoice.pdf")
    shutil.copy(folder / "invoice.pdf", folder / "invoices")
    _draw_invoice("A-18").parent.save(folder / "invoices" / "by-mail.pdf")
    texts, _ = sheets(["-925.09", "310.00", "-42.50"])
    pdf_of(texts).save(folder / "statement.pdf")

    draft = docx.Document()
    draft.add_paragraph(_CLAUSE.format(30))
    draft.save(folder / "draft.docx")
    contract = html_page(_CLAUSE.format(90), (320, 160))
    _save_scan(contract, folder / "signed.pdf")
    _save_scan(_draw_initials(contract), folder / "initialled.pdf")


def make_scored_sets(folder):
    """Make two sets, each of one picture with its truth."""
    for name, line in zip(("faxes", "tills"), _LETTER, strict=True):
        (folder / name).mkdir(parents=True)
        picture_of(typed_page([line])).save(folder / name / "a.png")
        (folder / name / "a.truth.json").write_text(json.dumps({"text": line}))


def _save_scan(page, path):
    scanned_pdf(picture_of(page)).save(path, deflate=True)


def _draw_invoice(number):
    head = "Acme Tools Ltd", "Invoice", f"Invoice no: {number}", "Invoice date: 14 March 2026"
    rows = [
        ["Item", "Description", "Qty", "Price", "Amount"],
        ["1", "Paper", "8", "5.00", "40.00"],
        ["2", "Toner", "3", "20.00", "60.00"],
        ["", "Total EUR", "", "", "100.00"],
    ]
    page = table_page(rows, page=typed_page(head, (480, 230)), top=125)
    return draw_code(page, "QRCode", number, (380, 20, 460, 100))


def _draw_initials(page):
    loops = (step / 6 for step in range(200))
    stroke = [(150 + 3 * t + 8 * math.cos(t), 120 + (9 + t % 7) * math.sin(t)) for t in loops]
    page.draw_polyline(stroke, color=(0.1, 0.1, 0.5), width=1.1)
    return page
