"""Reading paragraphs and tables, in the order in which Word counts their numbers."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from pagelift._core.document.signs import EMPTY_BOX, TICKED_BOX
from pagelift._core.errors import Code, ProblemError
from pagelift._core.sources.word.content import Paragraph, Picture, Story, StoryTable, TextSpan
from pagelift._core.sources.word.reading.drawings import find_text_boxes, read_picture
from pagelift._core.sources.word.reading.fields import PAGE_FIELDS, OpenField
from pagelift._core.sources.word.reading.grids import read_table
from pagelift._core.sources.word.reading.markup import (
    Properties,
    children,
    is_on,
    is_tick_box,
    read_properties,
)
from pagelift._core.sources.word.reading.notes import Notes
from pagelift._core.sources.word.reading.numbering import Numbering
from pagelift._core.sources.word.reading.package import Part
from pagelift._core.sources.word.reading.styles import (
    Styles,
    font_in,
    is_heading,
    read_format,
    read_style,
)
from pagelift._core.sources.word.reading.symbols import decode_symbol, decode_text

_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_RISES = {"superscript": 1, "subscript": -1}
_UNPRINTED = ("pPr", "rPr", "rt")  # the last is the pronunciation above Asian characters
_PAGE_BREAK = "\f"
_DEEPEST_FIELD = 20  # as in Word


@dataclass
class SharedState:
    """What the stories of one file have in common."""

    styles: Styles
    numbering: Numbering
    footnotes: Notes
    endnotes: Notes
    read_endnotes: list[Story] = field(default_factory=list)


@dataclass
class _PendingParagraph:
    """A paragraph so far. It runs on past a paragraph mark that is deleted or hidden."""

    items: list[TextSpan | Picture] = field(default_factory=list)
    text_boxes: list[Story] = field(default_factory=list)
    footnotes: list[Story] = field(default_factory=list)
    opening: Paragraph | None = None
    """The paragraph's format and label, once they are known."""


