"""Holding a device against the CPU on the built-in page."""

import time
from contextlib import AbstractContextManager
from difflib import SequenceMatcher

from pagelift._document import Page
from pagelift._hardware import Trial, Verdict
from pagelift._protocol import ReadOptions
from pagelift._server import Report
from pagelift._sources.source import Scan
from pagelift_engine.devices.messages import DeviceError
from pagelift_engine.pipeline.stages import PipelineReader
from pagelift_engine.proving import LEAST_AGREEMENT, built_in_page
from pagelift_engine.runtime import Runtime

_LEAST_SHARED = 0.7  # of a line's box
_CLEAR_LEAD = 0.9  # less is not worth the memory, the warm-up and the risk


def try_device(
    device: Runtime,
    cpu: Runtime,
    quiet: AbstractContextManager[object],
    report: Report,
    *,
    is_software: bool,
) -> Trial:
    """`quiet` keeps other work away while the two are timed. A software driver cannot win."""
    try:
        page, reference = (_read(runtime, report)[0] for runtime in (device, cpu))
        if not _agree(page, reference):
            return Trial(verdict="inexact")
        if is_software:
            return Trial(verdict="slower")
        with quiet:
            seconds, cpu_seconds = (_read(runtime, report)[1] for runtime in (device, cpu))
    except DeviceError as error:
        return Trial(verdict="failed", fault=str(error))
    verdict: Verdict = "faster" if seconds < _CLEAR_LEAD * cpu_seconds else "slower"
    return Trial(verdict=verdict, seconds=seconds, reference_seconds=cpu_seconds)


def _read(runtime: Runtime, report: Report) -> tuple[Page, float]:
    reader, scan = PipelineReader(runtime, "balanced"), Scan(built_in_page())
    started = time.perf_counter()
    page = reader.read(scan, 1, ReadOptions(layout=False), lambda _: report(0))
    return page, time.perf_counter() - started


def _agree(page: Page, reference: Page) -> bool:
    likeness = SequenceMatcher(None, page.text, reference.text, autojunk=False).ratio()
    found = sum(
        any(own.box.shared_area(line.box) > _LEAST_SHARED * line.box.area for own in page.lines)
        for line in reference.lines
    )
    return likeness >= LEAST_AGREEMENT and found >= 0.9 * len(reference.lines)
