"""Tables of any subject, as papers, reports, slides and programs show them."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from training.specimens.draft import Draft
from training.specimens.parts.prose import plain
from training.specimens.parts.table_content import ColumnKind, Entry, Merged, TableContent
from training.specimens.parts.tables import table
from training.specimens.typesetting.code import CENTRE, LEFT, Code, call, joined

_UNITS = "(%)", "(n)", "(mm)", "(kg)", "(°C)", "(mg/l)", "(km²)"


class _Column(NamedTuple):
    kind: ColumnKind
    value: Callable[[], str]


def amount(draft: Draft, least_digits: float, most_digits: float, places: int = 2) -> Decimal:
    """A positive number whose order of magnitude is evenly spread."""
    return round(Decimal(10 ** draft.between(least_digits, most_digits)), places)


def captioned_table(draft: Draft, width: float, most_rows: int = 18) -> Code:
    writer = draft.writer
    number = f"{draft.random.randint(1, 9)}{draft.pick('.', ':', '')}"
    title = f"{writer.label('table')} {number} {writer.title(3, 14)}"
    caption = plain(draft, title, draft.body(0.9, bold=draft.chance(0.4)), "caption")
    grid = table(draft, data_table(draft, width, most_rows), width)
    parts = [caption, grid] if draft.chance(0.85) else [grid, caption]
    if draft.chance(0.4):
        note = draft.pick(f"{writer.label('source')}: {writer.company()}", f"* {writer.sentence()}")
        parts.append(plain(draft, note, draft.body(0.8)))
    content = call("align", draft.pick(LEFT, CENTRE), joined(parts))
    return call("block", content, breakable=False, spacing=Code("1.4em"))


def data_table(draft: Draft, width: float, most_rows: int) -> TableContent:
    writer = draft.writer
    room = int(width / draft.house.body.size / 5)
    count = draft.random.randint(1, max(2, min(room - 2, 10)))
    is_wordy = room > 6 and draft.chance(0.15)
    if is_wordy:
        columns = [_text_column(draft) for _ in range(min(count, room // 4 + 1))]
    else:
        habits = [_value_column(draft) for _ in draft.times(1, 4)]
        columns = [habits[place % len(habits)] for place in range(count)]
    longest = draft.pick(1, 2, 3, 6)
    stubs = [_Column("text", lambda: writer.title(1, longest))]
    grouping = draft.pick("none", "none", "none", "rows", "spans" if room > 5 else "rows")
    if grouping == "spans":
        stubs.append(draft.pick(stubs[0], _Column("code", writer.code)))
    content = TableContent([column.kind for column in stubs + columns])
    _add_header(draft, content, len(stubs))
    gaps, blank = draft.pick(0, 0, 0, 0.1, 0.4), draft.pick("", "", "–", "-", "n/a")
    left_in_group = 0
    for _ in draft.times(3, max(3, most_rows // (3 if is_wordy else 1))):
        entries: list[Entry] = [stub.value() for stub in stubs]
        entries += [blank if draft.chance(gaps) else column.value() for column in columns]
        if grouping == "spans" and left_in_group:
            entries[0] = Merged.UP
        elif grouping == "rows" and not left_in_group:
            content.add_group(writer.title(1, 3))
        left_in_group = (left_in_group or draft.random.randint(2, 5)) - 1
        content.add(*entries, indent=grouping == "rows")
    return content


def _add_header(draft: Draft, content: TableContent, stubs: int) -> None:
    """One row of headings, or two with the upper ones over pairs or threes of columns."""
    writer, count = draft.writer, len(content.columns) - stubs
    year, form = writer.day().year, draft.pick("words", "words", "long", "units", "years")

    def title(place: int) -> str:
        if form == "years":
            return str(year - count + place)
        unit = f"{draft.pick(' ', chr(10))}{draft.pick(*_UNITS)}" if form == "units" else ""
        return writer.title(1, 4 if form == "long" else 1) + unit

    corner = [writer.title(1, 2) if draft.chance(0.7) else "" for _ in range(stubs)]
    span = draft.pick(2, 2, 3)
    if count < span or draft.chance(0.65):
        content.add(*corner, *map(title, range(count)), kind="header")
        return
    single = count % span
    upper: list[Entry] = [*corner, *map(title, range(single))]
    for _ in range(count // span):
        upper += [writer.title(1, 2), *[Merged.LEFT] * (span - 1)]
    lower = [title(place) for place in range(span)] * (count // span)
    content.add(*upper, kind="header")
    content.add(*[Merged.UP] * (stubs + single), *lower, kind="header")


def _text_column(draft: Draft) -> _Column:
    writer = draft.writer
    value = draft.pick(writer.sentence, writer.person, writer.company, lambda: writer.title(1, 9))
    return _Column("text", value)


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
