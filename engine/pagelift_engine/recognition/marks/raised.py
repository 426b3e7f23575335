"""Raised and lowered digits, and fractions, which the recognisers often read as if on the line."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from pagelift._core.document import signs
from pagelift._core.document.folding import as_digits
from pagelift._core.document.geometry import Box, angle
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.components import Component, box_around, label, select
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.imaging.pixels import MID_GREY, dilate, find_runs, rescale
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text import placing
from pagelift_engine.text.evidence import dispute, evidence_of, legibility_of, with_evidence
from pagelift_engine.text.page_text import PageText

# In heights of a capital.
_SMALL = 0.46, 0.84
_LEAST_RISE, _LEAST_DROP = 0.27, 0.12
_FRACTION_WIDTH = 0.75, 1.7
_MARK_REACH = 0.9
_LEAST_CAPITAL = 11  # px; in smaller print, a broken letter looks the same
_SURE, _LIKELY = 0.9, 0.5
_FRACTION = re.compile(r"[¼½¾](?!\d)")  # a digit after it is one of its own, read twice
_MAY_HOLD_ONE = re.compile(rf"[\d{signs.RAISED[:10]}¼½¾%°*?®™^]|['\"’”](?![^\W\d])")
# A worn digit looks raised too, but these places are not for a power or a note's mark.
_MISPLACED = re.compile(rf"[{signs.RAISED}]([.,]?[0-9]|%)|(?<!10)(?<![{signs.RAISED}])⁰")
_NUMBER = re.compile(r"[-+−–(]?\d{1,3}(?:[,–-]\d{1,3})*[+)-]?")
_OPEN_FRACTION = re.compile(f"([{signs.RAISED[:10]}]{{1,2}})[/⁄]([0-9₀-₉]{{1,2}})(?![0-9])")


class _Glyph(NamedTuple):
    components: list[Component]
    box: Box
    shift: int
    """1 if it is raised, -1 if it is lowered."""


class _Metrics(NamedTuple):
    """A line's cap height and baseline."""

    capital: float
    slope: float
    offset: float

    def baseline(self, box: Box) -> float:
        return self.offset + self.slope * box.x


def mend_raised_and_lowered(text: PageText, reader: PageReader) -> PageText:
    lines = _attach_note_marks(list(text.lines), reader.image)
    return text.with_lines(
        [
            _mend_line(line, text, reader)
            if line.origin == "ocr" and placing.is_level(line)
            else line
            for line in lines
        ]
    )


def _attach_note_marks(lines: list[Line], image: PageImage) -> list[Line]:
    """Attach each footnote mark that was detected, or typeset, as a line of its own."""
    for mark in [line for line in lines if len(line.text) < 3 and line.text.isdigit()]:
        if not (components := image.ink.within(mark.box)) or not any(
            mark is line for line in lines
        ):
            continue
        box, reach = box_around(components), _MARK_REACH * image.cap_height
        others = [line for line in lines if line is not mark]
        before = placing.find_previous_line(others, box, 0.5 * reach)
        host = before or placing.find_next_line(others, box, reach)
        if (
            not host
            or not (metrics := _measure_line(host, image))
            or _find_shift(box, metrics) != 1
        ):
            continue
        word = replace(mark.words[0], text=signs.to_superscript(mark.text))
        whole = placing.insert_word(host, word)
        if before:
            *head, last, word = whole.words
            quad = Box.union([last.box, word.box]).quad
            whole = placing.reword(
                host, [*head, replace(last, text=last.text + word.text, quad=quad)]
            )
        lines = placing.replace_line(placing.replace_line(lines, mark), host, whole)
    return lines


