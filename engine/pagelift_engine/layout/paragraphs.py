"""From the rows of one column of text to its paragraphs, lists and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import ends_sentence, is_unspaced
from pagelift._core.document.lists import starts_item
from pagelift._core.document.page import Block, BlockKind, Line
from pagelift._core.document.rows import Row, box_of, ended, rows_of
from pagelift._core.values.numerals import WITH_CENTS
from pagelift_engine.text.placing import usual_height
from pagelift_engine.text.prose import has_fields, text_length, text_of_row

EMAIL = re.compile(r"\S+@\S+\.\w+")
_LABEL_AT_START = re.compile(r"[^\W\da-z][\w ./]{0,20}[:：]")
_HYPHEN_AT_END = re.compile(r"[^\W\d][-‐¬]$")

# In letters.
_PROSE_LETTERS = 24  # a shorter line is more likely an address or an item than a wrapped one
_JUSTIFIED_LETTERS = 12  # enough where the edges show that the line is full
_CAPITALS_LETTERS = 60  # so long a line is prose even in capitals
_SIZE_LETTERS = 8  # the height of a shorter line says more of its letters than of their size
_FIGURE_LETTERS = 8  # the labels in a figure are shorter

# In line heights.
_USUAL_PITCH, _WIDEST_PITCH = 1.5, 2.2  # from the middle of a row to that of the next
_FARTHEST_DROP = 2  # to the rest of a sentence
_WRAP_SLACK = 1.5  # room for a space, and for the error of the boxes
_FLUSH = 0.4
_INDENT = 0.6
_HEADING_SIZE = 1.5
_SIZE_CHANGE = 1.55  # ascenders and descenders alone make less

# In shares of the column's width.
_FULL = 0.92
_MOST_RAG = 0.45

_PARAGRAPH_PITCH = 1.35  # usual pitches
_NEARBY_ROWS = 2  # above and below, which show the column's edge
_MOST_HEADING_ROWS = 3


def is_contact(lines: Sequence[Line]) -> bool:
    """Whether they end with someone's e-mail address, as under the name of a paper's author."""
    return len(lines) > 1 and bool(EMAIL.fullmatch(max(lines, key=lambda n: n.box.y).text))


def blocks_of(lines: Sequence[Line], kind: BlockKind, body_height: float) -> Iterator[Block]:
    rows = rows_of(lines)
    boxes = [box_of(row) for row in rows]
    unit = usual_height(lines)
    pitches = [b.y - a.y for a, b in pairwise(boxes)]
    pitch = min(median(pitches), _WIDEST_PITCH * unit) if len(pitches) > 1 else _USUAL_PITCH * unit
    current: list[Line] = []
    in_item = has_wrapped = False
    for index, row in enumerate(rows):
        in_item |= starts_item(text_of_row(row))
        is_last = index + 1 == len(rows)
        is_apart = (
            is_last
            or pitches[index] > _PARAGRAPH_PITCH * pitch
            or _changes_size(row, rows[index + 1])
        )
        wraps = not is_apart and (kind == "heading" or _wraps(rows, boxes, index, in_item, unit))
        current += ended(row, "wrap" if wraps else "break")
        has_wrapped |= wraps
        if wraps:
            continue
        list_turns = not is_last and in_item != starts_item(text_of_row(rows[index + 1]))
        if is_apart or (has_wrapped and not in_item) or (list_turns and kind != "list"):
            yield Block(kind=_kind(current, kind, body_height), content=tuple(current))
            current = []
        in_item = has_wrapped = False


def runs_on(before: Block, after: Block) -> bool:
    """Whether a block was cut in mid-sentence, as by the end of a column or by a picture."""
    if before.table or after.table or before.kind not in ("paragraph", "list", "heading"):
        return False
    last, first = before.lines[-1], after.lines[0]
    drop = (first.box.y - last.box.y) / last.box.height
    is_under = 0 < drop < _USUAL_PITCH and last.box.shared_width(first.box) > 0
    if ends_sentence(last.text) or starts_item(first.text) or drop > _FARTHEST_DROP:
        return False
    if "heading" in (before.kind, after.kind):
        return before.kind == after.kind and is_under and first.text[0].islower()
    is_wrapped = any(line.ending == "wrap" for line in (*before.lines, *after.lines))
    if after.kind != "paragraph" or not is_wrapped or text_length(last.text) < _JUSTIFIED_LETTERS:
        return False
    is_full = last.box.width > _FULL * max(line.box.width for line in (*before.lines[-2:], first))
    return first.text[0].islower() or (is_full and (is_under or is_unspaced(first.text[0])))


def _ends_in_amount(text: str) -> bool:
    """A sign or a receipt's letter for the rate of tax may follow it."""
    return any(re.fullmatch(r"\W{0,2}\w?", text[m.end() :]) for m in WITH_CENTS.finditer(text))


