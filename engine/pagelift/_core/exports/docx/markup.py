"""Small pieces of WordprocessingML."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from pagelift._core.document import bidi, signs
from pagelift._core.document.runs import SOFT_HYPHEN
from pagelift._core.document.style import BLACK, Style
from pagelift._core.exports.docx.fonts import FONTS
from pagelift._core.exports.xml_text import xml_text

PAGE_NUMBER = "\x00"  # stands for the field in a run's text; no word can hold it
_SPECIAL = re.compile(f"(\t|{SOFT_HYPHEN}|{PAGE_NUMBER}|[{signs.RAISED}]+|[{signs.LOWERED}]+)")


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    listed = "".join(f" w:{key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<w:{name}{listed}>{content}</w:{name}>"


def twips(points: float) -> int:
    return round(20 * points)


def run_properties(style: Style, inherited: Style | None, percent: int = 100) -> str:
    """Only what differs from the paragraph's style, so that changing that style takes effect."""
    font, size = FONTS[style.face], round(2 * style.size)
    properties = {
        "face": tag("rFonts", ascii=font, hAnsi=font, cs=font),
        "bold": tag("b", val=int(style.bold)) + tag("bCs", val=int(style.bold)),
        "italic": tag("i", val=int(style.italic)) + tag("iCs", val=int(style.italic)),
        "colour": tag("color", val="auto" if style.colour == BLACK else f"{style.colour:06X}"),
        "": tag("w", val=percent) * (percent != 100),
        "size": tag("sz", val=size) + tag("szCs", val=size),
        "underline": tag("u", val="single" if style.underline else "none"),
    }
    return "".join(
        markup
        for name, markup in properties.items()
        if not (name and inherited) or getattr(style, name) != getattr(inherited, name)
    )


def runs(text: str, properties: str, *, is_leftwards: bool) -> Iterator[str]:
    def run(content: str, more: str = "") -> str:
        return tag("r", tag("rPr", properties + more) + content)

    for part in filter(None, _SPECIAL.split(text)):
        if part == "\t":
            yield run(tag("tab"))
        elif part == SOFT_HYPHEN:
            yield run(tag("softHyphen"))
        elif part == PAGE_NUMBER:
            yield tag("fldSimple", run(_text("1")), instr="PAGE")
        elif part[0] in signs.RAISED + signs.LOWERED:
            place = "superscript" if part[0] in signs.RAISED else "subscript"
            yield run(_text(signs.levelled(part)), tag("vertAlign", val=place))
        elif is_leftwards or bidi.has_right_to_left(part):
            for own, is_turned in bidi.directed_parts(part, is_leftwards):
                yield run(_text(own), tag("rtl") * is_turned)
        else:
            yield run(_text(part))


def spacer(height: float, content: str = "", *, before: str = "", after: str = "") -> str:
    """An empty paragraph of just that height, with further properties around its spacing."""
    spacing = tag("spacing", before=twips(max(0, height - 1)), line=20, lineRule="exact")
    return tag("p", tag("pPr", before + spacing + tag("rPr", tag("sz", val=2)) + after) + content)


def _text(text: str) -> str:
    return f'<w:t xml:space="preserve">{escape(xml_text(text))}</w:t>'
