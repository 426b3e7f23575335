"""Whether INT8 pays on this machine. No list of CPU features can tell, so each model is timed."""

import time

from pagelift._hardware import Trial, Verdict
from pagelift._problems import ProblemError
from pagelift_engine import proving
from pagelift_engine.ledger import Ledger
from pagelift_engine.runtime import load_on_cpu

# For both together. On Windows the clock of a thread ticks only 64 times a second.
_LEAST_SECONDS = 0.4


def int8_trial(ledger: Ledger, model: str) -> Trial:
    return ledger.recall(f"int8 {model}")


def try_int8(ledger: Ledger, model: str) -> None:
    """Unless it has been tried."""
    if int8_trial(ledger, model).verdict != "untried":
        return
    try:
        trial = _compare(model)
    except (ProblemError, MemoryError):
        raise
    except Exception as error:  # noqa: BLE001 (onnxruntime's errors share no narrower base)
        trial = Trial(verdict="failed", fault=type(error).__name__)
    ledger.record(f"int8 {model}", trial)


def _compare(model: str) -> Trial:
    """By this thread's own clock and in turns, so that other work favours neither."""
    inputs = proving.inputs_for(model)
    graphs = [load_on_cpu(model, in_int8=choice, threads=1) for choice in (True, False)]
    outputs, reference = ([graph(picture) for picture in inputs] for graph in graphs)
    spent, rounds = [0.0, 0.0], 0
    while sum(spent) < _LEAST_SECONDS:
        rounds += 1
        for index, graph in enumerate(graphs):
            started = time.thread_time()
            for picture in inputs:
                graph(picture)
            spent[index] += time.thread_time() - started
    verdict: Verdict = "faster" if spent[0] < spent[1] else "slower"
    return Trial(
        verdict=verdict if proving.agree(model, outputs, reference) else "inexact",
        seconds=spent[0] / rounds,
        reference_seconds=spent[1] / rounds,
    )
