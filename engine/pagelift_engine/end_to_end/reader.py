"""Reading a page or a region with the model, and looking again where it went wrong."""

from collections.abc import Sequence
from dataclasses import replace as changed
from typing import Literal

import numpy as np

from pagelift._document import Block, Line, Page, PageWarning
from pagelift._geometry import Box
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.end_to_end import formulas, ink, tables
from pagelift_engine.end_to_end.assembly import Assembly
from pagelift_engine.end_to_end.model import Element
from pagelift_engine.end_to_end.progress import stage, step
from pagelift_engine.end_to_end.scribe import Scribe, Transcript
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_engine.end_to_end.witness import Witness
from pagelift_engine.imaging import paper_colour, part
from pagelift_engine.layout.analysis import without_layout

_GOOD_FIDELITY = 0.85
_MOST_TABLES_AGAIN = 4
_TOLERABLE_LOSS = 0.1  # of the page's letters
_MOST_DOUBT = 0.5  # of its words


class EndToEndReader:
    def __init__(self, scribe: Scribe) -> None:
        self._scribe = scribe

    def read(
        self, scan: Scan, number: int, options: ReadOptions, draft: Page | None, report: Report
    ) -> Page:
        """`draft` is the pipeline's reading, which also says which way is up."""
        if draft:
            sheet, frame = Sheet(scan, draft.transform), Box(0, 0, draft.width, draft.height)
        else:
            sheet, frame = Sheet.turned_by(scan, options.quarter_turns or 0)
        witness, pixels = draft.blocks if draft else (), sheet.cut(frame)
        marks = ink.find_marks(pixels, frame)
        transcript = self._scribe.read(pixels, frame, "page", witness, stage(report, 0, 0.8))
        transcript = self._with_tables_mended(
            transcript, sheet, witness, marks, stage(report, 0.8, 0.9)
        )
        assembly = Assembly(transcript, witness, marks)
        blocks = assembly.blocks
        if draft and witness:
            unread = [box for box in draft.unread if not any(map(box.shared_area, _boxes(blocks)))]
            is_cut_off = assembly.has_restored and not transcript.is_complete
        else:
            if _has_lost_text(transcript, _unread(blocks, marks), marks):
                blocks += self._read_rest(sheet, blocks, marks, stage(report, 0.9, 1))
            unread = _unread(blocks, marks)
            is_cut_off = _has_lost_text(transcript, unread, marks)

        lines = [line for block in blocks for line in block.lines]
        if scan.is_damaged and not lines:
            raise ProblemError(Code.DAMAGED)
        return Page(
            number=number,
            width=round(frame.width),
            height=round(frame.height),
            backend="end-to-end",
            blocks=blocks if options.layout or not lines else without_layout(lines),
            has_layout=options.layout,
            dpi=scan.dpi,
            transform=sheet.transform,
            warnings=_warnings(lines, is_damaged=scan.is_damaged, is_cut_off=is_cut_off),
            unread=tuple(unread),
        )

    def read_region(
        self,
        sheet: Sheet,
        box: Box,
        subject: Literal["table", "formula"],
        draft: Sequence[Block],
        report: Report,
    ) -> tuple[Block, ...]:
        """Nothing, unless the model finds what it was asked for."""
        element = self._read_crop(sheet, box, subject, draft, report)
        if not element:
            return ()
        marks = ink.find_marks(sheet.cut(box), box)
        blocks = Assembly(Transcript([element], True), draft, marks, insists=True).blocks
        return blocks if any(block.kind == subject for block in blocks) else ()

    def _read_crop(
        self,
        sheet: Sheet,
        box: Box,
        subject: Literal["table", "formula"],
        draft: Sequence[Block],
        report: Report,
    ) -> Element | None:
        marks, shown, guesses = ink.find_marks(sheet.cut(box), box), box, draft
        if subject == "formula":
            guesses = ()  # plain text is no guide to LaTeX
            words = (word for block in draft for line in block.lines for word in line.words)
            if number := formulas.number_among(words):
                marks = marks[marks[:, 2] < number.box.left]
        if not len(marks):
            return None
        unit = ink.letter_height(marks)
        if subject == "formula":  # the model reads one best when it fills the picture
            shown = _overlap(box, ink.box_around(marks).grown(unit, 2 * unit))
        pixels, frame = sheet.cut(shown, unit / 2), shown.grown(unit / 2, unit / 2)
        transcript = self._scribe.read(pixels, frame, subject, guesses, report)
        found = [element for element in transcript.elements if element.kind == subject]
        # What is missing from a table shows against the ink. Half a formula would look whole.
        if not found or (subject == "formula" and not transcript.is_complete):
            return None
        return changed(found[0], box=box)

    def _with_tables_mended(
        self,
        transcript: Transcript,
        sheet: Sheet,
        draft: Sequence[Block],
        marks: ink.Marks,
        report: Report,
    ) -> Transcript:
        """On a whole page the model often leaves a table empty, or drops columns of it."""
        elements, witness = list(transcript.elements), Witness(draft)

        def fidelity(table: Element) -> float:
            return tables.fidelity(table, witness, marks)

        poor = [
            n for n, e in enumerate(elements) if e.kind == "table" and fidelity(e) < _GOOD_FIDELITY
        ]
        poor = poor[:_MOST_TABLES_AGAIN]
        for done, number in enumerate(poor):
            table = elements[number]
            own = [block for block in draft if any(map(table.box.shared_area, _boxes([block])))]
            box = _with_whole_letters(table.box, marks)
            if again := self._read_crop(sheet, box, "table", own, step(report, done, len(poor))):
                elements[number] = max(table, again, key=fidelity)
        return changed(transcript, elements=elements)

    def _read_rest(
        self, sheet: Sheet, blocks: Sequence[Block], marks: ink.Marks, report: Report
    ) -> tuple[Block, ...]:
        """Show the model what it has not read, with the rest painted out."""
        unit = ink.letter_height(marks)
        box = Box.union(_unread(blocks, marks)).grown(2 * unit, unit)
        pixels = sheet.cut(box, unit)
        frame, paper = box.grown(unit, unit), paper_colour(pixels)
        scale = pixels.shape[1] / frame.width
        for done in _boxes(blocks):
            part(pixels, Box(*(np.subtract(done.grown(1, 1), frame[:2] * 2) * scale)))[:] = paper
        transcript = self._scribe.read(pixels, frame, "page", (), report)
        return Assembly(transcript, (), marks[~ink.inside_any(marks, _boxes(blocks))]).blocks


