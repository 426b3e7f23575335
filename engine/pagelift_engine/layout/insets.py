"""Boxed text, captions and side notes that lie between two columns of one article."""

from collections.abc import Sequence

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import ends_sentence
from pagelift._core.document.page import Block
from pagelift._core.document.rows import box_of

_FULL = 0.9  # of the column's width
_SAME_WIDTH = 0.12  # by which two columns of one article may differ
_LINES = 3  # at a paragraph's start or end, which show its column there
_MOST_INSETS = 8
_LONGEST_NOTE = 7  # lines


def with_insets_put_off(blocks: Sequence[Block]) -> list[Block]:
    """Where a column ends in mid-sentence, the next column comes before whatever else follows."""
    result = list(blocks)
    for place in range(len(result) - 2):
        if not _breaks_off(result[place]) or result[place + 1].kind == "paragraph":
            continue
        later = range(place + 2, min(len(result), place + 2 + _MOST_INSETS))
        if (start := next((n for n in later if _goes_on(result[place], result[n])), None)) is None:
            continue
        end = start + 1
        while end < len(result) and _is_under(result[end - 1], result[end]):
            end += 1
        # The article's captions come before a box with a story of its own.
        insets = sorted(result[place + 1 : start], key=lambda own: own.kind != "caption")
        result[place + 1 : end] = [*result[start:end], *insets]
    return result


def with_side_notes_put_off(blocks: Sequence[Block]) -> list[Block]:
    """A note beside the end of a paragraph does not part that from the one above."""
    result = list(blocks)
    for place in range(1, len(result) - 1):
        before, note, after = result[place - 1 : place + 2]
        if not (before.lines and _is_body_text(after) and 0 < len(note.lines) <= _LONGEST_NOTE):
            continue
        box, head = box_of(note.lines), _head(after)
        if _foot(before).shared_width(head) > 0 > box.shared_width(head) and (
            _foot(before).y < head.top and box.top > head.bottom
        ):
            result[place : place + 2] = after, note
    return result


def _head(block: Block) -> Box:
    return box_of(block.lines[:_LINES])


def _foot(block: Block) -> Box:
    return box_of(block.lines[-_LINES:])


def _is_body_text(block: Block) -> bool:
    return block.kind == "paragraph" and sum(n.ending == "wrap" for n in block.lines) >= _LINES - 1


def _breaks_off(block: Block) -> bool:
    if not _is_body_text(block):
        return False
    last, column = block.lines[-1], _foot(block)
    return last.box.right > column.left + _FULL * column.width and not ends_sentence(last.text)


def _goes_on(block: Block, later: Block) -> bool:
    is_rest = later.kind == "paragraph" and later.text[:1].islower()
    if not (is_rest or _is_body_text(later)):
        return False
    foot, head = _foot(block), _head(later)
    is_as_wide = is_rest or abs(head.width - foot.width) < _SAME_WIDTH * foot.width
    return is_as_wide and head.x > foot.right and head.top < foot.bottom


def _is_under(block: Block, later: Block) -> bool:
    if not later.lines:
        return False
    foot, head = _foot(block), _head(later)
    # A heading, or a paragraph's last words, need not fill the column.
    return head.y > foot.y and foot.shared_width(head) > _FULL * min(foot.width, head.width)
