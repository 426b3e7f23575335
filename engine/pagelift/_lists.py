"""The marks that begin a list's items."""

import re
from collections.abc import Iterator

from pagelift._document import Block, Line, text_of

BULLET = re.compile(r"[•·●○◦▪■□◆◇▶►➢✓]\s*|(?:--?|[–—*])\s+")
NUMBER = re.compile(
    r"(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+|\(\w{1,3}\)\s+|\d{1,2}、|（\w{1,2}）|[①-⑳]"
)


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or NUMBER.match(text))


def items_of(block: Block, keep_line_breaks: bool) -> Iterator[tuple[bool, str]]:
    """Whether each item has a bullet, and its text after the bullet. A number stays in the text."""
    item: list[Line] = []
    for index, line in enumerate(block.lines, 1):
        item.append(line)
        if line.ending == "break" or index == len(block.lines):
            text = text_of(item, keep_line_breaks)
            bullet = BULLET.match(text)
            yield bool(bullet), text[bullet.end() :] if bullet else text
            item = []
