"""Letters that stand apart but belong together: drop caps, spaced headings, a box for each."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift_engine.ink import placing
from pagelift_engine.ink.blobs import Blob, box_around
from pagelift_engine.ink.inked_page import InkedPage
from pagelift_engine.ink.shapes import frame_in, straight_runs

# In line heights.
_DROP_CAP = 1.35, 7
_CAP_REACH = 1.3
_COMB_HEIGHT = 0.8, 3
_WIDEST_SPACING = 0.9
_WORD_GAP = 1.4  # times the gap between the letters of a spaced word
_FEWEST_SPACED, _FEWEST_CELLS = 4, 4
_CELL_WIDTH = 0.45, 1.35  # in its heights
_WORDS_OF_ONE_LETTER = "AIO"


def with_drop_caps(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    ink, lines = page.ink, list(lines)
    fits = (ink.height > _DROP_CAP[0] * page.unit) & (ink.height < _DROP_CAP[1] * page.unit)
    fits &= (ink.width < 1.6 * ink.height) & (ink.area > 0.12 * ink.width * ink.height)
    for blob in ink.where(fits & (ink.width > 0.08 * ink.height)):
        box = blob.box
        inside = [
            w
            for w in placing.words_on(lines, box, 0.5)
            if box.grown(page.unit, page.unit).holds(w.box.x, w.box.y) and w.box.x < box.right
        ]
        rest = placing.without(lines, inside)
        if len(inside) > 1 or not (first := _line_after_a_cap(box, rest, page)):
            continue
        typed = [word for word in inside if word.confidence == 1]
        reading = typed or (line.words if (line := page.read_blobs([blob])) else inside)
        letter = reading[0].text.upper().translate(str.maketrans("01|", "OII")) if reading else ""
        if len(letter) == 1 and letter.isalpha() and not is_unspaced(letter):
            lines = placing.swapped(rest, first, _capped(first, letter, box))
            page.spent.append(box)
    return lines


def _line_after_a_cap(cap: Box, lines: Sequence[Line], page: InkedPage) -> Line | None:
    """The first of two or more lines of prose that make room for it."""
    beside = [
        line
        for line in lines
        if cap.top - 0.2 * page.unit < line.box.y < cap.bottom
        and -0.5 * page.unit < line.box.left - cap.right < _CAP_REACH * page.unit
        and line.box.height < 0.75 * cap.height
    ]
    if len(beside) < 2 or min(len(line.words) for line in beside[:2]) < 3:
        return None
    first = min(beside, key=lambda line: line.box.y)
    start = first.words[0].text
    is_prose = sum(word.text.islower() for line in beside for word in line.words) >= len(beside)
    is_level = abs(first.box.top - cap.top) < 0.7 * page.unit
    # A logo stands beside a name, which has a capital of its own.
    return first if is_prose and is_level and (len(start) == 1 or not start.istitle()) else None


def _capped(line: Line, letter: str, cap: Box) -> Line:
    first, *others = line.words
    is_unclear = letter in _WORDS_OF_ONE_LETTER  # "A long" or "Along"
    word = replace(
        first,
        text=letter + first.text,
        quad=first.box._replace(left=cap.left).quad,
        doubtful=is_unclear or (first.doubtful and first.confidence < 0.9),
        alternatives=(f"{letter} {first.text}",) * is_unclear,
    )
    return placing.reworded(line, [word, *others])


def with_spaced_words_closed(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    return [_closed(line) if _is_spaced(line) else line for line in lines]


def _is_spaced(line: Line) -> bool:
    letters = [word.text for word in line.words if len(word.text) == 1 and word.text.isalpha()]
    if len(letters) < max(_FEWEST_SPACED, 0.6 * len(line.words)) or is_unspaced(letters[0]):
        return False
    is_alphabet = all(ord(b) - ord(a) == 1 for a, b in pairwise(letters))
    gap = median(b.box.left - a.box.right for a, b in pairwise(line.words))
    has_vowel = bool(set("aeiouy") & set("".join(letters).lower())) or not line.text.isascii()
    return has_vowel and not is_alphabet and gap < _WIDEST_SPACING * line.words[0].box.height


def _closed(line: Line) -> Line:
    gaps = [b.box.left - a.box.right for a, b in pairwise(line.words)]
    widest = _WORD_GAP * median(gaps) + 0.08 * line.words[0].box.height
    words = [line.words[0]]
    for gap, (previous, word) in zip(gaps, pairwise(line.words), strict=True):
        if gap > widest or max(len(previous.text), len(word.text)) > 3:
            words.append(word)
        else:
            words[-1] = placing.run_together(words[-1], word)
    return replace(line, words=tuple(words))


def with_combs_read(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """The sides of the boxes would be read as ones, and the gaps as spaces."""
    lines = list(lines)
    for cells in (*_joined_cells(page), *_separate_cells(page)):
        comb = Box.union(cells)
        contents = [
            [b for b in page.ink.within(cell) if b.box.width < 0.9 * cell.width and b.area > 3]
            for cell in cells
        ]
        held = placing.words_on(lines, comb, 0.5)
        is_wordy = any(sum(b.box.height > 0.6 * page.letter for b in own) > 1 for own in contents)
        is_touched = any(
            not own
            and any(
                cell.holds(word.box.x, word.box.y)
                for word in held
                if len(word.text) == 1 and word.text not in "|1lI口□"
            )
            for cell, own in zip(cells, contents, strict=True)
        )
        if is_wordy or is_touched or not any(contents):
            continue
        typed = [w for line in lines if line.origin != "ocr" for w in line.words if w in held]
        runs = [list(run) for is_filled, run in groupby(contents, bool) if is_filled]
        words = [_word_in(run, typed, page) for run in runs]
        if found := [word for word in words if word] * all(words):
            lines = placing.without(lines, held)
            lines.append(placing.reworded(placing.alone(found[0]), found))
            page.spent.append(comb.grown(0.1 * comb.height, 0.1 * comb.height))
    return lines


def _word_in(
    cells: Sequence[Sequence[Blob]], typed: Sequence[Word], page: InkedPage
) -> Word | None:
    box = box_around(blob for cell in cells for blob in cell)
    box = box.grown(0.1 * page.unit, max(0, page.unit - box.height) / 2)
    if own := sorted((w for w in typed if w.box.shared_area(box)), key=lambda w: w.box.x):
        return Word(text="".join(word.text for word in own), quad=box.quad, confidence=1)
    if not (reading := page.read_pieces([page.ink.darkness(cell) for cell in cells])):
        return None
    text = reading.text.replace(" ", "")
    is_doubtful = len(text) != len(cells) or any(word.doubtful for word in reading.words)
    return Word(text=text, quad=box.quad, confidence=reading.confidence, doubtful=is_doubtful)


def _comb_high(page: InkedPage) -> np.ndarray:
    ink = page.ink
    fits = (ink.height > _COMB_HEIGHT[0] * page.unit) & (ink.height < _COMB_HEIGHT[1] * page.unit)
    return np.asarray(fits & (ink.area < 0.4 * ink.width * ink.height))


def _joined_cells(page: InkedPage) -> Iterator[list[Box]]:
    for blob in page.ink.where(_comb_high(page) & (page.ink.width > 2 * page.ink.height)):
        left, top, _, bottom = blob.box
        sides = straight_runs(page.ink.shape(blob).T, round(0.55 * blob.box.height))
        cells = [Box(left + a[1], top, left + b[0], bottom) for a, b in pairwise(sides)]
        if _are_cells(cells):
            yield cells


def _separate_cells(page: InkedPage) -> Iterator[list[Box]]:
    fits = _comb_high(page) & (page.ink.height > 1.3 * page.letter)
    fits &= page.ink.width < _CELL_WIDTH[1] * page.ink.height
    rows: list[list[Box]] = []
    for blob in sorted(page.ink.where(fits), key=lambda blob: blob.box.left):
        if frame_in(page.ink.shape(blob)):
            reach = blob.box.grown(0.5 * blob.box.width, -0.4 * blob.box.height)
            if row := next((row for row in rows if row[-1].shared_area(reach)), None):
                row.append(blob.box)
            else:
                rows.append([blob.box])
    return filter(_are_cells, rows)


def _are_cells(cells: Sequence[Box]) -> bool:
    if len(cells) < _FEWEST_CELLS:
        return False
    usual = median(cell.width for cell in cells)
    is_even = all(abs(cell.width - usual) < 0.2 * usual for cell in cells)
    return is_even and _CELL_WIDTH[0] < usual / cells[0].height < _CELL_WIDTH[1]
