"""The user's own words, such as names and trade terms, which are neither changed nor marked."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from pagelift._core.files import write_atomically
from pagelift._core.home import home


def personal_words() -> frozenset[str]:
    """As the user spells them, without the punctuation around them."""
    with contextlib.suppress(OSError):
        return frozenset(_path().read_text("utf-8-sig", "replace").split())
    return frozenset()


def save_personal_words(words: Iterable[str]) -> None:
    lines = "".join(f"{word}\n" for word in sorted(set(words), key=str.casefold))
    write_atomically(_path(), lines.encode(errors="replace"))


def _path() -> Path:
    return home() / "words.txt"
