"""Exports without headers and footers."""

import json

from pagelift._core.exports.formats import ExportOptions, export
from tests.pages import block, document_of, line, page_of, table


def exported(*pages, kind="txt"):
    (content,) = export(document_of(*pages), kind, ExportOptions(headers=False))
    return content.decode().strip()


def paragraph(*texts, top=300):
    lines = [line(text, "wrap", top + 24 * index) for index, text in enumerate(texts)]
    return block(*lines[:-1], line(texts[-1], top=lines[-1].box.top))


def test_a_paragraph_runs_over_two_page_breaks():
    head = block(line("Lease", top=30), kind="header")
    pages = [
        page_of(head, paragraph("The tenant shall keep the", "premises in good condi-")),
        page_of(head, paragraph("tion, and shall pay what", "is owed each month to"), number=2),
        page_of(head, paragraph("Ms Ward."), paragraph("Signed.", top=400), number=3),
    ]
    assert exported(*pages) == (
        "The tenant shall keep the premises in good condition, and shall pay what is owed each "
        "month to Ms Ward.\n\nSigned."
    )
    found = json.loads(exported(*pages, kind="json"))["pages"]
    assert found[2]["text"] == "Ms Ward.\n\nSigned."


def test_nothing_is_joined_after_a_full_stop_or_a_missing_page():
    ended, cut = (
        paragraph("One line of text", "and one more too."),
        paragraph("Up to the", "end of a"),
    )
    assert "\n\n" in exported(page_of(ended), page_of(paragraph("iPads are lent."), number=2))
    assert "\n\n" in exported(page_of(cut), page_of(paragraph("later page."), number=5))


def test_heads_and_page_numbers_that_layout_missed_go_too():
    pages = [
        page_of(
            block(line(f"Annual report, page {number + 6}", top=30)),
            paragraph(text),
            block(line(f"- {number} -", top=950)),
            number=number,
        )
        for number, text in enumerate(["First.", "Second."], 1)
    ]
    assert exported(*pages) == "First.\n\nSecond."


def test_headings_amounts_and_tables_in_the_margin_stay():
    pages = [
        page_of(
            block(line(f"Chapter {number}", top=60), kind="heading"),
            table([["Date", "Sum"]]),
            block(line(f"Total {total}", top=940)),
            number=number,
        )
        for number, total in enumerate([40, 75], 1)
    ]
    assert exported(*pages) == document_of(*pages).text
