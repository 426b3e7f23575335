"""Tables of any subject, as papers, reports, slides and programs show them."""

from dataclasses import replace
from random import Random

from training.specimens.draft import Draft
from training.specimens.house_style import tint
from training.specimens.parts import table_columns as columns_of
from training.specimens.parts.prose import heading, plain
from training.specimens.parts.table_columns import Column
from training.specimens.parts.table_content import CellContent, Merged, TableContent
from training.specimens.parts.table_look import draw_table_look
from training.specimens.parts.tables import table
from training.specimens.typesetting.code import CENTRE, LEFT, RIGHT, Code, call, join, pt
from training.specimens.typesetting.palette import BLACK

_UNITS = "(%)", "(n)", "(mm)", "(kg)", "(°C)", "(mg/l)", "(km²)", "(n = 48)", "(95% CI)", "%"
_STATISTICS = "n", "%", "N", "SD", "M", "p", "df", "Min", "Max", "No.", "SE", "t", "95% CI"
_SPANS: list[list[int]] = [[], [], [], [], [], [2], [2], [3], [0], [0], [0, 2], [4, 2], [6, 3]]
"""The columns under each heading of the upper rows; 0 stands for all."""


def captioned_table(draft: Draft, width: float, most_rows: int = 18) -> Code:
    """A table that may be narrower than its room, mostly with a caption, often with notes."""
    writer, narrowed = draft.writer, width * (draft.pick(1, 1, 0.8, 0.6) if width > 350 else 1)
    content = table(draft, data_table(draft, narrowed, most_rows), narrowed)
    grid = call("block", content, width=pt(narrowed))
    title = draft.pick(caption(draft, "table"), caption(draft, "table"), _lead_in(draft))
    parts = draft.pick(*[[title, grid]] * 4, [grid, caption(draft, "table")], [grid])
    notes = [
        f"{writer.label('source')}: {writer.company()}",
        f"{writer.label('note')}: {writer.paragraph(1, 3)}",
        f"{draft.pick('*', 'a', '1', '(1)', '†')} {writer.sentence()}",
        draft.pick(
            f"* p < 0.05; ** p < 0.01; SD = {writer.words(1, 3)}",
            f"n = {draft.random.randint(9, 999)}, F = {draft.between(1, 99):.1f}, p < 0.001",
        ),
    ]
    style = draft.body(draft.between(0.75, 1))
    parts += [plain(draft, note, style) for note in draft.some(notes, draft.pick(0, 0.15, 0.4))]
    if len(parts) > 1 and draft.chance(0.06):  # the caption and the notes share the table's frame
        rows = [part if part is grid else call("pad", part, rest=pt(3)) for part in parts]
        parts = [call("block", call("stack", *rows), width=pt(narrowed), stroke=draft.rule(0.5))]
    close = call("set block", spacing=pt(draft.between(1, 10)))
    gap = call("set par", spacing=pt(draft.between(1, 5)))
    content = call("align", draft.pick(LEFT, LEFT, CENTRE), join([close, gap, *parts]))
    return call("block", content, breakable=False, spacing=Code(f"{draft.between(0.5, 2):.1f}em"))


def twin_tables(draft: Draft, width: float) -> Code:
    """Two tables on the same columns, with nothing between them but the second one's headings."""
    stub, value = columns_of.label_column(draft), columns_of.value_column(draft)
    columns = [value] * draft.random.randint(1, 5)
    look, seed, tables = (
        replace(draw_table_look(draft), is_full_width=True),
        draft.random.random(),
        [],
    )
    for _ in range(2):
        content = TableContent([column.kind for column in (stub, *columns)])
        content.add(*(draft.writer.title(1, 1) for _ in content.columns), kind="header")
        _add_body(draft, content, [stub], columns, draft.random.randint(2, 7))
        tables.append(table(replace(draft, random=Random(seed)), content, width, look))
    return call("stack", *tables, spacing=pt(draft.house.body.size * draft.between(0.7, 2)))


def sectioned_grid(draft: Draft, width: float) -> Code:
    """One ruled grid in several sections, which may each have a title, a remark and headings."""
    stub, writer = columns_of.label_column(draft), draft.writer
    columns = [columns_of.value_column(draft) for _ in draft.times(1, draft.pick(1, 3))]
    content = TableContent([column.kind for column in (stub, *columns)])
    for section in range(draft.random.randint(2, 4)):
        if draft.chance(0.9 if section else 0.5):
            content.add_group(writer.title(1, 6))
        if draft.chance(0.15):
            content.add(writer.paragraph(1, 2), *[Merged.LEFT] * len(columns))
        if draft.chance(0.5):
            content.add(*(writer.title(1, 2) for _ in content.columns))
        for _ in draft.times(1, 7):
            content.add(stub.value(), *(column.value() for column in columns))
    return table(draft, content, width, replace(draw_table_look(draft), ruling="grid"))


