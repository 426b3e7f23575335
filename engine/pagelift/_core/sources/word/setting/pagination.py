"""Filling pages. Paragraphs and table rows stay whole where they can."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import BlockKind
from pagelift._core.errors import Code, ProblemError
from pagelift._core.sources.word.content import (
    Paper,
    Paragraph,
    Section,
    Story,
    StoryCell,
    StoryTable,
    WordContent,
)
from pagelift._core.sources.word.setting.galley import (
    Galley,
    group_into_bands,
    place_columns,
    set_band,
    set_paragraph,
    set_story,
    stack_rows,
)
from pagelift._core.sources.word.setting.page_numbers import fill_in_numbers

_MOST_PAGES = 5000
_GAP = 8  # around a table, a text box or the notes
_AFTER_HEADING = 40  # the room that a heading needs below it
# Shares of a page's room.
_TALLEST_WHOLE = 0.4
_TALLEST_FOOT = 0.5


@dataclass
class SetBlock:
    kind: BlockKind
    galley: Galley
    grid: StoryTable | None = None
    """The table that the block is a part of."""


@dataclass
class SetPage:
    paper: Paper
    blocks: list[SetBlock] = field(default_factory=list)
    progress: float = 1
    """The share of the file that had been set when this page was full."""


def fill_pages(content: WordContent) -> Iterator[SetPage]:
    """Yield at least one page. A page on which nothing would stand is left out."""
    heads = (head for section in content.sections for head in (*section.headers, *section.footers))
    prints_count = any(_number(head, 1, 1) != _number(head, 1, 2) for head in heads)
    return _fill_pages(content, sum(1 for _ in _fill_pages(content, 1)) if prints_count else 1)


def _number(head: Story, number: int, count: int) -> Story:
    return fill_in_numbers(head, {"number": number, "count": count})


def _fill_pages(content: WordContent, page_count: int) -> Iterator[SetPage]:
    filler = _PageFiller(content.sections[0].paper)
    done, total = 0, sum(len(section.story) for section in content.sections)
    for section in content.sections:
        filler.begin(section, page_count)
        for block in section.story:
            filler.add_story((block,))
            done += 1
            for page in filler.take_full():
                page.progress = done / total
                yield page
    for note in content.endnotes:
        filler.add_story(note, "caption")
    filler.turn()
    yield from filler.take_full() if filler.count else [SetPage(content.sections[0].paper)]


class _PageFiller:
    def __init__(self, paper: Paper) -> None:
        self.count = 0
        self._full: list[SetPage] = []
        self._page = SetPage(paper)
        self._notes: list[SetBlock] = []
        self._footers: list[SetBlock] = []
        self._y, self._space = paper.top, 0.0
        self._has_body = False

    @property
    def _room(self) -> Box:
        paper = self._page.paper
        return Box(paper.left, paper.top, paper.width - paper.right, paper.height - paper.bottom)

    def take_full(self) -> list[SetPage]:
        full, self._full = self._full, []
        return full

    def begin(self, section: Section, page_count: int) -> None:
        if section.starts_page or section.paper[:2] != self._page.paper[:2]:
            self.turn()
            self._page.paper, self._y = section.paper, section.paper.top
        had_body = self._has_body
        if section.headers and not self._page.blocks:
            self._y /= 2
        for header in section.headers:
            self.add_story(_number(header, self.count + 1, page_count), "header")
        for footer in section.footers:
            self._add_at_foot(_number(footer, self.count + 1, page_count), "footer", self._footers)
        self._y = max(self._y + _GAP * bool(section.headers), self._room.top)
        self._has_body = had_body

    def turn(self) -> None:
        """Begin a new page, unless this one is empty."""
        foot = self._notes + self._footers
        y = self._room.bottom - self._foot_height() + _GAP
        for block in foot:
            block.galley.move(y)
            y += block.galley.height
        self._page.blocks += foot
        if self._page.blocks:
            self._full.append(self._page)
            self.count += 1
        if self.count > _MOST_PAGES:
            raise ProblemError(Code.WORD_FILE_TOO_LARGE)
        self._page, self._notes, self._footers = SetPage(self._page.paper), [], []
        self._y, self._space, self._has_body = self._room.top, 0, False

    def add_story(self, story: Story, kind: BlockKind | None = None) -> None:
        """Add a story. `kind` is that of all its blocks, or None for the body."""
        for block in story:
            if isinstance(block, Paragraph):
                self._add_paragraph(block, kind)
                continue
            self._space = max(self._space, _GAP / 2)
            edges = place_columns(block, self._room)
            text_boxes = []
            for band in group_into_bands(block.cells):
                text_boxes += self._add_band(band, block, edges, kind)
            self._space = _GAP / 2
            self._add_text_boxes(text_boxes, kind)

    def _add_paragraph(self, paragraph: Paragraph, kind: BlockKind | None) -> None:
        if paragraph.shape.starts_page and self._has_body and not kind:
            self.turn()
        galley = set_paragraph(paragraph, self._room)
        self._space = max(self._space, paragraph.shape.before)
        if galley.is_blank:
            self._y += (self._space + galley.height) * self._has_body
        elif galley.height <= _TALLEST_WHOLE * self._room.height:
            below = _AFTER_HEADING * (paragraph.kind == "heading")
            self._make_room(galley.height + below + self._height_of(galley.footnotes))
            self._put(SetBlock(kind or paragraph.kind, galley))
        else:
            block = None
            for row in galley.rows:
                if self._make_room(row.height) or block is None:
                    self._put(block := SetBlock(kind or paragraph.kind, stack_rows([row])))
                else:
                    self._extend(block, stack_rows([row]))
        self._space = paragraph.shape.after
        self._add_footnotes(galley.footnotes)
        self._add_text_boxes(galley.text_boxes, kind)

    def _add_band(
        self,
        band: Sequence[StoryCell],
        grid: StoryTable,
        edges: list[float],
        kind: BlockKind | None,
    ) -> list[Story]:
        """Add a table's row, and return its text boxes, which wait for the table's end."""
        galley = set_band(band, edges, self._room)
        if galley.height > self._room.height:
            if band[-1].row > band[0].row:
                rows = group_into_bands(_unmerge_rows(band))
                return [box for row in rows for box in self._add_band(row, grid, edges, kind)]
            # Side by side over several pages, the cells' texts would be shuffled together.
            for cell in band:
                self.add_story(cell.story, kind)
            return []
        self._make_room(galley.height + self._height_of(galley.footnotes))
        last = self._page.blocks[-1] if self._page.blocks else None
        if last and last.grid is grid and not kind:
            self._extend(last, galley)
        else:
            self._put(SetBlock(kind or "table", galley, None if kind else grid))
        self._add_footnotes(galley.footnotes)
        return galley.text_boxes

    def _add_text_boxes(self, stories: Sequence[Story], kind: BlockKind | None) -> None:
        for story in stories:
            frame = StoryTable(widths=(1,), cells=(StoryCell(row=0, column=0, story=story),))
            if any(
                isinstance(block, StoryTable) or block.items or block.text_boxes for block in story
            ):
                self.add_story((frame,), kind or "caption")

    def _add_footnotes(self, stories: Sequence[Story]) -> None:
        for story in stories:
            self._add_at_foot(story, "caption", self._notes)

    def _add_at_foot(self, story: Story, kind: BlockKind, blocks: list[SetBlock]) -> None:
        """Add a story at the page's foot or, if it has no room there, in the running text."""
        galley = set_story(story, self._room)
        boxes = galley.text_boxes
        while boxes:
            galley.take(set_story(boxes.pop(0), self._room), galley.height)
        free = self._room.bottom - self._foot_height() - self._y
        if galley.height > min(free, _TALLEST_FOOT * self._room.height):
            self.add_story(story, kind)
        elif not galley.is_blank:
            blocks.append(SetBlock(kind, galley))

    def _foot_height(self) -> float:
        """Return the room that notes and footers take. The footers also use half of the margin."""
        notes, footers = (
            sum(block.galley.height for block in blocks) for blocks in (self._notes, self._footers)
        )
        return notes + footers - min(footers, self._page.paper.bottom / 2) + _GAP

    def _height_of(self, stories: Sequence[Story]) -> float:
        return sum(set_story(story, self._room).height for story in stories)

    def _make_room(self, height: float) -> bool:
        """Turn the page unless it has room for that height. True if it was turned."""
        is_full = self._y + self._space + height > self._room.bottom - self._foot_height() + _GAP
        if is_full:
            self.turn()
        return is_full

    def _put(self, block: SetBlock) -> None:
        self._y += self._space * self._has_body
        block.galley.move(self._y)
        self._page.blocks.append(block)
        self._y += block.galley.height
        self._space, self._has_body = 0, True

    def _extend(self, block: SetBlock, galley: Galley) -> None:
        galley.move(self._y)
        block.galley.rows += galley.rows
        block.galley.frames += galley.frames
        block.galley.cells += galley.cells
        self._y += galley.height


def _unmerge_rows(band: Sequence[StoryCell]) -> list[StoryCell]:
    """Split the cells that span rows. The text stays in the first of them."""
    cells = [
        replace(cell, row=cell.row + offset, row_span=1, story=() if offset else cell.story)
        for cell in band
        for offset in range(cell.row_span)
    ]
    return sorted(cells, key=lambda cell: (cell.row, cell.column))
