"""Deciding of each spot whether it is a change, a misreading, or unclear."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pagelift._core.comparison.excuses import CLEAR, POOR_FIT, Answer, is_misreading
from pagelift._core.comparison.questions import Asked, pose_questions
from pagelift._core.comparison.second_look import Fits, Look, Question
from pagelift._core.comparison.spots import Spot, tokens_in
from pagelift._core.comparison.tokens import Text, Token, join_letters, join_words

_LONGEST = 40  # letters on a side; more are not misread together


class _Inquiry(NamedTuple):
    """Whether the `other` side's words might be printed where `text` has `read`."""

    text: Text
    read: Sequence[Token]
    other: Sequence[Token]
    rows: Sequence[Sequence[Asked]]


def judge_spots(spots: Sequence[Spot], old: Text, new: Text, look: Look | None) -> Iterator[Spot]:
    """Drop the spots that are misreadings, and mark the unclear ones as doubtful."""
    answers = _ask_scans(spots, old, new, look) if look else [None] * len(spots)
    for spot, answer in zip(spots, answers, strict=True):
        if answer is None:
            spot.is_doubtful = _is_unsure(old, spot.old) or _is_unsure(new, spot.new)
        elif is_misreading(answer):
            continue
        else:
            is_illegible = answer.own_fit < POOR_FIT
            spot.is_doubtful = answer.margin < CLEAR or answer.has_doubt or is_illegible
        yield spot


def _is_unsure(text: Text, stretch: range) -> bool:
    """True if most of its words are doubtful, or, without words, if ink beside it was not read."""
    if tokens := tokens_in(text, stretch):
        return 2 * sum(token.word.doubtful for token in tokens) > len(tokens)
    for token in text.tokens[max(0, stretch.start - 1) : stretch.start + 1]:
        page, box = text.pages[token.at.page - 1], token.line.box
        near = box.grown(page.width, 2 * box.height)
        if "read-poorly" in page.warnings or any(map(near.shared_area, page.unread)):
            return True
    return False


def _ask_scans(spots: Sequence[Spot], old: Text, new: Text, look: Look) -> list[Answer | None]:
    """Return each spot's answer that is most like a misreading, or None if no scan can tell."""
    inquiries = [list(_list_inquiries(spot, old, new)) for spot in spots]
    by_page: dict[tuple[Text, int], list[Question]] = defaultdict(list)
    for inquiry in chain.from_iterable(inquiries):
        for page, question in chain.from_iterable(inquiry.rows):
            by_page[inquiry.text, page].append(question)
    replies = look(
        [(text.side.pages[page - 1], questions) for (text, page), questions in by_page.items()]
    )
    fits: dict[tuple[Text, Asked], Fits] = {
        (text, (page, question)): reply
        for ((text, page), questions), page_replies in zip(by_page.items(), replies, strict=True)
        for question, reply in zip(questions, page_replies, strict=True)
    }

    def answer(inquiry: _Inquiry) -> Answer | None:
        text, read, other, rows = inquiry
        ways = [[fits[text, asked] for asked in row] for row in rows]
        if not all(map(all, ways)):
            return None
        best = (max(row, key=lambda pair: pair[1]) for row in ways)
        languages = text.pages[rows[0][0][0] - 1].languages
        return Answer(read, other, languages, *map(sum, zip(*best, strict=True)))

    return [
        min(filter(None, map(answer, some)), key=lambda found: found.margin, default=None)
        for some in inquiries
    ]


def _list_inquiries(spot: Spot, old: Text, new: Text) -> Iterator[_Inquiry]:
    ours, theirs = tokens_in(old, spot.old), tokens_in(new, spot.new)
    if max(len(join_letters(ours)), len(join_letters(theirs))) > _LONGEST:
        return
    for text, stretch, read, other in (
        (old, spot.old, ours, theirs),
        (new, spot.new, theirs, ours),
    ):
        if all(rows := pose_questions(text, stretch, join_words(other))):
            yield _Inquiry(text, read, other, rows)
