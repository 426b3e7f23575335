"""hOCR 1.2: XHTML that carries the box of every block, line and word."""

from html import escape
from itertools import count

from pagelift import __version__
from pagelift._document import Block, Document, Line, Page
from pagelift._geometry import Box

_CLASSES = {
    "table": "ocr_table",
    "caption": "ocr_caption",
    "figure": "ocr_float",
    "formula": "ocr_display",
    "header": "ocr_header",
    "footer": "ocr_footer",
}
_CAPABILITIES = " ".join(
    ["ocr_page", "ocr_carea", "ocr_par", "ocr_line", "ocrx_word", "ocrp_wconf", *_CLASSES.values()]
)


def to_hocr(document: Document) -> str:
    pages = "".join(_PageWriter(page).write() for page in document.pages)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<title>{escape(document.source)}</title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
<meta name="ocr-system" content="pagelift {__version__}"/>
<meta name="ocr-capabilities" content="{_CAPABILITIES}"/>
</head>
<body>
{pages}</body>
</html>
"""


class _PageWriter:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._serial = count(1)

    def write(self) -> str:
        page = self._page
        facts = f"; ppageno {page.number - 1}"
        if page.dpi:
            facts += f"; scan_res {round(page.dpi)} {round(page.dpi)}"
        blocks = "".join(f"\n{self._block(block)}" for block in page.blocks)
        box = Box(0, 0, page.width, page.height)
        return self._element("div", "ocr_page", box, blocks, facts) + "\n"

    def _block(self, block: Block) -> str:
        groups = [cell.lines for cell in block.table.cells] if block.table else [block.lines]
        paragraphs = "".join(
            self._element("p", "ocr_par", _around(lines), "\n".join(map(self._line, lines))) + "\n"
            for lines in groups
            if lines
        )
        kind = _CLASSES.get(block.kind, "ocr_carea")
        return self._element("div", kind, _around(block.lines), paragraphs)

    def _line(self, line: Line) -> str:
        words = "".join(
            " " * word.space_before
            + self._element(
                "span",
                "ocrx_word",
                word.box,
                escape(word.text),
                f"; x_wconf {word.confidence * 100:.0f}",
            )
            for word in line.words
        )
        return self._element("span", "ocr_line", line.box, words.lstrip())

    def _element(self, tag: str, kind: str, box: Box, content: str, facts: str = "") -> str:
        limits = (self._page.width, self._page.height) * 2
        bbox = " ".join(
            str(min(limit, max(0, round(v)))) for v, limit in zip(box, limits, strict=True)
        )
        name = f"{kind.partition('_')[2]}_{self._page.number}_{next(self._serial)}"
        return f'<{tag} class="{kind}" id="{name}" title="bbox {bbox}{facts}">{content}</{tag}>'


def _around(lines: tuple[Line, ...]) -> Box:
    return Box.union(line.box for line in lines)
