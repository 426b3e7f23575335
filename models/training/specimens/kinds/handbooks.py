"""Pages as word processors make them: minutes, data sheets, syllabuses and manuals."""

from collections.abc import Callable
from dataclasses import replace

from training.specimens.draft import Draft
from training.specimens.parts.data_tables import (
    captioned_table,
    sectioned_grid,
    tabbed_list,
    twin_tables,
    two_line_records,
)
from training.specimens.parts.figures import illustration
from training.specimens.parts.letterhead import pairs
from training.specimens.parts.page import office_paper, pages
from training.specimens.parts.prose import (
    bullet_list,
    clauses,
    heading,
    paragraph,
    plain,
    references,
    side_by_side,
)
from training.specimens.parts.running_heads import imprints, running_heads
from training.specimens.parts.special_text import contents, listing, paragraph_beside_picture
from training.specimens.typesetting.code import CENTRE, FULL, Code, call, join, pt

Section = Callable[[Draft, float], Code]
"""A part of a handbook, made for the width that it may fill."""


def handbook(draft: Draft) -> Code:
    return _sections(draft, _SECTIONS, draft.random.randint(2, 14))


def appendix(draft: Draft) -> Code:
    """A document of little but tables."""
    shares: dict[Section, float] = {
        _table: 10,
        _long_table: 2,
        tabbed_list: 2,
        sectioned_grid: 1,
        _two_tables: 1,
        _paragraphs: 1.5,
        illustration: 1,
    }
    return _sections(draft, shares, draft.random.randint(1, 7))


def _sections(draft: Draft, shares: dict[Section, float], count: int) -> Code:
    draft.is_excerpt = True
    paper, parts = office_paper(draft, is_landscape=draft.chance(0.1)), []
    if draft.chance(0.4):
        large = replace(draft.house.heading, size=draft.house.body.size * draft.between(1.2, 2.8))
        title = [plain(draft, draft.writer.title(2, 8), large, "heading")]
        title += [draft.lines([draft.writer.title(2, 6) for _ in draft.times(1, 3)], draft.body())]
        parts += [call("align", draft.pick(CENTRE, Code("left")), join(title)), draft.space(0, 3)]
    for section in draft.random.choices([*shares], [*shares.values()], k=count):
        number = draft.pick("", "", f"{draft.random.randint(1, 12)}. ")
        parts += draft.some([heading(draft, number + draft.writer.title(1, 5))], 0.4)
        parts += [section(draft, paper.text_width), *draft.some([draft.space(0, 2)], 0.3)]
    heads = running_heads(draft, imprints(draft), draft.random.randint(1, 90))
    return pages(draft, paper, parts, *heads, overprints=0.03)


def _table(draft: Draft, width: float) -> Code:
    return captioned_table(draft, width, draft.pick(4, 8, 14))


def _long_table(draft: Draft, width: float) -> Code:
    return captioned_table(draft, width, 36)


def _two_tables(draft: Draft, width: float) -> Code:
    return side_by_side(draft, [captioned_table(draft, 0.45 * width, 8) for _ in range(2)])


def _paragraphs(draft: Draft, _: float) -> Code:
    return join(paragraph(draft, 1, draft.pick(1, 3, 6)) for _ in draft.times(1, 3))


def _particulars(draft: Draft, _: float) -> Code:
    writer = draft.writer
    values: list[Callable[[], str]] = [writer.person, writer.code, writer.title, writer.phone]
    labelled = [(writer.title(1, 2), draft.pick(*values)()) for _ in draft.times(2, 5)]
    return call("block", pairs(draft, labelled))


def _short_lines(draft: Draft, _: float) -> Code:
    """Names, an address or a poem, whose lines end where their writer ended them."""
    writer, stop = draft.writer, "。" if draft.writer.language == "zh" else "."
    line: Callable[[], str] = draft.pick(
        writer.person, writer.product, lambda: writer.title(2, 8), lambda: writer.title(6, 7) + stop
    )
    texts = writer.address() if draft.chance(0.2) else [line() for _ in draft.times(2, 9)]
    side = draft.pick(CENTRE, *[Code("left")] * 3)
    return call(
        "align", side, call("pad", draft.lines(texts, draft.body()), x=pt(draft.pick(0, 30)))
    )


def _box(draft: Draft, width: float) -> Code:
    content = draft.pick(_paragraphs, _short_lines)(draft, width)
    return call("block", content, stroke=draft.rule(0.6), inset=pt(6), width=FULL, breakable=False)


_SECTIONS: dict[Section, float] = {
    _paragraphs: 7,
    _table: 4,
    twin_tables: 0.5,
    two_line_records: 0.5,
    sectioned_grid: 0.6,
    tabbed_list: 2,
    _particulars: 1.5,
    _short_lines: 2.5,
    _box: 0.5,
    paragraph_beside_picture: 0.7,
    illustration: 1.6,
    lambda draft, _: bullet_list(draft): 3,
    lambda draft, _: clauses(draft, 1): 1,
    lambda draft, _: references(draft): 0.6,
    lambda draft, _: contents(draft): 0.5,
    lambda draft, _: listing(draft): 0.7,
}
