"""A Word document that looks like the original, page for page, and whose text still flows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, pairwise, repeat

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Document, Page
from pagelift._core.exports.docx.arrangement import Band, bands_of, box_around
from pagelift._core.exports.docx.flow import Drawing, Flow, paragraphs_in
from pagelift._core.exports.docx.items import Item, Paragraph, Picture, PlacedTable
from pagelift._core.exports.docx.markup import spacer, tag, twips
from pagelift._core.exports.docx.package import Package
from pagelift._core.exports.docx.pages import PrintedPage, printed_page
from pagelift._core.exports.docx.paragraphs import Frame, ParagraphWriter
from pagelift._core.exports.docx.pictures import CutOut, CutOuts

# In points.
_USUAL_MARGIN = 72
_SLACK = 30  # at the foot of a page, so that no line is pushed to a page of its own
_LEAST_SLACK = 3
_SHRINK_STEP, _SMALLEST = 0.97, 0.5
_EMPTY_PAGE = PrintedPage((595.3, 841.9), [], [], [], None)


@dataclass
class _Section:
    start: str
    columns: str = ""
    parts: list[str] = field(default_factory=list)


def to_docx(document: Document, keep_line_breaks: bool, cut_outs: CutOuts) -> bytes:
    with_pictures = zip(document.pages, chain(cut_outs, repeat(())), strict=False)
    pages = [_fitted(page, own, keep_line_breaks) for page, own in with_pictures]
    package = Package(code for page in document.pages for code in page.languages)
    body = [item for page in pages for item in page.body if isinstance(item, Paragraph)]
    writer = ParagraphWriter(body, [own for page in pages for own in _paragraphs(page)])

    def design(numbered: tuple[int, PrintedPage]) -> object:
        index, page = numbered
        return page.size, page.is_leftwards, page.margin_text, page.number and page.number - index

    parts: list[str] = []
    for _, alike in groupby(enumerate(pages or [_EMPTY_PAGE]), design):
        chapter = _Chapter([page for _, page in alike], package.drawing, writer)
        for markup, properties in chapter.sections(package):
            if parts:  # the last section's properties stand alone, the others' in a paragraph
                parts[-1] = spacer(1, after=parts[-1])
            parts += [*markup, properties]
    package.define_styles(writer.styles)
    package.define_lists(*writer.numbering.definitions())
    return package.finished(parts)


def _fitted(page: Page, cut_outs: Sequence[CutOut], keeps_breaks: bool) -> PrintedPage:
    """Text that lay over other text must flow under it, so a page may have to be set smaller."""
    shrink = 1.0
    while True:
        printed = printed_page(page, cut_outs, keeps_breaks, shrink)
        body = [item for item in printed.body if isinstance(item, Paragraph)]
        writer = ParagraphWriter(body, list(_paragraphs(printed)))
        trial = _Chapter([printed], lambda *_: "", writer)
        end = _top(printed.footer) if printed.footer else printed.size[1]
        if trial.reached + _LEAST_SLACK <= end or shrink <= _SMALLEST:
            return printed
        shrink *= min(_SHRINK_STEP, (end - _LEAST_SLACK) / trial.reached)
        shrink = max(shrink, _SMALLEST)


def _paragraphs(page: PrintedPage) -> Iterator[Paragraph]:
    for item in (*page.header, *page.body, *page.footer):
        if isinstance(item, Paragraph):
            yield item
        elif isinstance(item, PlacedTable):
            yield from (own for cell in item.table.cells for own in paragraphs_in(cell))


def _top(items: Sequence[Item]) -> float:
    return max(0.0, min(own.top if isinstance(own, Paragraph) else own.box.top for own in items))


class _Chapter:
    """Pages in a row with one paper, header and footer, which share their margins."""

    def __init__(self, pages: list[PrintedPage], drawing: Drawing, writer: ParagraphWriter) -> None:
        self._pages, self._drawing, self._writer = pages, drawing, writer
        width, height = pages[0].size
        usual = min(_USUAL_MARGIN, width / 4, height / 4)
        body = [item for page in pages for item in page.body]
        everything = [*body, *pages[0].header, *pages[0].footer]
        box = box_around(everything) if everything else Box(usual, usual, usual, usual)
        left = min(max(0.0, box.left), max(usual, width - box.right))
        right = min(width, max(box.right, width - left))
        self._frame = Frame(left, right, is_leftwards=pages[0].is_leftwards)
        self._top = _top(body) if body else usual
        self._sections: list[_Section] = []
        self.reached = max(self._add(page, self._sections) for page in pages)
        """How far down the fullest page is set."""
        self._bottom = min(height, max(self.reached + _SLACK, height - usual))

    def sections(self, package: Package) -> Iterator[tuple[list[str], str]]:
        """Each one's markup and its properties."""
        opening, paper = self._opening_and_paper(package)
        for index, section in enumerate(self._sections):
            number = self._pages[0].number
            properties = (
                (opening if index == 0 else "")
                + tag("type", val=section.start)
                + paper
                + (tag("pgNumType", start=number) if number and index == 0 else "")
                + section.columns
                + tag("bidi") * self._frame.is_leftwards
            )
            yield section.parts, tag("sectPr", properties)

    def _flow(self, top: float) -> Flow:
        return Flow(self._writer, self._draw, self._frame, top)

    def _draw(self, picture: Picture, is_behind: bool) -> str:
        """A place on the paper is measured from the left in any script."""
        if self._frame.is_leftwards:
            (left, top, right, bottom), width = picture.box, self._pages[0].size[0]
            picture = replace(picture, box=Box(width - right, top, width - left, bottom))
        return self._drawing(picture, is_behind)

    def _add(self, page: PrintedPage, sections: list[_Section]) -> float:
        bands = list(bands_of(page.body, may_have_columns=True))
        stretches = [
            list(own) for _, own in groupby(bands, lambda band: band.is_columns and id(band))
        ]
        top, start = self._top, "nextPage"
        for stretch in stretches or [[]]:
            flow = self._flow(top)
            if stretch and stretch[0].is_columns:
                top = self._add_columns(stretch[0], flow, sections, start)
            else:
                if start == "nextPage" and sections and not sections[-1].columns:
                    flow.start = tag("pageBreakBefore")
                else:
                    sections.append(_Section(start))
                for band in stretch:
                    flow.add_band(band)
                sections[-1].parts.append(flow.markup())
                top = flow.bottom
            start = "continuous"
        return top

    def _add_columns(self, band: Band, above: Flow, sections: list[_Section], start: str) -> float:
        """Returns how far down they reach."""
        boxes = [box_around(group) for group in band.groups]
        lefts = [self._frame.left, *(box.left for box in boxes[1:])]
        rights = [*(min(a.right + 2, b.left) for a, b in pairwise(boxes)), self._frame.right]
        gaps = [*(left - right for right, left in zip(rights, lefts[1:], strict=False)), 0]
        listed = "".join(
            tag("col", w=twips(right - left), space=twips(gap))
            for left, right, gap in zip(lefts, rights, gaps, strict=True)
        )
        frames = (self._frame._replace(left=a, right=b) for a, b in zip(lefts, rights, strict=True))
        flows = list(map(above.beside, frames))
        for flow, group in zip(flows, band.groups, strict=True):
            flow.add_all(group)
        turn = spacer(1, tag("r", tag("br", type="column")))
        columns = tag("cols", listed, num=len(boxes), equalWidth=0)
        # LibreOffice would put the white above the first paragraph above every column.
        markup = spacer(1) + turn.join(flow.markup() for flow in flows)
        sections.append(_Section(start, columns, [markup]))
        return max(flow.bottom for flow in flows) + 2

    def _opening_and_paper(self, package: Package) -> tuple[str, str]:
        """The references to header and footer, and the paper with its margins."""
        page = self._pages[0]
        width, height = page.size
        header_top = _top(page.header) if page.header else 0
        footer_top = _top(page.footer) if page.footer else height - 1
        header, footer = self._flow(header_top), self._flow(footer_top)
        header.add_all(page.header)
        footer.add_all(page.footer)
        opening = package.margin("header", header.markup())
        opening += package.margin("footer", footer.markup())
        margins = self._frame.left, width - self._frame.right
        left, right = margins[::-1] if self._frame.is_leftwards else margins
        orientation = "landscape" if width > height else "portrait"
        paper = tag("pgSz", w=twips(width), h=twips(height), orient=orientation) + tag(
            "pgMar",
            top=twips(self._top),
            right=twips(right),
            bottom=twips(height - min(self._bottom, footer_top)),
            left=twips(left),
            header=twips(header_top),
            footer=twips(max(0, height - footer.bottom)),
            gutter=0,
        )
        return opening, paper
