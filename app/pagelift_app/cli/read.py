"""`pagelift read`."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence

from pagelift._batch.inputs import Input, gather
from pagelift._batch.order import Order, Result
from pagelift._batch.pace import Pace
from pagelift._batch.rows import sheet_of, write_sheets
from pagelift._batch.runner import Runner
from pagelift._client import Client
from pagelift._problems import UNAVAILABLE, CancelledError, Code, Problem, ProblemError
from pagelift._wording import describe, printable
from pagelift_app.cli.batch import TerminalHost, order_of, report
from pagelift_app.cli.terminal import Status, batch_bar, duration, say

_Results = list[tuple[Input, Result]]


def run(options: argparse.Namespace) -> Status:
    if not (order := order_of(options)):
        return Status.WRONG_USAGE
    inputs, barren = gather(options.inputs, order.destination)
    for folder in barren:
        say(describe(Problem(Code.NO_SCANS_IN_FOLDER), printable(folder)))
    results: _Results = []
    started = time.monotonic()
    try:
        _read(order, inputs, options.password, results)
    except CancelledError:
        return Status.UNAVAILABLE
    except ProblemError as error:
        say(describe(error.problem))
        return Status.UNAVAILABLE if error.problem.code in UNAVAILABLE else Status.SOME_FAILED
    finally:
        if order.destination and results:
            say(_summary(results, len(inputs), time.monotonic() - started))
    has_failed = barren or any(result.state == "failed" for _, result in results)
    return Status.SOME_FAILED if has_failed else Status.DONE


def _read(order: Order, inputs: Sequence[Input], password: str | None, results: _Results) -> None:
    host, pace = TerminalHost(order), Pace(len(inputs))
    with Client() as engine, batch_bar() as show:

        def advance(item: Input, pages_done: float, page_count: int) -> None:
            pace.advance(item, pages_done, page_count)
            label = (
                f"{min(len(results) + 1, len(inputs))}/{len(inputs)} {printable(item.path.name)}"
            )
            show(label, pace.share, pace.seconds_left)

        host.on_advance = advance
        runner = Runner(engine, order, host, password)
        for item, result in runner.run(inputs, [item.path for item in inputs]):
            pace.finish(item)
            results.append((item, result))
            report(item, result)
    if order.destination:
        write_sheets(order, results)
    else:
        for kind in order.row_formats:
            host.print([sheet_of(order, results, kind)], kind)


def _summary(results: _Results, total: int, seconds: float) -> str:
    states = Counter(result.state for _, result in results)
    pages = sum(result.pages_read for _, result in results)
    counts = {
        "skipped": states["skipped"],
        "failed": states["failed"],
        "not reached": total - len(results),
    }
    others = "".join(f", {count} {state}" for state, count in counts.items() if count)
    files = f"{states['done']} of {total} {'file' if total == 1 else 'files'} done{others}"
    return f"{files}; {pages} {'page' if pages == 1 else 'pages'} in {duration(seconds)}."
