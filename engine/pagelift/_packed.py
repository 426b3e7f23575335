"""A page at rest: compressed, so that a document may have thousands."""

import math
import zlib

from msgspec import Struct, msgpack

from pagelift._document import Page, PageWarning

_DECODER = msgpack.Decoder(Page)


class PackedPage(Struct, frozen=True, kw_only=True):
    """Stored under these field names. What a list of pages shows needs no unpacking."""

    number: int
    content: bytes
    backend: str
    warnings: tuple[PageWarning, ...]
    quarter_turns: int
    """Clockwise from the source page."""
    doubts: int
    corrected: bool
    checked: bool

    def unpack(self) -> Page:
        return _DECODER.decode(zlib.decompress(self.content))


def pack(page: Page) -> PackedPage:
    (a, _, _), (d, _, _), _ = page.transform
    return PackedPage(
        number=page.number,
        content=zlib.compress(msgpack.encode(page), level=1),
        backend=page.backend,
        warnings=page.warnings,
        quarter_turns=round(-math.atan2(d, a) / (math.pi / 2)) % 4,
        doubts=0 if page.checked else sum(word.doubtful for word in page.words) + len(page.unread),
        corrected=page.corrected,
        checked=page.checked,
    )
