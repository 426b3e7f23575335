"""Till receipts."""

import math
from dataclasses import replace
from decimal import Decimal

from training.specimens.draft import Draft
from training.specimens.kinds.sales import Sale, sale
from training.specimens.parts.figures import barcode, logo, pen_marks
from training.specimens.parts.letterhead import company
from training.specimens.parts.page import Paper, pages
from training.specimens.parts.table_content import TableContent, number_columns
from training.specimens.parts.table_look import table_look
from training.specimens.parts.tables import table
from training.specimens.typesetting.code import (
    AUTO,
    CENTRE,
    FULL,
    LEFT,
    MIDDLE,
    NOTHING,
    RIGHT,
    Code,
    call,
    fr,
    joined,
    percent,
    plus,
    pt,
)
from training.specimens.typesetting.palette import BlockKey, Style

_MILLIMETRE = 72 / 25.4


def receipt(draft: Draft) -> Code:
    draft.has_plain_tables = False
    paper = Paper(
        draft.pick(58, 76, 80, 80) * _MILLIMETRE, None, draft.between(6, 14), draft.between(14, 40)
    )
    # Till printers have narrower letters than most fonts.
    squeeze = draft.between(0.7, 1) if draft.writer.language != "zh" else 1
    size = min(draft.house.body.size, paper.text_width / squeeze / 19)
    style = replace(draft.body(), size=size, capitals=draft.chance(0.5))
    till = _Till(draft, style, paper.text_width / squeeze)
    names = [
        draft.pick(draft.writer.term("groceries"), draft.writer.product())
        for _ in draft.times(1, 9)
    ]
    sold = sale(draft, names, draft.between(1, 2), includes_tax=draft.chance(0.6))
    is_table = len(names) > 3 and draft.chance(0.5)
    sales = [till.item_table(sold)] if is_table else [till.items(sold), till.sums(sold)]
    sections = [till.shop(), till.particulars(), *sales, till.farewell()]
    leading = pt(draft.between(0.05, 0.35) * size)
    spaced = joined(
        [
            call("set block", spacing=leading),
            call("set par", leading=leading),
            joined(sections, till.divider()),
        ]
    )
    roll = call("block", spaced, width=pt(paper.text_width / squeeze))
    squeezed = call("scale", roll, x=percent(squeeze), reflow=True)
    ticks = call("place", plus(RIGHT, MIDDLE), pen_marks(draft), dx=pt(-25))
    return pages(draft, paper, [squeezed, *draft.some([ticks], 0.25)], overprints=0)