def _measure_line(line: Line, image: PageImage) -> _Metrics | None:
    ink, numbers = image.ink, image.ink.numbers_within(line.box)
    heights = ink.height[numbers]
    numbers = numbers[(heights > 0.25 * line.words[0].box.height) & (heights < line.box.height)]
    if not len(numbers):
        return None
    slope = float(np.tan(np.radians(angle(line.quad)))) if len(numbers) > 12 else 0.0
    bottoms = ink.y[numbers] + ink.height[numbers] / 2 - slope * ink.x[numbers]
    offset = float(np.quantile(bottoms, 0.5, method="higher"))
    standing = ink.height[numbers][abs(bottoms - offset) < 0.08 * line.words[0].box.height + 1]
    return _Metrics(float(np.quantile(standing, 0.9, method="higher")), slope, offset)


def _find_shift(box: Box, metrics: _Metrics) -> int:
    """Return 1 if the box is small and raised, -1 if it is small and lowered, and else 0."""
    capital = metrics.capital
    rise = (metrics.baseline(box) - box.bottom) / capital
    if not _SMALL[0] < box.height / capital < _SMALL[1]:
        return 0
    return (_LEAST_RISE < rise < 0.85) - (_LEAST_DROP < -rise < 0.45)


def _mend_line(line: Line, text: PageText, reader: PageReader) -> Line:
    if any(map(is_unspaced, line.text)) and not re.search(r"\d", line.text):
        return line
    metrics = _measure_line(line, reader.image)
    if not metrics or metrics.capital < _LEAST_CAPITAL:
        return line
    words = _add_missed_marks(line, metrics, text, reader)
    for index, word in enumerate(words):
        if _MAY_HOLD_ONE.search(word.text):
            mended = _close_fractions(_mend_word(word, metrics, reader))
            words[index] = word if _MISPLACED.search(mended.text) else mended
    return line if tuple(words) == line.words else placing.reword(line, words)


def _close_fractions(word: Word) -> Word:
    """Make one fraction of three glyphs of which only the first is raised."""

    def close(match: re.Match[str]) -> str:
        above, below = map(signs.to_baseline, match.groups())
        return signs.format_fraction(above, below) if 0 < int(above) < int(below) else match[0]

    text = _OPEN_FRACTION.sub(close, word.text)
    return word if text == word.text else replace(word, text=text)


def _add_missed_marks(
    line: Line, metrics: _Metrics, text: PageText, reader: PageReader
) -> list[Word]:
    """Return the line's words with the raised digits at its ends that the detector left out."""
    words, reach = list(line.words), _MARK_REACH * metrics.capital
    first, last = words[0].box, words[-1].box
    for index, beside in (
        (0, first._replace(left=first.left - reach, right=first.left)),
        (-1, last._replace(left=last.right, right=last.right + 0.5 * reach)),
    ):
        components = reader.image.ink.within(beside)
        if len(components) != 1 or _find_shift(components[0].box, metrics) != 1:
            continue
        if text.explains(components[0].x, components[0].y) or not (
            digits := _read_small(components, reader)
        ):
            continue
        word, mark = (
            words[index],
            placing.make_sign(signs.to_superscript(digits), components[0].box),
        )
        if index:
            quad = word.box._replace(right=mark.box.right).quad
            words[-1] = replace(word, text=word.text + mark.text, quad=quad)
        else:
            words = list(placing.insert_word(replace(line, words=tuple(words)), mark).words)
    return words


def _find_glyphs(word: Word, metrics: _Metrics, image: PageImage) -> list[_Glyph]:
    """Group a word's components into glyphs. Those that stand over one another are one."""
    stacks: list[list[Component]] = []
    for component in image.ink.within(word.box):
        if component.height > 1.8 * metrics.capital or component.area < 0.008 * metrics.capital**2:
            continue
        last = box_around(stacks[-1]) if stacks else None
        if last and last.shared_width(component.box) > 0.3 * min(last.width, component.width):
            stacks[-1].append(component)
        else:
            stacks.append([component])
    glyphs = [
        _Glyph(s, box := box_around(s), _find_shift(box, metrics) * (len(s) == 1)) for s in stacks
    ]
    for index in range(len(glyphs) - 1):
        # A minus sign or a comma is too small to tell by itself.
        box, following = glyphs[index].box, glyphs[index + 1]
        is_slight = box.height < _SMALL[0] * metrics.capital
        is_high = metrics.baseline(box) - box.y > 0.6 * metrics.capital
        is_between = index and glyphs[index - 1].shift == 1 and box.top < following.box.bottom
        if (
            following.shift == 1
            and is_slight
            and (is_between or (is_high and box.width > box.height))
        ):
            glyphs[index] = glyphs[index]._replace(shift=1)
    for index, glyph in enumerate(glyphs):
        is_beside = any(other.shift == 1 for other in glyphs[max(0, index - 1) : index + 2])
        if is_beside and _is_a_raised_bracket(glyph.box, metrics):
            glyphs[index] = glyph._replace(shift=1)
    return glyphs


