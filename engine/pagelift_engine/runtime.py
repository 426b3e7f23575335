"""A runtime runs an ONNX graph. Nothing else in the pipeline knows how or where."""

import os
from collections.abc import Callable
from typing import Protocol

import numpy as np
import onnxruntime
import psutil
from numpy.typing import NDArray

Tensor = NDArray[np.float32]
Graph = Callable[[Tensor], Tensor]

onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores ORT_DISABLE_TELEMETRY
_MAX_THREADS = 8


class Runtime(Protocol):
    name: str
    threads: int
    """How many calls are worth making at once."""

    def load(self, model: bytes, *, concurrent: bool) -> Graph:
        """`concurrent` says that the caller makes many small calls from several threads."""


class CpuRuntime:
    name = "cpu"
    description = f"onnxruntime {onnxruntime.__version__}"

    def __init__(self) -> None:
        self.threads = _usable_cores()

    def load(self, model: bytes, *, concurrent: bool) -> Graph:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1 if concurrent else self.threads
        options.log_severity_level = 3
        # Every input has a new shape, so a remembered memory plan is never used again.
        options.enable_mem_pattern = False
        # Spinning threads would take cores from the next stage and from the window.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        name = session.get_inputs()[0].name

        def run(tensor: Tensor) -> Tensor:
            output: Tensor = session.run(None, {name: tensor})[0]
            return output

        return run


def _usable_cores() -> int:
    cores = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return min(cores, _MAX_THREADS)
