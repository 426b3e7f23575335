"""Signs too plain for the detector or the recogniser: bullets, dashes, a minus, a lone digit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from pagelift._core.document.box_index import BoxIndex
from pagelift._core.document.folding import DASHES
from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.page import Line, Word
from pagelift._core.document.signs import BULLET, EMPTY_BOX
from pagelift._core.values.numerals import is_currency, is_numeral
from pagelift_engine.imaging.components import Component, box_around
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.recognition.leftovers import group_in_rows
from pagelift_engine.recognition.legibility import drop_noise
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.text import placing
from pagelift_engine.text.evidence import dispute, is_sure
from pagelift_engine.text.page_text import PageText

_ONE = "一"
_BARE_NUMBER = re.compile(r"(?:[.·_~](?=[\d,]+\.))?(?P<digits>\d[\d.,]*\d)[.·_~]?")
_LIKE_A_BULLET = frozenset("•·.●■▪◆∙・*")
_DISC, _SQUARE = 0.7, 0.95  # of its box is ink; a letter has less
_PALEST = 0.4  # of the text's contrast
_MOST_READ = 40  # or one for each line; more are the grain of a picture
_MOST_DOTS = 3  # in a short word
_MOST_SPECKS = 4  # around a dash that is trusted
# In line heights.
_THICKEST_DASH, _OFF_CENTRE = 0.2, 0.22
_HYPHEN, _EN_DASH, _EM_DASH, _LONGEST_DASH = 0.11, 0.33, 0.65, 1.2
_SURROUNDINGS = 5, 2  # along and across
_TOUCH, _SPACE, _CELL_GAP, _BULLET_REACH = 0.12, 0.3, 0.6, 2.5
_CLOSELY = 0.7
_BULLET_SIZE, _LARGEST_SQUARE, _DIGIT_HEIGHT = (0.13, 0.55), 0.95, (0.3, 1.3)


def restore_minuses(text: PageText, ink: Ink, image: PageImage) -> PageText:
    """Sign a number that stands apart, if the ink has a dash before or after its digits."""

    def sign_numbers(line: Line) -> Line:
        if line.origin != "ocr" or not placing.is_level(line):
            return line
        words = list(line.words)
        for index, word in enumerate(words):
            if (number := _BARE_NUMBER.fullmatch(word.text)) and _is_apart(word, line, image):
                words[index] = _add_minus(word, number["digits"], text, ink, image)
        return placing.with_words(line, words)

    return text.with_lines(list(map(sign_numbers, text.lines)))


def mend_misread_signs(text: PageText, image: PageImage) -> PageText:
    """Mend bullets and dashes.

    Cut out closely, a disc is read as any round letter, and a dash as an underscore or 一.
    """
    lines, reach = list(text.lines), _BULLET_REACH * image.line_height
    is_chinese = any(is_unspaced(c) and c != _ONE for line in lines for c in line.text)
    numerals = [line.box for line in lines if is_chinese and is_numeral(line.text)]
    for line in (line for line in text.lines if len(line.words[0].text) <= 3):
        if not any(line is other for other in lines):
            continue  # it has been given a bullet
        first, drawn = line.words[0], image.ink.within(line.words[0].box)
        is_dash = not is_chinese or any(line.box.shared_width(box) > 0 for box in numerals)
        if line.origin == "ocr" and _is_only_dashes(line, image, may_be_one=not is_dash):
            lines = placing.replace_line(lines, line, *_as_dashes(line, image))
        elif len(drawn) == 1 and _may_be_a_bullet(first, drawn[0]):
            rest = placing.remove_words(lines, [first])
            item = placing.find_next_line(rest, first.box, reach)
            is_typed = first.text == BULLET and item and item.text[0].isalpha()
            is_free = item and not image.are_ruled_apart(drawn[0].box, item.box)
            if item and is_free and (is_typed or _is_bullet_of(item, drawn[0], image.ink)):
                bulleted = placing.insert_word(item, placing.make_sign(BULLET, first.box))
                lines = placing.replace_line(rest, item, bulleted)
    return text.with_lines(lines)


def read_leftovers(text: PageText, leftovers: Ink, reader: PageReader) -> PageText:
    """Add each bullet, dash or short word to the line that it belongs to, or else to `strays`."""
    image, lines, strays = reader.image, list(text.lines), list[Line]()
    unit = image.line_height
    level = BoxIndex((n.box, index) for index, n in enumerate(lines) if placing.is_level(n))
    # In small print, a hyphen has no more pixels than a speck.
    is_hyphen = leftovers.width >= 3 * leftovers.height
    is_hyphen &= leftovers.contrast > _PALEST * image.contrast
    is_small = (leftovers.height < _DIGIT_HEIGHT[1] * unit) & ((leftovers.area > 4) | is_hyphen)
    is_small &= leftovers.width < 2 * _LONGEST_DASH * unit
    is_small &= (leftovers.width > _HYPHEN * unit) | (leftovers.height > _DIGIT_HEIGHT[0] * unit)
    groups = group_in_rows(leftovers.where(is_small), unit, 0.5)
    groups = [part for group in groups for part in _sift_shading(group, image)]
    read = _read_short_words(groups, leftovers, len(lines), reader)
    # On a form, a square as large as a letter is a box that was filled in, and no bullet.
    is_form = any(EMPTY_BOX in line.text for line in lines)
    for group, word in zip(groups, read, strict=True):
        box = box_around(group)
        near = [
            n
            for n in level.near(box.grown(_BULLET_REACH * unit, 0))
            if _may_hold(lines[n], box, image)
        ]
        for index in near:
            if new := _attach_sign(
                lines[index], group, leftovers, image, is_form
            ) or _insert_skipped_word(lines[index], word):
                lines[index] = new
                break
        else:
            # What touches a line is a piece of one of its letters.
            if not any(
                lines[n].box.shared_area(box.grown(_TOUCH * unit, 1))
                for n in level.near(box.grown(unit, 1))
            ):
                strays += [word] if word else _find_lone_dashes(group, leftovers, image)
    return replace(text, lines=lines, strays=drop_noise(strays, lines))


def _sift_shading(group: list[Component], image: PageImage) -> list[list[Component]]:
    """Return the group, or only the digits in it if it is mostly the dots of a shading."""
    dots = sum(c.height < _DIGIT_HEIGHT[0] * image.line_height for c in group)
    if dots <= max(_MOST_DOTS, len(group) / 2):
        return [group]
    tall = [c for c in group if c.height > 0.8 * image.cap_height]
    return group_in_rows(tall, image.line_height, 0.5)


def _is_flat(component: Component, line_height: float) -> bool:
    shortest = max(_HYPHEN * line_height, 1.5 * component.height)
    # A slanting hairline climbs a step, and fills only half of its box.
    is_solid = component.solidity > (0.4 if component.height <= 3 else 0.55)
    is_thin = is_solid and component.height < _THICKEST_DASH * line_height
    return is_thin and shortest <= component.width < _LONGEST_DASH * line_height


def _is_dash_beside(component: Component, text: Box) -> bool:
    return (
        _is_flat(component, text.height) and abs(component.y - text.y) < _OFF_CENTRE * text.height
    )


def _is_apart(word: Word, line: Line, image: PageImage) -> bool:
    others = (other.box for other in line.words if other is not word)
    near = (box for box in others if word.box.shared_width(box) > -_CELL_GAP * box.height)
    return all(_are_in_two_cells(word.box, box, image) for box in near)


def _are_in_two_cells(box: Box, other: Box, image: PageImage) -> bool:
    """True if one of the page's rules parts them. A pale one beside black digits is no ink."""
    return bool(image.rules.through(box, *sorted((box.x, other.x))))


