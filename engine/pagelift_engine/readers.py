"""Which reader takes a page.

The end-to-end package is imported only when it is used, so that it costs the pipeline nothing.
"""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pagelift._document import Block, Page
from pagelift._models import store
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions, ReadRegion, Subject
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.pipeline.reader import Pipelines
from pagelift_engine.processor import this_processor
from pagelift_models import END_TO_END

if TYPE_CHECKING:
    from pagelift_engine.end_to_end.backend import Backend


class Readers:
    def __init__(self, pipelines: Pipelines) -> None:
        self._pipelines = pipelines

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        method = options.method
        if method.backend == "end-to-end":
            draft = partial(self._draft, scan, number, options)
            return self._end_to_end.read(scan, number, options, draft, report)
        if method.quality == "best" and options.layout and not store.missing(END_TO_END):
            return self._read_with_formulas(scan, number, options, report)
        return self._pipelines.reader(method).read(scan, number, options, report)

    def read_region(self, scan: Scan, request: ReadRegion, report: Report) -> tuple[Block, ...]:
        return self._end_to_end.read_region(scan, request, report)

    def seconds_for(self, subject: Subject) -> float:
        """It can be asked before the model is downloaded."""
        from pagelift_engine.end_to_end import pace

        return pace.seconds_for(subject, this_processor().threads)

    @cached_property
    def _end_to_end(self) -> "Backend":
        from pagelift_engine.end_to_end.backend import Backend

        return Backend(this_processor().threads)

    def _draft(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page | None:
        options = replace(options, method=replace(options.method, backend="auto"), layout=True)
        try:
            return self._pipelines.reader(options.method).read(scan, number, options, report)
        except ProblemError as error:
            if error.problem.code != Code.MODELS_MISSING:
                raise
            return None

    def _read_with_formulas(
        self, scan: Scan, number: int, options: ReadOptions, report: Report
    ) -> Page:
        from pagelift_engine.end_to_end import formulas
        from pagelift_engine.progress import stage

        reader = self._pipelines.reader(options.method)
        page = reader.read(scan, number, options, stage(report, 0, 0.5))
        if found := formulas.find(page):
            return self._end_to_end.with_formulas(scan, page, found, stage(report, 0.5, 1))
        return page
