"""The numbers in a header or footer. Word works them out anew, so the file's own are stale."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from pagelift._core.sources.word.content import (
    PageField,
    Paragraph,
    Picture,
    Story,
    StoryTable,
    TextSpan,
)


def fill_in_numbers(story: Story, numbers: Mapping[PageField, int]) -> Story:
    """Return the story with these numbers in its fields, also within tables and text boxes."""
    return tuple(_fill_in_block(block, numbers) for block in story)


def _fill_in_block(
    block: Paragraph | StoryTable, numbers: Mapping[PageField, int]
) -> Paragraph | StoryTable:
    if isinstance(block, StoryTable):
        cells = (replace(cell, story=fill_in_numbers(cell.story, numbers)) for cell in block.cells)
        return replace(block, cells=tuple(cells))
    boxes = tuple(fill_in_numbers(box, numbers) for box in block.text_boxes)
    return replace(block, items=tuple(_fill_in_items(block, numbers)), text_boxes=boxes)


def _fill_in_items(
    paragraph: Paragraph, numbers: Mapping[PageField, int]
) -> Iterator[TextSpan | Picture]:
    runs = groupby(paragraph.items, lambda item: isinstance(item, TextSpan) and item.page_field)
    for page_field, (first, *rest) in runs:
        if page_field and isinstance(first, TextSpan):
            yield first._replace(text=str(numbers[page_field]))
        else:
            yield from (first, *rest)
