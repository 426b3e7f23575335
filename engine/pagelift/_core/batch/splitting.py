"""Cutting a file that holds several documents."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta

from pagelift._core.document.packed import PackedPage

Split = Annotated[int, Meta(ge=1)] | Literal["blank"]
"""A new document every so many pages, or after each blank one."""


def split_numbers(
    numbers: Sequence[int], pages: Sequence[PackedPage], split: Split
) -> list[Sequence[int]]:
    """Each document's page numbers. A page that could not be read keeps its place."""
    if split != "blank":
        return [numbers[start : start + split] for start in range(0, len(numbers), split)]
    blank = {page.number for page in pages if page.blank}
    return [list(run) for is_blank, run in groupby(numbers, blank.__contains__) if not is_blank]
