"""The sentences for problems and warnings, shared by every front end."""

import os
import re
from collections.abc import Callable

from pagelift._document import PageWarning
from pagelift._problems import Code, Problem

Translate = Callable[[str], str]


def QT_TRANSLATE_NOOP(context: str, text: str) -> str:
    """Mark a text for Qt's translation tools, which look for this name, without loading Qt."""
    return text


_SENTENCES: dict[Code | PageWarning, str] = {
    Code.NOT_FOUND: QT_TRANSLATE_NOOP(
        "Problem", "{name} was not found; check its name and whether it was moved."
    ),
    Code.UNREADABLE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} cannot be opened ({reason}); check that you may read it and that no other "
        "program is using it.",
    ),
    Code.EMPTY: QT_TRANSLATE_NOOP("Problem", "{name} is empty; scan or copy it again."),
    Code.FOREIGN: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is not a PDF or a picture that Pagelift knows; save it as PDF, PNG, JPEG or TIFF.",
    ),
    Code.DAMAGED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is damaged or cut short; scan, copy or download it again."
    ),
    Code.PASSWORD_NEEDED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is locked with a password; give the password to read it."
    ),
    Code.PASSWORD_WRONG: QT_TRANSLATE_NOOP(
        "Problem", "{name} does not open with that password; check it and try again."
    ),
    Code.FILE_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem", "{name} is larger than the limit of {limit} GB; split it into smaller files."
    ),
    Code.TOO_MANY_PAGES: QT_TRANSLATE_NOOP(
        "Problem", "{name} has more than the limit of {limit} pages; split it into smaller files."
    ),
    Code.TOO_MANY_PIXELS: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is too large at {width} × {height} pixels (the limit is {limit} million); "
        "scan or save it at a lower resolution.",
    ),
    Code.NO_SUCH_PAGE: QT_TRANSLATE_NOOP(
        "Problem", "{name} has no page {page}; its last page is {last}."
    ),
    Code.NO_SCANS_IN_FOLDER: QT_TRANSLATE_NOOP(
        "Problem", "{name} holds no PDFs or pictures; choose another folder."
    ),
    Code.OUT_OF_MEMORY: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} needs more memory than is free; close other programs or scan it at a lower "
        "resolution.",
    ),
    Code.ENGINE_STOPPED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} could not be read because the reader stopped twice; close other programs to free "
        "memory, or run “pagelift doctor”.",
    ),
    Code.UNEXPECTED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} could not be read because of a fault in Pagelift ({reason}); please report it.",
    ),
    Code.CANNOT_WRITE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} could not be written ({reason}); free some space or choose another folder.",
    ),
    Code.WOULD_OVERWRITE_INPUT: QT_TRANSLATE_NOOP(
        "Problem", "{path} is one of the files being read and was left as it is; save elsewhere."
    ),
    Code.REPLACED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was replaced after it was read, so its text no longer fits; open it again.",
    ),
    Code.CANNOT_KEEP: QT_TRANSLATE_NOOP(
        "Problem",
        "Your work could not be saved in {path} ({reason}), so it stays in this window until that "
        "works; free some space, or use “Save a Copy”.",
    ),
    Code.STORE_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem",
        "The stored results were damaged, so Pagelift has started afresh; the old file is kept as"
        " {path}.",
    ),
    Code.STORE_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} was written by a newer Pagelift and was left as it is, so nothing is stored; "
        "update Pagelift, or use “Save a Copy”.",
    ),
    Code.STORED_PAGES_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem",
        "{count} of the stored pages of {name} were damaged and are read again; check them.",
    ),
    Code.COPY_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is damaged or cut short and was left as it is; ask for the copy again."
    ),
    Code.COPY_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was saved by a newer Pagelift and was left as it is; update Pagelift to open it.",
    ),
    Code.SIGNATURE_LOST: QT_TRANSLATE_NOOP(
        "Problem",
        "The digital signature of {name} does not carry over to the searchable PDF; keep the "
        "original as proof.",
    ),
    Code.BAD_TEMPLATE: QT_TRANSLATE_NOOP(
        "Problem", "{name} is not a usable template ({reason}); correct it or draw it again."
    ),
    Code.TEMPLATE_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem", "{name} was saved by a newer Pagelift; update Pagelift to use this template."
    ),
    Code.NO_TABLES: QT_TRANSLATE_NOOP(
        "Problem", "No tables were found in {name}; save it as text instead."
    ),
    Code.BACKEND_UNAVAILABLE: QT_TRANSLATE_NOOP(
        "Problem",
        "The {backend} backend cannot run here ({reason}); use auto, or see “pagelift doctor”.",
    ),
    Code.NO_SUCH_DEVICE: QT_TRANSLATE_NOOP(
        "Problem", "There is no device {device}; “pagelift doctor” lists the devices."
    ),
    Code.PROVIDER_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The provider {provider} is not installed; install it or choose one of {installed}.",
    ),
    Code.DEVICE_FAILED: QT_TRANSLATE_NOOP(
        "Problem", "{device} failed ({reason}); update its driver, or use the auto or cpu backend."
    ),
    Code.FELL_BACK_TO_CPU: QT_TRANSLATE_NOOP(
        "Problem",
        "{device} failed ({reason}), so pages are read on the processor from now on; nothing was "
        "lost.",
    ),
    Code.END_TO_END_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The end-to-end model is missing or damaged; “pagelift models fetch end-to-end” downloads "
        "it.",
    ),
    Code.END_TO_END_STANDS_IN: QT_TRANSLATE_NOOP(
        "Problem",
        "The usual recognition files are not to be had, so Pagelift uses the end-to-end model "
        "({size} MB), which reads much more slowly.",
    ),
    Code.NOTHING_IN_REGION: QT_TRANSLATE_NOOP(
        "Problem", "Nothing could be read in that part of {name}; draw the box around all of it."
    ),
    Code.MODELS_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The recognition files are missing or damaged; “pagelift models fetch” downloads them.",
    ),
    Code.DOWNLOAD_FORBIDDEN: QT_TRANSLATE_NOOP(
        "Problem", "The recognition files are missing, and HF_HUB_OFFLINE forbids downloading them."
    ),
    Code.DOWNLOAD_FAILED: QT_TRANSLATE_NOOP(
        "Problem", "The recognition files could not be downloaded from {host} ({reason})."
    ),
    Code.DOWNLOAD_CORRUPT: QT_TRANSLATE_NOOP(
        "Problem", "What {host} sent for {file} is not the expected file, so it was discarded."
    ),
    Code.MODELS_NOT_IN_FOLDER: QT_TRANSLATE_NOOP(
        "Problem", "{folder} lacks {count} of the recognition files."
    ),
    "no-text": QT_TRANSLATE_NOOP("Problem", "No text was found in {name}."),
    "read-poorly": QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was read poorly: it may be blurred, handwritten or in a script that Pagelift "
        "cannot read (such as Cyrillic, Arabic or Korean), so check the text against the scan.",
    ),
    "partly-damaged": QT_TRANSLATE_NOOP(
        "Problem", "{name} is partly damaged and some text may be missing; copy or scan it again."
    ),
    "cut-off": QT_TRANSLATE_NOOP(
        "Problem",
        "The reading of {name} broke off and some text may be missing; check it against the scan.",
    ),
}
_PAGE_OF_FILE = QT_TRANSLATE_NOOP("Problem", "{name} (page {page})")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def describe(trouble: Problem | PageWarning, name: str = "", translate: Translate = str) -> str:
    """One sentence about the file or page called `name`."""
    if isinstance(trouble, Problem):
        return translate(_SENTENCES[trouble.code]).format_map({"name": name} | trouble.values)
    return translate(_SENTENCES[trouble]).format(name=name)


def page_name(name: str, page: int, page_count: int, translate: Translate = str) -> str:
    return name if page_count == 1 else translate(_PAGE_OF_FILE).format(name=name, page=page)


def printable(path: str | os.PathLike[str]) -> str:
    """A file name may hold undecodable bytes or terminal controls; this shows neither."""
    return _CONTROLS.sub("\ufffd", os.fspath(path))