def two_line_records(draft: Draft, width: float) -> Code:
    """A table whose cells all have two lines, so only rules or stripes show the rows."""
    columns = [columns_of.two_line_column(draft) for _ in draft.times(2, 3)]
    content, look = TableContent([column.kind for column in columns]), draw_table_look(draft)
    _add_header(draft, content, len(columns))
    for _ in draft.times(3, 9):
        content.add(*(column.value() for column in columns))
    stripes = tint(BLACK, 0.93) if draft.chance(0.4) else None
    look = replace(
        look,
        ruling="header" if stripes else "rows",
        stripe_fill=stripes,
        body_fill=None,
        is_full_width=True,
        leading=draft.between(0.2, 0.6),
        top_padding=draft.between(0.2, 0.45),
    )
    return table(draft, content, width, look)


def tabbed_list(draft: Draft, width: float) -> Code:
    """Records of one line each, as a typist lines them up with tabs."""
    makers = *[columns_of.short_text_column] * 2, columns_of.code_column, columns_of.value_column
    count = draft.random.randint(2, max(2, min(6, int(width / draft.house.body.size / 9))))
    columns = [draft.pick(*makers[: 3 if n == 0 else 4])(draft) for n in range(count)]
    content = TableContent(["code"] * count)
    if draft.chance(0.5):
        _add_header(draft, content, count)
    _add_body(
        draft,
        content,
        columns[:1],
        columns[1:],
        len(draft.times(6 if count == 2 else 2, draft.pick(8, 36))),
    )
    look = replace(
        draw_table_look(draft),
        ruling="none", has_frame=False, divides_at=(), header_fill=None, has_dark_header=False,
        stripe_fill=None, group_fill=None, body_fill=None, header_alignment=None,
        code_alignment=LEFT,
        top_padding=(draft.house.pitch - 1) / 2, side_padding=draft.between(0.5, 2), scale=1,
    )  # fmt: skip
    return table(draft, content, width, look)


def caption(draft: Draft, subject: str) -> Code:
    """A caption whose number stands before its text, or on a line of its own."""
    writer, style = draft.writer, draft.body(draft.between(0.8, 1.05), bold=draft.chance(0.3))
    number = f"{draft.random.randint(1, 9)}{draft.pick('.', ':', '', '.2', '-1', ' –')}"
    label, text = f"{writer.label(subject)} {number}", writer.title(2, 14)
    label = label.upper() if draft.chance(0.15) else label
    text += f". {writer.paragraph(1, 3)}" if draft.chance(0.25) else ""
    texts = [label, text] if draft.chance(0.15) else [f"{label} {text}"]
    return join(plain(draft, text, style, "caption") for text in texts)