def _changes_size(row: Row, following: Row) -> bool:
    small, large = sorted((usual_height(row), usual_height(following)))
    return (
        large > _SIZE_CHANGE * small
        and min(len(text_of_row(row)), len(text_of_row(following))) > _SIZE_LETTERS
    )


def _wraps(
    rows: Sequence[Row], boxes: Sequence[Box], index: int, in_item: bool, unit: float
) -> bool:
    """Whether the row ends only because the next word did not fit."""
    row, following, box, below = rows[index], rows[index + 1], boxes[index], boxes[index + 1]
    text, next_text = text_of_row(row), text_of_row(following)
    if has_fields(row) or has_fields(following) or box.shared_width(below) <= 0:
        return False
    if _HYPHEN_AT_END.search(text) and next_text[0].islower():
        return True
    nearby = boxes[max(0, index - _NEARBY_ROWS) : index + _NEARBY_ROWS + 1]
    room = max(other.right for other in nearby) - box.right
    is_full = room < following[0].words[0].box.width + _WRAP_SLACK * unit
    is_finished = ends_sentence(text)
    around = rows[max(0, index - _NEARBY_ROWS) : index + _NEARBY_ROWS + 1]
    if len(around) > _NEARBY_ROWS and all(ends_sentence(text_of_row(own)) for own in around):
        return False  # chance does not end so many rows with a sentence
    if starts_item(next_text) and (
        in_item or is_finished or not is_full or not next_text[0].isalnum()
    ):
        return False
    if _ends_in_amount(text) and (_ends_in_amount(next_text) or text.isupper()):
        return False
    flush = sum(abs(other.right - box.right) < _FLUSH * unit for other in nearby)
    is_justified = flush > _NEARBY_ROWS
    if sum(len(line.words) for line in row) == 1:
        return False
    if text_length(text) < (_JUSTIFIED_LETTERS if is_justified else _PROSE_LETTERS):
        return False
    if next_text[0].islower() and not is_finished:
        # Beside a picture the column grows narrower, as the rows below show.
        ends = [other.right for other in boxes[index + 1 : index + _NEARBY_ROWS + 1]]
        room = min(room, max(ends) - box.right) if len(ends) > 1 else room
        return room < _MOST_RAG * box.width or is_full
    is_indented = below.left - box.left > _INDENT * unit and not in_item
    is_field = _LABEL_AT_START.match(next_text) and (is_finished or _LABEL_AT_START.match(text))
    if not is_full or (is_indented and is_finished) or is_field:
        return False
    # Receipts and letterheads are in capitals, or short; either way their lines are meant.
    is_running = any(map(is_unspaced, text)) or sum(word.islower() for word in text.split()) > 1
    return is_running or text_length(text) > _CAPITALS_LETTERS


def _kind(lines: Sequence[Line], suggested: BlockKind, body_height: float) -> BlockKind:
    rows = rows_of(lines)
    is_brief = len(rows) <= _MOST_HEADING_ROWS and not any(map(has_fields, rows))
    if suggested in ("header", "footer", "caption", "formula") or (
        suggested == "heading" and is_brief
    ):
        return suggested
    if suggested == "list" or starts_item(text_of_row(rows[0])):
        return "list"
    if (
        is_brief
        and usual_height(lines) > _HEADING_SIZE * body_height
        and any(map(str.isalpha, lines[0].text))
    ):
        return "heading"
    # The model takes many forms and receipts for pictures; a real one holds few words.
    is_sparse = median(text_length(line.text) for line in lines) < _FIGURE_LETTERS and not any(
        ":" in n.text for n in lines
    )
    return "figure" if suggested == "figure" and is_sparse else "paragraph"
