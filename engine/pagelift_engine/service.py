"""What the engine does for each request."""

from functools import cached_property

from pagelift import _protocol as protocol
from pagelift._server import Report
from pagelift._sources.opener import Opener
from pagelift_engine.cutting import Cutting
from pagelift_engine.pipeline.reader import PipelineReader
from pagelift_engine.runtime import CpuRuntime


class Service:
    def __init__(self) -> None:
        self._opener = Opener()
        self._runtime = CpuRuntime()

    def handle(self, request: protocol.Request, report: Report) -> protocol.Outcome:
        match request:
            case protocol.CountPages(file):
                return protocol.PageCount(self._opener.open(file).page_count)
            case protocol.ReadPage(file, number, options):
                scan = self._opener.open(file, number).scan(number)
                return protocol.PageRead(self._reader.read(scan, number, options, report))
            case protocol.ReadPart(part):
                return protocol.PartRead(self._cut_out(part).read())
            case protocol.FindGrid(part, lines):
                return protocol.GridFound(self._cut_out(part).as_table(lines))
            case protocol.Diagnose():
                return protocol.Diagnosis(self._runtime.description, self._runtime.threads)
        raise NotImplementedError(type(request).__name__)

    def _cut_out(self, part: protocol.PagePart) -> Cutting:
        scan = self._opener.open(part.file, part.number).scan(part.number)
        return Cutting(scan, part, self._reader.line_reader)

    @cached_property
    def _reader(self) -> PipelineReader:
        """Loaded at the first page, because the models may arrive after the engine starts."""
        return PipelineReader(self._runtime)
