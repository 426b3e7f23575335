"""A name to file a document under: its date, its sender and its title."""

import re
from collections.abc import Iterator
from statistics import median

from pagelift._core.document.fields import Field
from pagelift._core.document.geometry import Box, thickness
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Block, Page
from pagelift._core.document.redaction import BLACKED_OUT
from pagelift._core.fields.finder import find_fields
from pagelift._core.fields.text_rows import folded
from pagelift._core.files import safe_stem

_SUBJECT = re.compile(
    r"^(?:re|subject|betreff|betr\.|objet|asunto|oggetto|onderwerp|assunto|主题|事由) ?[:：] ?(.+)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED = re.compile(r"\d+(\.\d+)*[.)] ")
_HEAD = 0.6  # of the page's height, above which a title stands
_LARGE = 1.25  # times the usual line height
_FEWEST_LETTERS, _MOST_WORDS = 4, 10
_LONGEST_ACRONYM = 3  # letters


def name_for(page: Page) -> str:
    """From a document's first page, and safe for any file system. Empty if it tells nothing."""
    fields = find_fields([page])
    date, issuer = fields.get("date"), fields.get("issuer")
    # With no other sign of a sender, the finder takes whatever stands on top: often the title.
    is_title = issuer and issuer.doubtful and _is_only_title(page, issuer)
    sender = issuer.value if issuer and not is_title else ""
    title = next((text for text in _titles(page) if not _repeats(text, sender)), "")
    number = fields["number"].value if "number" in fields else ""
    if title and number not in title and len(title.split()) == 1:
        title += f" {number}"
    parts = (date.value if date else "", _unshouted(sender), _unshouted(title or number))
    return safe_stem(" ".join(parts).replace(BLACKED_OUT, " "))


def _titles(page: Page) -> Iterator[str]:
    """The likeliest first: a letter's subject, then headings and large, bold or capital print."""
    head = [b for b in page.blocks if b.lines and b.lines[0].box.top < _HEAD * page.height]
    for block in head:
        yield from (" ".join(own.split()[:_MOST_WORDS]) for own in _SUBJECT.findall(block.text))
    usual = median([thickness(line.quad) for line in page.lines] or [1])
    prominent = [b for b in head if _may_be_title(b) and _is_prominent(b, usual)]
    for block in sorted(prominent, key=lambda own: (own.kind != "heading", own.lines[0].box.top)):
        yield " ".join(block.text.split())


def _may_be_title(block: Block) -> bool:
    words = [word for line in block.lines for word in line.words]
    letters = sum(1 + is_unspaced(letter) for letter in block.text if letter.isalpha())
    return (
        block.kind in ("heading", "paragraph", "caption", "header")
        and len(block.text.split()) <= _MOST_WORDS
        and letters >= _FEWEST_LETTERS
        and 2 * sum(word.doubtful for word in words) < len(words)
        and not _NUMBERED.match(block.text)
        and not block.text.endswith(":")
    )


def _is_prominent(block: Block, usual_height: float) -> bool:
    is_capitals = block.text.isupper() and not re.search(r"[\d:]", block.text)
    is_large = thickness(block.lines[0].quad) > _LARGE * usual_height
    is_bold = all(word.style and word.style.bold for word in block.lines[0].words)
    return block.kind == "heading" or is_large or is_capitals or is_bold


def _is_only_title(page: Page, issuer: Field) -> bool:
    """Titles are centred, and have no address beneath them."""
    box = Box.around(issuer.quad or [(0, 0)])
    is_heading = any(b.kind == "heading" and _repeats(b.text, issuer.value) for b in page.blocks)
    return is_heading and abs(box.x - page.width / 2) < box.height


def _repeats(text: str, sender: str) -> bool:
    own, other = (folded("".join(filter(str.isalnum, part))) for part in (text, sender))
    return bool(other) and (own in other or other in own)


def _unshouted(text: str) -> str:
    if not text.isupper():
        return text
    return re.sub(
        rf"\b[^\W\d]{{{_LONGEST_ACRONYM + 1},}}\b", lambda word: word[0].capitalize(), text
    )