def _boxes(blocks: Sequence[Block]) -> list[Box]:
    return [line.box for block in blocks for line in block.lines]


def _overlap(a: Box, b: Box) -> Box:
    return Box(*map(max, a[:2], b[:2]), *map(min, a[2:], b[2:]))


def _with_whole_letters(box: Box, marks: ink.Marks) -> Box:
    """The model's positions are coarse enough to cut through the outermost letters."""
    unit = ink.letter_height(marks)
    own = marks[ink.inside(marks, box.grown(unit / 2, unit / 4))]
    return Box.union([box, ink.box_around(own).grown(1, 1)]) if len(own) else box


def _unread(blocks: Sequence[Block], marks: ink.Marks) -> list[Box]:
    if not len(marks):
        return []
    rest = marks[~ink.inside_any(marks, _boxes(blocks))]
    return ink.writing_among(rest, ink.letter_height(marks))


def _has_lost_text(transcript: Transcript, unread: Sequence[Box], marks: ink.Marks) -> bool:
    lost = ink.inside_any(marks, unread).sum()
    return bool(lost > _TOLERABLE_LOSS * len(marks) * transcript.is_complete)


def _warnings(
    lines: Sequence[Line], *, is_damaged: bool, is_cut_off: bool
) -> tuple[PageWarning, ...]:
    doubts = [word.doubtful for line in lines for word in line.words]
    applies: dict[PageWarning, bool] = {
        "partly-damaged": is_damaged,
        "cut-off": is_cut_off,
        "read-poorly": sum(doubts) > _MOST_DOUBT * len(doubts),
        "no-text": not lines and not is_cut_off,
    }
    return tuple(warning for warning, is_so in applies.items() if is_so)
