"""Made-up statements, from text that is set out with spaces."""

import re
from datetime import date, timedelta
from decimal import Decimal
from textwrap import dedent

import pymupdf
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, Line, Page, Word

_LETTER, _PITCH, _HEIGHT = 10, 24, 18
_HEAD = """\
Ferrow Bank plc                    Sort code 20-45-77   Account 40718265
{period}
Date         Details                 Paid out     Paid in      Balance
"""


def page_from(text, number=1):
    """Two spaces part two lines. A word that ends in ? is doubtful."""
    lines = []
    for row, printed in enumerate(dedent(text).strip("\n").splitlines()):
        for phrase in re.finditer(r"\S+(?: \S+)*", printed):
            words = tuple(
                _word(word[0], phrase.start() + word.start(), row)
                for word in re.finditer(r"\S+", phrase[0])
            )
            quad = Box.union(word.box for word in words).quad
            lines.append(Line(words=words, quad=quad, confidence=1))
    blocks = (Block(kind="paragraph", content=tuple(lines)),) if lines else ()
    return Page(number=number, width=900, height=1400, backend="cpu", blocks=blocks)


def with_doubts(page, **changes):
    """The page with these changes to each of its doubtful words."""
    lines = tuple(
        replace(line, words=tuple(replace(w, **changes) if w.doubtful else w for w in line.words))
        for line in page.lines
    )
    return replace(page, blocks=(replace(page.blocks[0], content=lines),))


def pages_from(*texts):
    return [page_from(text, number) for number, text in enumerate(texts, 1)]


def _word(text, column, row):
    is_doubtful, text = text.endswith("?") and len(text) > 1, text.removesuffix("?") or "?"
    left, top = 20 + _LETTER * column, 20 + _PITCH * row
    quad = Box(left, top, left + _LETTER * len(text), top + _HEIGHT).quad
    return Word(text=text, quad=quad, confidence=0.5 if is_doubtful else 1, doubtful=is_doubtful)


def sheets(amounts, per_page=3, opening="1500.00", carries=True, numbers=False):
    """The pages' texts, and each entry's date and amount."""
    balance, texts, entries = Decimal(opening), [], []
    parts = [amounts[n : n + per_page] for n in range(0, len(amounts), per_page)]

    def row(day, details, out="", paid_in=""):
        return f"{day:<13}{details:<22}{out:>10}{paid_in:>12}{balance:>13,.2f}\n"

    for number, part in enumerate(parts, 1):
        text = _HEAD.format(period="1 March 2026 to 31 March 2026")
        if number == 1 or carries:
            text += row("", "Opening balance" if number == 1 else "Brought forward")
        for amount in map(Decimal, part):
            day, size = date(2026, 3, 1) + timedelta(len(entries) % 31), f"{abs(amount):,.2f}"
            balance += amount
            sides = (size, "") if amount < 0 else ("", size)
            text += row(f"{day:%d %b %y}", f"Harbour Supplies {len(entries) + 1}", *sides)
            entries.append((day.isoformat(), f"{amount:.2f}"))
        if number == len(parts) or carries:
            text += row("", "Closing balance" if number == len(parts) else "Carried forward")
        texts.append(text + f"\n\nPage {number} of {len(parts)}" * numbers)
    return texts, entries


def pdf_of(texts):
    document = pymupdf.open()
    for text in texts:
        page = document.new_page(-1, 520, 300)
        for row, printed in enumerate(text.splitlines()):
            for phrase in re.finditer(r"\S+(?: \S+)*", printed):
                place = 30 + 6 * phrase.start(), 40 + 18 * row
                page.insert_text(place, phrase[0], fontname="cour", fontsize=10)
    return document


def entries_of(statement):
    return [(entry.text("date"), entry.text("amount")) for entry in statement.entries]
