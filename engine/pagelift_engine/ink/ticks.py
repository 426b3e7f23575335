"""Tick boxes, and ticks and crosses on their own. The recogniser skips them or sees letters."""

import re
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import CROSS, EMPTY_BOX, TICK, TICKED_BOX
from pagelift_engine.imaging.pixels import Mask
from pagelift_engine.ink import placing
from pagelift_engine.ink.blobs import Blob, box_around
from pagelift_engine.ink.inked_page import InkedPage
from pagelift_engine.ink.shapes import Frame, frame_in, is_cross, is_tick

# In line heights.
_SMALLEST_BOX, _LARGEST_BOX, _LARGEST_TICKED = 0.45, 2.2, 4
_SMALLEST_TICK, _LARGEST_TICK = 0.25, 2.5
_LABEL_REACH, _CHOICE_REACH = 1.6, 3
_PEN_REACH = 0.8
_TALLEST_LETTER = 1.15  # in heights of a capital
_LEAST_PIXELS = 8
_MOST_SPECKS = 3  # around a tick; more are the grain of a picture
_NARROWEST, _WIDEST = 0.78, 1.7  # a box's width, in its heights
_EMPTY, _TICKED = 0.015, 0.06  # the inked share of its inside; between the two it is doubtful
_SURE = 0.9
_PALEST = 0.45  # of the text's contrast
_BOXES = frozenset((EMPTY_BOX, TICKED_BOX))
# What the recogniser makes of them.
_LIKE_A_BOX = frozenset("口囗区図凶冈☐☑☒□▢❑❒■回")
_LIKE_A_TICK = frozenset("√✓✔VvJ/∨Yy")
_LIKE_A_CROSS = frozenset("Xx×✗✘χメ")
_AMOUNT = re.compile(r"\d[\d)%]?\W?$")


