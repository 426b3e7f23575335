"""The documents that the user made of a file. They are stored under these field names."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct, msgpack


class ListedPage(Struct, frozen=True, omit_defaults=True):
    digest: str
    """Of its source, which may be another file."""
    number: Annotated[int, Meta(ge=1)]
    quarter_turns: int | None = None
    """A rotation in which it was yet to be read."""


class PageList(Struct, frozen=True):
    pages: tuple[ListedPage, ...]
    name: str = ""
    """If the user gave it one."""


PageLists = tuple[PageList, ...]


def decoded_lists(content: bytes) -> PageLists:
    """None if they are damaged, which leaves the file with all its pages."""
    try:
        return msgpack.decode(content, type=PageLists)
    except (msgspec.DecodeError, TypeError, UnicodeDecodeError):
        return ()
