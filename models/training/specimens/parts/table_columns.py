"""What the columns of a table of any subject hold."""

from collections.abc import Callable
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from training.specimens.draft import Draft
from training.specimens.parts.table_content import ColumnKind

DrawValue = Callable[[], str]


class Column(NamedTuple):
    kind: ColumnKind
    value: DrawValue


def draw_decimal(draft: Draft, least_digits: float, most_digits: float, places: int = 2) -> Decimal:
    """Draw a positive number whose order of magnitude is evenly spread."""
    return round(Decimal(10 ** draft.between(least_digits, most_digits)), places)


def label_column(draft: Draft) -> Column:
    """A column that says what the rows are about."""
    writer, longest = draft.writer, draft.pick(1, 2, 3, 4, 6, 9, 14)
    numbers, pattern = count(1), draft.pick("{}. {}", "{}) {}", "({}) {}")
    labels: list[DrawValue] = [
        *[lambda: writer.title(1, longest)] * 6,
        lambda: writer.title(1, longest) + draft.pick("", " (%)", ", n (%)", " (kg)", "*"),
        lambda: pattern.format(next(numbers), writer.title(1, longest)),
        lambda: draft.pick(writer.title(1, 3), f"{draft.random.randint(1, 60)}–69", "<5", "≥70"),
        lambda: writer.title(1, longest).upper(),
        lambda: writer.words(1, longest),
        writer.person,
        *[phrase_column(draft).value] * 2,
    ]
    return Column("text", draft.pick(*labels))


def serial_column(draft: Draft) -> Column:
    numbers = count(draft.pick(1, 1, 1, draft.random.randint(2, 90), draft.writer.day().year - 9))
    pattern = draft.pick("{}", "{}", "{}", "{}", "{}.", "T{}", f"{draft.writer.title(1, 1)} {{}}")
    return Column("code", lambda: pattern.format(next(numbers)))


def short_text_column(draft: Draft) -> Column:
    writer = draft.writer
    few = [writer.title(1, 3) for _ in draft.times(1, 4)]
    values: list[DrawValue] = [
        writer.person,
        writer.company,
        writer.city,
        writer.title,
        writer.product,
        lambda: draft.pick(*few),
        lambda: writer.words(1, 3),
        lambda: f"{writer.person()} ({writer.day().year})",
        lambda: writer.email(writer.company()),
        lambda: draft.pick(writer.code(), writer.title(), writer.city(), writer.money(25)),
    ]
    return Column("text", draft.pick(*values))


def phrase_column(draft: Draft) -> Column:
    """A column whose texts begin or end alike, so that their spaces line up like a gutter."""
    writer, number = draft.writer, _number_column(draft).value
    stem, usual, ending = writer.title(1, 3), writer.title(2, 3), writer.words(1, 3)
    tail: DrawValue = draft.pick(writer.code, number, lambda: writer.title(1, 3))
    joint, exceptions = draft.pick(" ", " ", ": ", ": ", " - ", ". "), draft.pick(0, 0.05, 0.3)
    values: list[DrawValue] = [
        *[lambda: stem + joint + tail()] * 3,
        *[lambda: tail() if draft.chance(exceptions) else usual] * 2,
        lambda: f"{number()} {ending}",
        lambda: number() + f" ({number()} {ending})" * (not draft.chance(exceptions)),
        lambda: f"{writer.day().year}{joint}{writer.title(1, 1)}",
        lambda: f"{writer.title(1, 2)} ({number()})",
    ]
    return Column("text", draft.pick(*values))


def two_line_column(draft: Draft) -> Column:
    writer, longest = draft.writer, draft.pick(1, 2, 3)
    first: DrawValue = draft.pick(short_text_column(draft).value, lambda: writer.title(1, longest))
    return Column("text", lambda: f"{first()}\n{writer.title(1, longest)}")


def long_text_column(draft: Draft) -> Column:
    writer, bullet = draft.writer, draft.pick("•", "•", "–", "-")
    values: list[DrawValue] = [
        lambda: writer.paragraph(1, 2),
        lambda: writer.paragraph(1, 6),
        writer.sentence,
        lambda: writer.title(3, 14),
        lambda: draft.pick(writer.title, writer.sentence)(),
        lambda: "\n".join(f"{bullet} {writer.title(2, 8)}" for _ in draft.times(1, 3)),
        lambda: "\n".join(f"• {writer.title(2, 12)}" for _ in draft.times(1, 4)),
        lambda: "\n".join(writer.title(2, 5) for _ in draft.times(1, 3)),
        lambda: ", ".join(writer.code() for _ in draft.times(1, 6)),
    ]
    return Column("text", draft.pick(*values))


