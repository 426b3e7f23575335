"""Rows of dots, which lead to a number or are a blank to fill in."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, Line, Word
from pagelift._core.document.signs import BLANK
from pagelift_engine.ink import placing
from pagelift_engine.ink.blanks import height_over_baseline
from pagelift_engine.ink.blobs import Blob, box_around
from pagelift_engine.ink.inked_page import InkedPage

LEADER = "........"
"""Stands for a whole leader until layout is done."""

# In heights of a capital.
_LARGEST_DOT, _WIDEST_DOT_PITCH, _SHORTEST_LEADER = 0.3, 1.4, 2.5
_FARTHEST_NUMERAL = 25
_FEWEST_DOTS = 6
_NUMERAL = re.compile(r"[-–—$€£¥(\d][^A-Za-z]*$")
_DOTS = ".·…‥,_ "


def with_leaders(lines: Sequence[Line], page: InkedPage) -> list[Line]:
    """Each becomes one word at the end of the line that it follows."""
    lines = list(lines)
    for dots in _rows_of_dots(page):
        span = box_around(dots)
        room = Box(span.left, span.y - 0.7 * page.unit, span.right, span.y + 0.15 * page.unit)
        rest = placing.rewritten(lines, partial(_undotted, room=room, page=page))
        around = placing.line_around(rest, room)
        host = around or placing.previous_line(rest, room, 2 * page.unit)
        if not host or placing.words_on(rest, room.grown(-page.letter, 0), 0.5):
            continue  # a dotted rule, or a field that is filled in
        is_small_print = any(
            w.text.isalpha() for w in placing.words_on(lines, room, 0.9) if len(w.text) > 3
        )
        if is_small_print or not -0.2 < height_over_baseline(span, host, page) < 0.65:
            continue
        following = around or placing.next_line(rest, room, 4 * page.unit)
        after = [word.text for word in following.words if word.box.x > span.x] if following else []
        # What follows with a colon, or as the rest of a sentence, makes it a field to fill in.
        leads_on = after and not (
            re.search("[:：]", "".join(after)) or (len(after) > 1 and after[0].islower())
        )
        # In a table, leaders may end with the column of labels, far from the numerals.
        far = placing.next_line(rest, room, _FARTHEST_NUMERAL * page.letter)
        leads_on = leads_on or bool(far and _NUMERAL.match(far.text))
        whole = placing.with_word(host, placing.sign(LEADER if leads_on else BLANK, room))
        if not leads_on:
            lines = placing.swapped(rest, host, whole)
            if following and not around and not re.search("[:：]", following.text):
                lines = placing.joined(lines, whole, following)
            continue
        cut = next(i for i, word in enumerate(whole.words, 1) if word.box.left == room.left)
        parts = [placing.reworded(whole, w) for w in (whole.words[:cut], whole.words[cut:]) if w]
        lines = placing.swapped(rest, host, *parts)
    return lines


def with_tabs_for_leaders(block: Block) -> Block:
    """A table has made cells of them already."""
    if block.table or not any(line.words[-1].text == LEADER for line in block.lines):
        return block
    lines: list[Line] = []
    is_led = False
    for line in block.lines:
        first, *others = line.words
        words = [replace(first, tab_before=is_led), *others]
        is_led = line.words[-1].text == LEADER
        if words := words[: len(words) - is_led]:
            lines.append(placing.reworded(line, words))
    return replace(block, content=tuple(lines))


def _rows_of_dots(page: InkedPage) -> Iterator[list[Blob]]:
    ink, largest = page.ink, _LARGEST_DOT * page.letter + 1
    is_dot = (ink.width <= largest) & (ink.height <= largest)
    # In a halftone every dot has others above and below it.
    cells = (ink.y // page.unit * 2**20 + ink.x // page.unit)[is_dot]
    _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
    is_dot[is_dot] = counts[cell] <= 10
    rows: dict[int, list[list[Blob]]] = {}
    for dot in sorted(ink.where(is_dot), key=lambda dot: dot.box.x):
        band = int(dot.box.y // largest)
        chains = (chain for b in (band, band - 1, band + 1) for chain in rows.get(b, ())[-2:])
        for chain in chains:
            last = chain[-1].box
            is_close = dot.box.x - last.x < _WIDEST_DOT_PITCH * page.letter
            if is_close and abs(dot.box.y - last.y) <= 0.08 * page.letter + 0.5:
                chain.append(dot)
                if not any(chain is other for other in rows.setdefault(band, [])[-2:]):
                    rows[band].append(chain)
                break
        else:
            rows.setdefault(band, []).append([dot])
    for chain in {id(chain): chain for chains in rows.values() for chain in chains}.values():
        if len(chain) >= _FEWEST_DOTS:
            yield from _unbroken(chain, page)


def _unbroken(chain: list[Blob], page: InkedPage) -> Iterator[list[Blob]]:
    """Cut where a letter stands between two dots, as at the decimal point of an amount."""
    span = box_around(chain)
    above = page.ink.within(Box(span.left, span.y - 0.8 * page.letter, span.right, span.bottom))
    letters = [blob.box.x for blob in above if blob.box.height > 0.45 * page.letter]
    places = np.searchsorted(sorted(letters), [dot.box.x for dot in chain])
    for place in np.unique(places):
        dots = [dot for dot, own in zip(chain, places, strict=True) if own == place]
        if len(dots) >= _FEWEST_DOTS and _is_a_leader(dots, page):
            yield dots


def _is_a_leader(dots: Sequence[Blob], page: InkedPage) -> bool:
    """Long, evenly spaced, and not one row of a grainy ground."""
    span, pitches = box_around(dots), np.diff([dot.box.x for dot in dots])
    usual = np.median(pitches)
    is_even = (abs(pitches - usual) < 0.3 * usual + 1).mean() > 0.7
    around = page.ink.numbers_within(span.grown(0, 0.5 * page.letter))
    return bool(
        span.width > _SHORTEST_LEADER * page.letter and is_even and len(around) < 1.5 * len(dots)
    )


def _undotted(word: Word, room: Box, page: InkedPage) -> Word | None:
    box = word.box
    if not placing.in_row(box, room) or box.shared_width(room) < -0.3 * page.letter:
        return word
    letters = [b for b in page.ink.within(box) if b.box.height > 0.45 * page.letter]
    if not letters:
        return None if box.shared_width(room) > 0.5 * box.width else word
    own = box_around(letters)
    if own.x < room.left:
        text, box = word.text.rstrip(_DOTS), box._replace(right=min(box.right, room.left - 1))
    elif own.x > room.right:
        text, box = word.text.lstrip(_DOTS), box._replace(left=max(box.left, room.right + 1))
    else:
        return word
    if text == word.text:
        return replace(word, quad=box.quad)
    return replace(word, text=text, quad=box.quad, alternatives=()) if text else None
