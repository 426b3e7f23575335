"""A minus that the recogniser dropped, or took for a stop, is looked for in the ink."""

import re
from collections.abc import Iterator

import cv2
import numpy as np
from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.rows import Row
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import grey, part
from pagelift_engine.layout.tables.rules import Rules

_BARE_NUMBER = re.compile(r"(?P<before>[.·_~](?=[\d,]+\.))?\d[\d.,]*\d(?P<after>[.·_~])?")
_INK = 0.35  # of the digits' contrast; a thin dash is paler than they are
_LOWEST_DIGIT, _REACH, _RULE_CLEARANCE = 0.35, 0.6, 0.06  # line heights
# In heights of the digits.
_THICKEST, _SHORTEST, _LONGEST = 0.27, 0.2, 1.2
_HIGHEST, _LOWEST = 0.35, 0.75  # from their top
_ASPECT = 1.4  # width to height, at least


def with_lost_minuses(row: Row, pixels: Pixels, rules: Rules) -> Row:
    """One that is found is marked as doubtful, since the two readings disagree."""
    mended = []
    for index, phrase in enumerate(row):
        box, reach = phrase.box, _REACH * phrase.box.height
        match = _BARE_NUMBER.fullmatch(phrase.text)
        if not match or phrase.origin != "ocr" or len(phrase.words) > 1:
            mended.append(phrase)
            continue
        room = box.grown(reach, 0)
        clearance = 1 + _RULE_CLEARANCE * box.height
        lefts = [x + clearance for x in rules.through(box, room.left, box.x)]
        rights = [x - clearance for x in rules.through(box, box.x, room.right)]
        left = max(room.left, *lefts, *(p.box.right for p in row[max(0, index - 1) : index]), 0)
        right = min([room.right, *rights, *(p.box.left for p in row[index + 1 : index + 2])])
        window = Box(left, box.top, right, box.bottom)
        sides = set(_dashes(grey(part(pixels, window)), bool(lefts), bool(rights)))
        digits = phrase.text[bool(match["before"]) : -1 if match["after"] else None]
        if len(sides) == 1:
            (word,) = phrase.words
            text = f"-{digits}" if "before" in sides else f"{digits}-"
            word = replace(word, text=text, doubtful=True, alternatives=(digits,))
            phrase = replace(phrase, words=(word,))
        mended.append(phrase)
    return mended


def _dashes(patch: Pixels, is_ruled_left: bool, is_ruled_right: bool) -> Iterator[str]:
    """On which sides of the digits a lone dash stands."""
    if not patch.size:
        return
    contrast = np.abs(patch.astype(np.int16) - int(np.median(patch)))
    ink = (contrast > _INK * contrast.max()).view(np.uint8)
    blobs = [
        Box(x, y, x + w, y + h) for x, y, w, h, _ in cv2.connectedComponentsWithStats(ink)[2][1:]
    ]
    height, width = ink.shape
    tall = [blob for blob in blobs if _LOWEST_DIGIT * height < blob.height < height]
    if not tall:
        return
    digits = Box.union(tall)
    top, size = np.median([b.top for b in tall]), np.median([b.height for b in tall])
    level = [blob for blob in blobs if _HIGHEST < (blob.y - top) / size < _LOWEST]
    for side, beside in (
        ("before", [blob for blob in level if blob.right <= digits.left]),
        ("after", [blob for blob in level if blob.left >= digits.right]),
    ):
        if len(beside) == 1:
            (dash,) = beside
            runs_on = (dash.left == 0 and not is_ruled_left) or (
                dash.right == width and not is_ruled_right
            )
            shortest = max(_SHORTEST * size, _ASPECT * dash.height)
            if dash.height <= _THICKEST * size and shortest <= dash.width < _LONGEST * size:
                yield from () if runs_on else (side,)