class StoryReader:
    def __init__(self, shared: SharedState, part: Part, note_mark: str = "") -> None:
        self._shared, self._part, self._note_mark = shared, part, note_mark
        self._styles = shared.styles
        self._style_name = ""
        self._fields: deque[OpenField] = deque(maxlen=_DEEPEST_FIELD)
        self._pending = _PendingParagraph()

    def read_story(self, elements: Iterable[Element]) -> Story:
        blocks: list[Paragraph | StoryTable] = []
        for element in elements:
            if element.tag == "p":
                blocks += self._read_paragraph(element)
            elif element.tag == "tbl":
                blocks += self._finish_paragraph()
                blocks += filter(
                    None, [read_table(element, lambda cell: self.read_story(children(cell)))]
                )
            elif element.tag == "altChunk":  # a file of another format, which Word has yet to merge
                raise ProblemError(Code.WORD_FILE_UNMERGED)
        return (*blocks, *self._finish_paragraph())

    def _read_paragraph(self, element: Element) -> list[Paragraph]:
        direct = read_properties(element.find("pPr"))
        mark = read_properties(element.find("pPr/rPr"))
        self._style_name = self._styles.name_in(direct)
        is_drop_cap = direct.get("framePr.dropCap", "none") != "none"
        runs_on = is_drop_cap or "del" in mark or "moveFrom" in mark
        opening = None if runs_on else self._read_opening(direct, mark)
        self._read_inline(element)
        is_hidden = is_on(self._resolve_run(mark), "vanish")
        if self._pending.items or not is_hidden:
            self._pending.opening = self._pending.opening or opening
        return [] if runs_on or is_hidden else self._finish_paragraph()

    def _read_opening(self, direct: Properties, mark: Properties) -> Paragraph:
        properties = self._shared.numbering.resolve_paragraph(direct)
        label = self._shared.numbering.count(properties)
        items: tuple[TextSpan, ...] = ()
        if label and label.text:
            run = {**self._resolve_run({**mark, **label.run}), "u": "none"}
            if not is_on(label.run, "vanish"):
                items = _make_span(label.text, run, label.is_number), _make_span(label.suffix, run)
        return Paragraph(
            items=items,
            size=read_style(self._resolve_run(mark)).size,
            shape=read_format(properties),
            kind="heading" if is_heading(properties) else "list" if items else "paragraph",
        )

    def _finish_paragraph(self) -> list[Paragraph]:
        """Return the pending paragraph, as several if pages break in it."""
        pending, self._pending = self._pending, _PendingParagraph()
        # A code ends with its paragraph, lest a field that is never closed hide all that follows.
        for open_field in self._fields:
            open_field.result_start = 0
        if not (pending.opening or pending.items or pending.text_boxes):
            return []
        opening = pending.opening or Paragraph(
            items=(), size=read_style(self._resolve_run({})).size
        )
        first, *others = _split_at_page_breaks(pending.items)
        shape = replace(opening.shape, starts_page=True)
        paragraphs = [replace(opening, items=first)]
        paragraphs += [replace(opening, items=items, shape=shape) for items in others]
        index = next((index for index, paragraph in enumerate(paragraphs) if paragraph.items), 0)
        paragraphs[index] = replace(
            paragraphs[index],
            items=opening.items + paragraphs[index].items,
            text_boxes=tuple(pending.text_boxes),
            footnotes=tuple(pending.footnotes),
        )
        return paragraphs

    def _read_inline(self, parent: Element) -> None:
        for element in children(parent):
            if element.tag == "r":
                self._read_run(element)
            elif element.tag == "fldSimple":
                self._fields.append(
                    OpenField(element.get("instr", ""), None, len(self._pending.items))
                )
                self._read_inline(element)
                self._end_field(self._resolve_run({}))
            elif is_tick_box(element):
                self._read_tick_box(element)
            elif element.tag not in _UNPRINTED:
                if element.tag == "den":  # of a fraction in an equation
                    self._add("/", self._resolve_run({}))
                self._read_inline(element)

    def _read_tick_box(self, control: Element) -> None:
        """Read a tick box by its state, since its sign may be any character of any font."""
        start = len(self._pending.items)
        self._read_inline(control)
        if signs := [item for item in self._pending.items[start:] if isinstance(item, TextSpan)]:
            is_ticked = is_on(read_properties(control.find("sdtPr/checkbox")), "checked")
            sign = TICKED_BOX if is_ticked else EMPTY_BOX
            self._pending.items[start:] = [signs[0]._replace(text=sign)]

    def _read_run(self, element: Element) -> None:
        run = self._resolve_run(read_properties(element.find("rPr")))
        for child in children(element):
            if child.tag == "fldChar":
                self._read_field_mark(child, run)
            elif child.tag == "instrText" and self._fields:
                self._fields[-1].code += child.text or ""
            elif not (self._is_in_code or is_on(run, "vanish")):
                self._read_printed(child, run)

    def _read_printed(self, element: Element, run: Properties) -> None:
        match element.tag:
            case "t":
                self._add(decode_text(element.text or "", font_in(run)), run)
            case "sym" | "symEx":
                self._add(decode_symbol(element.get("char", ""), 16, element.get("font", "")), run)
            case "br":
                self._add(_PAGE_BREAK if element.get("type") == "page" else "\n", run)
            case "footnoteReference":
                self._pending.footnotes += self._read_note(self._shared.footnotes, element, run)
            case "endnoteReference":
                self._shared.read_endnotes += self._read_note(self._shared.endnotes, element, run)
            case "footnoteRef" | "endnoteRef":
                self._add(self._note_mark, run, is_automatic=True)
            case "pgNum":
                self._add("1", run, is_automatic=True)
            case "drawing" | "pict" | "object":
                self._pending.items += filter(None, [read_picture(element, self._part)])
                for box in find_text_boxes(element):
                    reader = StoryReader(self._shared, self._part)
                    self._pending.text_boxes.append(reader.read_story(children(box)))
            case "ruby":
                self._read_inline(element)
            case tag if tag in _SIGNS:
                self._add(_SIGNS[tag], run)

    def _read_note(self, notes: Notes, reference: Element, run: Properties) -> list[Story]:
        if self._part in (self._shared.footnotes.part, self._shared.endnotes.part):
            return []  # Word allows no note in a note
        mark = "" if is_on(reference.attrib, "customMarkFollows") else notes.next_mark()
        self._add(mark, run, is_automatic=True)
        note = notes.take(reference.get("id", ""))
        reader = StoryReader(self._shared, notes.part, mark)
        return [] if note is None else [reader.read_story(children(note))]

    def _read_field_mark(self, mark: Element, run: Properties) -> None:
        kind = mark.get("fldCharType")
        if kind == "begin":
            self._fields.append(OpenField(form=mark.find("ffData")))
        elif kind == "separate" and self._fields:
            self._fields[-1].result_start = len(self._pending.items)
        elif kind == "end":
            self._end_field(run)

    def _end_field(self, run: Properties) -> None:
        if not self._fields:
            return
        ended, items = self._fields.pop(), self._pending.items
        start = len(items) if ended.result_start is None else ended.result_start
        if start == len(items) and not (self._is_in_code or is_on(run, "vanish")):
            self._add(ended.infer_result(), run)
        spans = {
            n: item for n, item in enumerate(items[start:], start) if isinstance(item, TextSpan)
        }
        if ended.is_automatic("".join(span.text for span in spans.values())):
            page_field = PAGE_FIELDS.get(ended.kind)
            for index, span in spans.items():
                items[index] = span._replace(is_automatic=True, page_field=page_field)

    @property
    def _is_in_code(self) -> bool:
        return any(open_field.result_start is None for open_field in self._fields)

    def _resolve_run(self, direct: Properties) -> Properties:
        return self._styles.resolve_run(self._style_name, direct)

    def _add(self, text: str, run: Properties, is_automatic: bool = False) -> None:
        if text:
            self._pending.items.append(_make_span(text, run, is_automatic))


def _make_span(text: str, run: Properties, is_automatic: bool = False) -> TextSpan:
    if is_on(run, "caps") or is_on(run, "smallCaps"):
        text = "ß".join(part.upper() for part in text.split("ß"))  # which Word leaves as it is
    return TextSpan(text, read_style(run), _RISES.get(run.get("vertAlign", ""), 0), is_automatic)


def _split_at_page_breaks(
    items: list[TextSpan | Picture],
) -> Iterator[tuple[TextSpan | Picture, ...]]:
    start = 0
    for index, item in enumerate(items):
        if isinstance(item, TextSpan) and item.text == _PAGE_BREAK:
            yield tuple(items[start:index])
            start = index + 1
    yield tuple(items[start:])
