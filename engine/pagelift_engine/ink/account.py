"""The steps between recognition and layout, and after layout, in their order."""

from collections.abc import Sequence
from dataclasses import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, Line
from pagelift._core.document.rows import top_to_bottom
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import paper_colour, part
from pagelift_engine.ink import apart, bars, blanks, bullets, leaders, lettering, placing, ticks
from pagelift_engine.ink.blobs import Ink
from pagelift_engine.ink.figures import find_figures, outside_tables, without_gibberish
from pagelift_engine.ink.inked_page import InkedPage, ReadPicture
from pagelift_engine.ink.listings import with_listings_indented
from pagelift_engine.ink.raised import with_raised_and_lowered
from pagelift_engine.ink.unread import unread_ink

# Each claims its ink before the next could mistake it: a comb's cell looks like a tick box, and a
# leader's last dot like a bullet.
_STEPS = (
    lettering.with_combs_read,
    lettering.with_drop_caps,
    ticks.with_tick_boxes,
    ticks.with_ticks,
    leaders.with_leaders,
    blanks.with_blanks,
    bars.with_lost_ones,
    bullets.with_bullets,
    with_raised_and_lowered,
    lettering.with_spaced_words_closed,
)
_FAINTEST = 0.3  # of the text's contrast
_FRINGE = 2  # px of blur around ink


class Account:
    """Of one upright page's ink."""

    def __init__(
        self,
        lines: Sequence[Line],
        ink: Ink,
        read_picture: ReadPicture,
        pictures: Sequence[Box] = (),
    ) -> None:
        """`pictures` are those that a PDF places on the page."""
        self._page = page = InkedPage.of(lines, ink, read_picture)
        self.lines = list(lines)
        """For layout."""
        self._figures: list[Box] = []
        self._stamps: list[Box] = []
        self._apart: list[Block] = []
        if not lines:
            self._figures = find_figures((), pictures, page)
            return
        for line in apart.watermarks(lines, page):
            self.lines = placing.swapped(self.lines, line)
            self._apart.append(Block(kind="paragraph", content=(line,)))
        self.lines = apart.without_show_through(self.lines, page)
        # What is fainter is dirt, or the paper itself amid dense print.
        self._page = page = replace(page, ink=ink.only(ink.contrast > _FAINTEST * page.contrast))
        for step in _STEPS:
            page.claim(self.lines)
            self.lines = step(self.lines, page)
        self._figures = find_figures(self.lines, pictures, page)
        self.lines = without_gibberish(self.lines, self._figures, page)
        if numbers := apart.line_numbers(self.lines, page):
            self.lines = placing.without(self.lines, numbers)
            page.spent.extend(word.box for word in numbers)
            column = tuple(map(placing.alone, numbers))
            self._apart.append(Block(kind="footer", content=column))

    def add_overprint(self, lines: Sequence[Line], box: Box, *, is_stamp: bool) -> None:
        """A stamp or a watermark that was lifted off the scan, with what could be read of it."""
        if lines:
            self._apart.insert(0, Block(kind="paragraph", content=top_to_bottom(lines)))
        if is_stamp:
            self._stamps.append(box)

    def cleared(self, pixels: Pixels) -> Pixels:
        """For layout: the page without the ink that it would misread."""
        pixels = pixels.copy() if self._page.spent else pixels
        for box in self._page.spent:
            if (patch := part(pixels, box.grown(_FRINGE, _FRINGE))).size:
                patch[:] = paper_colour(patch)
        return pixels

    def finished(self, blocks: Sequence[Block], *, has_layout: bool) -> tuple[Block, ...]:
        """The blocks that layout made of `lines`, and then what stands apart."""
        blocks = [leaders.with_tabs_for_leaders(block) for block in blocks]
        if has_layout:
            return (*with_listings_indented(blocks), *self._apart)
        lines = tuple(line for block in (*blocks, *self._apart) for line in block.lines)
        return (Block(kind="paragraph", content=lines),) if lines else ()

    def figures(self, blocks: Sequence[Block]) -> tuple[Box, ...]:
        return (*outside_tables(self._figures, blocks), *self._stamps)

    def unread(self, blocks: Sequence[Block]) -> tuple[Box, ...]:
        lines = [line for block in blocks for line in block.lines]
        return tuple(unread_ink(lines, self.figures(blocks), self._page)) if lines else ()
