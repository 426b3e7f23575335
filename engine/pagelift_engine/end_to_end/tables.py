"""The model's table as a table of the page."""

from collections.abc import Sequence

from pagelift._document import Cell, Table
from pagelift._geometry import Box
from pagelift_engine.end_to_end import grids, ink, spelling
from pagelift_engine.end_to_end.model import Element
from pagelift_engine.end_to_end.passages import Passage
from pagelift_engine.end_to_end.spelling import Said
from pagelift_engine.end_to_end.witness import Witness
from pagelift_engine.layout.prose import weight


def fidelity(element: Element, witness: Witness, marks: ink.Marks) -> float:
    """From 0 to 1, how nearly the table holds all that is printed in its box and no more."""
    said = _words_of(element)
    seen = witness.within(element.box)
    if not witness.is_sure_of(seen):
        letters = sum(weight(word.text) for word in said)
        printed = ink.letter_count(marks[ink.inside(marks, element.box)])
        # Letters that touch or fall apart make the count from the ink rough.
        return min(1.0, 1.5 * min(letters, printed) / max(letters, printed, 1))
    comparison = witness.compare(said, seen)
    paired = {index for pair in comparison.alike + comparison.unlike for index in pair.theirs}
    return min(comparison.support, len(paired) / len(seen))


def on_ink(element: Element, marks: ink.Marks, *, doubtful: bool) -> Table:
    own = marks[ink.inside(marks, element.box)]
    passages = [Passage(box) for box in grids.boxes_in_white(element.cells, own, element.box)]
    for cell, passage in zip(element.cells, passages, strict=True):
        in_cell = own[ink.inside(own, passage.box)]
        passage.add_on_ink(spelling.words_of(cell.text), in_cell, doubtful=doubtful)
    return _table(element, passages)


def checked(element: Element, witness: Witness, free_marks: ink.Marks) -> Table:
    """Words that the model left out, or put in a cell where they do not lie, are doubtful."""
    texts = [spelling.words_of(cell.text) for cell in element.cells]
    said = [word for words in texts for word in words]
    cell_of = [number for number, words in enumerate(texts) for _ in words]
    # The words that are alike show where the cells lie; then each cell is compared on its own.
    anchors: list[list[int]] = [[] for _ in texts]
    for ours, theirs in witness.compare(said, witness.within(element.box)).alike:
        anchors[cell_of[ours[0]]] += theirs
    spots = [[witness.entries[index].word.box for index in own] for own in anchors]
    extents = [Box.union(boxes) if boxes else None for boxes in spots]
    around = Box.union([element.box, *filter(None, extents)])
    passages = [Passage(box) for box in grids.boxes_around_words(element.cells, extents, around)]
    anchors = _settled(anchors, texts, passages, witness)
    witness.claim(index for own in anchors for index in own)
    for passage, words, own in zip(passages, texts, anchors, strict=True):
        candidates = sorted([*own, *witness.within(passage.box)])
        placed = witness.place(words, witness.compare(words, candidates))
        passage.add_checked(words, placed, free_marks[ink.inside(free_marks, passage.box)])
        passage.doubt_outsiders()
        taken = {index for entry in passage.entries for index in entry.seen}
        for index in sorted(set(candidates) - taken):
            place = sum(entry.seen < (index,) for entry in passage.entries)
            passage.entries.insert(place, witness.omitted(index))
    return _table(element, passages)


def _settled(
    anchors: Sequence[Sequence[int]],
    texts: Sequence[Sequence[Said]],
    passages: Sequence[Passage],
    witness: Witness,
) -> list[list[int]]:
    """A table repeats its words, so a counterpart inside the cell beats one found elsewhere."""
    local = [
        witness.compare(own, witness.within(p.box)) for own, p in zip(texts, passages, strict=True)
    ]
    found = [[index for pair in each.alike for index in pair.theirs] for each in local]
    taken = {index for own in found for index in own}
    return [
        own + [index for index in earlier if index not in taken and each.support < 1]
        for own, earlier, each in zip(found, anchors, local, strict=True)
    ]


def _words_of(element: Element) -> list[Said]:
    return [word for cell in element.cells for word in spelling.words_of(cell.text)]


def _table(element: Element, passages: Sequence[Passage]) -> Table:
    cells = tuple(
        Cell(
            row=cell.row,
            column=cell.column,
            row_span=cell.row_span,
            column_span=cell.column_span,
            quad=passage.box.quad,
            lines=tuple(passage.lines(keeps_breaks=False)),
        )
        for cell, passage in zip(element.cells, passages, strict=True)
    )
    rows, columns = grids.size_of(element.cells)
    quad = Box.union(passage.box for passage in passages).quad
    return Table(rows=rows, columns=columns, quad=quad, cells=cells)
