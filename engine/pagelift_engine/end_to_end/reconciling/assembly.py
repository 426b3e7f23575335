"""From the model's elements to blocks, with nothing invented or dropped unnoticed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block
from pagelift_engine.end_to_end import ink
from pagelift_engine.end_to_end.elements import Element, Transcript
from pagelift_engine.end_to_end.reconciling import formula_check, latex, tables, word_boxes
from pagelift_engine.end_to_end.reconciling.generated_words import GeneratedWord, split_words
from pagelift_engine.end_to_end.reconciling.line_builder import LineBuilder
from pagelift_engine.end_to_end.reconciling.reference_ocr import ReferenceOcr
from pagelift_engine.end_to_end.strays import find_strays
from pagelift_engine.layout.line_parts import with_words
from pagelift_engine.layout.prose import runs_on, text_length

# Text needs more support if its counterpart is not where the model says.
_LEAST_SUPPORT, _LEAST_SUPPORT_ELSEWHERE = 0.5, 0.85
_LEAST_FIDELITY = 0.6  # with less, the draft's table stands
_INK_TOLERANCE = 2.2  # times as many letters as the ink suggests, or as few
_SPARE_LETTERS = 3  # added to both counts, so that a short text is not judged by one letter


def assemble(
    transcript: Transcript, draft: Sequence[Block], blobs: ink.Blobs, *, forced: bool = False
) -> tuple[Block, ...]:
    """Without a draft, the ink is the only check.

    `forced` keeps a table or formula that the draft speaks against, with its doubts marked.
    """
    return _joined(_Assembly(transcript, ReferenceOcr(draft), blobs, forced).blocks())


class _Assembly:
    def __init__(
        self, transcript: Transcript, reference: ReferenceOcr, blobs: ink.Blobs, forced: bool
    ) -> None:
        self._elements, self._is_complete = transcript.elements, transcript.is_complete
        self._reference, self._blobs, self._forced = reference, blobs, forced
        self._free_blobs = blobs[~ink.inside_any(blobs, (p.word.box for p in reference.words))]
        self._owners: dict[int, int] = {}
        """For each claimed word of the reference, the element that has it."""

    def blocks(self) -> list[Block]:
        elements, reference = self._elements, self._reference
        strays = find_strays(elements, self._blobs)
        made: dict[int, Block | LineBuilder] = {}
        # A table or formula takes all that is left in its box, so running text chooses first.
        for number in sorted(range(len(elements)), key=lambda n: _is_boxed(elements[n])):
            free = set(reference.free)
            if result := self._reconciled(elements[number], strays[number]):
                made[number] = result
            self._owners |= dict.fromkeys(free - reference.free, number)
        for number in self._release_torn_tables():
            made.pop(number, None)
        self._insert_omitted_words(
            {n: builder for n, builder in made.items() if isinstance(builder, LineBuilder)}
        )
        numbered = [(n, _block(elements[n], result)) for n, result in made.items()]
        numbered += self._omitted_blocks()
        return [block for _, block in sorted(numbered, key=itemgetter(0))]

    def _reconciled(self, element: Element, is_stray: bool) -> Block | LineBuilder | None:
        if element.kind == "formula":
            return None if is_stray else self._formula(element)
        if element.kind == "table":
            return self._table(element, is_stray) if element.cells else None
        generated = split_words(element.text)
        return self._running_text(generated, element.box, is_stray) if generated else None

    def _running_text(
        self, generated: Sequence[GeneratedWord], box: Box, is_stray: bool
    ) -> LineBuilder | None:
        reference, builder = self._reference, LineBuilder(box)
        near = reference.near(box)
        comparison = reference.compare(generated, near)
        if comparison.support < _LEAST_SUPPORT and len(generated) > 1:
            anywhere = reference.compare(generated, sorted(reference.free))
            if anywhere.support >= _LEAST_SUPPORT_ELSEWHERE:
                comparison = anywhere
        if comparison.support >= _LEAST_SUPPORT:
            free_blobs = self._free_blobs[ink.inside(self._free_blobs, box)]
            builder.add_checked(generated, reference.place(generated, comparison), free_blobs)
            return builder
        if is_stray or reference.is_sure_of(near) or (reference.words and not self._is_complete):
            return None
        blobs = self._blobs_in(box)
        fits = _fits_ink(generated, blobs)
        if reference.words and not fits:
            return None
        reference.claim(reference.within(box))
        builder.add_on_ink(generated, blobs, doubtful=bool(reference.words) or not fits)
        return builder

    def _table(self, element: Element, is_stray: bool) -> Block | None:
        reference = self._reference
        is_faithful = tables.fidelity(element, reference, self._blobs) >= _LEAST_FIDELITY
        seen, is_kept = reference.within(element.box), is_faithful or self._forced
        if reference.is_sure_of(seen):
            table = tables.checked(element, reference, self._free_blobs) if is_kept else None
        elif is_stray or (seen and not is_kept):
            table = None
        else:
            reference.claim(seen)
            table = tables.on_ink(element, self._blobs, doubtful=bool(seen) or not is_faithful)
        block = Block(kind="table", table=table)
        return block if block.lines else None

    def _formula(self, element: Element) -> Block | None:
        reference = self._reference
        seen = reference.within(element.box)
        words = [reference.words[index].word for index in seen]
        number = formula_check.number_among(words)
        generated = latex.words_of(element.text, number.text[1:-1] if number else None)
        ours, theirs = " ".join(w.text for w in generated), " ".join(w.text for w in words)
        if reference.is_sure_of(seen) and not formula_check.resembles(ours, theirs):
            generated = [GeneratedWord(word.text, 0) for word in generated] if self._forced else []
        if not generated:
            return None
        reference.claim(seen)
        blobs = self._blobs_in(element.box)
        quad = (ink.box_around(blobs) if len(blobs) else element.box).quad
        line = word_boxes.line_of(word_boxes.spread(generated, quad), quad)
        return Block(kind="formula", content=(line,))

    def _blobs_in(self, box: Box) -> ink.Blobs:
        return self._blobs[ink.inside(self._blobs, box)]

    def _release_torn_tables(self) -> set[int]:
        """Undo the elements that took a few words out of a table and left the rest."""
        reference, undone = self._reference, set[int]()
        for block, indices in zip(reference.blocks, reference.ranges, strict=True):
            if block.table and 2 * len(reference.free.intersection(indices)) > len(indices):
                undone |= {self._owners[index] for index in indices if index in self._owners}
        reference.free |= {index for index, owner in self._owners.items() if owner in undone}
        self._owners = {i: owner for i, owner in self._owners.items() if owner not in undone}
        return undone

    def _insert_omitted_words(self, builders: dict[int, LineBuilder]) -> None:
        """Put each word that the model left out of running text next to its neighbour in print."""
        words = self._reference.words
        for step in (1, -1):
            for index in sorted(self._reference.free)[::step]:
                neighbour = index - step
                if not (builder := builders.get(self._owners.get(neighbour, -1))):
                    continue
                word, line, _ = words[index]
                places = [
                    n for n, placed in enumerate(builder.words) if neighbour in placed.sources
                ]
                is_inside = builder.box.holds(word.box.x, word.box.y)
                if places and (is_inside or line is words[neighbour].line):
                    place = places[-1] + 1 if step == 1 else places[0]
                    builder.words.insert(place, self._reference.omitted(index))
                    self._owners[index] = self._owners[neighbour]

    def _omitted_blocks(self) -> Iterator[tuple[int, Block]]:
        """What the model passed over altogether, after the element that has the words before it."""
        reference, after = self._reference, -1
        for block, indices in zip(reference.blocks, reference.ranges, strict=True):
            for is_free, group in groupby(indices, reference.free.__contains__):
                run = list(group)
                if not is_free:
                    # After a reading that broke off, the rest follows the furthest that it got.
                    owners = [after, *(self._owners[index] for index in run)]
                    after = owners[-1] if self._is_complete else max(owners)
                elif len(run) == len(indices):
                    yield after, block
                else:
                    rows = groupby((reference.words[i] for i in run), lambda placed: placed.line)
                    lines = tuple(with_words(line, [p.word for p in own]) for line, own in rows)
                    kind = "paragraph" if block.table else block.kind
                    yield after, Block(kind=kind, content=lines)


def _is_boxed(element: Element) -> bool:
    return element.kind in ("table", "formula")


def _fits_ink(generated: Sequence[GeneratedWord], blobs: ink.Blobs) -> bool:
    letters = sum(text_length(word.text) for word in generated) + _SPARE_LETTERS
    printed = ink.letter_count(blobs) + _SPARE_LETTERS
    return max(letters, printed) < _INK_TOLERANCE * min(letters, printed)


def _block(element: Element, made: Block | LineBuilder) -> Block:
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
