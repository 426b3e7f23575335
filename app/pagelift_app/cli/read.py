"""`pagelift read`."""

import argparse
import contextlib
import os
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pagelift._core.batch.field_sheet import export_sheets, report_duplicates, write_sheets
from pagelift._core.batch.inputs import Input, gather
from pagelift._core.batch.options import BatchOptions
from pagelift._core.batch.results import Result
from pagelift._core.batch.runner import BatchRunner
from pagelift._core.batch.time_estimate import TimeEstimator
from pagelift._core.errors import Code, PageliftError, Problem, ProblemError
from pagelift._core.exports.filing.names import TO_CHECK
from pagelift._core.files import is_same_file, to_printable
from pagelift_app.cli import standard_input
from pagelift_app.cli.batch import check_one_document, queue_for, to_batch_options
from pagelift_app.cli.front_end import TerminalFrontEnd, report_problem
from pagelift_app.cli.options.output import parse_output
from pagelift_app.cli.standard_input import DASH
from pagelift_app.cli.terminal import Status, batch_bar, count_of, format_duration, inform, say

_Results = list[tuple[Input, Result]]


def run(options: argparse.Namespace) -> Status:
    batch = to_batch_options(options)
    front_end = TerminalFrontEnd(batch, reads_here=not options.scheduler)
    with contextlib.ExitStack() as stack:
        paths = options.inputs
        if DASH in paths:
            copy = front_end.private_copy = _take_standard_input(stack)
            paths = [copy if path == DASH else path for path in paths if copy or path != DASH]
        inputs, empty_folders = gather(paths, options.output.folder)
        for folder in empty_folders:
            report_problem(Problem(Code.NO_SCANS_IN_FOLDER), to_printable(folder))
        check_one_document(batch, len(inputs))
        _spare_inputs(batch, inputs, options)
        results = _read(batch, inputs, options, front_end) if inputs else []
    _hint_at_output(options)
    is_input_missing = empty_folders or len(paths) < len(options.inputs)
    has_failed = is_input_missing or any(result.state == "failed" for _, result in results)
    return Status.SOME_FAILED if has_failed else Status.DONE


def _hint_at_output(options: argparse.Namespace) -> None:
    """Point to -o if the second of two inputs looks like a result, as OCRmyPDF would take it."""
    last = options.inputs[-1]
    is_result = last != DASH and parse_output(str(last)).file and not os.path.lexists(last)
    if len(options.inputs) == 2 and is_result and not options.output.destination:
        say(f"To save the result as {to_printable(last)}, put -o before that name.")


def _take_standard_input(stack: contextlib.ExitStack) -> Path | None:
    """Return the path of its copy. If it is refused, say why, so that other inputs go on."""
    try:
        return stack.enter_context(standard_input.copy_standard_input())
    except PageliftError as error:
        say(str(error))
        return None


def _spare_inputs(
    batch: BatchOptions, inputs: Sequence[Input], options: argparse.Namespace
) -> None:
    """Refuse a result file that is also an input, before anyone has waited for it."""
    if not batch.file:
        return
    originals = [*(item.path for item in inputs), *filter(None, [options.template])]
    is_standard_input = DASH in options.inputs and standard_input.comes_from(batch.file)
    if is_standard_input or is_same_file(batch.file, map(os.fsencode, originals)):
        raise ProblemError(Code.WOULD_OVERWRITE_INPUT, path=to_printable(batch.file))


def _read(
    batch: BatchOptions,
    inputs: Sequence[Input],
    options: argparse.Namespace,
    front_end: TerminalFrontEnd,
) -> _Results:
    results: _Results = []
    started, estimator = time.monotonic(), TimeEstimator(len(inputs))
    originals = [item.path for item in inputs]
    originals += [standard_input.DEVICE] if front_end.private_copy else []
    try:
        with queue_for(options) as engine, batch_bar() as show:

            def advance(item: Input, pages_done: float, page_count: int) -> None:
                estimator.advance(item, pages_done, page_count)
                place = f"{min(len(results) + 1, len(inputs))}/{len(inputs)}"
                label = f"{place} {to_printable(item.path.name)}"
                show(label, estimator.share, estimator.seconds_left)

            front_end.on_advance = advance
            runner = BatchRunner(engine, batch, front_end, options.password)
            for item, result in runner.run(inputs, originals):
                estimator.finish(item)
                results.append((item, result))
                front_end.report(item, result)
        _deliver_sheets(batch, results, front_end)
    finally:
        if batch.destination and results:
            inform(_summarise(results, len(inputs), time.monotonic() - started))
    return results


def _deliver_sheets(batch: BatchOptions, results: _Results, front_end: TerminalFrontEnd) -> None:
    for notice in report_duplicates(batch, results):
        report_problem(notice)
    if batch.destination:
        write_sheets(batch, results, report_problem)
    else:
        for kind in batch.row_formats:
            front_end.print(export_sheets(batch, results, kind), kind)


def _summarise(results: _Results, total: int, seconds: float) -> str:
    states = Counter(result.state for _, result in results)
    pages = sum(result.pages_read for _, result in results)
    counts = {
        "skipped": states["skipped"],
        "failed": states["failed"],
        "not reached": total - len(results),
    }
    to_check = sum(result.unchecked_names for _, result in results)
    advice = f" Documents in “{TO_CHECK}”: {to_check}." * bool(to_check)
    others = "".join(f", {count} {state}" for state, count in counts.items() if count)
    files = f"{states['done']} of {count_of(total, 'file')} done{others}"
    return f"{files}; {count_of(pages, 'page')} in {format_duration(seconds)}.{advice}"