def _add_minus(word: Word, digits: str, text: PageText, ink: Ink, image: PageImage) -> Word:
    box = word.box
    tall = [c for c in ink.within(box) if _DIGIT_HEIGHT[0] * box.height < c.height < box.height]
    if not tall:
        return word
    left, top, right, bottom = box_around(tall)
    row = Box(left, top, right, bottom).grown(_CELL_GAP * box.height, -0.3 * (bottom - top))
    sides = [ink.within(row._replace(right=left)), ink.within(row._replace(left=right))]
    dashes = [
        side[0]
        for side in sides
        if len(side) == 1 and _is_flat(side[0], box.height)
        if not _are_in_two_cells(box, side[0].box, image)
        if box.holds(side[0].x, side[0].y) or not text.explains(side[0].x, side[0].y)
    ]
    if len(dashes) != 1:
        return word
    signed = f"-{digits}" if dashes[0].x < left else f"{digits}-"
    quad = Box.union([box, dashes[0].box]).quad
    return dispute(structs.replace(word, text=signed, quad=quad), digits)


def _is_only_dashes(line: Line, image: PageImage, *, may_be_one: bool) -> bool:
    if not line.text.strip(f"{DASHES}_ " + _ONE * (not may_be_one)):
        return True
    drawn = image.ink.within(line.box)
    is_flat = len(drawn) == 1 and _is_flat(drawn[0], image.line_height)
    return is_flat and not any(map(str.isalnum, line.text))


