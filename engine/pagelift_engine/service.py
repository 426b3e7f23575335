"""What the engine does for each request."""

from pagelift import _protocol as protocol
from pagelift._hardware import Choice, Processor
from pagelift._server import Report
from pagelift._sources.opener import Opener
from pagelift_engine.cutting import Cutting
from pagelift_engine.pipeline.reader import Pipelines
from pagelift_engine.readers import Readers
from pagelift_engine.runtime import CpuRuntime


class Service:
    def __init__(self) -> None:
        self._opener = Opener()
        self._runtime = CpuRuntime()
        self._pipelines = Pipelines(self._runtime)
        self._readers = Readers(self._pipelines)

    def handle(self, request: protocol.Request, report: Report) -> protocol.Outcome:
        match request:
            case protocol.CountPages(file):
                return protocol.PageCount(self._opener.open(file).page_count)
            case protocol.ReadPage(file, number, options):
                scan = self._opener.open(file, number).scan(number)
                return protocol.PageRead(self._readers.read(scan, number, options, report))
            case protocol.ReadPart(part):
                return protocol.PartRead(self._cut_out(part).read())
            case protocol.FindGrid(part, lines):
                return protocol.GridFound(self._cut_out(part).as_table(lines))
            case protocol.ReadRegion(part):
                scan = self._opener.open(part.file, part.number).scan(part.number)
                return protocol.RegionRead(self._readers.read_region(scan, request, report))
            case protocol.EstimateTime(subject):
                return protocol.TimeEstimate(self._readers.seconds_for(subject))
            case protocol.Prepare(options):
                self._pipelines.reader(options.method)
                return protocol.Done()
            case protocol.ForgetTrials():
                return protocol.Done()
            case protocol.Diagnose():
                return protocol.Diagnosis(
                    runtime=self._runtime.description,
                    processor=Processor(name="", features=(), threads=self._runtime.threads),
                    choice=Choice(backend="cpu", reason="no-device"),
                )
        raise NotImplementedError(type(request).__name__)

    def _cut_out(self, part: protocol.PagePart) -> Cutting:
        scan = self._opener.open(part.file, part.number).scan(part.number)
        return Cutting(scan, part, self._pipelines.reader(part.method).line_reader)
