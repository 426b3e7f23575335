"""Text that is not set line by line: drop caps, listings, and numbers and notes in the margin."""

from dataclasses import replace

from training.specimens.draft import Draft
from training.specimens.typesetting.code import (
    AUTO,
    LEFT,
    LINE_BREAK,
    MIDDLE,
    RIGHT,
    Code,
    call,
    degrees,
    fr,
    joined,
    plus,
    pt,
)
from training.specimens.typesetting.palette import BlockKey

_STATEMENTS = (
    "{0} = {1}({2}, {3})",
    "if {0} > {3}:",
    "for {0} in {1}.{2}():",
    "return {0}[{3}] + {1}_{2}",
    'print("{0}", {1})  # {2}',
)


def listing(draft: Draft) -> Code:
    """A few lines of a program, indented, in a fixed-width font."""
    family = draft.fonts.choose(draft.random, "mono", draft.writer.letters)
    key, style, depth, lines = (
        BlockKey("paragraph"),
        replace(draft.body(0.85), family=family),
        0,
        [],
    )
    for _ in draft.times(3, 8):
        names = [draft.writer.words(1, 1)[:6] for _ in range(3)]
        text = draft.pick(*_STATEMENTS).format(*names, draft.random.randrange(100))
        lines.append(joined([call("h", pt(2.4 * depth * style.size)), draft.run(key, text, style)]))
        depth = min(2, depth + 1) if text.endswith(":") else max(0, depth - draft.chance(0.4))
    return call("block", joined(lines, LINE_BREAK), breakable=False, spacing=Code("1em"))


def with_drop_cap(draft: Draft, width: float) -> Code:
    """A paragraph whose first letter is as high as the two lines beside it."""
    key, style, pitch = BlockKey("paragraph", flows=True), draft.body(), draft.house.pitch
    words = draft.writer.paragraph(4, 6).split()
    room = (width / style.size - 4) / 0.52  # characters beside the letter
    large = replace(style, size=style.size * (pitch + 0.7) / 0.7, dropped=True)
    letter, words[0] = draft.run(key, words[0][0], large), words[0][1:]
    beside = []
    for _ in range(2):
        count = max(1, sum(len(" ".join(words[: n + 1])) < room for n in range(len(words))))
        beside.append(draft.run(key, f"{' '.join(words[:count])} ", style))
        words = words[count:]
    lowered = call("move", letter, dy=pt((pitch + 0.8) * style.size - 0.8 * large.size))
    top = call(
        "grid",
        call("block", lowered, height=pt(style.size)),
        joined([*beside, Code("[]")], call("linebreak", justify=True)),
        columns=[AUTO, fr(1)],
        column_gutter=pt(1.5),
        rows=pt((pitch + 1) * style.size),
    )
    rest = call("par", draft.run(key, " ".join(words), style), justify=True)
    gap = pt((pitch - 1) * style.size)
    return call("block", joined([call("block", top, below=gap), rest]), breakable=False)


def line_numbers(draft: Draft) -> Code:
    """A rule that numbers the lines that follow, as in a pleading or a manuscript."""
    number = draft.run(BlockKey("overprint"), Code("str(number)"), draft.body(0.8))
    numbering = Code(f"number => {number}")
    return call(
        "set par.line", numbering=numbering, numbering_scope="page", number_clearance=pt(14)
    )


def sideways_note(draft: Draft) -> Code:
    """A filing number or a line of small print that runs along the page's edge."""
    writer, is_number = draft.writer, draft.chance(0.6)
    text = (
        str(draft.random.randrange(10**7, 10**10))
        if is_number
        else writer.website(writer.company())
    )
    style = replace(draft.body(), size=draft.between(11, 15) if is_number else 7)
    side, margin = draft.pick((LEFT, 10), (RIGHT, -10))
    run = call("box", draft.run(BlockKey("overprint"), text, style))
    turned = call("rotate", degrees(draft.pick(90, -90)), run, reflow=True)
    return call("place", plus(side, MIDDLE), turned, dx=pt(margin), dy=pt(draft.between(-100, 200)))