def _is_a_raised_bracket(box: Box, metrics: _Metrics) -> bool:
    """True for a raised bracket, which is too tall for its size to give it away."""
    rise = (metrics.baseline(box) - box.bottom) / metrics.capital
    return rise > _LEAST_RISE and box.height > max(_SMALL[1] * metrics.capital, 2 * box.width)


def _mend_word(word: Word, metrics: _Metrics, reader: PageReader) -> Word:
    if _FRACTION.search(word.text) and evidence_of(word).probability > _LIKELY:
        return word  # its parts would be taken for raised digits
    glyphs = _find_glyphs(word, metrics, reader.image)
    fractions = _find_fractions(word, glyphs, metrics, reader)
    if not re.search(r"[A-Za-z)]\d", word.text):  # only a formula has lowered digits
        glyphs = [glyph._replace(shift=max(0, glyph.shift)) for glyph in glyphs]
    plain = signs.to_baseline(word.text)
    if not fractions and not any(glyph.shift for glyph in glyphs):
        # A digit that stands alone in its box shows the recogniser nothing to be raised above.
        least = _SMALL[1] * max(metrics.capital, reader.image.cap_height)
        is_level = len(plain) == len(glyphs) and all(glyph.box.height > least for glyph in glyphs)
        return replace(word, text=plain) if is_level and plain != word.text else word
    if not fractions and len(plain) == len(glyphs):
        shifted = "".join(c for c, glyph in zip(plain, glyphs, strict=True) if glyph.shift)
        # A small digit that was read unsurely is read again, enlarged.
        is_clear = plain == word.text or evidence_of(word).probability > _SURE
        if is_clear and re.fullmatch(r"[-+,\d]*\d[-+]?|\(\d+\)", shifted):
            text = "".join(_shift_text(c, g.shift) for c, g in zip(plain, glyphs, strict=True))
            return with_evidence(replace(word, text=text), rivals=(plain,))
        if not re.search(r"[\d'\"’”?%]", shifted):
            return word  # "1st", an asterisk or a degree sign
    return _read_in_parts(word, glyphs, fractions, reader)


def _read_in_parts(
    word: Word, glyphs: Sequence[_Glyph], fractions: dict[int, str], reader: PageReader
) -> Word:
    text, is_sure, is_changed = "", True, bool(fractions)
    for (shift, fraction), run in groupby(
        enumerate(glyphs), lambda pair: (pair[1].shift, fractions.get(pair[0]))
    ):
        components = [component for _, glyph in run for component in glyph.components]
        if fraction:
            text += fraction
        elif shift:
            if not (digits := _read_small(components, reader)):
                return word
            text, is_changed = text + _shift_text(digits, shift), True
        elif box_around(components).height < 0.5 * max(glyph.box.height for glyph in glyphs):
            text += word.text[-1] if text else word.text[0]  # a stop or a quote, unreadable alone
        elif reading := reader.read_components(components):
            part = match_part(reading.text.replace(" ", ""), word.text)
            text += part
            is_sure &= part in word.text
        else:
            return dispute(word)
    if not is_changed:
        return word
    # The first reading mixed the levels up, so it says nothing of this one.
    mended = replace(
        placing.make_sign(text, word.box), quad=word.quad, space_before=word.space_before
    )
    is_sure &= sum(map(str.isalpha, text)) >= sum(map(str.isalpha, word.text))
    return mended if is_sure else dispute(mended, word.text)


