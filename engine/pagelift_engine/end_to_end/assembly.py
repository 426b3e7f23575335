"""From the model's elements to blocks, with nothing invented or dropped unnoticed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from pagelift._document import Block
from pagelift._geometry import Box
from pagelift_engine.end_to_end import formulas, ink, latex, loops, placing, spelling, tables
from pagelift_engine.end_to_end.model import Element
from pagelift_engine.end_to_end.passages import Passage
from pagelift_engine.end_to_end.scribe import Transcript
from pagelift_engine.end_to_end.spelling import Said
from pagelift_engine.end_to_end.witness import Witness
from pagelift_engine.layout.prose import runs_on, weight
from pagelift_engine.lines import with_words

_LEAST_SUPPORT, _LEAST_SUPPORT_ELSEWHERE = 0.5, 0.85
_LEAST_FIDELITY = 0.6
_INK_TOLERANCE = 2.2  # times as many letters as the ink suggests, or as few


def assemble(
    transcript: Transcript, draft: Sequence[Block], marks: ink.Marks, *, insists: bool = False
) -> tuple[Block, ...]:
    """Without a draft, the ink is the only check.

    `insists` keeps a table or formula that the draft speaks against, with its doubts marked.
    """
    return _joined(_Assembly(transcript, Witness(draft), marks, insists).blocks())


class _Assembly:
    def __init__(
        self, transcript: Transcript, witness: Witness, marks: ink.Marks, insists: bool
    ) -> None:
        self._elements, self._is_complete = transcript.elements, transcript.is_complete
        self._witness, self._marks, self._insists = witness, marks, insists
        self._free_marks = marks[~ink.inside_any(marks, (e.word.box for e in witness.entries))]
        self._owners: dict[int, int] = {}
        """For each claimed word of the witness, the element that has it."""

    def blocks(self) -> list[Block]:
        elements, witness = self._elements, self._witness
        strays = loops.strays(elements, self._marks)
        made: dict[int, Block | Passage] = {}
        # A table or formula takes all that is left in its box, so running text chooses first.
        for number in sorted(range(len(elements)), key=lambda n: _is_boxed(elements[n])):
            free = set(witness.free)
            if result := self._made(elements[number], strays[number]):
                made[number] = result
            self._owners |= dict.fromkeys(free - witness.free, number)
        for number in self._give_back_torn_tables():
            made.pop(number, None)
        self._mend({n: passage for n, passage in made.items() if isinstance(passage, Passage)})
        placed = [(n, _block(elements[n], result)) for n, result in made.items()]
        return [block for _, block in sorted([*placed, *self._restored()], key=itemgetter(0))]

    def _made(self, element: Element, is_stray: bool) -> Block | Passage | None:
        if element.kind == "formula":
            return None if is_stray else self._formula(element)
        if element.kind == "table":
            return self._table(element, is_stray) if element.cells else None
        said = spelling.words_of(element.text)
        return self._passage(said, element.box, is_stray) if said else None

    def _passage(self, said: Sequence[Said], box: Box, is_stray: bool) -> Passage | None:
        witness, passage = self._witness, Passage(box)
        near = witness.near(box)
        comparison = witness.compare(said, near)
        if comparison.support < _LEAST_SUPPORT and len(said) > 1:
            anywhere = witness.compare(said, sorted(witness.free))
            if anywhere.support >= _LEAST_SUPPORT_ELSEWHERE:
                comparison = anywhere
        if comparison.support >= _LEAST_SUPPORT:
            free_marks = self._free_marks[ink.inside(self._free_marks, box)]
            passage.add_checked(said, witness.place(said, comparison), free_marks)
            return passage
        if is_stray or witness.is_sure_of(near) or (witness.entries and not self._is_complete):
            return None
        marks = self._marks_of(box)
        fits = _fits(said, marks)
        if witness.entries and not fits:
            return None
        witness.claim(witness.within(box))
        passage.add_on_ink(said, marks, doubtful=bool(witness.entries) or not fits)
        return passage

    def _table(self, element: Element, is_stray: bool) -> Block | None:
        witness = self._witness
        is_faithful = tables.fidelity(element, witness, self._marks) >= _LEAST_FIDELITY
        seen, is_kept = witness.within(element.box), is_faithful or self._insists
        if witness.is_sure_of(seen):
            table = tables.checked(element, witness, self._free_marks) if is_kept else None
        elif is_stray or (seen and not is_kept):
            table = None
        else:
            witness.claim(seen)
            table = tables.on_ink(element, self._marks, doubtful=bool(seen) or not is_faithful)
        block = Block(kind="table", table=table)
        return block if block.lines else None

    def _formula(self, element: Element) -> Block | None:
        witness = self._witness
        seen = witness.within(element.box)
        words = [witness.entries[index].word for index in seen]
        number = formulas.number_among(words)
        said = latex.words_of(element.text, number.text[1:-1] if number else None)
        ours, theirs = " ".join(w.text for w in said), " ".join(w.text for w in words)
        if witness.is_sure_of(seen) and not formulas.resembles(ours, theirs):
            said = [Said(word.text, 0) for word in said] if self._insists else []
        if not said:
            return None
        witness.claim(seen)
        marks = self._marks_of(element.box)
        quad = (ink.box_around(marks) if len(marks) else element.box).quad
        return Block(kind="formula", content=(placing.line_of(placing.spread(said, quad), quad),))

    def _marks_of(self, box: Box) -> ink.Marks:
        return self._marks[ink.inside(self._marks, box)]

    def _give_back_torn_tables(self) -> set[int]:
        """Undo the elements that took a few words out of a table and left the rest."""
        witness, undone = self._witness, set[int]()
        for block, indices in zip(witness.blocks, witness.ranges, strict=True):
            if block.table and 2 * len(witness.free.intersection(indices)) > len(indices):
                undone |= {self._owners[index] for index in indices if index in self._owners}
        witness.free |= {index for index, owner in self._owners.items() if owner in undone}
        self._owners = {i: owner for i, owner in self._owners.items() if owner not in undone}
        return undone

    def _mend(self, passages: dict[int, Passage]) -> None:
        """Put each word that the model left out of a passage next to its neighbour in print."""
        entries = self._witness.entries
        for step in (1, -1):
            for index in sorted(self._witness.free)[::step]:
                neighbour = index - step
                if not (passage := passages.get(self._owners.get(neighbour, -1))):
                    continue
                word, line, _ = entries[index]
                places = [n for n, entry in enumerate(passage.entries) if neighbour in entry.seen]
                is_inside = passage.box.holds(word.box.x, word.box.y)
                if places and (is_inside or line is entries[neighbour].line):
                    place = places[-1] + 1 if step == 1 else places[0]
                    passage.entries.insert(place, self._witness.omitted(index))
                    self._owners[index] = self._owners[neighbour]

    def _restored(self) -> Iterator[tuple[int, Block]]:
        """What the model passed over altogether, after the element that has the words before it."""
        witness, after = self._witness, -1
        for block, indices in zip(witness.blocks, witness.ranges, strict=True):
            for is_free, group in groupby(indices, witness.free.__contains__):
                run = list(group)
                if not is_free:
                    # After a reading that broke off, the rest follows the furthest that it got.
                    owners = [after, *(self._owners[index] for index in run)]
                    after = owners[-1] if self._is_complete else max(owners)
                elif len(run) == len(indices):
                    yield after, block
                else:
                    rows = groupby((witness.entries[i] for i in run), lambda entry: entry.line)
                    lines = tuple(with_words(line, [e.word for e in own]) for line, own in rows)
                    kind = "paragraph" if block.table else block.kind
                    yield after, Block(kind=kind, content=lines)


def _is_boxed(element: Element) -> bool:
    return element.kind in ("table", "formula")


def _fits(said: Sequence[Said], marks: ink.Marks) -> bool:
    letters, printed = sum(weight(word.text) for word in said) + 3, ink.letter_count(marks) + 3
    return max(letters, printed) < _INK_TOLERANCE * min(letters, printed)


def _block(element: Element, made: Block | Passage) -> Block:
    if isinstance(made, Block):
        return made
    lines = made.lines(keeps_breaks=element.kind == "paragraph")
    return Block(kind=element.kind, content=tuple(lines))


def _joined(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """The model has an element for each item of a list, and for each part of a paragraph."""
    joined: list[Block] = []
    for block in blocks:
        is_interrupted = len(joined) > 1 and joined[-1].kind in ("caption", "figure")
        last = -2 if is_interrupted else -1
        if joined and joined[-1].kind == block.kind == "list":
            joined[-1] = replace(block, content=(*joined[-1].lines, *block.lines))
        elif joined and block.text[:1].islower() and runs_on(joined[last], block):
            *head, end = joined[last].lines
            lines = (*head, replace(end, ending="wrap"), *block.lines)
            joined[last] = replace(joined[last], content=lines)
        else:
            joined.append(block)
    return tuple(joined)
