"""The devices that a document can go through, and the files that they write."""

from collections.abc import Callable
from typing import Literal

import pymupdf

from training.specimens.damage import copier, fax, phone, scanner, screen
from training.specimens.damage.files import Capture, Format, is_bitonal, save
from training.specimens.damage.luck import Dice, Luck
from training.specimens.damage.original import Original, survey
from training.specimens.damage.sheet import Placement, Sheet

__all__ = ["Capture", "Channel", "Placement", "capture"]

Channel = Literal[
    "typed", "scanner", "copier", "fax", "dot-matrix", "thermal", "phone", "thermal-phone", "screen"
]

_ROUTES: dict[Channel, Callable[[Original, Luck], Sheet]] = {
    "scanner": scanner.scanned_print,
    "copier": copier.scanned_copy,
    "fax": fax.faxed,
    "dot-matrix": scanner.scanned_listing,
    "thermal": scanner.scanned_receipt,
    "phone": phone.photographed_print,
    "thermal-phone": phone.photographed_receipt,
    "screen": screen.screenshot,
}


def capture(pdf: bytes, channel: Channel, seed: int) -> Capture:
    """Send a clean PDF through a device. The same arguments give the same bytes."""
    with pymupdf.open(stream=pdf) as clean:
        if channel == "typed":
            return Capture(pdf, ".pdf", [Placement(p.rect.width, p.rect.height) for p in clean])
        sheets = [
            _ROUTES[channel](original, Luck(seed, number))
            for number, original in enumerate(survey(clean))
        ]
    return save(sheets, _format(channel, sheets, Luck(seed, 0).device("file")))


def _format(channel: Channel, sheets: list[Sheet], device: Dice) -> Format:
    is_photo = channel in ("phone", "thermal-phone")
    if is_photo:
        suffixes = {".jpg": 9, ".pdf": 0.7}
    elif channel == "screen":
        suffixes = {".png": 8, ".jpg": 2, ".pdf": 0.01}
    elif is_bitonal(sheets[0]):
        suffixes = {".pdf": 5, ".tif": 5 if channel == "fax" else 2.5}
    elif channel == "fax":
        suffixes = {".png": 9, ".tif": 1}
    else:
        suffixes = {".pdf": 5, ".jpg": 4, ".png": 0.4, ".tif": 0.1}
    if len(sheets) > 1:
        suffixes = {suffix: n for suffix, n in suffixes.items() if suffix in (".pdf", ".tif")}
    suffix = device.pick(suffixes)
    # Coarse JPEG would destroy small letters.
    quality = round(device.harm(92, 35 if sheets[0].em > 16 else 60))
    states_dpi = not is_photo and channel != "screen"
    return Format(suffix, quality, states_dpi, is_photo and device.chance(0.3))
