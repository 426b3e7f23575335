"""The places on a page that deserve a look."""

from typing import NamedTuple

from msgspec.structs import replace

from pagelift._document import Page
from pagelift._edits.placing import insert_lines, without_unread
from pagelift._edits.text import retype, typed_line
from pagelift._geometry import Box, Quad


class Spot(NamedTuple):
    """Something to type over: a passage, or with an empty one, ink that no word covers."""

    passage: range
    quad: Quad

    @property
    def order(self) -> tuple[int, int, Quad]:
        return self.passage.start, len(self.passage), self.quad


def doubts(page: Page) -> list[Spot]:
    """In reading order. Unread ink comes before the word that is nearest to it."""
    if page.checked:
        return []
    words = page.words
    spots = [Spot(range(i, i + 1), word.quad) for i, word in enumerate(words) if word.doubtful]
    for ink in page.unread:
        distances = [abs(w.box.left - ink.right) + 4 * abs(w.box.y - ink.y) for w in words]
        nearest = distances.index(min(distances)) if words else 0
        spots.append(Spot(range(nearest, nearest), ink.quad))
    return sorted(spots, key=lambda spot: spot.order)


def settle(page: Page, spot: Spot, text: str) -> Page:
    if spot.passage:
        return retype(page, spot.passage, text)
    line = typed_line(text, spot.quad)
    return without_unread(insert_lines(page, [line] if line else []), Box.around(spot.quad))


def mark_checked(page: Page, checked: bool) -> Page:
    return replace(page, checked=checked)
