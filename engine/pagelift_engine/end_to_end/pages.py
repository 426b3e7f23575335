"""Reading a whole page with the model, and looking again where it went wrong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pagelift._document import Block, Line, Page, PageWarning
from pagelift._geometry import Box
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions
from pagelift._server import Report
from pagelift._sources.source import Pixels, Scan
from pagelift_engine.end_to_end import ink
from pagelift_engine.end_to_end.assembly import assemble
from pagelift_engine.end_to_end.crops import Crops
from pagelift_engine.end_to_end.model import Question
from pagelift_engine.end_to_end.scribe import Scribe, Transcript
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_engine.imaging import paper_colour, part
from pagelift_engine.layout.analysis import without_layout
from pagelift_engine.layout.rows import box_of
from pagelift_engine.progress import stage

_TOLERABLE_LOSS = 0.1  # of the page's ink
_MOST_DOUBT = 0.5  # of its words


class _Reading(NamedTuple):
    blocks: tuple[Block, ...]
    unread: Sequence[Box]
    is_cut_off: bool


def read_page(
    scribe: Scribe,
    scan: Scan,
    number: int,
    options: ReadOptions,
    draft: Page | None,
    report: Report,
) -> Page:
    """`draft` is the pipeline's reading, which also says which way is up."""
    if draft:
        sheet, frame = Sheet(scan, draft.transform), Box(0, 0, draft.width, draft.height)
    else:
        sheet, frame = Sheet.turned_by(scan, options.quarter_turns or 0)
    report(0)
    reader = _Reader(scribe, sheet, frame)
    reading = reader.beside(draft, report) if draft and draft.blocks else reader.alone(report)
    lines = [line for block in reading.blocks for line in block.lines]
    if scan.is_damaged and not lines:
        raise ProblemError(Code.DAMAGED)
    return Page(
        number=number,
        width=round(frame.width),
        height=round(frame.height),
        backend="end-to-end",
        blocks=reading.blocks if options.layout or not lines else without_layout(lines),
        has_layout=options.layout,
        dpi=scan.dpi,
        transform=sheet.transform,
        warnings=_warnings(lines, is_damaged=scan.is_damaged, is_cut_off=reading.is_cut_off),
        unread=tuple(reading.unread),
    )


class _Reader:
    def __init__(self, scribe: Scribe, sheet: Sheet, frame: Box) -> None:
        self._scribe, self._sheet, self._frame = scribe, sheet, frame
        self._pixels = sheet.cut(frame)
        self._marks = ink.find_marks(self._pixels, frame)

    def beside(self, draft: Page, report: Report) -> _Reading:
        """The draft supplies what the model misses."""
        transcript = self._transcribe(self._pixels, self._frame, "page", draft.blocks, report)
        blocks = assemble(transcript, draft.blocks, self._marks)
        unread = [box for box in draft.unread if not any(map(box.shared_area, _boxes(blocks)))]
        return _Reading(blocks, unread, not transcript.is_complete)

    def alone(self, report: Report) -> _Reading:
        """What the model misses it is shown once more, with the rest painted out."""
        first = self._transcribe(self._pixels, self._frame, "page", (), stage(report, 0, 0.7))
        crops = Crops(self._scribe, self._sheet)
        first = crops.with_passages_mended(first, self._marks, stage(report, 0.7, 0.8))
        whole = first.elements if first.is_complete else first.elements[:-1]
        reading = self._checked(assemble(Transcript(whole, True), (), self._marks), first)
        if not (reading.is_cut_off and reading.unread):
            return reading
        done, unit = _boxes(reading.blocks), ink.letter_height(self._marks)
        box = Box.union(reading.unread).grown(2 * unit, unit)
        pixels, frame = self._sheet.cut(box, unit), box.grown(unit, unit)
        paper, scale = paper_colour(pixels), pixels.shape[1] / frame.width
        for line in done:
            part(pixels, Box(*np.subtract(line.grown(1, 1), frame[:2] * 2) * scale))[:] = paper
        second = self._transcribe(pixels, frame, "text", (), stage(report, 0.8, 1))
        rest = assemble(second, (), self._marks[~ink.inside_any(self._marks, done)])
        return self._checked(_interleaved(reading.blocks, rest), second)

    def _transcribe(
        self, pixels: Pixels, frame: Box, question: Question, draft: Sequence[Block], report: Report
    ) -> Transcript:
        transcript = self._scribe.read(pixels, frame, question, draft, stage(report, 0, 0.9))
        crops = Crops(self._scribe, self._sheet)
        return crops.with_tables_mended(transcript, draft, self._marks, stage(report, 0.9, 1))

    def _checked(self, blocks: tuple[Block, ...], last: Transcript) -> _Reading:
        marks = self._marks
        rest = marks[~ink.inside_any(marks, _boxes(blocks))]
        unread = ink.writing_among(rest, ink.letter_height(marks)) if len(rest) else []
        has_lost_much = int(ink.inside_any(rest, unread).sum()) > _TOLERABLE_LOSS * len(marks)
        return _Reading(blocks, unread, has_lost_much or not last.is_complete)


def _interleaved(blocks: Sequence[Block], rest: Sequence[Block]) -> tuple[Block, ...]:
    """Both keep their order; one of the rest goes before the next block that lies under it."""
    result, place = list(blocks), 0
    for block in rest:
        own = box_of(block.lines)
        later = ((n, box_of(result[n].lines)) for n in range(place, len(result)))
        under = (n for n, box in later if box.top > own.y and box.shared_width(own) > 0)
        place = next(under, len(result))
        result.insert(place, block)
        place += 1
    return tuple(result)


def _boxes(blocks: Sequence[Block]) -> list[Box]:
    return [line.box for block in blocks for line in block.lines]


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