def value_column(draft: Draft) -> Column:
    makers = *[_number_column] * 13, *[_compound_column] * 3, *[code_column] * 4, phrase_column
    return draft.pick(*makers)(draft)


def code_column(draft: Draft) -> Column:
    writer, signs = draft.writer, draft.pick("✓✓✗", "x", "X", "+–", "YN", "ABCD")
    values: list[DrawValue] = [
        writer.code,
        writer.phone,
        lambda: writer.date(writer.day()),
        lambda: writer.date(writer.day(), "long"),
        lambda: writer.label(draft.pick("yes", "no")),
        lambda: draft.pick(*signs),
        lambda: writer.title(1, 1),
        lambda: writer.term("units"),
        lambda: f"{draft.random.randrange(24)}:{draft.random.randrange(60):02}",
    ]
    return Column("code", draft.pick(*values))


def _compound_column(draft: Draft) -> Column:
    """A column of values in several parts, such as a mean and its error. Some may wrap."""
    writer, places, wrapping = draft.writer, draft.pick(0, 1, 2, 3), draft.pick(0, 0, 0, 0.1, 0.5)
    least = draft.pick(-1, 0, 1, 2, 4)
    most, symbol = least + draft.pick(1, 1, 2, 3), draft.pick("p", "P", "n", "r", "F1,121", "t")
    pattern = draft.pick(
        *["{} ± {}", "{} ({})"] * 4, "{} ({}%)", "{} ({}–{})", "{} ({}; {}%)", "{} [{}, {}]",
        "{} / {}", "{} x {}", "{} - {}", "{} to {}", f"{symbol} = {{}}", f"{symbol} < {{}}",
        "min. {}", f"{writer.currency} {{}}", f"{{}} {writer.term('units')}", "{} %",
    )  # fmt: skip

    def value() -> str:
        numbers = (writer.number(draw_decimal(draft, least, most, places), places) for _ in "abc")
        return pattern.format(*numbers).replace(" ", "\n", draft.chance(wrapping))

    return Column("number", value)


def _number_column(draft: Draft) -> Column:
    writer, random = draft.writer, draft.random
    digits, places = draft.pick(1, 2, 2, 3, 4, 6, 9), draft.pick(0, 0, 1, 2, 2, 3)
    unit, sign = writer.term("units"), draft.pick("$", "$", "£", "€")

    def number() -> str:
        return writer.number(draw_decimal(draft, digits - 1.5, digits, places), places)

    def small() -> str:
        return writer.number(draw_decimal(draft, 0, 2, 1), 1)

    values: list[DrawValue] = [
        *[number] * 8,
        lambda: writer.number(draft.pick(1, -1) * draw_decimal(draft, -1, 2, 2)),
        lambda: writer.percent(draw_decimal(draft, 0, 2, 1), 1),
        lambda: writer.money(draft.pick(1, 1, 1, -1) * draw_decimal(draft, 1, digits + 1)),
        lambda: draft.pick("", "", f"{sign} ") + draft.pick("{}", "{}", "({})").format(number()),
        lambda: f"{random.randint(1, 300)} ({small()}{draft.pick('', '', '%')})",
        lambda: f"{small()} ± {small()}",
        lambda: f"{random.randint(1, 40)}{draft.pick('–', ' - ', ' to ')}{random.randint(41, 99)}",
        lambda: draft.pick("<", "", "") + writer.number(draw_decimal(draft, -3, -0.1, 3), 3),
        lambda: f".{random.randrange(1000):03}{draft.pick('', '', '*', '**', ' a', ' bc')}",
        lambda: str(random.randint(0, 9)),
        lambda: f"{draw_decimal(draft, -4, 4, 6):.2E}",
        lambda: f"{small()} ({small()}{draft.pick('–', ', ')}{small()})",
        lambda: f"{draft.pick('>', '<', '≥')} {random.randint(1, 99)}",
        lambda: f"{number()} {unit}",
        lambda: f"{writer.currency} {number()}",
        lambda: draft.pick("", f"{sign} ") + draft.pick(*[number()] * 5, "–"),
        lambda: draft.pick("", "", "-") + number(),
        lambda: number() + draft.pick(*[""] * 4, " (a)", " (1)", " *"),
        lambda: draft.pick(number(), small(), f"{small()} ± {small()}", f"{small()} ({small()})"),
    ]
    return Column("number", draft.pick(*values))
