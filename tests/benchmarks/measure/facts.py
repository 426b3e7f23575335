"""Spot checks of a page: a cell and its neighbours, the order of passages, running heads."""

import re
from statistics import mean

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from tests.benchmarks.scoring import normalised, tight

_MARKUP = re.compile(r"\*\*|<br/?>")  # some facts were cut from Markdown
_MARGINS = ("header", "footer")
# From a cell to its neighbour: the axis, the direction, and whether the two must touch.
_NEIGHBOURS = {
    "up": ("row", -1, True),
    "down": ("row", 1, True),
    "left": ("column", -1, True),
    "right": ("column", 1, True),
    "above": ("row", -1, False),
    "beside": ("column", -1, False),
}


def share_of_facts(facts, pages):
    """The share that hold on these pages of a JSON result. None holds without pages."""
    blocks = (block for page in pages for block in page["blocks"])
    body = _running("\n".join(block["text"] for block in blocks if block["kind"] not in _MARGINS))
    tables = [table["cells"] for page in pages for table in page["tables"]]
    return mean(
        any(_holds_in_table(fact, cells) for cells in tables)
        if "cell" in fact
        else bool(pages) and _holds_in_body(fact, body)
        for fact in facts
    )


def _running(text):
    return " ".join(_MARKUP.sub(" ", normalised(text)).split())


def _holds_in_body(fact, body):
    slips = fact["slips"]
    if "absent" in fact:
        if fact.keys() & {"head", "tail"}:
            body = body[: fact.get("head", 0)] + body[max(0, len(body) - fact.get("tail", 0)) :]
        return _start_of(fact["absent"].lower(), body.lower(), slips) is None
    passages = [fact[key] for key in ("present", "first", "then") if key in fact]
    starts = [_start_of(passage, body, slips) for passage in passages]
    return None not in starts and starts == sorted(set(starts))


def _start_of(passage, body, slips):
    """The index of the passage's best match, or None if that has too many slips."""
    passage = _running(passage)
    if len(passage) - len(body) > slips:  # the body would be looked for in the passage
        return None
    match = fuzz.partial_ratio_alignment(passage, body)
    wrong = round((1 - match.score / 100) * len(passage), 6)
    return match.dest_start if wrong <= slips else None


def _holds_in_table(fact, cells):
    def cells_like(key):
        wanted = tight(_running(fact[key]))
        return [c for c in cells if Levenshtein.distance(wanted, tight(c["text"])) <= fact["slips"]]

    neighbours = {way: cells_like(way) for way in _NEIGHBOURS if way in fact}
    return any(
        all(
            any(_is_neighbour(cell, other, *_NEIGHBOURS[way]) for other in others)
            for way, others in neighbours.items()
        )
        for cell in cells_like("cell")
    )


def _is_neighbour(cell, other, axis, direction, must_touch):
    first, second = (cell, other)[::direction]
    between = second[axis] - _end(first, axis)
    across = "column" if axis == "row" else "row"
    is_in_line = cell[across] < _end(other, across) and other[across] < _end(cell, across)
    return is_in_line and (between == 0 if must_touch else between >= 0)


def _end(cell, axis):
    return cell[axis] + cell.get(f"{axis}_span", 1)
