"""What only one side has, but is no part of its text: running heads, stamps and the like."""

from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from pagelift._core.comparison.links import Link, find_unlinked, link_at
from pagelift._core.comparison.tokens import Text, Token, join_letters
from pagelift._core.document.folding import letters_and_digits
from pagelift._core.document.geometry import Box, angle, is_level
from pagelift._core.document.page import Page
from pagelift._core.document.signs import CROSS, TICK
from pagelift._core.edits.running_heads import MARGIN_KINDS

_LIKE_A_HEAD = 75  # per cent
_LEAST_PART_OF_HEAD = 5  # letters; a shorter line must be in one letter for letter
_MARGIN = 0.12  # of a page's height
_LONGEST_STAMP = 24  # letters
_WIDEST_FRAME = 3  # times the width of a stamp's line; a stain or a shadow is wider
_TOUCH = 0.1  # line heights
_TILT = 3  # degrees
_PALE = 190  # of 255


class Furniture(NamedTuple):
    repeats: list[Token]
    """Running heads, a table's headings on its further pages, and ink that was read twice."""
    stamps: list[Token]


def find_furniture(text: Text, links: list[Link | None], other: Text) -> Furniture:
    """Search the tokens of `text` that have no link to the `other` side."""
    found, headings = Furniture([], []), _find_repeated_headings(text)
    heads = set(map(letters_and_digits, text.heads | other.heads))
    # A column of a reader's ticks beside the text can pass for a table.
    are_cells_real = any(page.tables for page in other.pages)
    for stretch in find_unlinked(links):
        for _, group in groupby(stretch, lambda index: id(text.tokens[index].line)):
            first, *_, last = list(group) * 2
            tokens = text.tokens[first : last + 1]
            is_whole = tokens[0].starts_piece and text.ends_piece(last)
            is_tick = tokens[0].line.text == TICK
            is_cell = tokens[0].cell and (are_cells_real or not is_tick)
            is_apart = not is_cell and (is_whole or is_tick or tokens[0].block.kind in MARGIN_KINDS)
            is_repeat = (
                id(tokens[0].cell) in headings
                or (is_apart and _is_head(text, tokens, heads))
                or (first == last and _is_sign_of_number(text, first))
            )
            if is_repeat:
                found.repeats.extend(tokens)
            elif _is_stamp(text, tokens, is_apart=is_apart):
                found.stamps.extend(tokens)
            else:
                found.repeats.extend(
                    text.tokens[i] for i in {first, last} if _is_echo(text, i, links)
                )
    return found


def _find_repeated_headings(text: Text) -> set[int]:
    """Return the ids of the cells with which a table repeats its headings on a further page."""
    repeated: set[int] = set()
    for before, page in pairwise(text.pages):
        if before.tables and page.tables:
            first, rest = before.tables[-1], page.tables[0]
            rows = max(1, first.header_rows)
            known = {letters_and_digits(cell.text) for cell in first.cells if cell.row < rows}
            repeated.update(
                id(c) for c in rest.cells if c.row < rows and letters_and_digits(c.text) in known
            )
    return repeated


def is_in_margin(box: Box, page: Page) -> bool:
    """True at the head or the foot of the page."""
    return not _MARGIN < box.y / page.height < 1 - _MARGIN


def _is_head(text: Text, tokens: list[Token], heads: set[str]) -> bool:
    """True for a line that either side has as a running head, or for the page's number."""
    letters, page = letters_and_digits(join_letters(tokens)), text.pages[tokens[0].at.page - 1]
    is_outside = tokens[0].floats or is_in_margin(tokens[0].line.box, page)
    if is_outside and letters.replace(str(page.number), "1", 1) in heads:
        return True  # a Word file has fewer pages, and may show this head only on its first
    if len(letters) < _LEAST_PART_OF_HEAD:
        return is_outside and any(letters in head for head in (*heads, str(page.number)))
    likeness = fuzz.partial_ratio if is_outside else fuzz.ratio
    long_enough = (head for head in heads if 2 * len(head) > len(letters))
    return any(likeness(letters, head) >= _LIKE_A_HEAD for head in long_enough)


def _is_sign_of_number(text: Text, index: int) -> bool:
    """True for the "§" of a number that the other side has as one word."""
    token, after = text.tokens[index], text.tokens[index + 1 : index + 2]
    is_before_number = bool(after and after[0].mark and after[0].line is token.line)
    return token.starts_piece and is_before_number and not token.plain.isalpha()


def _is_echo(text: Text, index: int, links: list[Link | None]) -> bool:
    """True for what was read a second time from the ink of the word before it or after it."""
    token = text.tokens[index]
    box, is_scrap = token.word.box, token.word.doubtful and len(token.plain) == 1
    for other in (text.tokens[i] for i in (index - 1, index + 1) if link_at(links, i)):
        if other.at.page != token.at.page or not token.is_print:
            continue
        is_within = box.shared_area(other.word.box) > box.area / 2
        if is_within and (token.plain in other.plain or (is_scrap and not token.plain.isdigit())):
            return True
        number = other.word.box.grown(_TOUCH * other.word.box.height, 0)
        if is_scrap and other.mark and other.at < token.at and number.shared_area(box):
            return True
    return False


def _is_stamp(text: Text, tokens: list[Token], *, is_apart: bool) -> bool:
    """True for a short line that is steep, or stands apart and looks like a stamp or writing."""
    letters, line = join_letters(tokens), tokens[0].line
    if len(letters) > _LONGEST_STAMP or not all(token.is_print for token in tokens):
        return False
    if not is_apart:
        return not is_level(line.quad) and len(tokens) == len(line.words) and len(letters) > 2
    figures = text.pages[tokens[0].at.page - 1].figures
    around = (figure for figure in figures if figure.holds(line.box.x, line.box.y))
    is_framed = any(figure.width < _WIDEST_FRAME * line.box.width for figure in around)
    # What shows through from the back of the paper is pale, and only partly legible.
    doubts = [token.word.doubtful for token in tokens]
    is_illegible = (any if all(map(_is_pale, tokens)) else all)(doubts) and not tokens[0].mark
    return is_framed or is_illegible or abs(angle(line.quad)) > _TILT or letters in (TICK, CROSS)


def _is_pale(token: Token) -> bool:
    style = token.word.style
    return style is not None and min(style.colour.to_bytes(3)) > _PALE
