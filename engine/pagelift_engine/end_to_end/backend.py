"""The end-to-end backend's jobs. This is where the model is chosen."""

import time
from collections.abc import Callable, Sequence

from pagelift._document import Block, Line, Page, text_of
from pagelift._geometry import Box
from pagelift._models import store
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions, ReadRegion
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.end_to_end import formulas, pace
from pagelift_engine.end_to_end.conversion import Conversion
from pagelift_engine.end_to_end.crops import Crops
from pagelift_engine.end_to_end.granite.language import Granite
from pagelift_engine.end_to_end.pages import read_page
from pagelift_engine.end_to_end.scribe import Scribe
from pagelift_engine.end_to_end.sheet import Sheet
from pagelift_engine.layout.analysis import without_layout
from pagelift_engine.progress import stage, step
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
        scribe, started = self._scribe(stage(report, 0, 0.04)), time.monotonic()
        draft = pipeline(stage(report, 0.04, 0.1))
        page = read_page(scribe, scan, number, options, draft, stage(report, 0.1, 1))
        if page.blocks:
            pace.learn("page", time.monotonic() - started)
        return page

    def read_region(self, scan: Scan, request: ReadRegion, report: Report) -> tuple[Block, ...]:
        crops = Crops(self._scribe(stage(report, 0, 0.1)), Sheet(scan, request.part.transform))
        box, started = Box.around(request.part.quad), time.monotonic()
        draft = without_layout(request.draft) if request.draft else ()
        if not (blocks := crops.read(box, request.subject, draft, stage(report, 0.1, 1))):
            raise ProblemError(Code.NOTHING_IN_REGION)
        pace.learn(request.subject, time.monotonic() - started)
        return blocks

    def with_formulas(
        self, scan: Scan, page: Page, found: Sequence[Sequence[Line]], report: Report
    ) -> Page:
        """The pipeline's page with LaTeX for each formula, wherever the model's reading fits."""
        crops = Crops(self._scribe(stage(report, 0, 0.1)), Sheet(scan, page.transform))
        for done, lines in enumerate(found):
            own = step(stage(report, 0.1, 1), done, len(found))
            blocks = crops.read(formulas.box_of(lines), "formula", without_layout(lines), own)
            if len(blocks) == 1 and formulas.resembles(blocks[0].text, text_of(lines)):
                page = formulas.put_in(page, blocks[0], lines)
        return page

    def _scribe(self, report: Report) -> Scribe:
        language = Granite(store.load(TOKENIZER))
        return Scribe(self._conversion.prepared(report), language, self._threads)
