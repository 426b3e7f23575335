import numpy as np
import pymupdf
import pytest
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block
from pagelift._core.edits.fields import parse_typed_field, read_field_in_region, set_field
from pagelift._core.edits.text import make_typed_line
from pagelift._core.fields.finder import find_fields
from pagelift._core.sources.embedded_invoice import read_embedded_fields
from pagelift._core.sources.text_layer import read_text_layer
from tests.invoices import WORDING, Invoice
from tests.pages import page_of


def pages_of(pdf):
    return [
        page_of(Block(kind="paragraph", content=lines_of(page)), number=number)
        for number, page in enumerate(pdf, 1)
    ]


def lines_of(page):
    drawn = page.get_pixmap()
    pixels = np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width, 3)
    return tuple(typed.line for typed in read_text_layer(page, (), pixels, 1)[0])


def till_roll(text):
    """A row for each line of the text. Each character takes one place, and | parts columns."""
    lines = []
    for row, printed in enumerate(text.strip().splitlines()):
        for column, part in enumerate(printed.split("|")):
            box = Box(300 * column, 26 * row, 300 * column + 10 * len(part.strip()), 26 * row + 20)
            lines += filter(None, [make_typed_line(part, box.quad)])
    return page_of(Block(kind="paragraph", content=tuple(lines)))


def shown(*pages):
    """A doubtful value ends in ?."""
    return {name: f.value + "?" * f.doubtful for name, f in find_fields(pages).items()}


@pytest.mark.parametrize("language", WORDING)
def test_invoices_of_many_layouts(language):
    doubts = 0
    for seed in range(12):
        invoice = Invoice(language, seed)
        fields = find_fields(pages_of(invoice.pdf))
        assert {name: field.value for name, field in fields.items()} == invoice.fields, seed
        doubts += sum(field.doubtful for field in fields.values())
    assert doubts <= 3


def test_a_chinese_vat_invoice():
    page = till_roll(
        """
        电子发票（普通发票） | 发票号码：26312000000012345678
        | 开票日期：2026年03月05日
        购买方信息 | 销售方信息
        名称：北京远山科技有限公司 | 名称：上海青禾文具有限公司
        项目名称 | 金额 | 税率 | 税额
        复印纸 | 1000.00 | 13% | 130.00
        合 计 | ¥1000.00 | | ¥130.00
        价税合计（大写） 壹仟壹佰叁拾圆整 | （小写）¥1130.00
        """
    )
    assert shown(page) == {
        "issuer": "上海青禾文具有限公司",
        "number": "26312000000012345678",
        "date": "2026-03-05",
        "total": "1130.00",
        "tax": "130.00",
        "currency": "CNY",
        "net": "1000.00",
        "kind": "invoice",
    }


@pytest.mark.parametrize(
    ("text", "total", "tax"),
    [
        ("Total | 17.40\nCash | 20.00\nChange | 2.60", "17.40", None),
        ("Total | 17.42\nRounding | -0.02\nTotal | 17.40\nCash | 17.40", "17.40", None),
        ("Tea | 3.10\nCake | 4.20\nTotal | 7.30", "7.30", None),
        ("Total | 17.40", "17.40?", None),
        ("Net | 100.00\nVAT | 19.00\nTotal | 179.00", "179.00?", "19.00?"),
        (
            "Net | 100.00\nVAT | 20.00\nTotal | 120.00\nDeposit | 50.00\nDue | 70.00",
            "120.00",
            "20.00",
        ),
        ("Netto | 300,00\nUSt 7% | 7,00\nUSt 19% | 38,00\nSumme | 345,00", "345.00", "45.00"),
        ("Summe | 11,90\nenthaltene MwSt 19% | 1,90", "11.90", "1.90"),
        ("Net | -50.00\nVAT | -10.00\nTotal | -60.00", "-60.00", "-10.00"),
        ("Dear Ann, we met on page 12.", None, None),
    ],
)
def test_a_sum_is_confirmed_only_by_arithmetic(text, total, tax):
    fields = shown(till_roll(text))
    assert (fields.get("total"), fields.get("tax")) == (total, tax)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date: 03/04/2026", "2026-04-03?"),
        ("Date: 03/04/2026\nDue: 03/18/2026", "2026-03-04"),
        ("Date: 03/04/2026\nDue: 18/04/2026", "2026-04-03"),
        ("Date: 03/04/2026\nTotal £4.00", "2026-04-03"),
        ("Date: 03/04/2026\nTotal $4.00", "2026-03-04?"),
        ("Order date: 1 March 2026\nInvoice date: March 9, 2026", "2026-03-09"),
        ("Due date: 2026-03-09", None),
    ],
)
def test_the_order_of_day_and_month_is_settled_by_the_document_or_marked(text, expected):
    assert shown(till_roll(text)).get("date") == expected


def test_check_digits_decide_on_an_iban_and_the_buyers_tax_number_is_passed_over():
    text = (
        "Ihre USt-IdNr.: DE811569869\n\n\nUSt-IdNr.: DE136695976\nIBAN: DE89 3704 0044 0532 0130 0"
    )
    assert shown(till_roll(f"{text}0"))["iban"] == "DE89370400440532013000"
    assert shown(till_roll(f"{text}8"))["iban"] == "DE89370400440532013008?"
    assert shown(till_roll(text))["tax_number"] == "DE136695976"


