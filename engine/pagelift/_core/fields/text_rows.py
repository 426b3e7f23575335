"""Pages as rows of text in which every character knows its word, so that patterns find places."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import attrgetter

from pagelift._core.document.fields import Field
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Line, Page, Word
from pagelift._core.document.rows import group_into_rows
from pagelift._core.values.characters import to_plain

# In line heights.
# Such a gap parts two columns. Within a line it may be a till's double space.
_WIDE_GAP, _WIDE_GAP_IN_LINE = 0.9, 1.6
_NEXT_ROW = 2.2  # the most white between a label and the value beneath it
_TALLEST_INK = 1.5  # that may be part of a value; what is taller is a logo or a stamp
_ROWS_IN_REACH = 6  # those of other columns may lie between the two
_CLEAR_FROM = 0.94  # under this confidence, a tenth of unmarked dates and numbers are wrong
_PHRASE = re.compile(r"[^\t]+")
_LABEL = re.compile(r"[^\W\d]{3}|[^\W\d][.:]|[:\u4e00-\u9fff]")


@dataclass(eq=False)
class TextRow:
    """Words that stand side by side, with a tab for each wide gap."""

    page: Page = field(repr=False)
    text: str
    owners: Sequence[Word | None] = field(repr=False)
    index: int
    page_rows: Sequence["TextRow"] = field(repr=False)

    @cached_property
    def folded_text(self) -> str:
        return fold_characters(self.text)

    @cached_property
    def phrases(self) -> list["Span"]:
        return list(self.whole.find(_PHRASE))

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))


@dataclass(frozen=True)
class Span:
    """Some characters of a row."""

    row: TextRow
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.row.text[self.start : self.end]

    @cached_property
    def words(self) -> list[Word]:
        owners = filter(None, self.row.owners[self.start : self.end])
        return list({id(word): word for word in owners}.values())

    @cached_property
    def box(self) -> Box:
        return Box.union(word.box for word in self.words)

    @property
    def is_doubtful(self) -> bool:
        return any(word.doubtful for word in self.words)

    @property
    def fragments(self) -> list[Word]:
        """The doubtful words next to the span that may be more of it, as a smudge leaves them."""
        ends = self.before.words[-2:] + self.after.words[:2]
        return [
            word
            for word in ends
            if word.doubtful
            and word not in self.words
            and not _LABEL.search(word.text)
            and self._adjoins(word.box)
        ]

    @property
    def may_be_misread(self) -> bool:
        """True if one of its words is doubtful, or if a fragment or unread ink adjoins it."""
        ink = (box for box in self.row.page.unread if box.height < _TALLEST_INK * self.box.height)
        return self.is_doubtful or bool(self.fragments) or any(map(self._adjoins, ink))

    @property
    def is_clear(self) -> bool:
        """True if its digits can be believed with no sum or lexicon to bear them out."""
        is_sure = all(word.corrected or word.confidence >= _CLEAR_FROM for word in self.words)
        return is_sure and not self.may_be_misread

    def _adjoins(self, box: Box) -> bool:
        is_level = 2 * box.shared_height(self.box) > min(box.height, self.box.height)
        return is_level and -box.shared_width(self.box) < _WIDE_GAP_IN_LINE * self.box.height

    @property
    def phrase(self) -> "Span":
        """The run between wide gaps in which the span begins."""
        return next(phrase for phrase in self.row.phrases if phrase.end > self.start)

    @property
    def before(self) -> "Span":
        return Span(self.row, 0, self.start)

    @property
    def after(self) -> "Span":
        return Span(self.row, self.end, len(self.row.text))

    def find(self, pattern: re.Pattern[str]) -> Iterator["Span"]:
        for match in pattern.finditer(self.row.text, self.start, self.end):
            yield Span(self.row, *match.span())

    def holds(self, other: "Span") -> bool:
        return self.row is other.row and self.start <= other.start and other.end <= self.end

    def strip(self, characters: str) -> "Span":
        start = self.end - len(self.text.lstrip(characters))
        return Span(self.row, start, start + len(self.text.strip(characters)))

    def column(self, step: int) -> Iterator["Span"]:
        """Yield the phrases beneath the span for a step of 1, or above for -1, up to a wide gap."""
        rows, last = self.row.page_rows, self
        index = self.row.index + step
        while 0 <= index < len(rows) and abs(index - last.row.index) <= _ROWS_IN_REACH:
            nearest = max(rows[index].phrases, key=lambda phrase: phrase.box.shared_width(self.box))
            if nearest.box.shared_width(self.box) > 0:
                if -nearest.box.shared_height(last.box) > _NEXT_ROW * self.box.height:
                    return
                yield (last := nearest)
            index += step

    def as_field(self, value: str, *, is_confirmed: bool) -> Field:
        text = " ".join(self.text.split())
        return Field(value, text, self.row.page.number, self.box.quad, not is_confirmed)


def make_text_rows(pages: Sequence[Page]) -> list[TextRow]:
    return [row for page in pages for row in make_page_rows(page, page.lines, attrgetter("text"))]


def make_page_rows(
    page: Page, lines: Iterable[Line], spell: Callable[[Word], str]
) -> list[TextRow]:
    """Return the rows that some of a page's lines make. `spell` gives each word's text."""
    rows: list[TextRow] = []
    for index, row in enumerate(group_into_rows(lines)):
        characters, owners = zip(*_list_characters(row, spell), strict=True)
        rows.append(TextRow(page, "".join(characters), owners, index, rows))
    return rows


def fold_characters(text: str) -> str:
    """Remove case and accents, keeping the text's length."""
    return "".join(map(_fold_character, text))


@cache
def _fold_character(character: str) -> str:
    return unicodedata.normalize("NFD", character.lower())[0]


def _list_characters(
    lines: Sequence[Line], spell: Callable[[Word], str]
) -> Iterator[tuple[str, Word | None]]:
    last = None
    for line in lines:
        for index, word in enumerate(line.words):
            wide = (_WIDE_GAP_IN_LINE if index else _WIDE_GAP) * line.box.height
            if last and word.box.left - last.box.right > wide:
                yield "\t", None
            elif last and (word.space_before or not index):
                yield " ", None
            yield from ((character, word) for character in to_plain(spell(word)) or "?")
            last = word