def with_tick_boxes(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    ink, lines = page.ink, list(lines)
    shorter, longer = np.minimum(ink.width, ink.height), np.maximum(ink.width, ink.height)
    fits = shorter >= max(_LEAST_PIXELS, _SMALLEST_BOX * page.unit)
    fits &= (longer <= _LARGEST_TICKED * page.unit) & (ink.width > _NARROWEST * ink.height / 1.5)
    fits &= (ink.area > 2.5 * shorter) & (ink.area < 0.8 * ink.width * ink.height)
    fits &= ~_letters(lines, page) | (ink.height > _TALLEST_LETTER * page.letter)
    for blob in ink.where(fits & ~ink.covered(page.spent)):
        if _stands_clear(blob, page) and (word := _tick_box(blob, lines, page)):
            lines = _placed(_cleared(lines, blob, page), word, blob, page)
            page.spent.append(blob.box)
    # A form's fields, and boxes that a PDF sets apart as glyphs.
    for line in [line for line in lines if line.text in _BOXES]:
        if blobs := ink.within(line.box):
            label = _label_of(blobs[0], lines, page)
            if label and line.origin == "text-layer":
                joined = placing.with_word(label, line.words[0])
                lines = placing.swapped(placing.swapped(lines, line), label, joined)
    return _with_choices_joined(lines, page)


def with_ticks(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    ink, lines = page.ink, list(lines)
    shorter, longer = np.minimum(ink.width, ink.height), np.maximum(ink.width, ink.height)
    fits = shorter >= max(_LEAST_PIXELS, _SMALLEST_TICK * page.unit)
    fits &= (longer <= _LARGEST_TICK * page.unit) & (ink.area < 0.5 * ink.width * ink.height)
    fits &= ~ink.covered(box for line in lines for box in _plainly_text(line))
    fits &= ink.contrast > _PALEST * page.contrast
    loose = [blob for blob in ink.where(fits) if _is_whole(blob, page)]
    ticks = [blob for blob in loose if is_tick(ink.shape(blob))]
    for blob in ticks:
        lines = _cleared(lines, blob, page)
        before = placing.previous_line(lines, blob.box, _PEN_REACH * page.unit)
        before = placing.line_around(lines, blob.box) or before
        if before and _ticks_off_an_amount(before, blob, page):
            page.spent.append(blob.box)
        else:
            lines = _placed(lines, placing.sign(TICK, _line_high(blob.box, page)), blob, page)
    for blob in loose:
        # Without ticks around it, one of a letter's size is the letter X.
        is_sign = bool(ticks) or blob.box.height > 1.4 * page.letter
        if is_sign and is_cross(ink.shape(blob)) and _is_on_its_own(blob, lines):
            word = placing.sign(CROSS, _line_high(blob.box, page))
            lines = _placed(_cleared(lines, blob, page), word, blob, page)
    return lines


def _letters(lines: Sequence[Line], page: InkedPage) -> Mask:
    """The blobs of sure words that have a letter for each, which spares looking at most."""
    ink, flags = page.ink, np.zeros(len(page.ink.x), bool)
    for word in (word for line in lines for word in line.words):
        if len(word.text) > 1 and word.confidence > _SURE and _LIKE_A_BOX.isdisjoint(word.text):
            numbers = ink.numbers_within(word.box)
            tall = np.count_nonzero(ink.height[numbers] > _SMALLEST_TICK * page.unit)
            flags[numbers] = tall <= len(word.text)
    return flags


def _with_choices_joined(lines: list[Line], page: InkedPage) -> list[Line]:
    """Layout would read all the "Yes" of a questionnaire, and then all the "No"."""
    choices = [line for line in lines if line.text[0] in _BOXES and len(line.words) > 1]
    for choice in sorted(choices, key=lambda line: line.box.left):
        box = choice.words[0].box
        before = placing.previous_line(lines, box, _CHOICE_REACH * page.unit)
        is_led = before and (before.text[-1] in "?？:：" or _BOXES.intersection(before.text))
        blobs = page.ink.within(box)
        if before and is_led and blobs and not page.is_ruled_off(blobs[0], before.box):
            lines = placing.joined(lines, before, choice)
    return lines


def _stands_clear(blob: Blob, page: InkedPage) -> bool:
    """A letter has others close on both sides, and so has the corner of a QR code."""
    left, top, right, bottom = blob.box.grown(0, -0.25 * blob.box.height)
    reach = 0.25 * blob.box.height
    sides = Box(left - reach, top, left, bottom), Box(right, top, right + reach, bottom)
    return not all(page.ink.mask(side, blob).any() for side in sides)


def _tick_box(blob: Blob, lines: Sequence[Line], page: InkedPage) -> Word | None:
    shape = page.ink.shape(blob)
    if not (frame := frame_in(shape)) or not _is_box_sized(frame, page.unit):
        return None
    inside = frame.inside(page.ink.mask(blob.box, blob))
    left, top = blob.box.left + frame.left[0], blob.box.top + frame.top[0]
    box = Box(left, top, left + frame.width, top + frame.height)
    if not inside.size or _is_text(blob, box, share := float(inside.mean()), lines, page):
        return None
    if share < _TICKED and frame.is_overshot(shape) and not _is_grazed(frame, shape):
        return None
    if share >= _TICKED and not _is_ticked_off(blob, frame, lines, page):
        return None
    text, other = (TICKED_BOX, EMPTY_BOX) if share > 2 * _EMPTY else (EMPTY_BOX, TICKED_BOX)
    is_doubtful = share < _TICKED and (share > _EMPTY or frame.is_overshot(shape))
    return placing.sign(text, _line_high(box, page), is_doubtful, (other,))


def _is_box_sized(frame: Frame, unit: float) -> bool:
    return (
        max(_LEAST_PIXELS, _SMALLEST_BOX * unit) <= frame.height <= _LARGEST_BOX * unit
        and _NARROWEST <= frame.width / frame.height <= _WIDEST
    )


def _is_grazed(frame: Frame, shape: np.ndarray) -> bool:
    """By a pen that missed. The feet of the Chinese 口 reach less far."""
    return bool(max(len(shape) - frame.height, shape.shape[1] - frame.width) > 0.4 * frame.height)


def _is_text(blob: Blob, box: Box, share: float, lines: Sequence[Line], page: InkedPage) -> bool:
    """Whether the frame is a letter of a word, an ideograph or a part of one."""
    for line in lines:
        for word in placing.words_on([line], box):
            if line.origin == "text-layer" and word.text not in _LIKE_A_TICK | _LIKE_A_CROSS:
                is_ticked_by_pen = word.text == EMPTY_BOX and share >= _TICKED
                if not is_ticked_by_pen:
                    return True
            if _LIKE_A_BOX.intersection(word.text) and not is_unspaced(word.text[0]):
                continue
            if is_unspaced(word.text[0]):
                is_sure = word.confidence > _SURE
                if word.text not in _LIKE_A_BOX or (is_sure and _is_in_chinese(word, line)):
                    return is_sure or word.box.width > 1.5 * box.width
            elif word.box.width > 1.6 * box.width:
                others = [b for b in page.ink.within(word.box) if not b.box.shared_area(blob.box)]
                tallest = max((other.box.height for other in others), default=0)
                is_amid = others and others[0].box.x < box.x < others[-1].box.x
                if (
                    is_amid
                    and word.confidence > _SURE
                    and word.text.isalpha()
                    and box.height < 1.3 * tallest
                ):
                    return True
                if box.height < max(1.1 * tallest, tallest + 2):  # small print is rounded to pixels
                    return len(word.text) > len(others)
    return False


def _is_in_chinese(word: Word, line: Line) -> bool:
    """口 and 区 follow the rest of their word closely, as in 人口; a box leads its label."""
    index = line.words.index(word)
    before = line.words[index - 1]
    is_close = word.box.left - before.box.right < 0.3 * word.box.height
    return word.text not in "口囗" or (index > 0 and before.text.isalpha() and is_close)


def _is_ticked_off(blob: Blob, frame: Frame, lines: Sequence[Line], page: InkedPage) -> bool:
    """Whether what is in the frame is a mark, and not a boxed letter or an emblem."""
    inside = frame.inside(page.ink.mask(blob.box, blob))
    ys, xs = np.nonzero(inside)
    content = inside[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    if is_cross(content) or is_tick(content):
        return True
    like_a_mark = _LIKE_A_BOX | _LIKE_A_TICK | _LIKE_A_CROSS
    held = [b for b in page.ink.within(blob.box) if b.number != blob.number]
    if held and not frame.inside(page.ink.shape(blob)).any():
        reading = page.read_blobs(held)
        return content.mean() > 0.7 or bool(reading and reading.text in like_a_mark)
    # Bars from side to side make a grid, or the Chinese 日 and 田.
    has_bars = inside.all(axis=0).any() or inside.all(axis=1).any()
    return not has_bars and placing.next_line(lines, blob.box, 3 * page.unit) is not None


def _plainly_text(line: Line) -> list[Box]:
    """A tick can hide only in a word that ends in its like, or at the end of an amount."""
    boxes = []
    for word in line.words:
        box, last = word.box, word.text[-1]
        if line.origin == "text-layer":
            boxes.append(box)
        elif _AMOUNT.search(word.text[:-1]) or (len(word.text) > 1 and last.isdigit()):
            boxes.append(box._replace(right=box.right - box.height))
        elif word.text not in _LIKE_A_TICK | _LIKE_A_CROSS and (
            len(word.text) > 1 or word.confidence > _SURE
        ):
            boxes.append(box)
    return boxes


def _is_whole(blob: Blob, page: InkedPage) -> bool:
    """Not a stroke of an ideograph or a picture, which has more ink close to it."""
    reach = 0.2 * page.unit
    around = page.ink.mask(blob.box.grown(0, reach)._replace(right=blob.box.right + reach), blob)
    around = around[around.mean(axis=1) < 0.95][:, around.mean(axis=0) < 0.95]  # less rules
    nearby = page.ink.numbers_within(blob.box.grown(page.unit, page.unit))
    specks = np.count_nonzero(page.ink.height[nearby] < _SMALLEST_TICK * page.unit)
    return bool(around.sum() < 1.15 * blob.area and specks <= _MOST_SPECKS)


def _is_on_its_own(blob: Blob, lines: Sequence[Line]) -> bool:
    """Between words, a cross is the letter or says "times"."""
    words = placing.words_on(lines, blob.box)
    return not placing.line_around(lines, blob.box) and all(len(w.text) == 1 for w in words)


def _ticks_off_an_amount(line: Line, blob: Blob, page: InkedPage) -> bool:
    word = [word for word in line.words if word.box.x < blob.box.x][-1]
    return (
        _AMOUNT.search(word.text) is not None
        and blob.box.left - word.box.right < _PEN_REACH * page.unit
        and not page.is_ruled_off(blob, word.box)
    )


def _cleared(lines: Sequence[Line], blob: Blob, page: InkedPage) -> list[Line]:
    """Without what was read into the blob."""
    touched = placing.words_on(lines, blob.box, 0.15)

    def rest_of(word: Word) -> Word | None:
        if word not in touched:
            return word
        rest = [
            other
            for other in page.ink.within(word.box)
            if not blob.box.holds(other.box.x, other.box.y) and other.box.height < 2 * page.unit
        ]
        if not rest or box_around(rest).height < 0.25 * page.unit:
            return None
        left, _, right, _ = box_around(rest).grown(0.08 * page.unit, 0)
        trimmed = replace(word, quad=Box(left, word.box.top, right, word.box.bottom).quad)
        if word.box.shared_width(blob.box) < 0.5 * blob.box.width:
            return trimmed
        reading = page.read_blobs(rest)
        text = reading.text.replace(" ", "") if reading else word.text
        if text == word.text:
            return trimmed
        is_confirmed = text in word.text and not (reading and reading.words[0].doubtful)
        return replace(trimmed, text=text, doubtful=not is_confirmed, alternatives=())

    return placing.rewritten(lines, rest_of) if touched else list(lines)


def _placed(lines: Sequence[Line], word: Word, blob: Blob, page: InkedPage) -> list[Line]:
    """In the line that it interrupts, or else with its label."""
    if line := placing.line_around(lines, word.box) or _label_of(blob, lines, page):
        return placing.swapped(lines, line, placing.with_word(line, word))
    return [*lines, placing.alone(word)]


def _label_of(blob: Blob, lines: Sequence[Line], page: InkedPage) -> Line | None:
    beyond = [line for line in lines if line.words[0].box.x > blob.box.right]
    label = placing.next_line(beyond, blob.box, _LABEL_REACH * page.unit)
    if label and label.text[0].isalnum() and not page.is_ruled_off(blob, label.box):
        return label
    return None


def _line_high(box: Box, page: InkedPage) -> Box:
    """Layout would take a sign with a box of its own size for small print."""
    return box.grown(0.08 * page.unit, max(0, page.unit - box.height) / 2)
