"""Which files are scans, told without decoding them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

MAX_GIGABYTES = 4
COPY_SUFFIX = ".pagelift"
SUFFIXES = (
    ".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".gif", ".heic", ".heif",
    COPY_SUFFIX,
)  # fmt: skip
_PICTURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF.{4}WEBP|BM.{12}[\x0c-\x7c]\0\0\0"
    rb"|.{4}ftyp(?:hei[cxms]|hev[cx]|mif1|msf1)",
    re.DOTALL,
)
# PDF readers accept this much foreign matter, such as mail headers, before the signature.
_HEAD_SIZE = 1024


def sniff(path: Path) -> Literal["pdf", "picture"] | None:
    with path.open("rb") as stream:
        head = stream.read(_HEAD_SIZE)
    if _PICTURE.match(head):
        return "picture"
    return "pdf" if re.search(rb"%PDF-\d", head) and not head.startswith(b"PK") else None


def is_copy(path: Path) -> bool:
    """Whether it is a `.pagelift` file, or named like one and no other scan."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            if re.match(rb"PK\x03\x04.{26}pagelift\.json", stream.read(64), re.DOTALL):
                return True
        return path.suffix.lower() == COPY_SUFFIX and sniff(path) is None
    except OSError:
        return False


def scans_in(folder: Path) -> Iterator[Path]:
    """The scans in a tree, in natural order, hidden ones aside.

    A file that is only named like a scan and a folder that cannot be listed are included,
    so that their fault is reported rather than passed over.
    """
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError:
        yield folder
        return
    for path in entries:
        if path.name.startswith("."):
            continue
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when access is denied)
            if not path.is_symlink():
                yield from scans_in(path)
        elif path.suffix.lower() in SUFFIXES or _has_scan_content(path):
            yield path


def _has_scan_content(path: Path) -> bool:
    try:
        return path.is_file() and sniff(path) is not None
    except OSError:
        return False


def _natural_order(path: Path) -> list[str | int]:
    """Puts "scan 2" before "scan 10"."""
    parts = re.split(r"(\d+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