class _Till:
    def __init__(self, draft: Draft, style: Style, width: float) -> None:
        self._draft, self._style, self._width = draft, style, width

    def divider(self) -> Code:
        draft = self._draft
        line = call(
            "line", length=FULL, stroke=draft.rule(0.7, dash=draft.pick("dashed", "dotted", None))
        )
        return call("pad", line if draft.chance(0.65) else NOTHING, y=pt(draft.between(1, 5)))

    def shop(self) -> Code:
        draft, shop = self._draft, company(self._draft)
        draft.fields["issuer"] = shop.name
        large = replace(
            self._style, size=self._style.size * draft.pick(1, 1, 1.3, 1.6), bold=draft.chance(0.5)
        )
        details = [*shop.address, *draft.some([shop.contacts[0], shop.numbers[0]], 0.6)]
        parts = [logo(draft, shop.name)] if draft.chance(0.15) else []
        parts += [draft.lines([shop.name], large, "heading"), draft.lines(details, self._style)]
        return call("align", draft.pick(CENTRE, CENTRE, CENTRE, LEFT), joined(parts))

    def particulars(self) -> Code:
        draft, writer = self._draft, self._draft.writer
        day, number = writer.day(), writer.code()
        draft.fields |= {"date": day.isoformat(), "number": number}
        time = f"{draft.random.randint(7, 22):02}:{draft.random.randrange(60):02}"
        rows = [
            [f"{writer.label('receipt_number')} {number}"],
            [draft.pick("", f"{writer.label('date')}: ") + writer.date(day), time],
            *draft.some(
                [[f"{writer.label('cashier')}: {writer.person()}"], [writer.code(), writer.code()]],
                0.5,
            ),
        ]
        draft.random.shuffle(rows)
        title = call(
            "align", CENTRE, draft.lines([writer.label("receipt")], self._style, "heading")
        )
        return joined([*draft.some([title], 0.5), self._rows(rows)])

    def items(self, sold: Sale) -> Code:
        draft, writer = self._draft, self._draft.writer
        form, tax_code, rows = (
            draft.pick("plain", "counted", "two lines") if len(sold.items) < 4 else "two lines",
            draft.pick("", "", " A", " SR"),
            [],
        )
        for item in sold.items:
            value, price = writer.number(item.value) + tax_code, writer.number(item.price)
            if form == "two lines":
                rows += [[f"{writer.code()} {item.name}"], [f"{item.quantity} x", price, value]]
            elif form == "counted":
                rows.append([f"{item.quantity} {item.name}", value])
            else:
                rows += [
                    [item.name, value],
                    *([[f"{item.quantity} @ {price}"]] * (item.quantity > 1)),
                ]
        return self._rows(rows)

    def item_table(self, sold: Sale) -> Code:
        """Several items of one line each, with their total."""
        draft, writer = self._draft, self._draft.writer
        draft.fields["total"] = str(sold.total)
        names = ["description", *draft.some(["quantity"], 0.3), "amount"]
        content = TableContent(["text", *number_columns(len(names) - 1)])
        if draft.chance(0.4):
            content.add(*map(writer.label, names), kind="header")
        for item in sold.items:
            counts = [str(item.quantity)] * (len(names) - 2)
            name = item.name.upper() if self._style.capitals else item.name
            content.add(name, *counts, writer.number(item.value))
        if not sold.includes_tax:
            draft.fields["tax"] = str(sold.tax)
            content.add_total(writer.label("tax"), writer.number(sold.tax))
        content.add_total(writer.label("total"), writer.number(sold.total))
        look = replace(table_look(draft), ruling=draft.pick("none", "header"), is_full_width=True)
        return table(
            draft,
            content,
            self._width,
            replace(look, top_padding=draft.between(0.1, 0.4), leading=0.2),
        )

    def sums(self, sold: Sale) -> Code:
        draft, writer = self._draft, self._draft.writer
        draft.fields |= {"total": str(sold.total), "tax": str(sold.tax)}
        parts = [
            [writer.label("net"), writer.number(sold.net)],
            [f"{writer.label('tax')} {writer.percent(sold.rate)}", writer.number(sold.tax)],
        ]
        note = draft.pick(5, 10, 50)
        given = Decimal(note * math.ceil(sold.total / note))
        payment = draft.pick(
            [
                [writer.label("card"), writer.number(sold.total)],
                [f"************{draft.random.randint(1000, 9999)}"],
            ],
            [
                [writer.label("cash"), writer.number(given)],
                [writer.label("change"), writer.number(given - sold.total)],
            ],
        )
        large = replace(
            self._style, size=self._style.size * draft.pick(1, 1, 1.3), bold=draft.chance(0.6)
        )
        total = self._rows(
            [[writer.label("total"), draft.pick(writer.number, writer.money)(sold.total)]], large
        )
        if sold.includes_tax:
            return joined([total, self._rows(payment), self.divider(), self._rows(parts)])
        return joined([self._rows(parts), total, self._rows(payment)])

    def farewell(self) -> Code:
        draft, writer = self._draft, self._draft.writer
        texts = [writer.label("thanks"), *draft.some([writer.sentence(), writer.title(2, 5)], 0.5)]
        parts = [
            draft.lines(texts, self._style),
            *([barcode(draft, 120)] if draft.chance(0.3) else []),
        ]
        return call("align", CENTRE, joined(parts))

    def _rows(self, rows: list[list[str]], style: Style | None = None) -> Code:
        """Each row's first text stands at the left, and its last at the right."""
        key, style, grids = BlockKey("paragraph"), style or self._style, []
        for row in rows:
            cells = [self._draft.run(key, text, style) for text in row]
            columns = [*[fr(1)] * (len(row) - 1), AUTO]
            sides = [*[LEFT] * max(1, len(row) - 1), RIGHT]
            grids.append(call("grid", *cells, columns=columns, align=sides, column_gutter=pt(6)))
        return joined(grids)