def test_a_pdfs_own_values_count_and_are_compared_with_the_print():
    invoice = Invoice("de", 0)
    invoice.pdf.embfile_add("notes.xml", b"<broken")
    invoice.pdf.embfile_add(
        "factur-x.xml",
        f"""<r:CrossIndustryInvoice xmlns:r="urn:r" xmlns:a="urn:a">
        <r:ExchangedDocument><a:ID>{invoice.fields["number"]}</a:ID>
        <a:IssueDateTime><a:DateTimeString>20250102</a:DateTimeString></a:IssueDateTime>
        </r:ExchangedDocument><a:SellerTradeParty><a:SpecifiedTaxRegistration>
        <a:ID schemeID="VA">DE136695976</a:ID></a:SpecifiedTaxRegistration></a:SellerTradeParty>
        </r:CrossIndustryInvoice>""".encode(),
    )
    first, *rest = pages_of(invoice.pdf)
    stated = read_embedded_fields(pymupdf.open(stream=invoice.pdf.tobytes()))
    fields = shown(replace(first, embedded_fields=stated), *rest)
    assert (fields["number"], fields["date"]) == (invoice.fields["number"], "2025-01-02?")
    assert fields["tax_number"] == "DE136695976"


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("total", "1.234,5", "1234.50"),
        ("total", "Total: EUR 12.50", "12.50"),
        ("total", "twelve", None),
        ("date", "9 mars 2026", "2026-03-09"),
        ("currency", "chf", "CHF"),
        ("number", "Ref: A 17/3", "A 17/3"),
    ],
)
def test_what_is_typed_or_pointed_at_becomes_a_value(name, text, value):
    page = till_roll(text)
    for field in (
        parse_typed_field(page, name, text, None),
        read_field_in_region(page, name, Box(0, 0, 999, 30)),
    ):
        assert (field and field.value) == value


def test_the_users_word_is_last():
    page = till_roll("Total | 17.40")
    for typed, total in ("18", "18.00"), ("", None):
        corrected = set_field(page, "total", parse_typed_field(page, "total", typed, None))
        assert shown(corrected).get("total") == total


def test_goods_free_of_tax_do_not_hide_the_tax_on_the_others():
    page = till_roll(
        """
        Corner Pharmacy Ltd
        TOTAL | 60.00
        NET | 60.00
        Tax summary | Amount | Tax
        Z 0% | 7.00 | 0.00
        S 6% | 50.00 | 3.00
        """
    )
    assert (shown(page)["tax"], shown(page).get("net")) == ("3.00", None)


@pytest.mark.parametrize(
    "form", ["({})", "{}-", "{} -", "-{}", "-€{}", "(EUR {})", "{} €-", "{} CR", "−{}"]
)
def test_a_minus_counts_however_it_is_printed(form):
    net, tax, total = map(form.format, ("100,00", "19,00", "119,00"))
    fields = shown(till_roll(f"Netto | {net}\nMwSt 19% | {tax}\nGesamtbetrag | {total}"))
    assert [fields[name] for name in ("net", "tax", "total")] == ["-100.00", "-19.00", "-119.00"]


@pytest.mark.parametrize(
    ("heading", "total", "expected"),
    [
        ("CREDIT NOTE\nInvoice no | 17", "120.00", "-120.00"),
        ("Avoir n° 12", "120.00", "-120.00"),
        ("Credit note", "-120.00", "-120.00"),
        ("Invoice address\nCredit note", "120.00", "-120.00"),
        ("Credit note CN-3 | -5.00", "120.00", "120.00"),
        ("Invoice", "120.00 - thank you", "120.00"),
        ("Invoice", "(only 120.00)", "120.00"),
        ("Invoice", "120.-", "120.00"),
        ("Storno-Rechnung", "120.00", "-120.00"),
        ("Acme Ltd Credit Note", "120.00", "-120.00"),
        ("Invoice", "120.00\nPlease pay the total ($120.00) by 1 May", "120.00"),
        ("Invoice", "120.00\nAmount paid | 120.00 CR", "120.00"),
        ("Invoice", "120.00\nAmount paid | -120.00", "120.00"),
        ("Invoice", "120.00 CR CARD", "120.00"),
        ("Invoice", "one hundred and twenty dollars ($120.00)", "120.00"),
        ("Corner Shop", "120.00\nCredit note or exchange only", "120.00"),
    ],
)
def test_a_credit_note_is_negative_and_an_invoice_is_not(heading, total, expected):
    page = till_roll(f"{heading}\nSubtotal | 100.00\nVAT 20% | 20.00\nTotal | {total}")
    assert shown(page)["total"] == expected


@pytest.mark.parametrize(
    ("code", "printed", "expected"),
    [(381, "119.00", "-119.00"), (380, "119.00", "119.00"), (380, "119.00-", "119.00?")],
)
def test_the_type_of_an_electronic_invoice_gives_its_sign(code, printed, expected):
    (pdf := pymupdf.open()).new_page()
    pdf.embfile_add(
        "factur-x.xml",
        f"""<CrossIndustryInvoice><ExchangedDocument><TypeCode>{code}</TypeCode></ExchangedDocument>
        <SpecifiedTradeSettlementHeaderMonetarySummation><GrandTotalAmount>119.00</GrandTotalAmount>
        </SpecifiedTradeSettlementHeaderMonetarySummation></CrossIndustryInvoice>""".encode(),
    )
    page = replace(till_roll(f"Total | {printed}"), embedded_fields=read_embedded_fields(pdf))
    assert shown(page)["total"] == expected
    assert shown(page)["kind"].startswith("credit-note" if code == 381 else "invoice")


def test_a_credit_notes_number_is_no_price():
    assert shown(till_roll("Credit Note No. 4711\nTotal | $500"))["total"].startswith("-500.00")


def test_a_legal_form_whose_d_was_read_as_an_o_still_ends_the_name():
    page = till_roll("OLD ASIA\nOWN BY: CHEF LEE | SON BHO\nTea | 4.00\nTotal | 4.00")
    assert shown(page)["issuer"].startswith("CHEF LEE SON BHO")
