"""What the engine does for each request."""

from pagelift import _protocol as protocol
from pagelift._server import Report
from pagelift_engine.backends import Backends
from pagelift_engine.cutting import Cutting
from pagelift_engine.pipeline.reader import Pipelines
from pagelift_engine.readers import Readers
from pagelift_engine.scans import Scans


class Service:
    def __init__(self) -> None:
        self.scans = Scans()
        self._backends = Backends()
        self._pipelines = Pipelines(self._backends)
        self._readers = Readers(self._pipelines)

    def handle(self, request: protocol.Request, report: Report) -> protocol.Outcome:
        match request:
            case protocol.CountPages(file):
                return protocol.PageCount(self.scans.count(file))
            case protocol.ReadPage(file, number, options):
                scan = self.scans.scan(file, number)
                with self._backends.turn:
                    page = self._readers.read(scan, number, options, report)
                return protocol.PageRead(page, self._backends.after_page(options.method))
            case protocol.ReadPart(part):
                return protocol.PartRead(self._cut_out(part).read())
            case protocol.FindGrid(part, lines):
                return protocol.GridFound(self._cut_out(part).as_table(lines))
            case protocol.ReadRegion(part):
                scan = self.scans.scan(part.file, part.number)
                return protocol.RegionRead(self._readers.read_region(scan, request, report))
            case protocol.EstimateTime(subject):
                return protocol.TimeEstimate(self._readers.seconds_for(subject))
            case protocol.Prepare(options):
                self._pipelines.prepare(options)
                return protocol.Done()
            case protocol.ForgetTrials():
                self._backends.forget_trials(report)
                return protocol.Done()
            case protocol.Diagnose():
                return self._backends.diagnose(request, report)
        raise NotImplementedError(type(request).__name__)

    def _cut_out(self, part: protocol.PagePart) -> Cutting:
        scan = self.scans.scan(part.file, part.number)
        return Cutting(scan, part, self._pipelines.reader(part.method).line_reader)
