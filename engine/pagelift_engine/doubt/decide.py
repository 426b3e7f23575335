"""The finished page, with everything marked that deserves a look."""

from collections.abc import Iterator, Sequence

from pagelift._core.checks.marks import check_tables
from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Page, PageWarning
from pagelift._core.errors import Code, ProblemError
from pagelift_engine.doubt.barcodes import is_contradicted
from pagelift_engine.doubt.words import decide_blocks
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.text.page_text import Layout, PageText

_MOST_PATCHES = 12  # of unread ink; more are shown as one, since nobody would go through them
_EXPLAINED = 0.4  # of a patch, which has a margin
_RULED_EDGE = 0.2  # line heights, within which ink is a splinter of a cell's rule


def decide(layout: Layout, text: PageText, image: PageImage, number: int, runtime: str) -> Page:
    if image.origin.is_damaged and not layout.blocks:
        raise ProblemError(Code.DAMAGED)
    unread = _keep_unread(text.unexplained, layout)
    in_cells = _find_unread_cells(text.scraps, layout, image.line_height)
    unread = [*unread, *(box for box in in_cells if not any(map(box.shared_area, unread)))]
    codes = sorted(image.origin.barcodes, key=lambda code: (code.box.top, code.box.left))
    decoded = [c for c in codes if c.text and not is_contradicted(c, text.lines, image.line_height)]
    page = Page(
        number=number,
        width=image.pixels.shape[1],
        height=image.pixels.shape[0],
        backend="text-layer" if text.is_typed else runtime,
        blocks=decide_blocks(layout.blocks),
        has_layout=layout.is_analysed,
        languages=text.languages,
        missing_languages=text.missing_languages,
        dpi=image.origin.dpi,
        transform=image.origin.transform,
        bend=image.origin.bend,
        warnings=tuple(_list_warnings(layout, text, image)),
        figures=tuple(layout.figures),
        rules=tuple(layout.rules),
        barcodes=tuple(decoded),
        unread_barcodes=tuple(code.quad for code in codes if code not in decoded),
        unread=tuple(unread if len(unread) <= _MOST_PATCHES else [Box.union(unread)]),
    )
    return check_tables(page)


def _keep_unread(unexplained: Sequence[Box], layout: Layout) -> Sequence[Box]:
    """Keep the patches that are left once the tables have taken in their lone signs."""
    if not unexplained:
        return ()
    boxes = (word.box for block in layout.blocks for line in block.lines for word in line.words)
    words = BoxIndex((box, box) for box in boxes)
    return [b for b in unexplained if sum(map(b.shared_area, words.near(b))) < _EXPLAINED * b.area]


def _find_unread_cells(scraps: Sequence[Box], layout: Layout, unit: float) -> Iterator[Box]:
    """Yield the ink of each cell that has no text, since an empty cell passes for a blank one."""
    index = BoxIndex((box, box) for box in scraps)
    cells = (cell for block in layout.blocks if block.table for cell in block.table.cells)
    for area in (Box.around(cell.quad) for cell in cells if scraps and not cell.lines):
        core = area.grown(-_RULED_EDGE * unit, -_RULED_EDGE * unit)
        if held := [box for box in index.near(core) if core.holds(box.x, box.y)]:
            yield Box.union(held).grown(_RULED_EDGE * unit, _RULED_EDGE * unit)


def _list_warnings(layout: Layout, text: PageText, image: PageImage) -> Iterator[PageWarning]:
    if image.origin.is_damaged:
        yield "partly-damaged"
    yield from text.warnings
    if not (text.warnings or layout.blocks or image.origin.barcodes):
        yield "no-text"
    if layout.has_stray_amounts:
        yield "stray-amounts"
