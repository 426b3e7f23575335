"""The parts of a Word file around its text: properties, styles, lists, margins and pictures."""

import io
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any, Literal
from xml.sax.saxutils import quoteattr

import docx
from docx.document import Document as WordDocument
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml

from pagelift._core.document.style import Style
from pagelift._core.exports.docx.items import Picture
from pagelift._core.exports.docx.markup import run_properties, tag
from pagelift._core.exports.xml_text import xml_text

_EMUS_PER_POINT = 12700
# Word's proofing wants a country.
_COUNTRIES = {
    "en": "US", "zh": "CN", "ja": "JP", "cs": "CZ", "da": "DK", "et": "EE", "sl": "SI", "sv": "SE",
    "nb": "NO", "ca": "ES", "uk": "UA", "el": "GR", "ko": "KR", "vi": "VN", "ar": "SA", "he": "IL",
    "hi": "IN",
}  # fmt: skip
# Word keeps one language for each kind of script.
_SLOTS = dict.fromkeys(("zh", "ja", "ko"), "w:eastAsia") | dict.fromkeys(
    ("ar", "he", "hi", "th"), "w:bidi"
)


def new_document(languages: Iterable[str]) -> WordDocument:
    output = docx.Document()
    # The template names its library as the author and is dated 2013.
    properties = output.core_properties
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    default = output.styles.element.find(f"{qn('w:docDefaults')}//{qn('w:lang')}")
    for code in reversed(list(dict.fromkeys(languages))):
        code = code.replace("no", "nb")
        name = qn(_SLOTS.get(code, "w:val"))
        default.set(name, f"{code}-{_COUNTRIES.get(code, code.upper())}")
    return output


def saved(output: WordDocument) -> bytes:
    content = io.BytesIO()
    output.save(content)
    return content.getvalue()


class Package:
    def __init__(self, languages: Iterable[str]) -> None:
        self._output = new_document(languages)
        self._drawings = count(1)
        # The template asks for Word 2010's layout, which indents tables by their padding.
        for setting in self._output.settings.element.iter(qn("w:compatSetting")):
            if setting.get(qn("w:name")) == "compatibilityMode":
                setting.set(qn("w:val"), "15")

    def define_styles(self, styles: Mapping[str, Style]) -> None:
        for name, style in styles.items():
            element = self._output.styles.element.get_by_id(name)
            kept = tag("outlineLvl", val=int(name[-1]) - 1) if name.startswith("Heading") else ""
            spacing = tag("spacing", before=0, after=0, line=240, lineRule="auto")
            for old in (element.pPr, element.rPr):
                if old is not None:
                    element.remove(old)
            properties = tag("pPr", tag("widowControl", val=0) + spacing + kept)
            element.extend(_elements(properties + tag("rPr", run_properties(style, None))))

    def define_lists(self, abstract: Iterable[str], instances: Iterable[str]) -> None:
        numbering = self._output.part.numbering_part.element
        numbering[:0] = _elements("".join(abstract))
        numbering.extend(_elements("".join(instances)))

    def margin(self, kind: Literal["header", "footer"], markup: str) -> str:
        """Adds a header or footer, and gives the reference for a section's properties."""
        main: Any = self._output.part
        part, key = main.add_header_part() if kind == "header" else main.add_footer_part()
        part.element[:] = _elements(markup)
        return f'<w:{kind}Reference w:type="default" r:id="{key}"/>'

    def drawing(self, picture: Picture, is_behind: bool) -> str:
        key, _ = self._output.part.get_or_add_image(io.BytesIO(picture.content))
        left, top, right, bottom = (round(edge * _EMUS_PER_POINT) for edge in picture.box)
        number, size = next(self._drawings), f'cx="{right - left}" cy="{bottom - top}"'
        named = f'id="{number}" name="Picture {number}"'
        description = quoteattr(xml_text(picture.description))
        graphic = f"""<wp:docPr {named} descr={description}/><a:graphic>
            <a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
            <pic:nvPicPr><pic:cNvPr {named}/><pic:cNvPicPr/></pic:nvPicPr>
            <pic:blipFill><a:blip r:embed="{key}"/>
            <a:stretch><a:fillRect/></a:stretch></pic:blipFill>
            <pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/>
            </pic:spPr></pic:pic></a:graphicData></a:graphic>"""
        room = 'distT="0" distB="0" distL="0" distR="0"'
        if not is_behind:
            return tag("drawing", f"<wp:inline {room}><wp:extent {size}/>{graphic}</wp:inline>")
        anchor = f"""<wp:anchor {room} simplePos="0" relativeHeight="{number}" behindDoc="1"
            locked="0" layoutInCell="0" allowOverlap="1"><wp:simplePos x="0" y="0"/>
            <wp:positionH relativeFrom="page"><wp:posOffset>{left}</wp:posOffset></wp:positionH>
            <wp:positionV relativeFrom="page"><wp:posOffset>{top}</wp:posOffset></wp:positionV>
            <wp:extent {size}/><wp:wrapNone/>{graphic}</wp:anchor>"""
        return tag("drawing", anchor)

    def finished(self, parts: Iterable[str]) -> bytes:
        body = self._output.element.body
        body.clear()
        for markup in parts:
            body.extend(_elements(markup))
        return saved(self._output)


def _elements(markup: str) -> list[Any]:
    return list(parse_xml(f"<w:body {nsdecls('w', 'r', 'wp', 'a', 'pic')}>{markup}</w:body>"))
