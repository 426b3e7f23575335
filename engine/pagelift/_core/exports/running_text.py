"""A document as its text runs on: without what each page repeats, and without the page breaks."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from msgspec.structs import replace

from pagelift._core.document.line_wrap import ends_sentence, is_unspaced
from pagelift._core.document.lists import starts_item
from pagelift._core.document.page import Block, Line, Page
from pagelift._core.document.passages import passage_blocks

_MARGIN = 0.12  # of a page's height, at its top and its bottom
_DRIFT = 0.02  # of a page's height: how far a running head moves from scan to scan
_NEIGHBOURS = 2  # pages on each side; a book's left and right pages have different heads
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?[-–—\]) ]*", re.I)
_FOOTNOTE = 0.88  # of the height of the page's usual line
_FULL = 0.85  # of the width of a paragraph's longest line


def without_headers(pages: Sequence[Page]) -> tuple[Page, ...]:
    """Layout sees one page at a time, so the neighbours show the heads that it missed."""
    margins = [list(_margin_lines(page)) for page in pages]
    result = []
    for index, page in enumerate(pages):
        near = range(max(0, index - _NEIGHBOURS), min(len(pages), index + _NEIGHBOURS + 1))
        others = [(line, pages[i]) for i in near if i != index for line in margins[i]]
        running = [
            line
            for line in margins[index]
            if _is_page_number(line, page) or any(_repeats(line, page, *own) for own in others)
        ]
        blocks = (_without(b, running) for b in page.blocks if b.kind not in ("header", "footer"))
        result.append(replace(page, blocks=tuple(b for b in blocks if b.table or b.lines)))
    return tuple(result)


def with_paragraphs_joined(pages: Sequence[Page]) -> tuple[Page, ...]:
    """The rest of a paragraph moves to the page where it began, so positions no longer hold."""
    blocks = [list(page.blocks) for page in pages]
    unfinished: tuple[int, int] | None = None  # a page's index, and a block's
    for index, (page, own) in enumerate(zip(pages, blocks, strict=True)):
        body = _body(page)
        if unfinished and body and page.follows(pages[index - 1]):
            home, place = blocks[unfinished[0]], unfinished[1]
            if _runs_on(home[place], body[0]):
                *head, last = home[place].lines
                lines = (*head, replace(last, ending="wrap"), *body[0].lines)
                home[place] = replace(home[place], content=lines)
                own.remove(body.pop(0))
                if not body:
                    continue  # it fills this page, and may go on
        unfinished = (index, own.index(body[-1])) if body else None
    return tuple(replace(page, blocks=tuple(own)) for page, own in zip(pages, blocks, strict=True))


def running_between(pages: Sequence[Page], start: int, stop: int) -> tuple[Page, ...]:
    """From a word of the first page to before one of the last, without what the breaks put in."""
    pages = [replace(page, number=number) for number, page in enumerate(pages, 1)]
    parts = list(bare := without_headers(pages))
    if len(pages) == 1:
        return (_cut(pages[0], range(start, stop)),)
    parts[0] = _cut(pages[0], range(start, _span(pages[0], bare[0]).stop))
    parts[-1] = _cut(pages[-1], range(_span(pages[-1], bare[-1]).start, stop))
    return with_paragraphs_joined(parts)


def _span(page: Page, bare: Page) -> range:
    """Of the page's words, from the first to the last that is left without the headers."""
    left = set(map(id, bare.words))
    indices = [index for index, word in enumerate(page.words) if id(word) in left]
    return range(indices[0], indices[-1] + 1) if indices else range(0)


def _cut(page: Page, passage: range) -> Page:
    return replace(page, blocks=tuple(passage_blocks(page, passage)))


def _margin_lines(page: Page) -> Iterator[Line]:
    for block in page.blocks:
        if not block.table:
            yield from (n for n in block.lines if abs(n.box.y / page.height - 0.5) > 0.5 - _MARGIN)


def _is_page_number(line: Line, page: Page) -> bool:
    """It has the first or the last row to itself; an amount has a label beside it."""
    if not _PAGE_NUMBER.fullmatch(line.text):
        return False
    others = [other.box for other in page.lines if other is not line]
    is_first = all(box.top > line.box.y for box in others)
    return is_first or all(box.bottom < line.box.y for box in others)


def _repeats(line: Line, page: Page, other: Line, other_page: Page) -> bool:
    """The same text at the same height, but for a number that counts the pages."""
    if abs(line.box.y / page.height - other.box.y / other_page.height) > _DRIFT:
        return False
    own, theirs = (re.findall(r"\d{1,9}|[^\W\d_]+", n.text.casefold()) for n in (line, other))
    if len(own) != len(theirs) or not any(map(str.isalpha, own)):
        return False
    differences = [(a, b) for a, b in zip(own, theirs, strict=True) if a != b]
    if not differences:
        return True
    (a, b), *more = differences
    counts_pages = (a + b).isdecimal() and int(b) - int(a) == other_page.number - page.number
    is_heading = any(line in block.lines for block in page.blocks if block.kind == "heading")
    return counts_pages and not more and not is_heading


def _without(block: Block, lines: Sequence[Line]) -> Block:
    if block.table or not lines:
        return block
    return replace(block, content=tuple(line for line in block.lines if line not in lines))


def _body(page: Page) -> list[Block]:
    """Without the footnotes and captions, past which a paragraph goes on."""
    blocks = [b for b in page.blocks if b.lines and b.kind not in ("caption", "figure")]
    heights = [_line_height(block) for block in blocks]
    while len(blocks) > 1 and not blocks[-1].table and heights[-1] < _FOOTNOTE * median(heights):
        del blocks[-1], heights[-1]
    return blocks


def _line_height(block: Block) -> float:
    return median(line.box.height for line in block.lines)


def _runs_on(before: Block, after: Block) -> bool:
    if before.kind not in ("paragraph", "list") or after.kind != "paragraph":
        return False
    last, first = before.lines[-1], after.lines[0]
    if ends_sentence(last.text) or starts_item(first.text) or last.indent or first.indent:
        return False
    is_wrapped = any(line.ending == "wrap" for line in before.lines)
    is_full = last.box.width > _FULL * max(line.box.width for line in before.lines[-3:])
    goes_on = first.text[0].islower() or is_unspaced(first.text[0])
    return is_full and (is_wrapped or goes_on)