def _as_dashes(line: Line, image: PageImage) -> list[Line]:
    """Remake a line of dashes. Two cells' may be found as one line; a typist's "--" is closer."""
    dashes = [c for c in image.ink.within(line.box) if _is_flat(c, image.line_height)]
    if len(dashes) == 2 and dashes[1].left - dashes[0].right > _SPACE * image.line_height:
        return [_make_dash(dash, image.line_height, "-") for dash in dashes]
    if len(dashes) == 1 and line.box.height < _CLOSELY * image.line_height:
        return [_make_dash(dashes[0], image.line_height)]  # in such a box, all have one length
    return (
        [placing.make_lone_line(placing.make_sign("—", line.box))]
        if line.text in ("_", _ONE)
        else [line]
    )


def _make_dash(component: Component, unit: float, text: str = "") -> Line:
    length = component.width / unit
    text = text or ("—" if length > _EM_DASH else "–" if length > _EN_DASH else "-")
    return placing.make_lone_line(placing.make_sign(text, _pad_sign(component.box, unit)))


def _pad_sign(box: Box, unit: float) -> Box:
    """Grow a sign's box to a line's height, with the paper that a recogniser needs around it."""
    return box.grown(0.2 * unit, max(0.15 * unit, (unit - box.height) / 2))


def _may_be_a_bullet(word: Word, drawn: Component) -> bool:
    return (len(word.text) == 1 and drawn.solidity > _DISC) or word.text in _LIKE_A_BULLET


def _is_bullet_of(item: Line, component: Component, ink: Ink, may_be_large: bool = False) -> bool:
    """True for a disc, a square, a diamond or a ring, half way up the item's letters."""
    text = item.words[0].box
    largest = _LARGEST_SQUARE if may_be_large and component.solidity > _SQUARE else _BULLET_SIZE[1]
    if not (
        max(3, _BULLET_SIZE[0] * text.height) <= component.height <= largest * text.height
        and 0.75 <= component.width / component.height <= 1.34
        and abs(component.y - text.y) < _OFF_CENTRE * text.height
        and any(map(str.isalpha, item.text))
    ):
        return False
    shape = ink.shape(component)
    is_regular = min((shape == shape[::-1]).mean(), (shape == shape[:, ::-1]).mean()) > 0.75
    return bool(is_regular and (component.solidity > 0.5 or component.height < 0.4 * text.height))


def _read_short_words(
    groups: Sequence[Sequence[Component]], ink: Ink, line_count: int, reader: PageReader
) -> list[Line | None]:
    """Read each group that is as high and as dark as a letter, and give None for the others."""
    image, (low, high) = reader.image, (limit * reader.image.line_height for limit in _DIGIT_HEIGHT)
    boxes = {
        index: _pad_sign(box, image.line_height)
        for index, group in enumerate(groups)
        if low < (box := box_around(group)).height < high
        and ink.contrast[[c.number for c in group]].max() > _PALEST * image.contrast
    }
    if len(boxes) > max(_MOST_READ, line_count):
        boxes = {}
    read = dict(zip(boxes, reader.read_upright([b.quad for b in boxes.values()]), strict=True))
    return [read.get(index) for index in range(len(groups))]


def _may_hold(line: Line, box: Box, image: PageImage) -> bool:
    nearest = max((word.box for word in line.words), key=box.shared_width)
    return placing.share_a_row(box, nearest) and not image.are_ruled_apart(box, nearest)


