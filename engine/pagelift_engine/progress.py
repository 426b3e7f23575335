"""Dividing one job's progress among its stages."""

from pagelift._server import Report


def stage(report: Report, start: float, end: float) -> Report:
    return lambda fraction: report(start + (end - start) * fraction)


def step(report: Report, index: int, count: int) -> Report:
    return stage(report, index / count, (index + 1) / count)
