"""The ideograph 一, which the detector leaves out at either end of a line."""

from collections.abc import Sequence

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line
from pagelift_engine.ink import placing
from pagelift_engine.ink.blobs import Blob
from pagelift_engine.ink.inked_page import InkedPage

_ONE = "一"
# In heights of the line.
_LENGTH = 0.65, 1.2
_REACH = 1.0  # to its middle
_THICKEST, _OFF_CENTRE = 0.18, 0.2
_PALEST = 0.4  # of the text's contrast


def with_lost_ones(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    return [
        _completed(line, page) if line.origin == "ocr" and placing.is_level(line) else line
        for line in lines
    ]


def is_bar_beside(blob: Blob, text: Box, page: InkedPage) -> bool:
    """Whether it is flat, and half way up the text."""
    return (
        blob.box.height < min(_THICKEST * text.height, blob.box.width / 2)
        and abs(blob.box.y - text.y) < _OFF_CENTRE * text.height
        and page.ink.contrast[blob.number] > _PALEST * page.contrast
        and not page.is_ruled_off(blob, text)
    )


def _completed(line: Line, page: InkedPage) -> Line:
    words = list(line.words)
    first, last = words[0].box, words[-1].box
    before = first._replace(left=first.left - _REACH * first.height, right=first.left)
    after = last._replace(left=last.right, right=last.right + _REACH * last.height)
    if _is_ideograph(line.text[0]) and (box := _one_in(before, page)):
        words[:1] = placing.sign(_ONE, box), replace(words[0], space_before=False)
    if _is_ideograph(line.text[-1]) and (box := _one_in(after, page)):
        words.append(replace(placing.sign(_ONE, box), space_before=False))
    return line if len(words) == len(line.words) else placing.reworded(line, words)


def _is_ideograph(character: str) -> bool:
    return is_unspaced(character) and character.isalpha()


def _one_in(room: Box, page: InkedPage) -> Box | None:
    blobs = page.ink.within(room)
    if len(blobs) != 1 or not page.is_unread(blob := blobs[0]):
        return None
    is_one = _LENGTH[0] < blob.box.width / room.height < _LENGTH[1]
    if is_one and is_bar_beside(blob, room, page):
        return blob.box._replace(top=room.top, bottom=room.bottom)
    return None
