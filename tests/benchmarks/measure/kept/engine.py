"""The engine process, with stages that keep their results."""

import os
import runpy
from pathlib import Path

import pagelift_engine  # its settings must come before the libraries that the stages load
from tests.benchmarks.measure import kept

if __name__ == "__main__":
    from tests.benchmarks.measure.kept import stages

    store, options = Path(os.environ[kept.STORE]), os.environ[kept.OPTIONS]
    stages.keep_models(store, options)
    stages.keep_recognition(store, options)
    runpy.run_module(pagelift_engine.__name__, run_name="__main__")