def match_part(part: str, whole: str) -> str:
    """Return a part as its word has it. Read alone, it shows no case, nor an O from a 0."""
    starts = range(len(whole) - len(part) + 1)
    stretches = (whole[start : start + len(part)] for start in starts)
    alike = (text for text in stretches if as_digits(text.upper()) == as_digits(part.upper()))
    return part if part in whole else next(alike, part)


def _shift_text(text: str, shift: int) -> str:
    if not shift:
        return text
    return signs.to_superscript(text) if shift > 0 else signs.to_subscript(text)


def _read_small(components: Sequence[Component], reader: PageReader) -> str | None:
    return _read_digits([reader.image.ink.darkness(components)], reader)


def _read_digits(pictures: Sequence[Pixels], reader: PageReader) -> str | None:
    reading = reader.read_glyphs(pictures)
    if not reading or legibility_of(reading) < _SURE:
        return None
    text = signs.to_baseline(reading.text).replace(" ", "")
    return text if _NUMBER.fullmatch(text) else None


def _find_fractions(
    word: Word, glyphs: Sequence[_Glyph], metrics: _Metrics, reader: PageReader
) -> dict[int, str]:
    """Return the word's fractions by their glyph's index. A per cent sign has the same build."""
    halves = {
        index: parts
        for index, glyph in enumerate(glyphs)
        if _FRACTION_WIDTH[0] < glyph.box.width / metrics.capital < _FRACTION_WIDTH[1]
        and 0.85 < glyph.box.height / metrics.capital < 1.3
        and (
            len(glyph.components) > 1
            or len(word.text) != len(glyphs)
            or not word.text[index].isalnum()
        )
        and (parts := _split_at_slash(reader.image.ink.darkness(glyph.components)))
    }
    found = {}
    for index, parts in halves.items():
        digits = "" if _is_a_ring(parts[0]) else _read_digits(parts, reader) or ""
        if len(digits) > 1 and digits.isdigit() and 0 < int(digits[0]) < int(digits[1:]):
            found[index] = signs.format_fraction(digits[0], digits[1:])
    return found


def _is_a_ring(picture: Pixels) -> bool:
    ink = picture > MID_GREY
    middle = ink[round(0.3 * len(ink)) : round(0.7 * len(ink))]
    return (
        all(len(find_runs(row)) == 2 for row in middle)
        and len(find_runs(ink[:, ink.shape[1] // 2])) == 2
    )


def _split_at_slash(picture: Pixels) -> tuple[Pixels, Pixels] | None:
    picture = rescale(picture, 48 / len(picture))
    ink, (height, width) = picture > MID_GREY // 2, picture.shape
    ys = np.arange(3, height - 3)
    ends = [(a, b) for a in range(width // 2) for b in range(width // 2, width) if b - a > 10]
    if not ends:
        return None
    foot, head = np.array(ends).T[:, :, None]
    courses = np.rint(head + (foot - head) * ys / height).astype(int)
    best = picture[ys, courses].mean(axis=1).argmax()
    if ink[ys, courses[best]].mean() < 0.9:
        return None
    course = head[best] + (foot[best] - head[best]) * np.arange(height) / height
    beyond = np.arange(width) - course[:, None]
    clear = 1 + np.median((ink & (abs(beyond) < 7)).sum(axis=1)) / 2
    parts: list[Pixels] = []
    for side in (beyond < -clear, beyond > clear):
        labels, pieces = label(ink & side)
        # A thinner piece is a sliver of the slash.
        digits = (c for c in pieces if c.height > 0.3 * height and c.area > 1.5 * c.height)
        inked = dilate(select(labels, digits), 1) & side
        x, y, across, down = cv2.boundingRect(inked.view(np.uint8))
        is_placed = y < 0.2 * height if not parts else y + down > 0.8 * height
        if not is_placed or not 0.3 * height < down < 0.75 * height:
            return None
        parts.append((picture * inked)[y : y + down, x : x + across])
    return parts[0], parts[1]
