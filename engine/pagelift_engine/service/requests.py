"""What the engine does for each request."""

from pagelift._core.ipc import protocol
from pagelift._core.progress import Report
from pagelift._core.read_options import ReadOptions
from pagelift_engine.layout.judging import network
from pagelift_engine.pipeline.drawn_box import DrawnBox
from pagelift_engine.pipeline.read_page import LINES_READ
from pagelift_engine.selection.fallback import FallbackReader
from pagelift_engine.selection.selector import RuntimeSelector
from pagelift_engine.service.dispatcher import Dispatcher
from pagelift_engine.service.prefetch import ScanPrefetcher


class Service:
    def __init__(self) -> None:
        self.scans = ScanPrefetcher()
        self._selector = RuntimeSelector()
        self._pipeline = FallbackReader(self._selector)
        self._dispatcher = Dispatcher(self._pipeline)

    def handle(self, request: protocol.Request, report: Report) -> protocol.Outcome:
        match request:
            case protocol.CountPages(file):
                return protocol.PageCount(self.scans.count(file))
            case protocol.ReadPage():
                return self._read(request, report)
            case protocol.ReadPart(part):
                return protocol.PartRead(self._drawn_box(part).read())
            case protocol.FindGrid(part, lines):
                return protocol.GridFound(self._drawn_box(part).as_table(lines))
            case protocol.ReadRegion(part):
                scan = self.scans.scan(part.file, part.number)
                return protocol.RegionRead(self._dispatcher.read_region(scan, request, report))
            case protocol.EstimateTime(subject):
                return protocol.TimeEstimate(self._dispatcher.seconds_for(subject))
            case protocol.Prepare(options):
                self._load_models(options)
                return protocol.Done()
            case protocol.ForgetTrials():
                self._selector.forget_trials(report)
                return protocol.Done()
            case protocol.Diagnose():
                return self._selector.diagnose(request, report)
        raise NotImplementedError(type(request).__name__)

    def _read(self, request: protocol.ReadPage, report: Report) -> protocol.PageRead:
        scan, options = self.scans.scan(request.file, request.number), request.options

        def follow(fraction: float) -> None:
            report(fraction)
            # The rest of this page is mostly Python, and the start of the next is mostly models.
            if fraction >= LINES_READ:
                self.scans.begin_next(options, self._pipeline.begin)

        with self._selector.busy:
            page = self._dispatcher.read(scan, request.number, options, follow)
        return protocol.PageRead(page, self._selector.after_page(options.method))

    def _drawn_box(self, part: protocol.PagePart) -> DrawnBox:
        scan = self.scans.scan(part.file, part.number)
        # A drawn box is too little work for a GPU.
        return DrawnBox(scan, part, self._pipeline.on_cpu(part.method))

    def _load_models(self, options: ReadOptions) -> None:
        self._pipeline.on_cpu(options.method)
        network("blocks")
        if options.layout:
            network("grids")
