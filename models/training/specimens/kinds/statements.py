"""Bank statements."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from training.specimens.draft import Draft
from training.specimens.parts.letterhead import (
    address_and_references,
    company,
    letterhead,
    recipient,
)
from training.specimens.parts.page import office_paper, pages
from training.specimens.parts.prose import heading, plain
from training.specimens.parts.running_heads import running_heads
from training.specimens.parts.table_columns import amount
from training.specimens.parts.table_content import ColumnKind, TableContent, number_columns
from training.specimens.parts.table_look import table_look
from training.specimens.parts.tables import table
from training.specimens.text.dates import DateForm
from training.specimens.text.writer import Writer
from training.specimens.truth import Transaction
from training.specimens.typesetting.code import TOP, Code


class _Entry(NamedTuple):
    day: date
    lines: list[str]
    amount: Decimal
    balance: Decimal


def statement(draft: Draft) -> Code:
    writer, paper = draft.writer, office_paper(draft)
    start, opening = writer.day().replace(day=1), amount(draft, 2.5, 5)
    entries = list(_entries(draft, start, opening))
    draft.transactions += [
        Transaction(
            entry.day.isoformat(), " ".join(entry.lines), str(entry.amount), str(entry.balance)
        )
        for entry in entries
    ]
    account = writer.iban() or writer.code()
    period = f"{writer.date(start)} – {writer.date(start.replace(day=28))}"
    particulars = [(writer.label("account"), account), (writer.label("period"), period)]
    look = replace(table_look(draft), lowers_numbers=draft.chance(0.4))
    look = replace(look, vertical_alignment=TOP) if look.lowers_numbers else look
    if draft.chance(0.4):  # nothing but the amounts shows where an entry ends
        gap = draft.between(0.15, 0.6)
        look = replace(
            look,
            ruling="header",
            stripe_fill=None,
            body_fill=None,
            leading=gap,
            top_padding=gap / 2 + draft.pick(0, draft.between(0.1, 0.3)),
            vertical_alignment=TOP,
        )
    parts = [
        letterhead(draft, company(draft)),
        address_and_references(draft, recipient(draft), particulars),
        heading(draft, writer.label("statement")),
        table(draft, _ledger(draft, opening, entries), paper.text_width, look),
        *draft.some([plain(draft, writer.paragraph(1, 3), draft.body(0.8))], 0.5),
    ]
    return pages(draft, paper, parts, *running_heads(draft, draft.some([account], 0.5)))


def _entries(draft: Draft, start: date, balance: Decimal) -> Iterator[_Entry]:
    writer, most_lines = draft.writer, draft.pick(1, 2, 2, 3, 4, 5)
    has_capitals, is_payee_first = draft.chance(0.4), most_lines > 1 and draft.chance(0.6)
    days = sorted(draft.random.randrange(28) for _ in draft.times(4, 40 // most_lines + 6))
    for day in days:
        value = amount(draft, 2, 3.6) if draft.chance(0.25) else -amount(draft, 0.3, 3.1)
        balance += value
        payee = draft.pick(writer.company, writer.person)()
        details = [
            payee,
            f"{draft.pick('', 'REF ')}{writer.code()}",
            writer.title(1, 4),
            writer.code(),
        ]
        lines = [
            writer.term("payments"),
            *details[: draft.random.randint((most_lines - 1) // 2, most_lines - 1)],
        ]
        if is_payee_first:
            lines = [
                *details[: draft.random.randint(1, most_lines - 1)],
                *draft.some(lines[:1], 0.4),
            ]
        if most_lines == 1:
            lines = [draft.pick(details[0], f"{lines[0]} {details[0]}")]
        lines = [line.upper() for line in lines] if has_capitals else lines
        yield _Entry(start + timedelta(day), lines, value, balance)


def _ledger(draft: Draft, opening: Decimal, entries: list[_Entry]) -> TableContent:
    writer = draft.writer
    signs = draft.pick("columns", "columns", "minus", "letters")
    form: DateForm = draft.pick("numeric", "numeric", "yearless")
    has_balance, is_daily = draft.chance(0.8), draft.chance(0.4)
    dates = ["date", *draft.some(["value_date"], 0.25)]
    amounts = [
        *(["debit", "credit"] if signs == "columns" else ["amount"]),
        *["balance"] * has_balance,
    ]
    kinds: list[ColumnKind] = ["code" for _ in dates]
    content = TableContent([*kinds, "text", *number_columns(len(amounts))])
    content.add(*map(writer.label, [*dates, "description", *amounts]), kind="header")

    def add_balance(label: str, value: Decimal) -> None:
        blanks = [""] * (len(amounts) - 1)
        content.add(
            *[""] * len(dates), writer.label(label), *blanks, writer.number(value), kind="total"
        )

    add_balance("opening_balance", opening)
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        # Some banks print only a day's first date and its last balance.
        day = (
            "" if is_daily and before and before.day == entry.day else writer.date(entry.day, form)
        )
        balance = (
            "" if is_daily and after and after.day == entry.day else writer.number(entry.balance)
        )
        values = [*_amount_cells(writer, entry.amount, signs), *[balance] * has_balance]
        content.add(*[day] * len(dates), "\n".join(entry.lines), *values)
    add_balance("closing_balance", entries[-1].balance)
    return content


def _amount_cells(writer: Writer, value: Decimal, signs: str) -> list[str]:
    plain_value = writer.number(abs(value))
    if signs == "columns":
        return [plain_value, ""] if value < 0 else ["", plain_value]
    if signs == "letters":
        return [f"{plain_value} {writer.label('debit_mark' if value < 0 else 'credit_mark')}"]
    return [writer.number(value)]
