"""Fields. Word prints a field's result, and never its code."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from pagelift._core.document.signs import EMPTY_BOX, TICKED_BOX
from pagelift._core.sources.word.content import PageField
from pagelift._core.sources.word.reading.markup import is_on, read_properties, to_integer
from pagelift._core.sources.word.reading.symbols import decode_symbol

PAGE_FIELDS: dict[str, PageField] = {"PAGE": "number", "NUMPAGES": "count", "SECTIONPAGES": "count"}
_COUNTED = (*PAGE_FIELDS, "SECTION", "PAGEREF", "NOTEREF", "SEQ")
_ASKS_FOR_NUMBER = re.compile(r"\\[nrw]\b", re.IGNORECASE)
_CAPTION_LABEL = re.compile(r"[^\W\d]*\s?\d{1,3}(?:[.-]\d{1,3})*")
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,4})\b(?:.*?\\f\s*"([^"]*)")?', re.IGNORECASE)


@dataclass
class OpenField:
    """A field whose end has not been read yet."""

    code: str = ""
    form: Element | None = None
    """The settings of a form field."""
    result_start: int | None = None
    """How many items its paragraph had when the result began. None while the code is read."""

    @property
    def kind(self) -> str:
        return "".join(self.code.split(maxsplit=1)[:1]).upper()

    def is_automatic(self, result: str) -> bool:
        """True if Word counts the result, which a reference to a price or a name does not."""
        if self.kind not in ("REF", "STYLEREF"):
            return self.kind in _COUNTED
        is_label = "_Ref" in self.code and _CAPTION_LABEL.fullmatch(result)
        return bool(is_label or _ASKS_FOR_NUMBER.search(self.code))

    def infer_result(self) -> str:
        """Return what the field prints if the file holds no result."""
        if self.form is not None and (box := self.form.find("checkBox")) is not None:
            state = read_properties(box)
            is_ticked = is_on(state, "checked" if "checked" in state else "default")
            return TICKED_BOX if is_ticked else EMPTY_BOX
        if self.form is not None and (choices := self.form.find("ddList")) is not None:
            state = read_properties(choices)
            chosen = to_integer(state.get("result", state.get("default")))
            entries = choices.findall("listEntry")[chosen : chosen + 1]
            return "".join(entry.get("val", "") for entry in entries)
        if found := _SYMBOL.match(self.code):
            return decode_symbol(found[1], 10, found[2] or "")
        if self.kind == "MACROBUTTON":
            return "".join(self.code.split(maxsplit=2)[2:]).strip()
        return "1" if self.kind in PAGE_FIELDS else ""
