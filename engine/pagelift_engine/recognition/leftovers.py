"""The ink that no word, mark or rule explains, and which of it looks like writing."""

from collections.abc import Sequence

import cv2
import numpy as np

from pagelift._core.document.geometry import Box
from pagelift._core.document.rows import lines_inside
from pagelift_engine.imaging.components import Component, box_around, label
from pagelift_engine.imaging.ink import Ink
from pagelift_engine.imaging.marks import pad_marks
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.imaging.pixels import Mask, crop_to, dilate, grey, paper_colour
from pagelift_engine.text.evidence import is_sure
from pagelift_engine.text.page_text import PageText

# In line heights.
_RULE_REACH = 0.12  # for a rule's blurred edges
_WORD_REACH = 0.1, 0.12  # along and across, since boxes clip accents and tails
_EDGE = 0.5  # a scan's edges are ragged
_SMALLEST_LETTER, _LARGEST_LETTER = 0.3, 4
_LOWEST_SIGN = 0.7  # of a box that was detected
_SPACE, _BESIDE = 0.4, 3
_TALLEST_SMUDGE, _THICKEST_STROKE = 1.1, 0.3
_CELLS_PER_LINE = 4  # the resolution at which components are grouped
# In heights of a row's tallest letter.
_ROW_SCATTER = 0.6  # of the letters' centres, up and down
_WIDEST_PITCH = 2
_MARGIN = 0.2
_FEWEST_LETTERS = 3
_SHORTEST_ORNAMENT = 16  # the digits of an account number are all of a size too
_PALEST_ALONE, _UNEVEN_PAPER = 0.5, 0.3  # of the text's contrast
_SAMPLED_WORDS = 15


def erase_rules(text: PageText, image: PageImage) -> Ink:
    """Return the ink without the rules, so that what is written on one is a component by itself."""
    reach = _RULE_REACH * image.line_height
    rules = image.rules.outside(pad_marks(text.marks, image.line_height))
    boxes = [box.grown(reach, reach) for box in (*rules.boxes(), *image.streaks.boxes())]
    # A broken rule may be only the tops of some letters that nobody has read.
    ink = image.ink.without([box for box in boxes if _is_unbroken(image.ink.mask(box))])
    return ink.only(~ink.centred_in(boxes) & (ink.contrast >= image.ink.contrast.min(initial=255)))


def find_leftovers(ink: Ink, text: PageText, image: PageImage) -> Ink:
    along, across = (reach * image.line_height for reach in _WORD_REACH)
    lines = [*text.lines, *(line for block in text.apart for line in block.lines)]
    words = [word.box.grown(along, across) for line in lines for word in line.words]
    # A figure that holds several lines may turn out to be a table's shading.
    figures = [box for box in text.figures if len(lines_inside(box, text.lines)) < _FEWEST_LETTERS]
    marks = pad_marks(text.marks, image.line_height)
    return ink.only(~ink.centred_in([*words, *figures, *marks]))


def find_writing(leftovers: Ink, text: PageText, image: PageImage) -> list[Box]:
    """Return boxes around the leftovers that look like writing."""
    ink, unit = leftovers, image.line_height
    is_letter = _are_like_letters(ink, unit)
    inner = image.frame.grown(-_EDGE * unit, -_EDGE * unit)
    is_letter &= ((ink.extents[:, :2] > inner[:2]) & (ink.extents[:, 2:] < inner[2:])).all(axis=1)
    words = np.array([word.box for line in text.lines for word in line.words], float).reshape(-1, 4)
    boxes = [
        box_around(group)
        for group in group_in_rows(ink.where(is_letter & ~ink.centred_in(text.figures)), unit, 1.75)
        if _is_a_row(group) or _is_a_scrap(group, ink, words, image)
    ]
    boxes = [box for box in boxes if _is_on_paper(box, words, image)]
    boxes = [box.grown(_MARGIN * box.height, _MARGIN * box.height) for box in boxes]
    # A 1 is too plain a shape to tell from a scratch, except by reading it.
    digits = (n.box for n in text.strays if n.text.isdecimal() and all(map(is_sure, n.words)))
    return [*boxes, *(box for box in digits if not any(map(box.shared_area, boxes)))]


def find_scraps(leftovers: Ink, image: PageImage) -> list[Box]:
    """Return the box of each dark leftover that could be a letter, or a piece of a small sign."""
    unit = image.line_height
    boxes = map(Box.around, image.lines)
    signs = (box for box in boxes if box.height > _LOWEST_SIGN * unit and box.width < 2 * unit)
    is_letter = _are_like_letters(leftovers, unit) | leftovers.centred_in(signs)
    is_dark = leftovers.contrast > _PALEST_ALONE * image.contrast
    return [component.box for component in leftovers.where(is_dark & is_letter)]


def _are_like_letters(ink: Ink, unit: float) -> Mask:
    is_letter = (ink.height > _SMALLEST_LETTER * unit) & (ink.height < _LARGEST_LETTER * unit)
    is_letter &= (ink.width < 8 * ink.height) & (ink.height < 8 * ink.width) & (ink.area >= 6)
    return is_letter


