"""What stands in the top and bottom margins of every page."""

from collections.abc import Sequence
from dataclasses import replace
from string import Formatter

from training.specimens.draft import Draft
from training.specimens.house_style import tint
from training.specimens.parts.figures import logo
from training.specimens.truth import BlockKind
from training.specimens.typesetting.code import (
    AUTO,
    CENTRE,
    FULL,
    LEFT,
    NOTHING,
    RIGHT,
    Code,
    call,
    fr,
    joined,
    pt,
)
from training.specimens.typesetting.palette import BLACK, WHITE, BlockKey, Style

_COUNTERS = {
    "number": "context str(here().page() + {})",
    "count": "context str(counter(page).final().first() + {})",
}


def running_heads(draft: Draft, texts: Sequence[str], first_page: int = 1) -> tuple[Code, Code]:
    """A header and a footer, which share the texts and the page's number between them."""
    style = replace(
        draft.body(draft.between(0.7, 1.15), bold=draft.chance(0.15), italic=draft.chance(0.25)),
        colour=draft.pick(*[draft.house.body.colour] * 3, tint(BLACK, 0.45)),
        capitals=draft.chance(0.15),
    )
    number = draft.pick("{number}", "{number}", "- {number} -", draft.writer.label("page"))
    places = [*texts, number, *[""] * (5 - len(texts))]
    draft.random.shuffle(places)
    header = [_margin_row(draft, "header", places[:3], style, first_page)]
    footer = [_margin_row(draft, "footer", places[3:], style, first_page)]
    if draft.chance(0.35):
        header.insert(0, draft.pick(_masthead, _masthead, _document_control)(draft))
    if draft.chance(0.3):
        notice = (
            f"© {draft.writer.day().year} {draft.writer.company()}. {draft.writer.paragraph(1, 2)}"
        )
        lines = draft.lines([notice], replace(draft.body(), size=draft.between(6.5, 9)), "footer")
        footer.insert(draft.pick(0, 1), call("align", draft.pick(LEFT, CENTRE), lines))
    close = call("set block", spacing=pt(3))
    return joined([close, *header]), joined([close, *footer])


def small_print(draft: Draft, columns: Sequence[Sequence[str]]) -> Code:
    """A company's particulars at the foot of its paper, in columns or on one line."""
    style = replace(draft.body(), size=draft.between(6, 8), colour=tint(BLACK, draft.pick(0, 0.4)))
    if draft.chance(0.5):
        lines = [draft.pick(" · ", " | ", ", ").join(column) for column in columns]
        content = call("align", CENTRE, draft.lines(lines, style, "footer"))
    else:
        blocks = [draft.lines(column[:3], style, "footer") for column in columns]
        content = call("grid", *blocks, columns=[fr(1)] * len(blocks), column_gutter=pt(8))
    stroke = {"top": draft.rule(0.5, draft.house.accent)} if draft.chance(0.5) else None
    content = joined([call("set par", leading=pt(1.5)), content])
    return call("block", content, width=FULL, stroke=stroke, inset={"top": pt(3)})


def _masthead(draft: Draft) -> Code:
    """The publisher's logo and name, with a motto under it."""
    name = draft.writer.company()
    style = replace(draft.house.heading, size=draft.between(11, 20), underline=False)
    texts = [
        draft.lines([name], style, "header"),
        draft.lines([draft.writer.title(2, 5)], replace(draft.body(), size=8), "header"),
    ]
    emblem = logo(draft, name, 24) if draft.chance(0.6) else NOTHING
    row = call("grid", emblem, call("align", LEFT, joined(texts)), columns=2, column_gutter=pt(5))
    return call("align", draft.pick(LEFT, CENTRE, RIGHT), row)


def _document_control(draft: Draft) -> Code:
    """The owner and title of a controlled document, and its number and date beside them."""
    writer, small = draft.writer, replace(draft.body(), size=draft.between(7, 9))
    details = {"reference": writer.code(), "date": writer.date(writer.day())}
    labelled = [f"{writer.label(name)}: {value}" for name, value in details.items()]
    cells = [
        draft.lines([writer.company()], draft.body(bold=True), "header"),
        draft.lines([writer.title(2, 5)], draft.body(), "header"),
        draft.lines(labelled, small, "header"),
    ]
    stroke = draft.rule(0.5) if draft.chance(0.6) else None
    return call("grid", *cells, columns=[fr(1), fr(1), AUTO], stroke=stroke, inset=pt(4))


def _margin_row(
    draft: Draft, kind: BlockKind, places: Sequence[str], style: Style, first_page: int
) -> Code:
    """Texts at the left, in the middle and at the right: bare, by a rule or on a band."""
    if not any(places):
        return NOTHING
    is_band = draft.chance(0.1)
    style = replace(style, colour=WHITE) if is_band else style
    cells = [_counted(draft, BlockKey(kind), text, style, first_page) for text in places]
    columns = [fr(1), AUTO, fr(1)] if places[1] else [AUTO, fr(1), AUTO]
    row = call("grid", *cells, columns=columns, align=[LEFT, CENTRE, RIGHT], column_gutter=pt(12))
    if is_band:
        return call(
            "block", row, width=FULL, fill=draft.palette.paint(draft.house.accent), inset=pt(4)
        )
    side = "bottom" if kind == "header" else "top"
    stroke = {side: draft.rule(0.5)} if draft.chance(0.3) else None
    return call("block", row, width=FULL, stroke=stroke, inset={side: pt(3)})


def _counted(draft: Draft, key: BlockKey, pattern: str, style: Style, first_page: int) -> Code:
    """The pattern, with the typesetter's counts in place of {number} and {count}."""
    runs = []
    for text, counter, _, _ in Formatter().parse(pattern):
        runs.append(draft.run(key, text, style))
        if counter:
            runs.append(draft.run(key, Code(_COUNTERS[counter].format(first_page - 1)), style))
    return joined(runs)
