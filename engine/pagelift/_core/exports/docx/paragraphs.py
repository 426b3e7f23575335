"""A paragraph's markup: its style, alignment, indents, tabs and list."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pagelift._core.document import bidi
from pagelift._core.document.geometry import Box
from pagelift._core.document.runs import PLAIN, Run, text_in, without_start
from pagelift._core.document.style import BLACK, Style, is_pale
from pagelift._core.exports.docx import markup
from pagelift._core.exports.docx.fonts import Widths
from pagelift._core.exports.docx.items import Paragraph
from pagelift._core.exports.docx.markup import tag, twips
from pagelift._core.exports.docx.numbering import Numbering, mark_of

# In ems.
_FLUSH = 0.45
_CLEAR_INDENT = 1.5
_RAG = 4  # lines that end nearer to the margin were set to it
_HANGING = 1.5
_LARGER = 1.15  # times the body's size
_LONGEST_HEADING = 12  # words
_HEADING_LEVELS = 6
_NAMED_KINDS = {"caption": "Caption", "header": "Header", "footer": "Footer"}


class Frame(NamedTuple):
    """The column or cell that text flows in."""

    left: float
    right: float
    is_cell: bool = False
    """Of one of the original's tables."""
    is_shaded: bool = False
    is_leftwards: bool = False
    """Whether it is mirrored, so that `left` is where a line of Arabic or Hebrew begins."""


class _Setting(NamedTuple):
    alignment: str
    left: float
    first: float
    """Where its first row begins."""
    right: float


class ParagraphWriter:
    def __init__(self, body: Sequence[Paragraph], everything: Sequence[Paragraph]) -> None:
        """`body` are those outside tables, headers and footers."""
        letters: Counter[Style] = Counter()
        for paragraph in body or everything:
            letters[paragraph.style] += sum(len(run.text) for run in paragraph.runs)
        usual = max(letters, key=letters.__getitem__, default=PLAIN)
        self._normal = Style(size=usual.size, face=usual.face)
        headings = {_on_white(own.style) for own in body if self._is_heading(own)}
        ranked = sorted(headings, key=lambda own: (-own.size, not own.bold, own.italic, repr(own)))
        self.styles = dict.fromkeys(
            ["Normal", "ListBullet", "ListNumber", *_NAMED_KINDS.values()], self._normal
        )
        """By Word's identifier."""
        self._levels: dict[Style, str] = {}
        for style in ranked:
            alike = (name for own, name in self._levels.items() if _rank(own) == _rank(style))
            level = min(_HEADING_LEVELS, len(set(self._levels.values())) + 1)
            self._levels[style] = name = next(alike, f"Heading{level}")
            self.styles.setdefault(name, style)
        self._widths = Widths(line for p in everything for row in p.rows for line in row)
        self.numbering = Numbering()

    def write(
        self, paragraph: Paragraph, frame: Frame, gap: float, start: str
    ) -> tuple[str, float]:
        """Also gives its height. `start` is a property that begins a page."""
        runs, em = paragraph.runs, paragraph.style.size
        setting, name = _setting(paragraph, frame), _NAMED_KINDS.get(paragraph.kind, "Normal")
        listing = ""
        if not frame.is_cell and self._is_heading(paragraph):
            name = self._levels.get(_on_white(paragraph.style), name)
        elif paragraph.kind == "list" and (mark := mark_of(text_in(runs))):
            box = paragraph.words[0].box
            name = "ListBullet" if "bullet" in mark.readings else "ListNumber"
            listing = self.numbering.place(mark, box.left - frame.left, em)
            stands_alone = len(paragraph.words[0].text) < mark.length
            indent = paragraph.words[1].box.left if stands_alone else box.left + _HANGING * em
            alignment = "both" if setting.alignment == "both" else "left"
            setting = _Setting(alignment, indent, box.left, setting.right)
            runs = without_start(runs, mark.length)
        if not frame.is_shaded:
            runs = [Run(run.text, _on_white(run.style)) for run in runs]
        room = setting.right - (setting.left if listing else setting.first)
        in_mark = _letters(paragraph.runs) - _letters(runs)
        breaks = [count - in_mark for count in paragraph.breaks]
        squeeze, rows = self._widths.fitted(runs, room, setting.right - setting.left, breaks)
        is_leftwards = bidi.is_right_to_left(text_in(runs))
        if is_leftwards != frame.is_leftwards:
            setting = _from_the_other_side(setting, frame)
        properties = (
            tag("pStyle", val=name) * (name != "Normal")
            + start
            + listing
            + _tabs(paragraph, frame) * (is_leftwards == frame.is_leftwards)
            + tag("bidi") * is_leftwards
            + tag("spacing", before=twips(gap), line=twips(paragraph.spacing), lineRule="exact")
            + _indents(setting, frame)
            + tag("jc", val=setting.alignment)
            + tag("rPr", markup.run_properties(runs[0].style, self.styles[name])) * bool(listing)
        )
        content = (
            own
            for text, style in runs
            for own in markup.runs(
                text,
                markup.run_properties(
                    style, self.styles[name], self._widths.percent(style, squeeze)
                ),
                is_leftwards=is_leftwards,
            )
        )
        return tag("p", tag("pPr", properties) + "".join(content)), rows * paragraph.spacing

    def _is_heading(self, paragraph: Paragraph) -> bool:
        style = paragraph.style
        is_brief = len(paragraph.words) <= _LONGEST_HEADING and not paragraph.tabbed
        stands_out = style.size > _LARGER * self._normal.size or (
            style.bold and style.size > self._normal.size
        )
        is_candidate = paragraph.kind in ("paragraph", "list") and is_brief and stands_out
        return paragraph.kind == "heading" or is_candidate


