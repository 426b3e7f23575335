"""A side as one run of words, without what pages and lines have put between them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

from msgspec.structs import replace

from pagelift._core.comparison.records import Side, WordAt
from pagelift._core.document.folding import fold
from pagelift._core.document.item_marks import ItemMark, parse_item_mark
from pagelift._core.document.line_wrap import HYPHENS, is_unspaced
from pagelift._core.document.page import Block, Cell, Line, Page, Word
from pagelift._core.edits.running_heads import MARGIN_KINDS, find_running_lines

NUMBER = "a number"
"""The key of every clause's number, so that renumbered clauses still match."""

_FILLING = re.compile(r"[•·●○◦▪■◆◇▶►➢\u00ad]|_{2,}|\.{4,}")  # bullets, blanks and leaders
_SAME_SIGNS: dict[int, int | str] = {
    **str.maketrans('«»‹›‚"′şţŞŢ', "'''''''șțȘȚ"),  # fonts draw a cedilla as a comma too
    **str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"}),
}
_SECTION_SIGN = re.compile(r"[§S$] ?(?=\d{1,3}\b)")  # as printed, or as it is often misread
_FOOTNOTE = 0.92  # of the size of the page's usual type
_FOOT = 0.7  # of the page's height, below which footnotes stand


@dataclass(slots=True, eq=False)
class Token:
    at: WordAt
    word: Word
    line: Line
    block: Block
    cell: Cell | None
    plain: str
    """Its text without the shape of quotes and dashes."""
    starts_piece: bool
    """True if it begins a paragraph, a cell or a line that does not continue the one before."""
    floats: bool
    """True in a footnote, a caption or a margin, whose place in the order is arbitrary."""
    is_automatic: bool
    mark: ItemMark | None
    """Its meaning as a clause's number, if it is one."""

    @property
    def key(self) -> str:
        return NUMBER if self.mark else self.plain

    @property
    def is_print(self) -> bool:
        """Whether it was read from pixels, and so may be misread."""
        return self.line.origin == "ocr" and not self.word.corrected

    @property
    def is_broken(self) -> bool:
        """Whether a hyphen after it ends its line."""
        text = self.word.text
        return len(text) > 1 and text[-1] in HYPHENS and self.word is self.line.words[-1]


class Text:
    """The tokens of a side, and the texts of the running heads that were left out."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.pages = [
            replace(given.packed.unpack(), number=number)
            for number, given in enumerate(side.pages, 1)
        ]
        self.tokens: list[Token] = []
        self.heads: set[str] = set()
        for page, running in zip(self.pages, find_running_lines(self.pages), strict=True):
            if side.is_word_file:  # it knows its heads, so nothing else is one
                running = [n for b in page.blocks if b.kind in MARGIN_KINDS for n in b.lines]
            self.heads.update(line.text for line in running)
            self.tokens += _tokenise(page, set(map(id, running)), side.automatic_numbers)

    def drop(self, tokens: Iterable[Token]) -> None:
        dropped = set(tokens)
        self.tokens = [token for token in self.tokens if token not in dropped]

    def ends_piece(self, index: int) -> bool:
        return index + 1 == len(self.tokens) or self.tokens[index + 1].starts_piece


@lru_cache(1 << 16)
def normalise(text: str) -> str:
    return _FILLING.sub("", fold(text)).translate(_SAME_SIGNS).replace("''", "'").replace(" ", "")


def join_letters(tokens: Sequence[Token]) -> str:
    """Return their letters without spaces, and without the hyphens that end lines."""
    return "".join(token.plain[:-1] if token.is_broken else token.plain for token in tokens)


def join_words(tokens: Sequence[Token]) -> str:
    """Return the tokens as one line of text."""
    parts: list[str] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before and before.is_broken and token.word.text[0].islower():
            parts[-1] = parts[-1][:-1]
        elif before and not before.is_broken and is_spaced(before, token):
            parts.append(" ")
        parts.append(token.word.text)
    return "".join(parts)


def is_spaced(before: Token, token: Token) -> bool:
    if before.line is token.line:
        return token.word.space_before
    return token.starts_piece or not (
        is_unspaced(before.word.text[-1]) or is_unspaced(token.word.text[0])
    )


def _tokenise(page: Page, skipped: set[int], automatic: frozenset[WordAt]) -> Iterator[Token]:
    position, usual = 0, _type_size(page.lines)
    for block in page.blocks:
        floats = block.kind in ("caption", *MARGIN_KINDS) or _is_footnote(block, page, usual)
        for cell, line, is_new in _walk_lines(block):
            number, mark = _find_clause_number(line) if is_new and not cell else (None, None)
            for word in line.words:
                at, position = WordAt(page.number, position), position + 1
                text = normalise(word.text)
                if mark and mark.opening.startswith("§") and word is line.words[0]:
                    text = text[1:] or "§"  # it stands apart in one copy and tight in another
                if id(line) not in skipped and text:
                    word_mark = mark if word is number else None
                    yield Token(
                        at,
                        word,
                        line,
                        block,
                        cell,
                        text,
                        is_new,
                        floats,
                        at in automatic,
                        word_mark,
                    )
                    is_new = False


def _walk_lines(block: Block) -> Iterator[tuple[Cell | None, Line, bool]]:
    """Yield each line with its cell, and whether it begins a piece."""
    groups = [(c, c.lines) for c in block.table.cells] if block.table else [(None, block.lines)]
    for cell, lines in groups:
        for index, line in enumerate(lines):
            yield cell, line, not index or lines[index - 1].ending != "wrap"


def _find_clause_number(line: Line) -> tuple[Word, ItemMark] | tuple[None, None]:
    """Return the word that numbers a clause, as in "4.2" or "Article 3", and its meaning."""
    text = fold(line.text)
    if _SECTION_SIGN.match(text) and (text[0] == "§" or line.origin == "ocr"):
        text = f"§{text[1:]}"
    mark = parse_item_mark(f"{text} Text")
    if not mark or mark.is_bullet or mark.is_bare:
        return None, None
    if len(line.words) == 1 and len(mark.above) == 1 and line.ending != "gap":
        return None, None  # it may as well be an amount
    is_opening_apart = len(line.words) > 1 and len(line.words[0].text) == len(mark.opening.strip())
    word = line.words[is_opening_apart]
    return (word, mark) if fold(word.text).lstrip("S$") in mark.text else (None, None)


def _is_footnote(block: Block, page: Page, usual: float) -> bool:
    is_low = bool(block.content) and block.lines[0].box.top > _FOOT * page.height
    return is_low and _type_size(block.lines) < _FOOTNOTE * usual


def _type_size(lines: Sequence[Line]) -> float:
    return median(line.box.height for line in lines) if lines else 0
