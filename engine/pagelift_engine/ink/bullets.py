"""Bullets and the dashes that serve as such, which are too plain for the detector."""

from collections.abc import Sequence

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line
from pagelift._core.document.signs import BULLET
from pagelift_engine.ink import placing
from pagelift_engine.ink.bars import is_bar_beside
from pagelift_engine.ink.blobs import Blob
from pagelift_engine.ink.inked_page import InkedPage

# In heights of a capital.
_BULLET_SIZE = 0.22, 0.85
_BULLET_REACH = 4
_DASH_LENGTH = 0.22, 1.5  # a hyphen has 0.3, and a line's box may be a fifth too high
_DASH_GAP = 0.1, 2
_DISC = 0.7  # of its box is ink; a letter has less
_LIKE_A_BULLET = frozenset("·.●■▪◆∙・*")


def with_bullets(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    return [
        _bulleted(line, page) if placing.is_level(line) else line for line in _unmarked(lines, page)
    ]


def _unmarked(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """Bullets that stand as lines of their own go with their items."""
    lines = list(lines)
    for mark in [line for line in lines if len(line.text) == 1]:
        blobs, others = page.ink.within(mark.box), placing.swapped(lines, mark)
        if len(blobs) != 1 or not _may_be_a_bullet(mark, blobs[0]):
            continue
        item = placing.next_line(others, mark.box, _BULLET_REACH * page.letter)
        if not item or not item.text[0].isalpha():
            continue
        is_bullet = mark.text == BULLET or _leads(blobs[0], item, page)
        if is_bullet and not page.is_ruled_off(blobs[0], item.box):
            whole = placing.with_word(item, placing.sign(BULLET, mark.box))
            lines = placing.swapped(others, item, whole)
    return lines


def _may_be_a_bullet(mark: Line, blob: Blob) -> bool:
    """Cut out closely, a disc is read as any round letter."""
    is_guess = mark.words[0].doubtful and blob.solidity > _DISC
    return is_guess or mark.text == BULLET or mark.text in _LIKE_A_BULLET


def _bulleted(line: Line, page: InkedPage) -> Line:
    first = line.words[0]
    if first.text in _LIKE_A_BULLET and line.origin == "ocr" and len(line.words) > 1:
        blobs, rest = page.ink.within(first.box), placing.reworded(line, line.words[1:])
        if len(blobs) == 1 and _leads(blobs[0], rest, page):
            return placing.with_word(rest, placing.sign(BULLET, first.box))
    if not first.text[0].isalnum() and first.text[0] not in "\"“‘'($£€":
        return line
    reach = _BULLET_REACH * page.letter
    blobs = page.ink.within(first.box._replace(left=first.box.left - reach, right=first.box.left))
    blobs = [blob for blob in blobs if blob.box.height < 2 * page.unit and blob.area > 4]
    if len(blobs) == 1 and page.is_unread(blobs[0]) and (mark := _mark(blobs[0], line, page)):
        return placing.with_word(line, placing.sign(mark, blobs[0].box.grown(2, 0)))
    return line


def _mark(blob: Blob, item: Line, page: InkedPage) -> str | None:
    if _leads(blob, item, page):
        return BULLET
    text = item.words[0].box
    letter = page.letter * text.height / page.unit
    is_dash = (
        is_bar_beside(blob, text, page)
        and _DASH_LENGTH[0] < blob.box.width / letter < _DASH_LENGTH[1]
        and _DASH_GAP[0] < (text.left - blob.box.right) / letter < _DASH_GAP[1]
    )
    return "–" if is_dash and item.text[:2].isalpha() and not is_unspaced(item.text[0]) else None


def _leads(blob: Blob, item: Line, page: InkedPage) -> bool:
    """Whether it is a disc, a square, a diamond or a ring, half way up the item's letters."""
    box, text = blob.box, item.words[0].box
    letter = page.letter * text.height / page.unit
    if not (
        max(3, _BULLET_SIZE[0] * letter) <= box.height <= _BULLET_SIZE[1] * letter
        and 0.75 <= box.width / box.height <= 1.34
        and abs(box.y - text.y) < 0.22 * text.height
        and page.ink.contrast[blob.number] > 0.4 * page.contrast
        and any(map(str.isalpha, item.text))
        and not page.is_ruled_off(blob, text)
    ):
        return False
    shape = page.ink.shape(blob)
    is_regular = min((shape == shape[::-1]).mean(), (shape == shape[:, ::-1]).mean()) > 0.75
    return bool(is_regular and (blob.solidity > 0.5 or box.height < 0.6 * letter))
