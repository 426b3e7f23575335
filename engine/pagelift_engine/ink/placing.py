"""Putting words into lines, and taking them out."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from pagelift._core.document.geometry import Box, angle, spanning
from pagelift._core.document.page import Line, Word
from pagelift_engine.layout.line_parts import with_words

BY_SHAPE = 0.99
"""The confidence of what is told by its shape and not by the recogniser."""
_LEVEL_DEGREES = 8


def sign(text: str, box: Box, doubtful: bool = False, alternatives: tuple[str, ...] = ()) -> Word:
    return Word(
        text=text,
        quad=box.quad,
        confidence=0.5 if doubtful else BY_SHAPE,
        doubtful=doubtful,
        alternatives=alternatives if doubtful else (),
    )


def alone(word: Word) -> Line:
    return Line(words=(word,), quad=word.quad, confidence=word.confidence)


def is_level(line: Line) -> bool:
    return abs(angle(line.quad)) < _LEVEL_DEGREES


def in_row(box: Box, other: Box) -> bool:
    return box.shared_height(other) > 0.5 * min(box.height, other.height)


def next_line(lines: Iterable[Line], box: Box, reach: float) -> Line | None:
    """The nearest that starts to the right of the box, in its row."""
    following = (
        line
        for line in lines
        if box.x < (first := line.words[0].box).x
        and first.left < box.right + reach
        and in_row(box, first)
        and is_level(line)
    )
    return min(following, key=lambda line: line.box.left, default=None)


def previous_line(lines: Iterable[Line], box: Box, reach: float) -> Line | None:
    """The nearest that ends to the left of the box, in its row."""
    preceding = (
        line
        for line in lines
        if (last := line.words[-1].box).x < box.x
        and last.right > box.left - reach
        and in_row(box, last)
        and is_level(line)
    )
    return max(preceding, key=lambda line: line.box.right, default=None)


def line_around(lines: Iterable[Line], box: Box) -> Line | None:
    """The one that has words on both sides of the box."""
    return next(
        (
            line
            for line in lines
            if line.words[0].box.x < box.x < line.words[-1].box.x
            and in_row(box, min(line.words, key=lambda word: abs(word.box.x - box.x)).box)
            and is_level(line)
        ),
        None,
    )


def words_on(lines: Iterable[Line], box: Box, share: float = 0.4) -> list[Word]:
    """Those that share so much of the box, or of themselves if they are smaller."""
    return [
        word
        for line in lines
        if line.box.shared_area(box)
        for word in line.words
        if word.box.shared_area(box) > share * min(box.area, word.box.area)
    ]


def reworded(line: Line, words: Sequence[Word]) -> Line:
    return replace(line, words=tuple(words), quad=spanning(words[0].quad, words[-1].quad))


def with_word(line: Line, word: Word) -> Line:
    """The word takes the line's height, and its place among the others."""
    nearest = min(line.words, key=lambda other: abs(other.box.x - word.box.x)).box
    fitted = replace(
        word, quad=Box(word.box.left, nearest.top, word.box.right, nearest.bottom).quad
    )
    before = [other for other in line.words if other.box.x < word.box.x]
    after = line.words[len(before) :]
    spaced = [replace(other, space_before=True) for other in after[:1]]
    return reworded(line, [*before, fitted, *spaced, *after[1:]])


def joined(lines: Iterable[Line], first: Line, second: Line) -> list[Line]:
    head, *tail = second.words
    whole = reworded(first, [*first.words, replace(head, space_before=True), *tail])
    return swapped(swapped(lines, second), first, whole)


def run_together(first: Word, second: Word) -> Word:
    return replace(
        first,
        text=first.text + second.text,
        quad=spanning(first.quad, second.quad),
        confidence=min(first.confidence, second.confidence),
        doubtful=first.doubtful or second.doubtful,
        alternatives=(),
    )


def swapped(lines: Iterable[Line], old: Line, *new: Line) -> list[Line]:
    return [kept for line in lines for kept in (new if line is old else (line,))]


def rewritten(lines: Iterable[Line], change: Callable[[Word], Word | None]) -> list[Line]:
    """A word that is changed into None is taken out, and so is a line that is left empty."""
    changed = ((line, [new for word in line.words if (new := change(word))]) for line in lines)
    return [with_words(line, words) for line, words in changed if words]


def without(lines: Iterable[Line], words: Sequence[Word]) -> list[Line]:
    gone = set(map(id, words))
    return rewritten(lines, lambda word: None if id(word) in gone else word)
