"""What a Word file prints, with styles, numbers and changes worked out. Lengths are in points."""

from typing import Literal, NamedTuple

from msgspec import Struct

from pagelift._core.document.style import Style

Alignment = Literal["left", "centre", "right"]
PageField = Literal["number", "count"]


class TextSpan(NamedTuple):
    text: str
    """The text, which may hold tabs and line breaks."""
    style: Style
    rise: int = 0
    """1 for a superscript and -1 for a subscript."""
    is_automatic: bool = False
    """True for a number that Word counts by itself."""
    page_field: PageField | None = None
    """Set if that is the page's number or the count of pages."""


class Picture(NamedTuple):
    width: float
    height: float
    content: bytes
    """The picture's file. It is empty for a chart, or a picture that is only linked."""


class TabStop(NamedTuple):
    position: float
    alignment: Alignment = "left"
    leader: Literal["none", "dots", "line"] = "none"


class ParagraphFormat(Struct, frozen=True, kw_only=True):
    """How a paragraph stands between the margins."""

    alignment: Alignment = "left"
    left: float = 0
    right: float = 0
    first_line: float = 0
    """The first line's indent from `left`, so negative where the line hangs."""
    before: float = 0
    after: float = 0
    spacing: float = 1
    """The line spacing, in lines."""
    tab_stops: tuple[TabStop, ...] = ()
    starts_page: bool = False


class Paragraph(Struct, frozen=True, kw_only=True):
    items: tuple[TextSpan | Picture, ...]
    size: float
    """The type size of an empty line."""
    shape: ParagraphFormat = ParagraphFormat()
    kind: Literal["heading", "paragraph", "list"] = "paragraph"
    text_boxes: tuple["Story", ...] = ()
    footnotes: tuple["Story", ...] = ()


class StoryCell(Struct, frozen=True, kw_only=True):
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    story: "Story" = ()


class StoryTable(Struct, frozen=True, kw_only=True):
    """A table. Its cells cover it once, row by row."""

    widths: tuple[float, ...]
    cells: tuple[StoryCell, ...]
    header_rows: int = 0
    """The count of rows that Word repeats on every page."""


Story = tuple[Paragraph | StoryTable, ...]
"""A run of text, such as the body, a cell, a note or a header."""


class Paper(NamedTuple):
    width: float
    height: float
    left: float
    """The left margin. The next three are margins too."""
    top: float
    right: float
    bottom: float


class Section(Struct, frozen=True, kw_only=True):
    paper: Paper
    story: Story
    starts_page: bool = True
    headers: tuple[Story, ...] = ()
    """The headers that no earlier section has. The same goes for `footers`."""
    footers: tuple[Story, ...] = ()


class WordContent(NamedTuple):
    sections: tuple[Section, ...]
    endnotes: tuple[Story, ...]
