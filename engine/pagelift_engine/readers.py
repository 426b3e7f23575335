"""Which reader takes a page."""

from pagelift._document import Block, Page
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions, ReadRegion, Subject
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.pipeline.reader import Pipelines


class Readers:
    def __init__(self, pipelines: Pipelines) -> None:
        self._pipelines = pipelines

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        return self._pipelines.reader(options.method).read(scan, number, options, report)

    def read_region(self, scan: Scan, request: ReadRegion, report: Report) -> tuple[Block, ...]:
        raise ProblemError(Code.END_TO_END_MISSING)

    def seconds_for(self, subject: Subject) -> float:
        raise ProblemError(Code.END_TO_END_MISSING)
