"""The end-to-end backend's jobs. This is where the model is chosen."""

from collections.abc import Callable, Sequence

from pagelift._document import Block, Line, Page
from pagelift._geometry import Box
from pagelift._models import store
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions, ReadRegion
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.end_to_end import formulas, pace
from pagelift_engine.end_to_end.conversion import Conversion
from pagelift_engine.end_to_end.granite.language import Granite
from pagelift_engine.end_to_end.progress import stage, step
from pagelift_engine.end_to_end.reader import EndToEndReader
from pagelift_engine.end_to_end.scribe import Scribe
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_engine.layout.analysis import without_layout
from pagelift_models import TOKENIZER

Pipeline = Callable[[Report], Page | None]
"""Reads the same page, if its models are there."""


class Backend:
    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._conversion = Conversion()

    def read(
        self, scan: Scan, number: int, options: ReadOptions, pipeline: Pipeline, report: Report
    ) -> Page:
        reader = self._reader(stage(report, 0, 0.04))
        with pace.timing("page"):
            draft = pipeline(stage(report, 0.04, 0.1))
            return reader.read(scan, number, options, draft, stage(report, 0.1, 1))

    def read_region(self, scan: Scan, request: ReadRegion, report: Report) -> tuple[Block, ...]:
        reader, part = self._reader(stage(report, 0, 0.1)), request.part
        sheet, box = Sheet(scan, part.transform), Box.around(part.quad)
        draft = _as_blocks(request.draft)
        with pace.timing(request.subject):
            blocks = reader.read_region(sheet, box, request.subject, draft, stage(report, 0.1, 1))
            if not blocks:
                raise ProblemError(Code.NOTHING_IN_REGION)
            return blocks

    def with_formulas(
        self, scan: Scan, page: Page, found: Sequence[Sequence[Line]], report: Report
    ) -> Page:
        """The pipeline's page with LaTeX for each formula, wherever the model's reading fits."""
        reader, sheet = self._reader(stage(report, 0, 0.1)), Sheet(scan, page.transform)
        for done, lines in enumerate(found):
            own = step(stage(report, 0.1, 1), done, len(found))
            blocks = reader.read_region(
                sheet, formulas.box_of(lines), "formula", _as_blocks(lines), own
            )
            for block in blocks:
                if block.kind == "formula" and formulas.resembles(block, lines):
                    page = formulas.put_in(page, block, lines)
        return page

    def _reader(self, report: Report) -> EndToEndReader:
        language = Granite(store.load(TOKENIZER))
        return EndToEndReader(Scribe(self._conversion.prepared(report), language, self._threads))


def _as_blocks(lines: Sequence[Line]) -> tuple[Block, ...]:
    return without_layout(lines) if lines else ()
