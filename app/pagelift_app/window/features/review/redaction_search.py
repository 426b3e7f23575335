"""The places of a document that may have to be blacked out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pagelift._core.document.geometry import Quad
from pagelift._core.document.page import Page, Word
from pagelift._core.edits.matches import Likeness, Match, best_of, text_matches
from pagelift._core.edits.personal_data import PersonalData, personal_matches
from pagelift._core.edits.redaction import black_out, boxes_over
from pagelift_app.window.session.open_document import OpenPage

_CONTEXT_WORDS = 4  # on each side


@dataclass(frozen=True, eq=False)
class Place:
    open_page: OpenPage
    boxes: list[Quad]
    likeness: Likeness
    found: str
    context: str
    exact_for: frozenset[str]
    """The sought texts that stay in the document if this place does."""


def places_on(
    open_page: OpenPage, page: Page, texts: Sequence[str], kinds: Sequence[PersonalData]
) -> Iterator[Place]:
    words = page.words
    by_text = [(text, match) for text in texts for match in text_matches(words, text)]
    matches: list[Match] = [match for kind in kinds for match in personal_matches(page, kind)]
    matches += (match for _, match in by_text)
    # The longest first, so that a name inside an address is not listed beside it.
    for passage, likeness in best_of(sorted(matches, key=lambda match: -len(match.passage))):
        around = words[max(0, passage.start - _CONTEXT_WORDS) : passage.stop + _CONTEXT_WORDS]
        exact_for = frozenset(
            text
            for text, own in by_text
            if own.likeness == Likeness.EXACT and own.passage.start in passage
        )
        found = _joined(words[passage.start : passage.stop])
        boxes = boxes_over(page, [passage])
        yield Place(open_page, boxes, likeness, found, _joined(around), exact_for)


class ConfirmedPlaces:
    """A text that goes everywhere is noted on its pages, and every export is checked for it."""

    def __init__(self, places: Sequence[Place], ticked: Collection[Place]) -> None:
        self._spared = {text for own in places if own not in ticked for text in own.exact_for}
        self._ticked: defaultdict[OpenPage, list[Place]] = defaultdict(list)
        for place in (own for own in places if own in ticked):
            self._ticked[place.open_page].append(place)

    def change(self, open_page: OpenPage, page: Page) -> tuple[Page, int]:
        places = self._ticked[open_page]
        texts = {*page.redacted_texts, *(text for own in places for text in own.exact_for)}
        edited = black_out(page, [box for place in places for box in place.boxes])
        edited = replace(edited, redacted_texts=tuple(sorted(texts - self._spared)))
        return edited, int(edited != page)


def _joined(words: Sequence[Word]) -> str:
    return "".join(" " * word.space_before + word.text for word in words).strip()
