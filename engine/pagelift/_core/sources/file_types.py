"""Which files are scans, told without decoding them."""

import re
from pathlib import Path
from typing import Literal

MAX_GIGABYTES = 4
PROJECT_SUFFIX = ".pagelift"
SUFFIXES = (
    ".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".gif", ".heic", ".heif",
    ".avif", ".jp2", ".j2k", ".jpx", PROJECT_SUFFIX,
)  # fmt: skip
_PICTURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF.{4}WEBP|BM.{12}[\x0c-\x7c]\0\0\0"
    rb"|.{4}ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avi[fs])|\0\0\0\x0cjP  \r\n|\xff\x4f\xff\x51",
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


def is_project_file(path: Path) -> bool:
    """Whether it is a `.pagelift` file, or named like one and no other scan."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            if re.match(rb"PK\x03\x04.{26}pagelift\.json", stream.read(64), re.DOTALL):
                return True
        return path.suffix.lower() == PROJECT_SUFFIX and sniff(path) is None
    except OSError:
        return False
