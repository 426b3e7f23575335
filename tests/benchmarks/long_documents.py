"""Long PDFs made of a corpus's scans, and the memory of a process with its children."""

import contextlib
from itertools import cycle, islice

import psutil
import pymupdf

_SETS = ("forms", "receipts", "pages", "tables")


def scans_of(corpus, count):
    """The sets in turn, so that any stretch of pages has all sizes."""
    sets = [
        sorted(p for p in (corpus / name).iterdir() if p.suffix in (".png", ".jpg"))
        for name in _SETS
    ]
    return list(islice((path for own in zip(*map(cycle, sets)) for path in own), count))  # noqa: B905


def write_pdf(path, scans):
    """Each scan is 11 inches high. A scan that recurs is stored once."""
    with pymupdf.open() as document:
        stored = {}
        for scan in scans:
            if scan not in stored:
                picture = pymupdf.Pixmap(scan)
                stored[scan] = 792 * picture.width / picture.height, 0
            width, xref = stored[scan]
            page = document.new_page(-1, width, 792)
            source = {"xref": xref} if xref else {"filename": scan}
            stored[scan] = width, page.insert_image(page.rect, **source)
        document.save(path, deflate=True)


def megabytes(process):
    total = 0
    for member in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += member.memory_info().rss
    return total / 1e6