def _attach_sign(
    line: Line, group: Sequence[Component], ink: Ink, image: PageImage, is_form: bool
) -> Line | None:
    """Return the line with the group as its bullet, its dash or its outermost 一, if it is one."""
    component, first, last = group[0], line.words[0], line.words[-1]
    is_before = component.x < first.box.left
    word = first if is_before else last
    if len(group) > 1 or ink.contrast[component.number] < _PALEST * image.contrast:
        return None
    if not is_before and component.x < last.box.right:
        return None
    gap, is_dash = (
        -word.box.shared_width(component.box) / word.box.height,
        _is_dash_beside(component, word.box),
    )
    if is_unspaced(word.text[0]) and word.text.isalpha() and is_dash and line.origin == "ocr":
        if gap > _CELL_GAP or component.width < _EM_DASH * word.box.height:
            return None
        whole = placing.insert_word(line, placing.make_sign(_ONE, component.box))
        words = [
            structs.replace(w, space_before=False)
            if n == (1 if is_before else len(line.words))
            else w
            for n, w in enumerate(whole.words)
        ]
        return placing.reword(whole, words)
    opens = first.text[0].isalnum() or first.text[0] in "\"“‘'(" or is_currency(first.text[0])
    room = first.box._replace(
        left=first.box.left - _BULLET_REACH * image.line_height, right=first.box.left
    )
    if (
        not (is_before and opens and room.left < component.x)
        or len(image.ink.numbers_within(room)) > 1
    ):
        return None
    if _is_bullet_of(line, component, ink, may_be_large=not is_form):
        return placing.insert_word(line, placing.make_sign(BULLET, component.box.grown(2, 0)))
    if (
        is_dash
        and gap < _LONGEST_DASH
        and first.text[:2].isalpha()
        and not is_unspaced(first.text[0])
    ):
        return placing.insert_word(line, placing.make_sign("–", component.box.grown(2, 0)))
    return None


def _insert_skipped_word(line: Line, read: Line | None) -> Line | None:
    """Return the line with a short word that was skipped amid it, such as "a", or else None."""
    if not read or line.origin != "ocr" or len(read.words) > 1 or not read.text.isalnum():
        return None
    (word,) = read.words
    is_amid = line.words[0].box.x < word.box.x < line.words[-1].box.x
    gap = -max(other.box.shared_width(word.box) for other in line.words) / line.box.height
    if is_amid and 0 < gap < _CELL_GAP and is_sure(word):
        return placing.insert_word(line, dispute(word))
    return None


def _find_lone_dashes(group: Sequence[Component], ink: Ink, image: PageImage) -> Iterator[Line]:
    """Yield the group's dashes, unless they are pieces of a dashed rule.

    There may be two, since one cell's nil may stand beside the next one's minus.
    """
    unit = image.line_height
    if len(group) > 2 or not all(_is_flat(component, unit) for component in group):
        return
    for dash in group:
        row = ink.within(dash.box.grown(3 * _LONGEST_DASH * unit, 1))
        is_close = any(
            c != dash and c.box.shared_width(dash.box) > -_LONGEST_DASH * unit for c in row
        )
        is_dashed = is_close and (len(row) > 2 or not all(_is_flat(c, unit) for c in row))
        ends = dash.box.grown(_LONGEST_DASH * unit, _THICKEST_DASH * unit / 2)
        # Erasing a rule leaves splinters of the arrowheads and the shading that touch it.
        is_free = image.ink.mask(dash.box.grown(1, 1)).sum() == dash.area
        if is_free and not is_dashed and not image.rules.within(ends).across:
            line = _make_dash(dash, unit)
            is_dusty = _count_specks(dash, ink, unit) > _MOST_SPECKS
            yield placing.with_words(line, list(map(dispute, line.words))) if is_dusty else line


def _count_specks(dash: Component, ink: Ink, unit: float) -> int:
    """Count the specks around a dash. A small minus is no larger than they are."""
    around = ink.within(dash.box.grown(*(reach * unit for reach in _SURROUNDINGS)))
    return sum(c.height < _DIGIT_HEIGHT[0] * unit and not _is_flat(c, unit) for c in around)