def group_in_rows(
    components: Sequence[Component], unit: float, gap: float
) -> list[list[Component]]:
    """Group components whose centres are level and at most about `gap` line heights apart."""
    if not components:
        return []
    centres = np.array([(component.x, component.y) for component in components])
    columns, rows = ((centres - centres.min(axis=0)) / unit * _CELLS_PER_LINE).astype(int).T
    cells = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    for component, row, column in zip(components, rows.tolist(), columns.tolist(), strict=True):
        # Large handwriting is also widely spaced.
        further = max(0, round((component.height / unit - 1) * _CELLS_PER_LINE))
        up, back = further // 2, int(gap * _CELLS_PER_LINE / 2) + further
        cells[max(0, row - up) : row + up + 2, max(0, column - back) : column + back + 1] = True
    groups: dict[int, list[Component]] = {}
    for component, number in zip(components, label(cells)[0][rows, columns].tolist(), strict=True):
        groups.setdefault(number, []).append(component)
    return list(groups.values())


def _is_a_row(letters: Sequence[Component]) -> bool:
    size = max(letter.height for letter in letters)
    centres = Box.around((letter.x, letter.y) for letter in letters)
    return (
        len(letters) >= _FEWEST_LETTERS
        and not _is_an_ornament(letters)
        and centres.height < _ROW_SCATTER * size
        and size < centres.width < _WIDEST_PITCH * size * len(letters)
    )


def _is_an_ornament(components: Sequence[Component]) -> bool:
    """True for a row of one sign, such as asterisks, and for the bars of a code."""
    sizes = np.array([(c.width, c.height) for c in components])
    usual = np.median(sizes, axis=0)
    are_alike = (abs(sizes - usual) <= 0.1 * usual + 1).all(axis=1).mean() > 0.8
    are_bars = np.median([c.solidity for c in components]) > 0.75
    return bool(are_bars or (are_alike and len(components) >= _SHORTEST_ORNAMENT))


def _is_a_scrap(group: Sequence[Component], ink: Ink, words: np.ndarray, image: PageImage) -> bool:
    """True for a letter or two, a word in joined handwriting, or a smudge at a word's end."""
    box, unit, cap = box_around(group), image.line_height, image.cap_height
    is_dark = ink.contrast[[c.number for c in group]].max() > _PALEST_ALONE * image.contrast
    if not is_dark or len(group) >= _SHORTEST_ORNAMENT:
        return False
    left, _, right, _ = words[(words[:, 1] < box.y) & (box.y < words[:, 3])].T
    gap = np.maximum(left - box.right, box.left - right).min(initial=np.inf)
    if gap < -_SPACE * unit:
        return False  # the ground that a word stands on
    if gap < _SPACE * unit and 0.6 * cap < box.height < _TALLEST_SMUDGE * unit:
        return box.width > 0.4 * box.height
    # In the margins, staples, holes and the scanner leave their marks.
    is_amid = len(words) and words[:, 0].min() < box.right and box.left < words[:, 2].max()
    largest = max(group, key=lambda component: component.area)
    is_placed = is_amid or gap < _BESIDE * unit
    return bool(is_placed and box.height > 0.8 * cap and _is_drawn_with_a_pen(largest, ink, unit))


def _is_drawn_with_a_pen(component: Component, ink: Ink, unit: float) -> bool:
    """False for a solid shape, such as a logo, and for a single stroke or arc."""
    shape = np.pad(ink.shape(component), 1).view(np.uint8)
    stroke = 2 * cv2.distanceTransform(shape, cv2.DIST_L2, 3).max() - 1
    is_thin = stroke < _THICKEST_STROKE * min(unit, component.height)
    short, long = sorted(cv2.minAreaRect(cv2.findNonZero(shape))[1])
    is_winding = component.solidity > 0.12 and (long < 4 * short or component.height < unit)
    return bool(is_thin and is_winding and component.width > 0.25 * component.height)


def _is_unbroken(rule: Mask) -> bool:
    return bool(rule.size and rule.any(axis=int(np.argmin(rule.shape))).mean() > 0.85)


def _is_on_paper(box: Box, words: np.ndarray, image: PageImage) -> bool:
    """False for the edge of a dark area, and for a piece of a photo or of the desk."""
    around = box.grown(0.3 * image.line_height, 0.3 * image.line_height)
    values = grey(crop_to(image.pixels, around))
    if not (ground := values[~dilate(image.ink.mask(around), 1)]).size or not len(words):
        return False
    nearest = np.argsort(abs(words[:, :2] - box[:2]).sum(axis=1))[:_SAMPLED_WORDS]
    behind = (grey(crop_to(image.pixels, Box(*word))) for word in words[nearest])
    papers = np.array([paper_colour(patch)[0] for patch in behind if patch.size])
    low, high = np.quantile(ground, (0.1, 0.9))
    slack = _UNEVEN_PAPER * image.contrast
    return bool(high - low < slack and (abs(papers - (low + high) / 2) < slack).any())
