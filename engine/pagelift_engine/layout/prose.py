"""From the rows of one column of text to its paragraphs, lists and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from pagelift._document import Block, BlockKind, Line
from pagelift._geometry import Box
from pagelift._joining import is_unspaced
from pagelift._lists import starts_item
from pagelift_engine.layout.rows import Row, box_of, ended, rows_of
from pagelift_engine.lines import usual_height

_SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’»)）]*$")
_AMOUNT_AT_END = re.compile(r"\d[.,]\d\d\W{0,2}\w?$")
_LABEL_AT_START = re.compile(r"[^\W\da-z][\w ./]{0,20}[:：]")
_PROSE_LETTERS = 24  # a shorter line is more likely an address or an item than a wrapped one


def weight(text: str) -> int:
    """Its length in letters, an ideograph counting as two."""
    return len(text) + sum(map(is_unspaced, text))


def is_prose(lines: Sequence[Line]) -> bool:
    """Whether they look like running text: mostly long lines that fill their column."""
    rows = rows_of(lines)
    width = box_of(lines).width
    full = [
        row
        for row in rows
        if box_of(row).width > 0.7 * width and weight(_text(row)) >= 18 and not _has_fields(row)
    ]
    return len(rows) > 1 and len(full) >= 0.5 * len(rows)


def blocks_of(lines: Sequence[Line], kind: BlockKind, body_height: float) -> Iterator[Block]:
    rows = rows_of(lines)
    boxes = [box_of(row) for row in rows]
    unit = usual_height(lines)
    pitches = [b.y - a.y for a, b in pairwise(boxes)]
    pitch = min(median(pitches), 2.2 * unit) if len(pitches) > 1 else 1.5 * unit
    current: list[Line] = []
    in_item = has_wrapped = False
    for index, row in enumerate(rows):
        in_item |= starts_item(_text(row))
        is_last = index + 1 == len(rows)
        is_apart = is_last or pitches[index] > 1.35 * pitch or _changes_size(row, rows[index + 1])
        wraps = not is_apart and (kind == "heading" or _wraps(rows, boxes, index, in_item, unit))
        current += ended(row, "wrap" if wraps else "break")
        has_wrapped |= wraps
        if wraps:
            continue
        list_turns = not is_last and in_item != starts_item(_text(rows[index + 1]))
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
    is_under = 0 < drop < 1.5 and last.box.shared_width(first.box) > 0
    if _SENTENCE_END.search(last.text) or starts_item(first.text) or drop > 2:
        return False
    if "heading" in (before.kind, after.kind):
        return before.kind == after.kind and is_under and first.text[0].islower()
    is_wrapped = any(line.ending == "wrap" for line in (*before.lines, *after.lines))
    if after.kind != "paragraph" or not is_wrapped or weight(last.text) < _PROSE_LETTERS // 2:
        return False
    is_full = last.box.width > 0.92 * max(line.box.width for line in (*before.lines[-2:], first))
    return first.text[0].islower() or (is_full and (is_under or is_unspaced(first.text[0])))


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)


def _has_fields(row: Row) -> bool:
    """Whether it has a gap too wide for a space, as between a label and its value."""
    boxes = [word.box for line in row for word in line.words]
    start = 1 if len(row[0].words[0].text) < 4 else 0  # a list's mark stands apart too
    return any(b.left - a.right > 2 * a.height for a, b in pairwise(boxes[start:]))


def _changes_size(row: Row, following: Row) -> bool:
    small, large = sorted((usual_height(row), usual_height(following)))
    return large > 1.55 * small and min(len(_text(row)), len(_text(following))) > 8


def _wraps(
    rows: Sequence[Row], boxes: Sequence[Box], index: int, in_item: bool, unit: float
) -> bool:
    """Whether the row ends only because the next word did not fit."""
    row, following, box, below = rows[index], rows[index + 1], boxes[index], boxes[index + 1]
    text, next_text = _text(row), _text(following)
    if _has_fields(row) or _has_fields(following) or box.shared_width(below) <= 0:
        return False
    if re.search(r"[^\W\d][-‐¬]$", text) and next_text[0].islower():
        return True
    nearby = boxes[max(0, index - 2) : index + 3]
    room = max(other.right for other in nearby) - box.right
    is_full = room < following[0].words[0].box.width + 1.5 * unit
    is_finished = _SENTENCE_END.search(text) is not None
    if starts_item(next_text) and (
        in_item or is_finished or not is_full or not next_text[0].isalnum()
    ):
        return False
    if _AMOUNT_AT_END.search(text) and (_AMOUNT_AT_END.search(next_text) or text.isupper()):
        return False
    is_justified = sum(abs(other.right - box.right) < 0.4 * unit for other in nearby) > 2
    if sum(len(line.words) for line in row) == 1:
        return False
    if weight(text) < (_PROSE_LETTERS // 2 if is_justified else _PROSE_LETTERS):
        return False
    if next_text[0].islower() and not is_finished:
        return room < 0.45 * box.width or is_full
    is_indented = below.left - box.left > 0.6 * unit and not in_item
    is_field = _LABEL_AT_START.match(next_text) and (is_finished or _LABEL_AT_START.match(text))
    if not is_full or (is_indented and is_finished) or is_field:
        return False
    # Receipts and letterheads are in capitals, or short; either way their lines are meant.
    is_running = any(map(is_unspaced, text)) or sum(word.islower() for word in text.split()) > 1
    return is_running or weight(text) > 2.5 * _PROSE_LETTERS


def _kind(lines: Sequence[Line], suggested: BlockKind, body_height: float) -> BlockKind:
    rows = rows_of(lines)
    is_brief = len(rows) <= 3 and not any(map(_has_fields, rows))
    if suggested in ("header", "footer", "caption", "formula") or (
        suggested == "heading" and is_brief
    ):
        return suggested
    if suggested == "list" or starts_item(_text(rows[0])):
        return "list"
    if (
        is_brief
        and usual_height(lines) > 1.5 * body_height
        and any(map(str.isalpha, lines[0].text))
    ):
        return "heading"
    # The model takes many forms and receipts for pictures; a real one holds few words.
    is_sparse = median(weight(line.text) for line in lines) < 8 and not any(
        ":" in n.text for n in lines
    )
    return "figure" if suggested == "figure" and is_sparse else "paragraph"