def data_table(draft: Draft, width: float, most_rows: int) -> TableContent:
    """Labels and values, records of mixed columns, or cells that hold whole sentences."""
    room = int(width / draft.house.body.size / 5)
    stubs, columns, is_wordy = _draw_columns(draft, room)
    content = TableContent([column.kind for column in stubs + columns])
    if draft.chance(0.06):
        content.add(draft.writer.title(2, 8), *[Merged.LEFT] * (len(content.columns) - 1))
        content.rows[0] = content.rows[0]._replace(kind="header")
    if draft.chance(0.87 if len(columns) > 1 else 0.55):
        _add_header(draft, content, len(stubs))
    most = max(3, most_rows // (4 if is_wordy else 1))
    _add_body(draft, content, stubs, columns, len(draft.times(draft.pick(1, 2, 3, 3), most)))
    return content


def _lead_in(draft: Draft) -> Code:
    """What stands over a table that has no number."""
    writer = draft.writer
    if draft.chance(0.5):
        return plain(draft, writer.sentence()[:-1] + ":")
    unit = call("align", RIGHT, plain(draft, f"({writer.words(1, 3)})", draft.body(0.9)))
    return join([heading(draft, writer.title(1, 6)), *draft.some([unit], 0.2)])


def _draw_columns(draft: Draft, room: int) -> tuple[list[Column], list[Column], bool]:
    """Draw the columns that name the rows and the others, and say if some hold sentences."""
    count = draft.random.randint(1, max(2, min(room - 1, draft.pick(3, 6, 9, 14))))
    stubs = [draft.pick(*[columns_of.label_column] * 4, columns_of.serial_column)(draft)]
    if room > 5 and draft.chance(0.25):
        stubs.insert(0, draft.pick(*_FIRST_COLUMNS)(draft))
    sort = draft.pick("values", "values", "values", "values", "records", "records", "sentences")
    if sort == "values":
        habits = [columns_of.value_column(draft) for _ in draft.times(1, 4)]
        return stubs, [habits[place % len(habits)] for place in range(count)], False
    if draft.chance(0.1):
        return (
            [columns_of.long_text_column(draft)],
            [columns_of.value_column(draft) for _ in draft.times(1, 2)],
            True,
        )
    makers = [columns_of.short_text_column, columns_of.code_column, columns_of.value_column] * 2
    makers.append(columns_of.phrase_column)
    columns = [draft.pick(*makers)(draft) for _ in range(min(count, room // 2 + 1))]
    if sort == "sentences":
        columns = columns[: len(draft.times(0, room // 4))]
        for _ in draft.times(1, max(1, room // 4)):
            columns.insert(
                draft.random.randint(0, len(columns)), columns_of.long_text_column(draft)
            )
    return stubs, columns, sort == "sentences"


_FIRST_COLUMNS = *[columns_of.label_column] * 2, columns_of.serial_column, columns_of.code_column


def _add_body(
    draft: Draft, content: TableContent, stubs: list[Column], columns: list[Column], rows: int
) -> None:
    writer = draft.writer
    grouping = draft.pick("none", "none", "none", "rows", *["spans"] * 3 * (len(stubs) > 1))
    # Besides the first column, another may hold one value for a whole group.
    shared = [0, *draft.some([len(stubs) + draft.random.randrange(len(columns))], 0.2)]
    under_first: CellContent = Merged.UP if draft.chance(0.67) else ""
    gaps = [draft.pick(0, 0, 0.1, 0.4, 0.8) for _ in columns]
    gaps = gaps if len(columns) > 1 and draft.chance(0.4) else [0] * len(columns)
    blank, has_errors = draft.pick("", "", "", "–", "-", "n/a"), draft.chance(0.04)
    longest_group, repeated = draft.pick(3, 3, 3, 9, 20), content.rows[-1:] * draft.chance(0.1)
    repeated = [row for row in repeated if all(isinstance(entry, str) for entry in row.entries)]
    merging = draft.pick(*[0] * 7, 0.1, 0.3)
    left_in_group, indent = 0, grouping == "rows" and draft.chance(0.7)
    ungrouped = draft.pick(0, 0, 0.4, 0.8)
    for _ in range(rows):
        entries: list[CellContent] = [stub.value() for stub in stubs]
        entries += [
            blank if draft.chance(gap) else column.value()
            for column, gap in zip(columns, gaps, strict=True)
        ]
        if grouping == "spans" and left_in_group:
            entries = [under_first if n in shared else entry for n, entry in enumerate(entries)]
        elif grouping == "spans" and draft.chance(ungrouped):
            entries[1], left_in_group = Merged.LEFT, 1
        elif grouping == "rows" and not left_in_group:
            content.add_group(writer.title(1, longest_group) + draft.pick("", "", ":"))
            content.rows += [row._replace(kind="body") for row in repeated]
        elif grouping == "none" and len(columns) > 1 and draft.chance(merging):
            start, end = sorted(draft.random.sample(range(len(entries)), 2))
            text = writer.title(1, 2 * (end - start + 1))
            entries[start : end + 1] = [text, *[Merged.LEFT] * (end - start)]
        left_in_group = (left_in_group or draft.random.randint(1, 6)) - 1
        content.add(*entries, indent=indent)
        if has_errors and grouping != "spans":
            content.add(*[""] * len(stubs), *(f"({column.value()})" for column in columns))
    if draft.chance(0.2):
        sums = [column.value() if column.kind == "number" else "" for column in columns]
        content.add(writer.label("total"), *[""] * (len(stubs) - 1), *sums, kind="total")
    for _ in draft.times(1, 4) if draft.chance(0.02) else ():
        content.add()


def _add_header(draft: Draft, content: TableContent, stubs: int) -> None:
    """Add up to three rows of headings, the upper ones over several columns each."""
    writer, count = draft.writer, len(content.columns) - stubs
    year = writer.day().year
    form = draft.pick(
        "words", "words", "long", "long", "units", "years", "numbers", "mixed", "ranges"
    )

    def title(place: int) -> str:
        titles = {
            "years": str(year - count + place),
            "numbers": str(place + 1),
            "ranges": f"{writer.money(5000 * place, 0)}–\n{writer.number(5000 * place + 4999, 0)}",
            "dates": f"{writer.title(1, 1)}\n{writer.date(writer.day(), 'long')}",
            "statistics": draft.pick(*_STATISTICS),
            "units": writer.title(1, 3) + draft.pick(" ", "\n") + draft.pick(*_UNITS),
            "long": writer.title(1, 6),
            "words": writer.title(1, draft.pick(1, 1, 2)),
        }
        return (
            titles.get(form) or titles[draft.pick("statistics", "units", "long", "words", "dates")]
        )

    spans = [span or count for span in draft.pick(*_SPANS)]
    spans = spans if spans and 1 < spans[-1] <= spans[0] <= count else []
    spans = spans[:1] if len(spans) > 1 and spans[0] % spans[1] else spans
    single = count % spans[0] if spans else count
    before = draft.random.randint(0, single)
    first: list[CellContent] = [
        writer.title(1, 3) if draft.chance(0.75) else "" for _ in range(stubs)
    ]
    first += map(title, range(before))
    last: list[CellContent] = [*map(title, range(before, single))]
    for span in spans:
        upper: list[CellContent] = []
        for _ in range((count - single) // span):
            upper += [draft.pick(writer.title(1, span + 1), title(0)), *[Merged.LEFT] * (span - 1)]
        content.add(*first, *upper, *last, kind="header")
        first, last = [Merged.UP] * len(first), [Merged.UP] * len(last)
    lowest = [title(place) for place in range(spans[-1])] if spans else []
    content.add(*first, *lowest * ((count - single) // max(1, len(lowest))), *last, kind="header")
