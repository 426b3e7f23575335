"""Letters that stand apart but belong together: drop caps, spaced headings, a box for each."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby, pairwise
from statistics import median

from msgspec.structs import replace

from pagelift._core.document.folding import as_letters
from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift_engine.imaging.components import Component, box_around
from pagelift_engine.imaging.marks import Detections, Mark
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text import placing
from pagelift_engine.text.evidence import dispute, evidence_of, is_sure
from pagelift_engine.text.page_text import PageText
from pagelift_engine.text.prose import is_prose

# In line heights.
_DROP_CAP = 1.35, 7
_CAP_REACH = 1.3
_WIDEST_SPACING = 0.9
_WORD_GAP = 1.4  # times the gap between the letters of a spaced word
_FEWEST_SPACED = 4
_WORDS_OF_ONE_LETTER = "AIO"


def attach_drop_caps(text: PageText, reader: PageReader) -> PageText:
    ink, unit = reader.image.ink, reader.image.line_height
    fits = (ink.height > _DROP_CAP[0] * unit) & (ink.height < _DROP_CAP[1] * unit)
    fits &= (ink.width < 1.6 * ink.height) & (ink.area > 0.12 * ink.width * ink.height)
    for cap in ink.where(fits & (ink.width > 0.08 * ink.height)):
        box = cap.box
        inside = [
            w
            for w in placing.find_words_on(text.lines, box, 0.5)
            if box.grown(unit, unit).holds(w.box.x, w.box.y) and w.box.x < box.right
        ]
        rest = placing.remove_words(text.lines, inside)
        is_a_picture = len(inside) > 1 or any(len(w.text) > 1 and is_sure(w) for w in inside)
        if is_a_picture or not (first := _find_line_after_cap(box, rest, reader.image)):
            continue
        typed = [word for word in inside if evidence_of(word).source == "typed"]
        reading = typed or (line.words if (line := reader.read_components([cap])) else inside)
        letter = as_letters(reading[0].text.upper().replace("|", "I")) if reading else ""
        if len(letter) == 1 and letter.isalpha() and not is_unspaced(letter):
            lines = placing.replace_line(rest, first, _prepend_cap(first, letter, box))
            text = text.with_lines(lines, Mark("drop-cap", box, [cap]))
    return text


def _find_line_after_cap(cap: Box, lines: Sequence[Line], image: PageImage) -> Line | None:
    """Return the first of two or more lines of prose that make room for the drop cap."""
    beside = [
        line
        for line in lines
        if cap.top - 0.2 * image.line_height < line.box.y < cap.bottom
        and -0.5 * image.line_height < line.box.left - cap.right < _CAP_REACH * image.line_height
        and line.box.height < 0.75 * cap.height
    ]
    if len(beside) < 2 or min(len(line.words) for line in beside[:2]) < 3:
        return None
    first = min(beside, key=lambda line: line.box.y)
    start = first.words[0].text
    is_level = abs(first.box.top - cap.top) < 0.7 * image.line_height
    # A logo stands beside a name, which has a capital of its own.
    goes_on = not start[0].isdigit() and (len(start) == 1 or not start.istitle())
    return first if is_prose(beside) and is_level and goes_on else None


def _prepend_cap(line: Line, letter: str, cap: Box) -> Line:
    first, *others = line.words
    word = replace(first, text=letter + first.text, quad=first.box._replace(left=cap.left).quad)
    if letter in _WORDS_OF_ONE_LETTER:  # "A long" or "Along"
        word = dispute(word, f"{letter} {first.text}")
    return placing.reword(line, [word, *others])


def close_spaced_words(text: PageText) -> PageText:
    return text.with_lines([_close_up(line) if _is_spaced(line) else line for line in text.lines])


def _is_spaced(line: Line) -> bool:
    letters = [word.text for word in line.words if len(word.text) == 1 and word.text.isalpha()]
    if len(letters) < max(_FEWEST_SPACED, 0.6 * len(line.words)) or any(map(is_unspaced, letters)):
        return False
    is_alphabet = all(ord(b) - ord(a) == 1 for a, b in pairwise(letters))
    gap = median(b.box.left - a.box.right for a, b in pairwise(line.words))
    has_vowel = bool(set("aeiouy") & set("".join(letters).lower())) or not line.text.isascii()
    return has_vowel and not is_alphabet and gap < _WIDEST_SPACING * line.words[0].box.height


def _close_up(line: Line) -> Line:
    gaps = [b.box.left - a.box.right for a, b in pairwise(line.words)]
    widest = _WORD_GAP * median(gaps) + 0.08 * line.words[0].box.height
    words = [line.words[0]]
    for gap, (previous, word) in zip(gaps, pairwise(line.words), strict=True):
        if gap > widest or max(len(previous.text), len(word.text)) > 3:
            words.append(word)
        else:
            words[-1] = placing.run_together(words[-1], word)
    return replace(line, words=tuple(words))


def read_combs(text: PageText, found: Detections, reader: PageReader) -> PageText:
    """Read each comb's letters without their boxes, whose sides would be read as ones."""
    image = reader.image
    for comb in found.marks_of("comb"):
        contents = [
            [c for c in image.ink.within(cell) if c.width < 0.9 * cell.width and c.area > 3]
            for cell in comb.cells
        ]
        held = placing.find_words_on(text.lines, comb.box, 0.5)
        is_wordy = any(
            sum(c.height > 0.6 * image.cap_height for c in cell) > 1 for cell in contents
        )
        letters = [w.box for w in held if len(w.text) == 1 and w.text not in "|1lI口□"]
        # A letter that touches its box is no component of its own.
        is_touched = any(
            not content and any(cell.holds(box.x, box.y) for box in letters)
            for cell, content in zip(comb.cells, contents, strict=True)
        )
        if is_wordy or is_touched or not any(contents):
            continue
        typed = [word for word in held if evidence_of(word).source == "typed"]
        runs = [list(run) for is_filled, run in groupby(contents, bool) if is_filled]
        if len(words := [word for run in runs if (word := _read_cells(run, typed, reader))]) == len(
            runs
        ):
            text = text.with_lines(
                [*placing.remove_words(text.lines, held), placing.make_line(words)], comb
            )
    return text


def _read_cells(
    cells: Sequence[Sequence[Component]], typed: Sequence[Word], reader: PageReader
) -> Word | None:
    box, unit = box_around(c for cell in cells for c in cell), reader.image.line_height
    box = box.grown(0.1 * unit, max(0, unit - box.height) / 2)
    if letters := sorted((w for w in typed if w.box.shared_area(box)), key=lambda w: w.box.x):
        return replace(reduce(placing.run_together, letters), quad=box.quad)
    if not (line := reader.read_pieces([reader.image.ink.darkness(cell) for cell in cells])):
        return None
    word = replace(reduce(placing.run_together, line.words), quad=box.quad)
    return word if len(word.text) == len(cells) else dispute(word)
