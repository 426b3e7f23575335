"""Made-up pages. The second look is a stand-in that knows what is really printed."""

from pathlib import Path
from textwrap import wrap

from msgspec.structs import replace

from pagelift._core.comparison.compare import compare
from pagelift._core.comparison.records import Side, SidePage
from pagelift._core.document.packed import pack
from pagelift._core.sources.source_file import SourceFile
from tests.pages import block, line, page_of

CLAUSES = (
    "The Supplier shall deliver the goods to the yard within 30 days of each order.",
    "The Supplier shall not pass any part of the work to another firm without consent.",
    "The Buyer pays every undisputed invoice by the end of the following month.",
    "Either party may end this agreement by a letter that is sent to the other's office.",
    "Neither party is liable for a delay that is caused by fire, flood or a strike.",
)


def page(*texts, width=40):
    """Paragraphs from top to bottom. Anything but a text is taken as it is."""
    blocks, top = [], 150
    for text in texts:
        if not isinstance(text, str):
            blocks.append(text)
            continue
        rows = text.split("\n") if "\n" in text else wrap(text, width)
        lines = [line(row, "wrap", top + 25 * index) for index, row in enumerate(rows)]
        blocks.append(block(*lines[:-1], replace(lines[-1], ending="break")))
        top += 25 * len(rows) + 10
    return page_of(*blocks)


def side(*pages, **more):
    file = SourceFile.at(Path("contract.pdf"))
    return Side("contract.pdf", tuple(SidePage(file, pack(page)) for page in pages), **more)


def numbered(clauses):
    return [f"1.{number} {text}" for number, text in enumerate(clauses, 1)]


def with_word(scan, text, **changes):
    def change(row):
        words = (replace(word, **changes) if word.text == text else word for word in row.words)
        return replace(row, words=tuple(words))

    blocks = (replace(part, content=tuple(map(change, part.lines))) for part in scan.blocks)
    return replace(scan, blocks=tuple(blocks))


def typed(*texts):
    """A page with a text layer, about which no scan is asked."""
    blocks = (
        block(*(replace(row, origin="text-layer") for row in part.lines))
        for part in page(*texts).blocks
    )
    return page_of(*blocks)


def found(old, new, margin=None):
    def look(pages):
        return [[(min(0, margin), min(0, -margin))] * len(questions) for _, questions in pages]

    old, new = (given if isinstance(given, Side) else side(given) for given in (old, new))
    differences = compare(old, new, None if margin is None else look).differences
    return [(d.change + "?" * d.doubtful, d.part, d.old.text, d.new.text) for d in differences]
