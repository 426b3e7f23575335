"""The page itself: paper, margins, columns, running heads, watermarks and stamps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import Formatter

from training.specimens.draft import Draft
from training.specimens.house_style import tint
from training.specimens.parts.figures import stamp
from training.specimens.parts.special_text import sideways_note
from training.specimens.truth import BlockKind
from training.specimens.typesetting.code import (
    AUTO,
    CENTRE,
    FULL,
    LEFT,
    MIDDLE,
    NOTHING,
    RIGHT,
    TOP,
    Code,
    call,
    degrees,
    fr,
    joined,
    percent,
    plus,
    pt,
)
from training.specimens.typesetting.palette import BLACK, BlockKey, Colour, Style

_A4, _LETTER = (595.3, 841.9), (612.0, 792.0)
_COUNTERS = {
    "number": "context str(here().page() + {})",
    "count": "context str(counter(page).final().first() + {})",
}


@dataclass(frozen=True)
class Paper:
    """Lengths are in points. A till roll has no height: it is as long as its text."""

    width: float
    height: float | None
    side_margin: float
    top_margin: float
    columns: int = 1
    gutter: float = 0
    colour: Colour | None = None

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.side_margin

    @property
    def column_width(self) -> float:
        return (self.text_width + self.gutter) / self.columns - self.gutter


def office_paper(draft: Draft, columns: int = 1, *, is_landscape: bool = False) -> Paper:
    width, height = _LETTER if draft.writer.country in ("US", "CA", "MX") else _A4
    width, height = (height, width) if is_landscape else (width, height)
    margins = draft.between(34, 75 if columns == 1 else 60), draft.between(56, 85)
    return Paper(width, height, *margins, columns, draft.between(10, 26))


def pages(
    draft: Draft,
    paper: Paper,
    parts: Sequence[Code],
    header: Code | None = None,
    footer: Code | None = None,
    overprints: float = 0.1,
) -> Code:
    """The whole document. `overprints` is the chance of a stamp, and about that of a watermark."""
    house, size = draft.house, draft.house.body.size
    page = call(
        "set page",
        width=pt(paper.width),
        height=pt(paper.height) if paper.height else AUTO,
        margin={"x": pt(paper.side_margin), "y": pt(paper.top_margin)},
        columns=paper.columns,
        fill=draft.palette.paint(paper.colour) if paper.colour else None,
        header=header,
        footer=footer,
        background=_watermark(draft, paper) if draft.chance(0.6 * overprints) else None,
        foreground=_added_later(draft, overprints),
    )
    text = call(
        "set text",
        lang=draft.writer.language,
        size=pt(size),
        top_edge=Code("0.8em"),
        bottom_edge=Code("-0.2em"),
        hyphenate=house.is_hyphenated,
        overhang=False,
        fallback=False,
    )
    paragraphs = call(
        "set par",
        leading=pt((house.pitch - 1) * size),
        spacing=pt((house.pitch - 1 + house.gap) * size),
    )
    separator = call("line", length=percent(0.3), stroke=draft.rule(0.5))
    settings = [
        page,
        text,
        paragraphs,
        call("set columns", gutter=pt(paper.gutter)),
        call("set footnote.entry", separator=separator if draft.chance(0.8) else NOTHING),
        Code("show footnote.entry: entry => entry.note.body"),
    ]
    return joined([*settings, *parts])


def running_heads(draft: Draft, texts: Sequence[str], first_page: int = 1) -> tuple[Code, Code]:
    """A header and a footer, which share the texts and the page's number between them."""
    style = replace(draft.body(draft.between(0.7, 1)), italic=draft.chance(0.25))
    style = replace(style, colour=tint(BLACK, draft.pick(0, 0, 0.4)), capitals=draft.chance(0.15))
    number = draft.pick("{number}", "{number}", "- {number} -", draft.writer.label("page"))
    places: list[str | None] = [*texts, number, *[None] * (5 - len(texts))]
    draft.random.shuffle(places)
    return (
        _margin_row(draft, "header", places[:3], style, first_page),
        _margin_row(draft, "footer", places[3:], style, first_page),
    )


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


def _margin_row(
    draft: Draft, kind: BlockKind, places: Sequence[str | None], style: Style, first_page: int
) -> Code:
    if not any(places):
        return NOTHING
    cells = [_counted(draft, BlockKey(kind), text or "", style, first_page) for text in places]
    columns = [fr(1), AUTO, fr(1)] if places[1] else [AUTO, fr(1), AUTO]
    row = call("grid", *cells, columns=columns, align=[LEFT, CENTRE, RIGHT], column_gutter=pt(12))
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


def _watermark(draft: Draft, paper: Paper) -> Code:
    """One large word across the page, or a name tiled all over it. Tiles are not in the truth."""
    colour = tint(
        draft.pick(BLACK, BLACK, (0.9, 0, 0), draft.house.accent), draft.between(0.72, 0.92)
    )
    angle = degrees(-draft.between(20, 55))
    if draft.chance(0.7):
        text = draft.writer.term("watermarks")
        size = draft.between(0.6, 0.9) * min(paper.width, paper.height or 0) / max(5, len(text))
        style = replace(draft.body(bold=draft.chance(0.6)), size=size, colour=colour)
        return call("rotate", angle, call("box", draft.run(BlockKey("overprint"), text, style)))
    style = replace(draft.body(), colour=tint(colour, 0.3))
    name = draft.styled(draft.writer.person(), style, draft.palette.paint(style.colour))
    tiles = [call("rotate", angle, name)] * 24
    return call("grid", *tiles, columns=[fr(1)] * 4, rows=[fr(1)] * 6, align=plus(CENTRE, MIDDLE))


def _added_later(draft: Draft, chance: float) -> Code:
    """Perhaps a stamp on the first page, and a note along its edge."""
    offsets = {"dx": percent(draft.between(-0.2, 0.2)), "dy": percent(draft.between(0.06, 0.75))}
    added = [call("place", plus(TOP, CENTRE), stamp(draft), **offsets), sideways_note(draft)]
    return Code(f"context if here().page() == 1 {joined(draft.some(added, chance))}")
