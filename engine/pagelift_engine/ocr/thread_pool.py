"""Sharing a page's lines among threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

from pagelift._core.progress import Report

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_REPORTS = 20  # for a page; each wakes two processes
_LONGEST_SILENCE = 2.0


class ThreadPool:
    def __init__(self, threads: int) -> None:
        # One more than the cores, because at any moment one of them waits for the GIL.
        self._pool = ThreadPoolExecutor(threads + 1)

    def map(
        self,
        work: Callable[[_Item], _Result],
        items: Sequence[_Item],
        report: Report = lambda _: None,
    ) -> list[_Result]:
        """One result for each item."""
        futures = [self._pool.submit(work, item) for item in items]
        step = min(1 + len(futures) // _REPORTS, _REPORTS)
        try:
            for done in range(step, len(futures) + step, step):
                # A slow device must not look like a hung engine, nor hold up a cancellation.
                while wait(futures[done - step : done], _LONGEST_SILENCE).not_done:
                    report((done - step) / len(futures))
                report(min(1, done / len(futures)))
            return [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()


@cache
def thread_pool(threads: int) -> ThreadPool:
    return ThreadPool(threads)
