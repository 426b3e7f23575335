"""The pipeline on the runtime that suits a method, and what happens when that runtime fails."""

from dataclasses import dataclass

from pagelift._document import Page
from pagelift._method import Method
from pagelift._problems import Code, ProblemError
from pagelift._protocol import ReadOptions
from pagelift._server import Report
from pagelift._sources.source import Pixels, Scan
from pagelift_engine.backends import Backends
from pagelift_engine.devices.messages import DeviceError
from pagelift_engine.layout.network import network
from pagelift_engine.pipeline.lines import LineReader
from pagelift_engine.pipeline.stages import PipelineReader


@dataclass(frozen=True)
class Reader:
    backends: Backends
    method: Method

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        method, devices = self.method, self.backends.devices
        is_named = bool(method.provider) or method.backend == "vulkan"
        runtime = devices.named(method, report) if is_named else devices.winner(method)
        if runtime:
            try:
                return PipelineReader(runtime, method.quality).read(scan, number, options, report)
            except DeviceError as error:
                devices.give_up(runtime, error)
                if is_named:
                    name = runtime.target.name
                    raise ProblemError(Code.DEVICE_FAILED, device=name, reason=error) from error
        return self.on_cpu().read(scan, number, options, report)

    def line_reader(self, pixels: Pixels) -> LineReader:
        """For a drawn box, which is too little work for a GPU."""
        return self.on_cpu().line_reader(pixels)

    def on_cpu(self) -> PipelineReader:
        return PipelineReader(self.backends.cpu(self.method.precision), self.method.quality)


class Pipelines:
    """Loads at the first request, because the models may arrive after the engine starts."""

    def __init__(self, backends: Backends) -> None:
        self._backends = backends

    def reader(self, method: Method) -> Reader:
        return Reader(self._backends, method)

    def prepare(self, options: ReadOptions) -> None:
        self.reader(options.method).on_cpu()
        if options.layout:
            network()
