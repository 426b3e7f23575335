"""Reading a page: six stages, each of which takes the results of earlier ones."""

from dataclasses import dataclass, fields
from threading import Event

from pagelift._core.document.page import Page
from pagelift._core.progress import Report, stage
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.source import Scan
from pagelift_engine.detection.detect import detect
from pagelift_engine.doubt.decide import decide
from pagelift_engine.imaging.page_image import PageImage
from pagelift_engine.layout.lay_out import lay_out
from pagelift_engine.ocr.toolkit import Ocr
from pagelift_engine.preparation.prepare import prepare
from pagelift_engine.recognition.page_reader import PageReader
from pagelift_engine.recognition.recognise import recognise
from pagelift_engine.runtimes.interface import Runtime
from pagelift_engine.styles.finder import add_styles

LINES_READ = 0.75
"""The progress from which a page keeps only one core busy."""


def read_page(scan: Scan, number: int, options: ReadOptions, ocr: Ocr, report: Report) -> Page:
    image = _prepared(scan, ocr) or prepare(scan, options, ocr, stage(report, 0, 0.2))
    found = detect(image, ocr, stage(report, 0.2, 0.25))
    text = recognise(image, found, ocr, stage(report, 0.25, 0.9))
    layout = lay_out(text, image, options)
    layout = add_styles(layout, image)
    return decide(layout, text, image, number, ocr.runtime.name)


@dataclass(frozen=True, kw_only=True)
class BegunScan(Scan):
    """A scan that was prepared while the page before it was read."""

    image: PageImage
    ocr: Ocr
    options: ReadOptions


class PipelineReader:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def read(self, scan: Scan, number: int, options: ReadOptions, report: Report) -> Page:
        if isinstance(scan, BegunScan) and (scan.ocr.runtime, scan.options) == (
            self._runtime,
            options,
        ):
            return read_page(scan, number, options, scan.ocr, report)
        return read_page(scan, number, options, Ocr(self._runtime, options.method), report)

    def begin(self, scan: Scan, options: ReadOptions, time_is_up: Event) -> Scan:
        """Prepare the scan for `read`, and give its lines a first reading while there is time."""
        ocr = Ocr(self._runtime, options.method)
        image = prepare(scan, options, ocr, lambda _: None)
        if image.origin.detection_scale is None:
            PageReader(image, ocr).read_ahead(image.lines, time_is_up)
        given = {field.name: getattr(scan, field.name) for field in fields(Scan)}
        return BegunScan(**given, image=image, ocr=ocr, options=options)


def _prepared(scan: Scan, ocr: Ocr) -> PageImage | None:
    return scan.image if isinstance(scan, BegunScan) and scan.ocr is ocr else None
