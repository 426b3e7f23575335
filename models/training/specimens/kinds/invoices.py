"""Invoices and credit notes."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from training.specimens.draft import Draft
from training.specimens.kinds.sales import Item, Sale, sale
from training.specimens.parts.figures import barcode
from training.specimens.parts.letterhead import (
    Pairs,
    address_and_references,
    company,
    company_footer,
    letterhead,
    pairs,
    recipient,
)
from training.specimens.parts.page import office_paper, pages
from training.specimens.parts.prose import heading, plain, side_by_side
from training.specimens.parts.table_content import ColumnKind, TableContent
from training.specimens.parts.table_look import table_look
from training.specimens.parts.tables import table
from training.specimens.text.dates import DateForm
from training.specimens.typesetting.code import Code, call, joined


def credit_note(draft: Draft) -> Code:
    return invoice(draft, "credit_note")


def invoice(draft: Draft, kind: str = "invoice") -> Code:
    writer, paper, sender = draft.writer, office_paper(draft), company(draft)
    count = draft.pick(1, 1, 2, 2, 3, 4, 5, 6, 8, 12, draft.random.randint(12, 40))
    sold = sale(draft, [writer.product() for _ in range(count)], draft.between(1.5, 3.5))
    sign = -1 if kind == "credit_note" else 1
    sums = {"net": sold.net, "tax": sold.tax, "total": sold.total}
    draft.fields |= {name: str(sign * value) for name, value in sums.items()}
    draft.fields["issuer"] = sender.name

    title = heading(draft, writer.label(kind), draft.between(1, 1.6))
    is_title_first = draft.chance(0.4)
    parts = [letterhead(draft, sender, title if is_title_first else None)]
    parts += _parties(draft, _particulars(draft, kind), paper.text_width)
    parts += [] if is_title_first else [title]
    parts += [plain(draft, writer.sentence())] if draft.chance(0.3) else []
    # Many credit notes print their amounts without a sign.
    parts.append(_items(draft, sold, draft.pick(1, sign), paper.text_width))
    closing = [writer.paragraph(1, 2), writer.label("thanks"), sender.numbers[-1]]
    parts += [draft.space(0.5, 3), *(plain(draft, text) for text in draft.some(closing, 0.5))]
    parts += [barcode(draft, 120)] if draft.chance(0.12) else []
    return pages(draft, paper, parts, footer=company_footer(draft, sender), overprints=0.12)


def _particulars(draft: Draft, kind: str) -> Pairs:
    """Its number and date, among other numbers and dates."""
    writer = draft.writer
    number, day = writer.code(), writer.day()
    form: DateForm = draft.pick("numeric", "numeric", "long")
    due, delivered = (
        day + timedelta(draft.pick(7, 14, 30)),
        day - timedelta(draft.random.randint(1, 9)),
    )
    others = {
        "due_date": writer.date(due, form),
        "delivery_date": writer.date(delivered, form),
        "order_number": writer.code(),
        "customer_number": writer.code(),
        "contact": writer.person(),
    }
    shown = {
        f"{kind}_number": number,
        "issue_date" if kind == "invoice" else "date": writer.date(day, form),
        **{name: others[name] for name in draft.some(others, 0.4)},
    }
    draft.fields |= {"number": number, "date": day.isoformat()}
    draft.fields |= {"due_date": due.isoformat()} if "due_date" in shown else {}
    labelled = [(writer.label(name), value) for name, value in shown.items()]
    return draft.random.sample(labelled, len(labelled)) if draft.chance(0.3) else labelled


def _parties(draft: Draft, particulars: Pairs, width: float) -> list[Code]:
    """The buyer, and the particulars beside them or in a table of one row."""
    writer = draft.writer
    buyer = recipient(draft, writer.label("buyer") if draft.chance(0.6) else None)
    if draft.chance(0.75):
        return [address_and_references(draft, buyer, particulars)]
    addresses = side_by_side(draft, [buyer, recipient(draft, writer.label("ship_to"))])
    content = TableContent(["code"] * len(particulars))
    content.add(*(label for label, _ in particulars), kind="header")
    content.add(*(value for _, value in particulars))
    look = replace(table_look(draft), ruling=draft.pick("grid", "columns"), has_leaders=False)
    return [addresses, draft.space(1, 2), table(draft, content, width, look), draft.space(0.5, 2)]


def _items(draft: Draft, sold: Sale, sign: int, width: float) -> Code:
    """The items, and their sums as the table's last rows or apart below it."""
    writer, has_details = draft.writer, draft.chance(0.5)
    most_details = draft.pick(1, 1, 2, 4)
    print_amount = draft.pick(writer.number, writer.number, writer.money)

    def signed(value: Decimal) -> str:
        return print_amount(sign * value)

    def detail() -> str:
        return draft.pick(writer.title(2, 14), f"{writer.title(1, 1)}: {writer.code()}")

    def description(item: Item) -> str:
        return (
            "\n".join([item.name, *(detail() for _ in draft.times(1, most_details))])
            if has_details and draft.chance(0.7)
            else item.name
        )

    offered: dict[str, tuple[float, ColumnKind, Callable[[Item], str]]] = {
        "position": (0.5, "code", lambda item: str(sold.items.index(item) + 1)),
        "code": (0.35, "code", lambda _: writer.code()),
        "description": (1, "text", description),
        "quantity": (0.9, "number", lambda item: str(item.quantity)),
        "unit": (0.25, "code", lambda _: writer.term("units")),
        "unit_price": (0.9, "number", lambda item: print_amount(item.price)),
        "tax": (0.25, "number", lambda _: writer.percent(sold.rate)),
        "amount": (1, "number", lambda item: signed(item.value)),
    }
    columns = [name for name, (share, _, _) in offered.items() if draft.chance(share)]
    content = TableContent([offered[name][1] for name in columns])
    content.add(*map(writer.label, columns), kind="header")
    for item in sold.items:
        content.add(*(offered[name][2](item) for name in columns))
    sums = [
        (writer.label("net"), signed(sold.net)),
        (f"{writer.label('tax')} {writer.percent(sold.rate)}", signed(sold.tax)),
        (writer.label("grand_total"), writer.money(sign * sold.total)),
    ]
    if draft.chance(0.12):
        deposit = round(sold.total * draft.pick(1, 2, 5) / 10, 0)
        sums.append((writer.label("paid"), signed(-deposit)))
        sums.append((writer.label("amount_due"), writer.money(sign * (sold.total - deposit))))
    look = replace(table_look(draft), is_full_width=True)
    if draft.chance(0.1):
        apart = call("block", pairs(draft, sums), breakable=False)
        draft.has_plain_tables = False
        return joined([table(draft, content, width, look), draft.space(1, 3), apart])
    if len(columns) > 2 and draft.chance(0.55):
        for label, value in sums:
            content.add(*[""] * (len(columns) - 2), label, value, kind="total")
        gap = draft.pick(draft.between(0, 2), draft.between(0, 5))
        return table(draft, content, width, replace(look, has_bare_totals=True, group_gap=gap))
    for label, value in sums:
        content.add_total(label, value)
    return table(draft, content, width, look)