def _letters(runs: Sequence[Run]) -> int:
    return sum(map(len, text_in(runs).split()))


def _rank(style: Style) -> tuple[int, bool]:
    """Each page's sizes are measured by themselves, so half a point makes no other level."""
    return round(style.size), style.bold


def _on_white(style: Style) -> Style:
    return replace(style, colour=BLACK) if is_pale(style.colour) else style


def _setting(paragraph: Paragraph, frame: Frame) -> _Setting:
    box, em = paragraph.box, paragraph.style.size
    rows = [Box.union(word.box for line in row for word in line.words) for row in paragraph.rows]
    before, after = box.left - frame.left, frame.right - box.right

    def is_flush(edges: Sequence[float]) -> bool:
        return max(edges) - min(edges) < 2 * _FLUSH * em

    if len(rows) == 1:
        least = 0 if frame.is_cell else _CLEAR_INDENT * em
        if before > least and not paragraph.tabbed:
            if is_flush([before, after]) and (before > _FLUSH * em or not frame.is_cell):
                return _Setting("center", frame.left, frame.left, frame.right)
            if after < (_CLEAR_INDENT if frame.is_cell else 2 * _FLUSH) * em and before > 2 * after:
                return _Setting("right", frame.left, frame.left, min(box.right, frame.right))
        return _Setting("left", box.left, box.left, frame.right)
    is_left = is_flush([row.left for row in rows[1:]]) and rows[1].left < box.left + _RAG * em
    if not is_flush([row.left for row in rows]) and is_flush([row.x for row in rows]):
        reach = min(before, after, em)
        return _Setting("center", box.left - reach, box.left - reach, box.right + reach)
    if not is_left and is_flush([row.right for row in rows]):
        return _Setting("right", box.left, box.left, box.right)
    left = min(row.left for row in rows[1:])
    first = left if is_flush([left, rows[0].left]) else rows[0].left
    is_justified = len(rows) > 2 and is_flush([box.right, *(row.right for row in rows[:-1])])
    if is_justified:
        return _Setting("both", left, first, frame.right if after < _FLUSH * em else box.right)
    return _Setting("left", left, first, frame.right if after < _RAG * em else box.right + em / 2)


def _from_the_other_side(setting: _Setting, frame: Frame) -> _Setting:
    """Word's left is wherever the paragraph's own script begins."""
    alignment = {"left": "right", "right": "left"}.get(setting.alignment, setting.alignment)
    left, right = (frame.left + frame.right - x for x in (setting.right, min(setting[1:3])))
    return _Setting(alignment, left, left, right)


def _indents(setting: _Setting, frame: Frame) -> str:
    left, shift = max(0.0, setting.left - frame.left), setting.first - setting.left
    # What is less than the error of a box is no indent.
    left = left if left > 2 or shift < 0 else 0
    first = {"firstLine": twips(shift)} if shift >= 0 else {"hanging": twips(-shift)}
    return tag("ind", left=twips(left), right=twips(max(0, frame.right - setting.right)), **first)


def _tabs(paragraph: Paragraph, frame: Frame) -> str:
    stops = [("left", word.box.left) for word in paragraph.tabbed]
    if stops and frame.right - paragraph.box.right < _RAG * paragraph.style.size:
        stops[-1] = "right", min(paragraph.box.right, frame.right)
    listed = "".join(
        tag("tab", val=kind, leader="dot" if word.tab_before else "none", pos=twips(x - frame.left))
        for (kind, x), word in zip(stops, paragraph.tabbed, strict=True)
    )
    return listed and tag("tabs", listed)
