"""What differs only in how a text was set: spaces, hyphens and the numbers of clauses."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pagelift._core.comparison.links import Links
from pagelift._core.comparison.tokens import Text, Token, join_letters
from pagelift._core.document.folding import as_digits, letters_and_digits
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.signs import RAISED

_LONGEST_NUMBER = 8  # letters
_NUMBER = re.compile(r"(?:\d+\.)+\d*|\(?\w{1,4}\)")
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\w)")


def is_set_differently(ours: Sequence[Token], theirs: Sequence[Token]) -> bool:
    """True if only spaces, the hyphen at a line's end, or numbers that Word counts differ."""
    for counted, other in ((ours, theirs), (theirs, ours)):
        if (
            counted
            and all(map(_is_counted, counted))
            and len(join_letters(other)) <= _LONGEST_NUMBER
        ):
            return True
        if counted and other and _is_counted(counted[0]) and other[0].starts_piece:
            # Word sets a long number tight against its text, as in "10.Notices".
            rest, number = join_letters(counted[1:]), _NUMBER.match(join_letters(other))
            if rest and number and join_letters(other)[number.end() :] == rest:
                return True
    both, a, b = [*ours, *theirs], join_letters(ours), join_letters(theirs)
    if any(token.is_broken for token in both):
        return _HYPHEN.sub("", a) == _HYPHEN.sub("", b) or _join_with_hyphens(
            ours
        ) == _join_with_hyphens(theirs)
    is_one_line = all(token.line is side[0].line for side in (ours, theirs) for token in side)
    are_spaces_sure = is_one_line and not any(token.is_print for token in both)
    return a == b and (not are_spaces_sure or _count_spaces(ours) == _count_spaces(theirs))


def is_number_misread(ours: Sequence[Token], text: Text, stretch: range) -> bool:
    """True if a clause's number was overlooked on a scan, or garbled without becoming another."""
    if len(ours) != 1 or not (mark := ours[0].mark) or not text.tokens:
        return False
    theirs = text.tokens[stretch.start : stretch.stop]
    if not theirs:
        return text.tokens[min(stretch.start, len(text.tokens) - 1)].is_print
    is_short = len(join_letters(theirs)) <= len(ours[0].plain) + 1
    is_print = theirs[0].starts_piece and all(token.is_print for token in theirs)
    printed, read = (letters_and_digits(as_digits(join_letters(n))) for n in (ours, theirs))
    is_no_other = not theirs[0].mark and read in ("", printed)
    return is_print and is_short and (is_no_other or not any(map(str.isdigit, mark.text)))


def number_of(tokens: Sequence[Token]) -> str:
    return join_letters(tokens).strip(".,;:()")


def find_renumbering(links: Links, old: Text, new: Text) -> set[tuple[str, str]]:
    """Return the old and new numbers of the clauses that are in sequence on both sides."""
    in_sequence = {*_find_in_sequence(old), *_find_in_sequence(new)}
    pairs = ((old.tokens[link.old.start], new.tokens[link.new.start]) for link in links)
    return {(number_of([a]), number_of([b])) for a, b in pairs if {a, b} <= in_sequence}


def _join_with_hyphens(tokens: Sequence[Token]) -> str:
    return "".join(token.plain for token in tokens)


def _count_spaces(tokens: Sequence[Token]) -> int:
    """Count the spaces that part letters or digits."""
    return sum(
        b.word.space_before and (a.plain[-1] + b.plain[0]).isalnum() and not is_unspaced(b.plain[0])
        for a, b in pairwise(tokens)
    )


def _is_counted(token: Token) -> bool:
    """True for Word's number of a clause or a footnote, but not for a reference to a clause."""
    return token.is_automatic and bool(
        token.starts_piece or token.mark or token.word.text[0] in RAISED
    )


def _find_in_sequence(text: Text) -> Iterator[Token]:
    """Yield the numbers that begin a list or come next in one."""
    latest: dict[object, int] = {}
    for token in text.tokens:
        if mark := token.mark:
            values = [((mark.shape, mark.above, name), n) for name, n in mark.readings.items()]
            if any(value in (1, latest.get(series, 0) + 1) for series, value in values):
                yield token
            latest.update(values)
