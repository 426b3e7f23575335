"""Tables of any subject, as papers, reports, slides and programs show them."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from training.specimens.draft import Draft
from training.specimens.parts.prose import plain
from training.specimens.parts.table_content import ColumnKind, Entry, Merged, TableContent
from training.specimens.parts.tables import table
from training.specimens.typesetting.code import CENTRE, LEFT, Code, call, joined, pt

_UNITS = "(%)", "(n)", "(mm)", "(kg)", "(°C)", "(mg/l)", "(km²)"


class _Column(NamedTuple):
    kind: ColumnKind
    value: Callable[[], str]


def amount(draft: Draft, least_digits: float, most_digits: float, places: int = 2) -> Decimal:
    """A positive number whose order of magnitude is evenly spread."""
    return round(Decimal(10 ** draft.between(least_digits, most_digits)), places)


def captioned_table(draft: Draft, width: float, most_rows: int = 18) -> Code:
    """A table that may be narrower than its room, mostly with a caption, often with a note."""
    writer, narrowed = draft.writer, width * (draft.pick(1, 1, 0.8, 0.65) if width > 350 else 1)
    number = f"{draft.random.randint(1, 9)}{draft.pick('.', ':', '')}"
    title = f"{writer.label('table')} {number} {writer.title(3, 14)}"
    caption = plain(draft, title, draft.body(0.9, bold=draft.chance(0.4)), "caption")
    grid = call(
        "block", table(draft, data_table(draft, narrowed, most_rows), narrowed), width=pt(narrowed)
    )
    parts = draft.pick([caption, grid], [caption, grid], [caption, grid], [grid, caption], [grid])
    if draft.chance(0.4):
        note = draft.pick(f"{writer.label('source')}: {writer.company()}", f"* {writer.sentence()}")
        parts.append(plain(draft, note, draft.body(0.8)))
    close = call("set block", spacing=pt(draft.between(2, 10)))
    content = call("align", draft.pick(LEFT, CENTRE), joined([close, *parts]))
    return call("block", content, breakable=False, spacing=Code("1.4em"))


def data_table(draft: Draft, width: float, most_rows: int) -> TableContent:
    """Mostly labels and values; or a list of short texts; or cells that hold whole sentences."""
    writer = draft.writer
    room = int(width / draft.house.body.size / 5)
    count = draft.random.randint(1, max(2, min(room - 2, 12)))
    sort = draft.pick(
        "values", "values", "values", "values", "list", "sentences" if room > 6 else "list"
    )
    if sort == "values":
        habits = [_value_column(draft) for _ in draft.times(1, 4)]
        columns = [habits[place % len(habits)] for place in range(count)]
    elif sort == "list":
        columns = [_short_text_column(draft) for _ in range(min(draft.pick(1, 1, 2), room // 4))]
    else:
        columns = [_long_text_column(draft) for _ in range(min(count, room // 4 + 1))]
        most_rows //= 4
    longest = draft.pick(1, 2, 3, 6, 9)
    stubs = [_Column("text", lambda: writer.title(1, longest))]
    grouping = draft.pick("none", "none", "none", "rows", "spans" if room > 5 else "rows")
    if grouping == "spans":
        stubs.append(draft.pick(stubs[0], _Column("code", writer.code)))
    columns = columns or [_value_column(draft)]
    content = TableContent([column.kind for column in stubs + columns])
    if len(columns) > 2 or draft.chance(0.7):
        _add_header(draft, content, len(stubs))
    gaps, blank = draft.pick(0, 0, 0, 0.1, 0.4), draft.pick("", "", "–", "-", "n/a")
    gaps *= len(columns) > 1
    left_in_group, indent = 0, grouping == "rows" and draft.chance(0.7)
    for _ in draft.times(draft.pick(2, 3, 4), max(4, most_rows)):
        entries: list[Entry] = [stub.value() for stub in stubs]
        entries += [blank if draft.chance(gaps) else column.value() for column in columns]
        if grouping == "spans" and left_in_group:
            entries[0] = Merged.UP
        elif grouping == "rows" and not left_in_group:
            content.add_group(writer.title(1, 5))
        left_in_group = (left_in_group or draft.random.randint(2, 5)) - 1
        content.add(*entries, indent=indent)
    return content


def _add_header(draft: Draft, content: TableContent, stubs: int) -> None:
    """Up to three rows of headings, the upper ones over several columns each."""
    writer, count = draft.writer, len(content.columns) - stubs
    year, form = writer.day().year, draft.pick("words", "words", "long", "units", "years")

    def title(place: int) -> str:
        if form == "years":
            return str(year - count + place)
        unit = f"{draft.pick(' ', chr(10))}{draft.pick(*_UNITS)}" if form == "units" else ""
        return writer.title(1, 6 if form == "long" else 1) + unit

    spans = draft.pick([], [], [], [], [2], [2], [3], [count], [count, 2], [4, 2])
    spans = spans if spans and 1 < spans[-1] <= spans[0] <= count else []
    single = count % spans[0] if spans else count
    if len(spans) > 1 and spans[0] % spans[1]:
        spans = spans[:1]
    first: list[Entry] = [writer.title(1, 2) if draft.chance(0.7) else "" for _ in range(stubs)]
    first += map(title, range(single))
    for span in spans:
        upper: list[Entry] = []
        for _ in range((count - single) // span):
            upper += [writer.title(1, span), *[Merged.LEFT] * (span - 1)]
        content.add(*first, *upper, kind="header")
        first = [Merged.UP] * len(first)
    lowest = (
        [title(place) for place in range(spans[-1])] * ((count - single) // spans[-1])
        if spans
        else []
    )
    content.add(*first, *lowest, kind="header")


def _short_text_column(draft: Draft) -> _Column:
    writer = draft.writer
    return _Column("text", draft.pick(writer.person, writer.company, writer.city, writer.title))


def _long_text_column(draft: Draft) -> _Column:
    writer = draft.writer

    def points() -> str:
        return "\n".join(f"• {writer.title(2, 8)}" for _ in draft.times(1, 3))

    def lines() -> str:
        return "\n".join(writer.title(2, 5) for _ in draft.times(1, 3))

    return _Column(
        "text", draft.pick(lambda: writer.paragraph(1, 2), writer.sentence, points, lines)
    )


def _value_column(draft: Draft) -> _Column:
    writer, random = draft.writer, draft.random
    digits, places = draft.pick(1, 2, 2, 3, 4, 6), draft.pick(0, 0, 1, 2, 2, 3)

    def number() -> str:
        return writer.number(amount(draft, digits - 1.5, digits, places), places)

    def small() -> str:
        return writer.number(amount(draft, 0, 2, 1), 1)

    numbers: list[Callable[[], str]] = [
        *[number] * 6,
        lambda: writer.number(draft.pick(1, -1) * amount(draft, -1, 2, 2)),
        lambda: writer.percent(amount(draft, 0, 2, 1), 1),
        lambda: writer.money(amount(draft, 1, digits + 1)),
        lambda: f"{random.randint(1, 300)} ({small()})",
        lambda: f"{small()} ± {small()}",
        lambda: f"{random.randint(1, 40)}–{random.randint(41, 99)}",
        lambda: (
            draft.pick("<", "", "")
            + writer.number(amount(draft, -3, -0.1, 3), 3)
            + draft.pick("", "*")
        ),
        lambda: str(random.randint(0, 9)),
        lambda: f"{amount(draft, -4, 4, 6):.2E}",
        lambda: f"{small()} ({small()}–{small()})",
        lambda: f"{draft.pick('>', '<', '≥')} {random.randint(1, 99)}",
    ]
    codes: list[Callable[[], str]] = [
        writer.code,
        lambda: writer.date(writer.day()),
        lambda: writer.label(draft.pick("yes", "no")),
        lambda: draft.pick("✓", "✓", "✗"),
        lambda: writer.title(1, 1),
    ]
    return (
        _Column("number", draft.pick(*numbers))
        if draft.chance(0.8)
        else _Column("code", draft.pick(*codes))
    )
