"""Showing the model one table, formula or passage, which it reads better than on a whole page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pagelift._document import Block
from pagelift._geometry import Box
from pagelift._server import Report
from pagelift_engine.end_to_end import formulas, ink, lengths, loops, tables
from pagelift_engine.end_to_end.assembly import assemble
from pagelift_engine.end_to_end.model import Element, Question, Text
from pagelift_engine.end_to_end.scribe import Scribe, Transcript
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_engine.end_to_end.witness import Witness
from pagelift_engine.progress import step

_GOOD_FIDELITY = 0.85
_MOST_READ_AGAIN = 4  # of each kind on a page


class Crops:
    def __init__(self, scribe: Scribe, sheet: Sheet) -> None:
        self._scribe, self._sheet = scribe, sheet

    def read(
        self, box: Box, subject: Literal["table", "formula"], draft: Sequence[Block], report: Report
    ) -> tuple[Block, ...]:
        """Nothing, unless the model finds what it was asked for."""
        marks = ink.find_marks(self._sheet.cut(box), box)
        read = self._table if subject == "table" else self._formula
        if not (element := read(box, marks, draft, report)):
            return ()
        blocks = assemble(Transcript([element], True), draft, marks, insists=True)
        return blocks if any(block.kind == subject for block in blocks) else ()

    def with_tables_mended(
        self, transcript: Transcript, draft: Sequence[Block], marks: ink.Marks, report: Report
    ) -> Transcript:
        """On a whole page the model often leaves a table empty, or drops columns of it."""
        elements, witness = list(transcript.elements), Witness(draft)

        def fidelity(table: Element) -> float:
            return tables.fidelity(table, witness, marks)

        found = (number for number, element in enumerate(elements) if element.kind == "table")
        poor = [n for n in found if fidelity(elements[n]) < _GOOD_FIDELITY][:_MOST_READ_AGAIN]
        for done, number in enumerate(poor):
            table = elements[number]
            box, own = _with_whole_letters(table.box, marks)
            blocks = [b for b in draft if any(box.shared_area(line.box) for line in b.lines)]
            if again := self._table(box, own, blocks, step(report, done, len(poor))):
                elements[number] = max(table, again, key=fidelity)
        return replace(transcript, elements=elements)

    def with_passages_mended(
        self, transcript: Transcript, marks: ink.Marks, report: Report
    ) -> Transcript:
        """It may skip a line or add one. What is still out of measure after this is doubtful."""
        elements = list(transcript.elements)
        gauge, strays = lengths.Gauge(elements, marks), loops.strays(elements, marks)
        poor = [
            number
            for number, element in enumerate(elements)
            if gauge.misfit(element) > lengths.TOLERANCE and not strays[number]
        ]
        for done, number in enumerate(poor):
            passage = elements[number]
            if done < _MOST_READ_AGAIN:
                own = step(report, done, min(len(poor), _MOST_READ_AGAIN))
                passage = min(passage, self._passage(passage, marks, own), key=gauge.misfit)
            if gauge.misfit(passage) > lengths.TOLERANCE:
                content = passage.text.content
                passage = replace(passage, text=Text(content, (0.0,) * len(content)))
            elements[number] = passage
        return replace(transcript, elements=elements)

    def _passage(self, passage: Element, marks: ink.Marks, report: Report) -> Element:
        box, own = _with_whole_letters(passage.box, marks)
        transcript = self._shown(box, 2 * ink.letter_height(own), "text", (), report)
        texts = [element.text for element in transcript.elements]
        content = "".join(f"{text.content} " for text in texts)
        certainty = tuple(chance for text in texts for chance in (*text.certainty, 1.0))
        return (
            replace(passage, text=Text(content, certainty)) if transcript.is_complete else passage
        )

    def _table(
        self, box: Box, marks: ink.Marks, draft: Sequence[Block], report: Report
    ) -> Element | None:
        """One that broke off will do, since what it lacks shows against the ink."""
        if not len(marks):
            return None
        elements = self._shown(box, ink.letter_height(marks) / 2, "table", draft, report).elements
        return next((replace(e, box=box) for e in elements if e.kind == "table"), None)

    def _formula(
        self, box: Box, marks: ink.Marks, draft: Sequence[Block], report: Report
    ) -> Element | None:
        """The model reads one best when it fills the picture, so its number is left out."""
        words = (word for block in draft for line in block.lines for word in line.words)
        if number := formulas.number_among(words):
            marks = marks[marks[:, 2] < number.box.left]
        if not len(marks):
            return None
        unit = ink.letter_height(marks)
        inked = ink.box_around(marks).grown(unit, 2 * unit)
        shown = Box(*map(max, box[:2], inked[:2]), *map(min, box[2:], inked[2:]))
        transcript = self._shown(shown, unit / 2, "formula", (), report)
        elements = transcript.elements if transcript.is_complete else []  # half would look whole
        return next((replace(e, box=box) for e in elements if e.kind == "formula"), None)

    def _shown(
        self, box: Box, margin: float, question: Question, draft: Sequence[Block], report: Report
    ) -> Transcript:
        pixels, frame = self._sheet.cut(box, margin), box.grown(margin, margin)
        return self._scribe.read(pixels, frame, question, draft, report)


def _with_whole_letters(box: Box, marks: ink.Marks) -> tuple[Box, ink.Marks]:
    """The model's positions are coarse enough to cut through the outermost letters."""
    unit = ink.letter_height(marks)
    own = marks[ink.inside(marks, box.grown(unit / 2, unit / 4))]
    return (Box.union([box, ink.box_around(own)]) if len(own) else box), own
