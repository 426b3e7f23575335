"""A page at rest: compressed, so that a document may have thousands."""

import math
import zlib

from msgspec import Struct, msgpack

from pagelift._core.document.fingerprint import Fingerprint
from pagelift._core.document.page import Page, PageWarning

_DECODER = msgpack.Decoder(Page)


class PackedPage(Struct, frozen=True, kw_only=True):
    """A compressed page, with all that a list of pages shows. Stored under these field names."""

    number: int
    content: bytes
    backend: str
    warnings: tuple[PageWarning, ...]
    quarter_turns: int
    """Clockwise from the source page."""
    doubts: int
    corrected: bool
    checked: bool
    blank: bool | None = None
    is_redacted: bool = False
    has_export_redactions: bool = False
    fingerprints: tuple[Fingerprint, ...] = ()
    name_fingerprints: tuple[Fingerprint, ...] = ()
    missing_languages: tuple[str, ...] = ()
    has_barcode: bool | None = None
    """True also for a code that was not decoded. None if the page's release looked for none."""

    @property
    def has_boxes(self) -> bool:
        """True if the page has black boxes, for good or only in its exports."""
        return self.is_redacted or self.has_export_redactions

    @property
    def open_warnings(self) -> tuple[PageWarning, ...]:
        """The warnings, less those that ask for a check which the user has since made."""
        is_proofread = self.checked or (self.corrected and not self.doubts)
        blames_language = "language-failed" in self.warnings and not self.missing_languages
        answered = {
            "read-poorly": is_proofread or "other-script" in self.warnings,  # which says more
            "other-script": self.checked or blames_language,
            "language-failed": self.checked,
            "cut-off": self.checked,
        }
        return tuple(warning for warning in self.warnings if not answered.get(warning))

    def unpack(self) -> Page:
        return _DECODER.decode(zlib.decompress(self.content))


def pack(page: Page) -> PackedPage:
    (a, _, _), (d, _, _), _ = page.transform
    words = sum(word.doubtful for word in page.words)
    return PackedPage(
        number=page.number,
        content=zlib.compress(msgpack.encode(page), level=1),
        backend=page.backend,
        warnings=page.warnings,
        quarter_turns=round(-math.atan2(d, a) / (math.pi / 2)) % 4,
        doubts=0
        if page.checked
        else words + len(page.unread) + sum(len(t.doubts) for t in page.tables),
        corrected=page.corrected,
        checked=page.checked,
        blank=page.blank and not page.blocks,
        is_redacted=bool(page.redactions) or page.has_boxes_elsewhere,
        has_export_redactions=bool(page.export_redactions),
        fingerprints=page.fingerprints,
        name_fingerprints=page.name_fingerprints,
        missing_languages=page.missing_languages,
        has_barcode=bool(page.barcodes or page.unread_barcodes),
    )
