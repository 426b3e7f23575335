"""Region templates: named areas to read and areas to ignore, for pages of one design."""

import re
from collections.abc import Sequence
from json import detect_encoding
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, json

from pagelift._document import Page, text_of
from pagelift._edits.blocks import lines_in
from pagelift._edits.lines import chained, holds, keeping, rows_of, with_blocks
from pagelift._files import reading, write_atomically
from pagelift._geometry import Box, Quad
from pagelift._problems import Code, ProblemError

_VERSION = 1
_LARGEST_FILE = 1 << 20
_Share = Annotated[float, Meta(ge=0, le=1)]


class Area(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""
    """Empty for an area to ignore."""
    page: Annotated[int, Meta(ge=1)] | None = None
    """By default, the first page for a named area and every page for one to ignore."""
    box: tuple[_Share, _Share, _Share, _Share]
    """Left, top, right and bottom, as shares of the upright page, whatever its resolution."""

    def is_on(self, number: int) -> bool:
        return number == (self.page or (1 if self.name else number))

    def on(self, page: Page) -> Box:
        left, top, right, bottom = self.box
        return Box(left * page.width, top * page.height, right * page.width, bottom * page.height)


class _Heading(Struct, frozen=True, kw_only=True):
    format: Literal["pagelift-template"]
    version: int


class _File(_Heading, frozen=True, kw_only=True):
    areas: tuple[Area, ...]


class Template(Struct, frozen=True):
    name: str
    areas: tuple[Area, ...]

    @property
    def fields(self) -> list[str]:
        """Areas of one name fill one field."""
        return list(dict.fromkeys(area.name for area in self.areas if area.name))

    def without_ignored(self, page: Page) -> Page:
        ignored = self._quads(page, named=False)
        return _tidied(keeping(page, lambda word: not any(holds(q, word) for q in ignored)))

    def within_named(self, page: Page) -> Page:
        named = self._quads(page, named=True)
        if not self.fields:
            return page
        return _tidied(keeping(page, lambda word: any(holds(q, word) for q in named)))

    def values(self, pages: Sequence[Page]) -> tuple[str, ...]:
        texts: dict[str, list[str]] = {name: [] for name in self.fields}
        for area in self.areas:
            for page in pages:
                if area.name and area.is_on(page.number):
                    lines = chained(rows_of(lines_in(page, area.on(page))), "wrap")
                    texts[area.name] += [text_of(lines)] if lines else []
        return tuple(" ".join(parts) for parts in texts.values())

    def _quads(self, page: Page, *, named: bool) -> list[Quad]:
        own = (area for area in self.areas if area.is_on(page.number))
        return [area.on(page).quad for area in own if bool(area.name) == named]


def save_template(path: Path, areas: Sequence[Area]) -> None:
    content = json.encode(_File(format="pagelift-template", version=_VERSION, areas=tuple(areas)))
    write_atomically(path, json.format(content) + b"\n")


def load_template(path: Path) -> Template:
    with reading(), path.open("rb") as stream:
        content = stream.read(_LARGEST_FILE)
    try:
        # Notepad may have saved it, with a byte order mark or in UTF-16.
        text = content.decode(detect_encoding(content))
        if json.decode(text, type=_Heading).version > _VERSION:
            raise ProblemError(Code.TEMPLATE_IS_NEWER)
        areas = json.decode(text, type=_File).areas
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ProblemError(Code.BAD_TEMPLATE, reason=re.sub("[`$]", "", str(error))) from error
    for number, area in enumerate(areas, 1):
        box = Box(*area.box)
        if min(box.width, box.height) <= 0:
            raise ProblemError(Code.BAD_TEMPLATE, reason=f"the box of area {number} is empty")
    return Template(path.stem, areas)


def _tidied(page: Page) -> Page:
    return with_blocks(page, (block for block in page.blocks if block.lines))
