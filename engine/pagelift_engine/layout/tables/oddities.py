"""Figures that break their column's pattern. They are marked for a look, and never changed."""

import re
from collections import Counter

from msgspec.structs import replace

from pagelift._document import Cell, Table

_LOOK_ALIKES = str.maketrans("OoIl|SB", "0011158")
_USUAL_SHARE = 0.7
_LEAST_AGREEING = 3


def with_oddities_marked(table: Table) -> Table:
    body = [cell for cell in table.cells if cell.row > 0 and cell.column_span == 1]
    odd: dict[Cell, str] = {}
    for column in range(table.columns):
        cells = [c for c in body if c.column == column and any(map(str.isdigit, c.text))]
        shapes = Counter(_shape(cell.text) for cell in cells)
        for usual, count in shapes.most_common(1):
            if count >= max(_LEAST_AGREEING, _USUAL_SHARE * len(cells)) and not re.search(
                r"[^\W\d]", usual
            ):
                odd |= {c: usual for c in cells if _shape(c.text) != usual and _is_one_word(c)}
    return replace(table, cells=tuple(_marked(c, odd[c]) if c in odd else c for c in table.cells))


def _shape(text: str) -> str:
    """What the figures of a column share: 1,204.50 and -3.75 both give 0.00."""
    plain = re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text.strip("-–−+()*†"))
    whole = re.sub(r"^(\D*)\d+", r"\g<1>0", plain)
    return re.sub(r"\d", "0", whole)


def _is_one_word(cell: Cell) -> bool:
    return len(cell.lines) == 1 == len(cell.lines[0].words) and cell.lines[0].origin == "ocr"


def _marked(cell: Cell, usual: str) -> Cell:
    (line,) = cell.lines
    (word,) = line.words
    digits = word.text.translate(_LOOK_ALIKES)
    guesses = [digits, re.sub(r"[,:·-](?=\d+$)", ".", digits)]
    if "." in usual and digits.isdigit():
        decimals = len(usual.partition(".")[2])
        guesses.append(f"{digits[:-decimals]}.{digits[-decimals:]}")
    fitting = [guess for guess in guesses if _shape(guess) == usual]
    word = replace(
        word, doubtful=True, alternatives=tuple(dict.fromkeys([*fitting, *word.alternatives]))
    )
    return replace(cell, lines=(replace(line, words=(word,)),))
